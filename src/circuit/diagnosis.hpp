// The words for what went wrong in a circuit, in terms of the formulas that it was made from.
#pragma once

#include <functional>
#include <string>

#include "circuit/certified_rules.hpp"

namespace bnv {

// A clause on the innermost gate below `id` that has no finite value. `of_state` has the words for an entry
// of the state. A schedule that has run out is an AmbiguousInput.
std::string why_undefined(CertifiedValues& values, GateId id,
                          const std::function<std::string(std::size_t)>& of_state);

// The first entry of each kind on which the orbit depends, and the first on which each term does.
std::vector<KinkMet> kinks_met(const UnrolledSystem& system, const KinkLog& log);

}  // namespace bnv
