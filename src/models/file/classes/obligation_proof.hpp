// One certificate of a claim about classes of functions, as a script for Coq.
#pragma once

#include "models/file/classes/class_statement.hpp"
#include "prove/classes/decision.hpp"

namespace bnv {

// The name under which the script expects a hypothesis or an invariant.
std::string name_of_stated(const Form& form, const classes::Plan& plan, const Proposition* stated,
                           classes::Moment moment);

// It proves `0 <= larger - smaller`, or the same with <. Throws BeyondCoq.
std::string obligation_proof(const classes::Method& method, const Form& form, const classes::Plan& plan,
                             const ClassStatement& statement, const classes::Obligation& obligation);

}  // namespace bnv
