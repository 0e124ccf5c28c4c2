// The certified engine for long runs. It takes the first steps, and any whose numbers are out of the others'
// range, with the kernel's engine. Then it keeps one radius in fixed point while w is far from the line
// through w*, and deviation coordinates while it is near. Each encloses the orbit, so when to switch is only
// a matter of bits and time.
#pragma once

#include <cstdint>
#include <optional>

#include "models/paper/fast/deviation_frame.hpp"
#include "models/paper/fast/fixed_point_orbit.hpp"

namespace bnv {

class SwitchingOrbit final : public Trajectory {
 public:
  enum class Method : std::uint8_t { kernel, fixed_point, deviations };

  // As for Orbit, but w must not be stationary. With the closed form it keeps one radius throughout, which
  // then grows as the kernel's does.
  SwitchingOrbit(const Problem& problem, const ExactStart& start, Bits precision,
                 JacobianBound bound = JacobianBound::tight);

  std::unique_ptr<State> next() override;
  Bits expansion() const override { return far_ ? static_cast<Bits>(far_->expansion()) : 0; }
  Method last_method() const { return last_method_; }

 private:
  std::unique_ptr<State> step_far();
  std::unique_ptr<State> step_near();
  void enter_if_near(const State& last);
  bool suits_deviations(const Ball& gamma, const Ball& discrepancy, double allowance) const;

  Orbit kernel_;
  const OrbitConstants& constants_;
  JacobianBound bound_;
  std::optional<FixedPointOrbit> far_;
  std::optional<DeviationFrame> frame_;
  std::optional<DeviationPoint> near_;
  Ball near_eta_;
  std::optional<DoubleBall> conditioning_;  // lambda_max / lambda_min
  Step t_ = 0;
  Step kernel_steps_;  // before the next try at fixed point
  Step wait_;          // and at deviation coordinates
  Method last_method_ = Method::kernel;
};

}  // namespace bnv
