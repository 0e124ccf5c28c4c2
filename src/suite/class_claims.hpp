// The verdict on a claim about classes of functions, and the best value of its free constant.
#pragma once

#include "prove/classes/decision.hpp"
#include "suite/constant_search.hpp"

namespace bnv {

classes::Decision decision_on(const classes::Method& method,
                              const Claim& claim);  // with a small counterexample

// Where the inequalities of a class are only necessary, no value is `needed`.
FoundConstant constant_of_classes(const classes::Method& method, const Claim& claim);

}  // namespace bnv
