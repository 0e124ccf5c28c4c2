// One step of gradient descent in deviation coordinates, with no subtraction of nearly equal numbers.
//
// Write the margins as u_k = mu + d_k with mean d = 0, and put e = d / mu, v = mean e^2, r = sqrt(1 + v).
// Sample i has the output F (1 + (A e)_i), where F = P gamma sign(mu) / r and A averages its patches. With
// l0 = 1 / (1 + exp F), b = 1 - l0 and E = expm1(F A e), the quantities of update_rule.hpp become
//
//   dl = l - l0 = -l0 b E / (1 + b E),       cbar = (v mean l - mean(dl e)) / (1 + v),
//   p = mean l - cbar,     q = sign(mu) p r,     l_k - q m_k = dl_k - mean dl + cbar - p e_k.
//
// The scalars are enclosures of their true values. The vectors are taken at the centre, with those scalars.
// As |(log(l (1 - l)))'| <= 1, dl has the slope -k (1 + theta_i) in A e, where k = l0 b F and
// |theta_i| <= theta = expm1(F max|e|). So with h the step's factor, the error of `across` is multiplied by
//
//   I - (h p / mu) Z^T Q (I + (k / p) A) Q Z  -  (h k / mu) Z^T Q diag(theta_i) A Q Z.
//
// The first part is bounded in stiffness.hpp, and the norm of the second is at most (h k / mu) theta |Z|^2.
#pragma once

#include "models/paper/fast/deviation_frame.hpp"
#include "models/paper/fast/fast_state.hpp"

namespace bnv {

// Sets the values at `from`, and returns the next point. Empty unless mu is certainly not zero, F, k and p
// are certainly positive, and every number is in range.
std::optional<DeviationPoint> deviation_step(DeviationFrame& frame, const Ball& eta,
                                             const DeviationPoint& from, StepValues& values);

}  // namespace bnv
