// The reference engine: the paper's update written literally in R^d, in MPFR numbers with Eigen. It shares no
// formula with the certified engine. From there it takes the data, the start and the rank; the norm of w_max;
// and, on data too large for it to find the span, the length of the start's projection.
#pragma once

#include "kernel/dynamics.hpp"
#include "models/paper_engine/geometry.hpp"

namespace bnv {

// `problem` must outlive the trajectory, and the trajectory its states.
std::unique_ptr<Trajectory> normalised_reference(const Problem& problem, Bits precision);
std::unique_ptr<Trajectory> plain_reference(const Problem& problem,
                                            const std::optional<Rational>& max_norm_squared, Bits precision);

Step reach_of_reference(const Geometry& geometry);

}  // namespace bnv
