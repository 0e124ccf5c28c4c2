#include "models/paper_engine/curvature.hpp"

namespace bnv {

Curvature curvature_from(const CurvatureTerms& terms) {
  const auto& [inner, lengths, bend, stretch, scale, q, patches_squared] = terms;
  const Ball turn = scale * q;
  const Ball below = max(0, -turn) * stretch + lengths - inner;
  const Ball above =
      max(bend * patches_squared, (bend * scale * scale + max(0, turn)) * stretch) + lengths + inner;
  return {below.upper(), above.upper()};
}

Curvature curvature(const Geometry& geometry, const Margins& margins, const Ball& gamma,
                    const Gradient& gradient) {
  const auto patches = static_cast<long>(geometry.patches());
  const Ball& s = margins.s.ball();
  const Ball scale = gamma * patches;

  // g and b are these combinations divided by nP.
  const BallVector g = geometry.combination(balls(gradient.weights));
  const BallVector b = geometry.combination(balls(margins.m));
  const BallVector g_dual = geometry.dual(g);
  const Ball divisor = integer_power(s * std::ssize(margins.m), 2);
  const Ball inner = scale * dot(b, g_dual) / divisor;
  const Ball lengths =
      sqrt_nonnegative(dot(g, g_dual) / divisor) *
      sqrt_nonnegative(scale * scale * geometry.norm_squared(b) / divisor + patches * patches);

  Ball bend;  // the largest second derivative of a sample's loss
  for (const Real& slope : gradient.slopes) bend = max(bend, slope.ball() * (1 - slope.ball()));
  return curvature_from({inner, lengths, bend, geometry.coarse_lambda_max() / (s * s), scale,
                         gradient.q.ball(), patches * patches});
}

Ball lipschitz_bound(const Curvature& curvature, const Ball& eta) {
  return max(1 + eta * curvature.below, eta * curvature.above - 1);
}

}  // namespace bnv
