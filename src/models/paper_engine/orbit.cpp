#include "models/paper_engine/orbit.hpp"

#include <utility>

#include "models/paper_engine/curvature.hpp"

namespace bnv {

Orbit::Orbit(const Problem& problem, const ExactStart& start, GradientRule rule, Bits precision,
             Bits guard_bits)
    : constants_{problem, start, precision, Real(problem.eta, precision + guard_bits),
                 std::make_shared<const Position>(start.position(precision + guard_bits))},
      rule_(std::move(rule)),
      position_(constants_.initial),
      gamma_(problem.start.gamma, precision + guard_bits),
      gamma_centre_(gamma_.ball()) {}

std::unique_ptr<State> Orbit::next() {
  const std::size_t patches = constants_.geometry().patches();
  auto state =
      std::make_unique<OrbitState>(constants_, position_, gamma_, rule_(position_->margins, gamma_, patches));
  if (constants_.start.is_stationary()) {
    gamma_ = gamma_ + state->move().gamma_step;  // one number: its own ball grows only polynomially
  } else {
    move_ball(*state);
  }
  return state;
}

void Orbit::move_ball(const OrbitState& state) {
  const Geometry& geometry = constants_.geometry();
  BallVector centre = position_->centre;
  const Margins margins(reals(geometry.margins(centre)));
  const Move move = descend(geometry, constants_.eta, margins, gamma_centre_,
                            rule_(margins, gamma_centre_, geometry.patches()));

  for (std::size_t k = 0; k < centre.size(); ++k) centre[k] = centre[k] + move.coordinates[k];
  const Ball gamma = gamma_centre_ + move.gamma_step.ball();
  Ball radius = round_centre(geometry, centre) + gamma.radius();

  // The ball is convex and holds both the centre and the true state, so the mean value inequality applies.
  if (!position_->radius.is_zero()) {
    const Curvature bounds = curvature(geometry, position_->margins, gamma_.ball(), state.gradient());
    radius = radius + lipschitz_bound(bounds, constants_.eta.ball()) * position_->radius;
  }
  resume_from({std::move(centre), gamma.midpoint(), radius.upper()});
}

void Orbit::resume_from(OrbitBall ball) {
  position_ = std::make_shared<const Position>(
      position_around(constants_.geometry(), std::move(ball.centre), ball.radius));
  gamma_centre_ = ball.gamma;
  gamma_ = gamma_centre_.widened(ball.radius);
}

}  // namespace bnv
