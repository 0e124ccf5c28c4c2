// The order of observation.hpp in the filter's numbers. Like that one, it only chooses what to show.
#pragma once

#include <optional>

#include "arith/estimate.hpp"
#include "verify/observation.hpp"

namespace bnv {

struct Rank {
  Rank() = default;
  Rank(Relation relation, Outcome how, const Estimate& lhs, const Estimate& rhs,
       const Estimate& lhs_less_rhs);
  explicit Rank(const Observation& observation);

  Outcome outcome = Outcome::undecided;
  std::optional<Estimate> ratio;
  Estimate slack;     // for an identity, minus the distance between its sides
  bool sharp = true;  // known well enough to be ranked
};

bool is_worse(const Rank& candidate, const Rank& incumbent);

// Whether a rank that is not sharp is clearly no worse all the same.
bool is_clearly_better(const Rank& candidate, const Rank& incumbent);

}  // namespace bnv
