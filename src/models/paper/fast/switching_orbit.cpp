#include "models/paper/fast/switching_orbit.hpp"

#include <utility>

#include "models/paper/fast/deviation_step.hpp"
#include "models/paper_engine/quantities.hpp"

namespace bnv {
namespace {

// One radius loses bits as D falls, and either method in proportion to the conditioning. That must not cost
// the whole run a doubling. With these, the default precision fills four words.
constexpr Bits guard_bits = 112;
constexpr double mild_conditioning = 256;

// Far apart, so that a run does not flit between the two.
constexpr double entry_allowance = 1.0 / 16;
constexpr double exit_allowance = 256;

constexpr Step first_wait = 4;  // a witness of a few steps should not pay for the set-up
constexpr Step wait_after_exit = 32;

}  // namespace

SwitchingOrbit::SwitchingOrbit(const Problem& problem, const ExactStart& start, Bits precision,
                               JacobianBound bound)
    : kernel_(problem, start, loss_gradient, precision, guard_bits),
      constants_(kernel_.constants()),
      bound_(bound),
      kernel_steps_(first_wait),
      wait_(first_wait) {}

std::unique_ptr<State> SwitchingOrbit::next() {
  ++t_;
  if (near_) {
    if (std::unique_ptr<State> state = step_near()) return state;
    if (last_method_ == Method::deviations) {  // otherwise nothing has moved
      kernel_.resume_from(frame_->leave(*near_));
      kernel_steps_ = 1;
    }
    near_.reset();
    wait_ = wait_after_exit;
  }
  std::unique_ptr<State> state = step_far();
  if (--wait_ <= 0 && bound_ == JacobianBound::tight && constants_.geometry().w_star()) enter_if_near(*state);
  return state;
}

std::unique_ptr<State> SwitchingOrbit::step_far() {
  if (kernel_steps_ == 0) {
    if (!far_) far_.emplace(constants_, constants_.precision + guard_bits, bound_);
    if (last_method_ == Method::fixed_point || far_->resume_from(kernel_.ball())) {
      if (std::unique_ptr<State> state = far_->next(t_)) {
        last_method_ = Method::fixed_point;
        return state;
      }
      if (last_method_ == Method::fixed_point) kernel_.resume_from(far_->ball());
    }
    kernel_steps_ = wait_after_exit;
  }
  --kernel_steps_;
  last_method_ = Method::kernel;
  return kernel_.next();
}

// The last state is a good enough guess at the next.
void SwitchingOrbit::enter_if_near(const State& last) {
  const Geometry& geometry = constants_.geometry();
  const Ball discrepancy = scalar(last, quantity::discrepancy).ball();
  if (!Magnitude(discrepancy).is_at_most_power_of_two(-8)) return;
  if (!conditioning_) conditioning_.emplace(geometry.coarse_lambda_max() / geometry.lambda_min(64).ball());
  const Ball gamma = scalar(last, quantity::gamma).ball();
  if (!suits_deviations(gamma, discrepancy, entry_allowance) ||
      !certainly(less(0, gamma * scalar(last, quantity::align).ball())))
    return;
  if (!frame_) {
    frame_.emplace(geometry,
                   constants_.precision + (conditioning_->upper() < mild_conditioning ? 0 : guard_bits));
    near_eta_ = {constants_.problem.eta, frame_->precision()};
  }
  near_ = frame_->enter(last_method_ == Method::kernel ? kernel_.ball() : far_->ball());
}

// A guess at whether the second-order terms of the error, summed over a run, stay below `allowance`.
bool SwitchingOrbit::suits_deviations(const Ball& gamma, const Ball& discrepancy, double allowance) const {
  const auto count = [](std::size_t value) { return DoubleBall::exactly(static_cast<double>(value)); };
  const DoubleBall& conditioning = conditioning_.value();
  const DoubleBall scale = count(1) + count(constants_.geometry().patches()) * abs(DoubleBall(gamma));
  return (conditioning * conditioning * conditioning * count(constants_.geometry().z().rows()) * scale *
          scale * DoubleBall(discrepancy))
             .upper() < allowance;
}

// Null, with the point as it was, if the step is better taken with one radius.
std::unique_ptr<State> SwitchingOrbit::step_near() {
  std::optional<DeviationPoint> to;
  auto state = std::make_unique<FastState>(constants_, *frame_, [&](StepValues& values) {
    to = deviation_step(*frame_, near_eta_, *near_, values);
    if (to && !suits_deviations(values.gamma, values.discrepancy, exit_allowance)) to.reset();
  });
  if (!to) return nullptr;
  near_ = std::move(to);
  last_method_ = Method::deviations;
  return state;
}

}  // namespace bnv
