// The certificates of a claim about classes of functions, and the induction that joins them, as a proof for
// Coq.
#pragma once

#include "models/file/classes/class_statement.hpp"
#include "prove/classes/decision.hpp"

namespace bnv {

// Of `proved : Statement.claim`. Throws BeyondCoq.
std::string class_proof(const classes::Method& method, const Form& form, const ClassStatement& statement,
                        const classes::Decision& decision);

}  // namespace bnv
