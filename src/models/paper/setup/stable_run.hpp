// Picks eta and the norm of w0 for a user's data. No fixed choice will do: the effective step is
// eta * lambda_max / s^2, and eta = 0.1 with norm 1 is chaotic on unscaled data.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "models/paper_engine/geometry.hpp"

namespace bnv {

struct RunRequest {
  std::optional<Rational> eta;
  std::optional<Rational> w0_norm;
  bool warm = false;
  std::uint64_t seed = 1;
  Step steps = 1000;
};

// Keeps what the request fixes. The rest is as brisk as it can be while, in a pilot run, the loss never
// rises and the norm of w stays under 1.5 times its start.
// A long run is slowed further until it does not begin to oscillate later.
Problem stable_problem(const std::shared_ptr<const Geometry>& geometry, const RunRequest& request);

bool oscillates_within(const Problem& problem, Step steps);  // a guess

// A Gaussian direction, flipped if need be so that its mean margin is not negative. Without the flip,
// gamma often turns negative.
Start cold_start(const Geometry& geometry, std::uint64_t seed);

// sign * w*, tilted in a random direction by an angle whose tangent is about `tilt`. Needs w*.
Start tilted_start(const Geometry& geometry, int sign, const Rational& tilt, std::uint64_t seed);

// Just inside the cone around w* that Lemma 4.5, printed or repaired, aims for. Needs w*.
Start warm_start(const Geometry& geometry, const Rational& norm, std::uint64_t seed);

}  // namespace bnv
