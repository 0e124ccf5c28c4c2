// The certified engine. The true state (w, gamma) stays within one Euclidean radius of an exact centre:
//
//   radius' = radius * (Lipschitz constant of a step on the ball) + (rounding error of the centre's step).
//
// Componentwise balls would lose about a bit a step; this loses a few dozen in a stable run.
#pragma once

#include <memory>

#include "kernel/dynamics.hpp"
#include "models/paper_engine/orbit_state.hpp"
#include "models/paper_engine/position.hpp"

namespace bnv {

struct OrbitBall {
  BallVector centre;
  Ball gamma;
  Ball radius;
};

class Orbit final : public Trajectory {
 public:
  // `problem` and `start` must outlive the orbit, and the orbit its states. The state, but no constant, gets
  // the guard bits.
  Orbit(const Problem& problem, const ExactStart& start, GradientRule rule, Bits precision,
        Bits guard_bits = 0);

  std::unique_ptr<State> next() override;

  const OrbitConstants& constants() const { return constants_; }

  // Where the next state will be, after at least one step.
  OrbitBall ball() const { return {position_->centre, gamma_centre_, position_->radius}; }
  void resume_from(OrbitBall ball);

 private:
  void move_ball(const OrbitState& state);

  OrbitConstants constants_;
  GradientRule rule_;
  std::shared_ptr<const Position> position_;
  Real gamma_;
  Ball gamma_centre_;
};

}  // namespace bnv
