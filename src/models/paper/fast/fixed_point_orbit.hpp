// The enclosure of orbit.hpp, one radius around an exact centre, in fixed point and with the true
// Jacobian.
#pragma once

#include <cstdint>
#include <memory>

#include "models/paper/fast/fast_state.hpp"
#include "models/paper/fast/step_jacobian.hpp"
#include "models/paper_engine/orbit.hpp"

namespace bnv {

enum class JacobianBound : std::uint8_t { tight, closed_form };

class FixedPointOrbit {
 public:
  FixedPointOrbit(const OrbitConstants& constants, Bits precision, JacobianBound bound);

  // Both fail, and change nothing, where a number is out of range. `t` only sets how hard the step tries.
  bool resume_from(const OrbitBall& ball);
  std::unique_ptr<State> next(Step t);

  OrbitBall ball() const { return {centre_.balls(), gamma_, radius_.ball()}; }
  double expansion() const { return expansion_; }  // in bits, over the steps that clearly expand

 private:
  // The update rule of update_rule.hpp at the centre.
  struct CentreStep {
    FixedVector margins;
    FixedVector outputs;
    FixedVector slopes;
    FixedVector weights;
    FixedVector direction;
    Ball factor;
    Ball gamma_step;
  };

  CentreStep step_at_centre() const;
  double measure_ball(const CentreStep& centre, double enough, StepValues& values);
  void measure_distances(const FixedVector& margins, StepValues& values) const;
  double negligible_expansion(Step t) const;

  const OrbitConstants& constants_;
  FixedGeometry geometry_;
  StepJacobian jacobian_;
  JacobianBound bound_;
  Ball eta_;
  Magnitude patch_norm_;  // R
  FixedVector centre_;
  Ball gamma_;
  Magnitude radius_;
  double expansion_ = 0;
};

}  // namespace bnv
