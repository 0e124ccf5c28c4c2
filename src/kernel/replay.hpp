// The kernel's word on a refutation. It compiles the claim again as it was typed, steps the plain trajectory
// from t = 0, finds the claim's times for itself, and compares enclosures. It has no rewriting, no filter and
// no ties.
#pragma once

#include <functional>
#include <vector>

#include "kernel/dynamics.hpp"
#include "kernel/language/claim.hpp"

namespace bnv {

struct Violation {
  const Form* form = nullptr;
  Step t = 0;
};

// For each: whether at step t every hypothesis is true and some check is false. `go_on` is asked before each
// step; what is not reached stays unknown.
std::vector<Truth> replay(const Vocabulary& vocabulary, const Dynamics& dynamics,
                          const std::vector<Violation>& violations, Bits precision,
                          const std::function<bool(Step)>& go_on);

}  // namespace bnv
