#include "models/paper/setup/stable_run.hpp"

#include <algorithm>
#include <utility>

#include "kernel/arith/decimal.hpp"
#include "models/paper/fast/switching_orbit.hpp"

namespace bnv {
namespace {

constexpr Bits tuning_precision = 64;
constexpr int most_tries = 24;

// Unknown from the first step that the enclosure cannot decide, unless a loss in doubt is taken to fall.
Truth stays_calm(Trajectory& pilot, Step steps, bool trusts_the_loss) {
  Ball previous;
  Ball limit;
  for (Step t = 0; t <= steps; ++t) {
    const std::unique_ptr<State> state = pilot.next();
    const Ball loss = scalar(*state, quantity::loss).ball();
    if (t == 0) limit = 3 * scalar(*state, quantity::w0_norm).ball();
    const Truth rises = t == 0 ? Truth::no : less(0, loss - previous);
    const Truth calm = both(trusts_the_loss ? known(!certainly(rises)) : negated(rises),
                            less(0, limit - 2 * scalar(*state, quantity::w_norm).ball()));
    if (!certainly(calm)) return calm;
    previous = loss;
  }
  return Truth::yes;
}

// The kernel flies the pilot at 256 bits, so that every platform picks the same values, and picks a run that
// it can replay. The fast engine spares most of that: what a wider ball decides, the kernel's does too,
// and where a narrower one is lost, so is the kernel's.
bool is_stable(const Problem& problem, Step steps) {
  const Step pilot_steps = std::min<Step>(steps, 1000);
  const ExactStart start(*problem.geometry, problem.start);
  if (!start.is_stationary()) {
    SwitchingOrbit fast(problem, start, 128, JacobianBound::closed_form);
    if (const Truth calm = stays_calm(fast, pilot_steps, false); calm != Truth::unknown)
      return certainly(calm);
    SwitchingOrbit narrower(problem, start, 192, JacobianBound::closed_form);
    if (stays_calm(narrower, pilot_steps, true) == Truth::unknown) return false;
  }
  Orbit kernel(problem, start, loss_gradient, 256);
  return certainly(stays_calm(kernel, pilot_steps, true));
}

// The w0_norm^2 / eta that makes the effective step 2 at w*, or without w*, at the cold start.
Ball first_inertia(const Geometry& geometry, std::uint64_t seed) {
  if (geometry.w_star())
    return geometry.coarse_lambda_max() * Ball(geometry.w_star()->norm_squared, tuning_precision) / 2;
  const Position start = ExactStart(geometry, cold_start(geometry, seed)).position(tuning_precision);
  return geometry.coarse_lambda_max() * integer_power((start.w_norm / start.margins.s).ball(), 2) / 2;
}

Problem with_inertia(const std::shared_ptr<const Geometry>& geometry, const RunRequest& request,
                     const Ball& inertia) {
  Rational eta = request.eta.value_or(Rational(1, 10));
  const Rational norm =
      request.w0_norm ? *request.w0_norm : approximate_value(sqrt(Ball(eta, tuning_precision) * inertia), 2);
  if (request.w0_norm && !request.eta)
    eta = std::min(eta, approximate_value(Ball(norm * norm, tuning_precision) / inertia, 2));
  Start start =
      request.warm ? warm_start(*geometry, norm, request.seed) : cold_start(*geometry, request.seed);
  start.norm = norm;
  return {geometry, std::move(start), eta};
}

// Where the pilot's stable range begins; empty if eta itself is too large for gamma.
std::optional<Ball> least_stable_inertia(const std::shared_ptr<const Geometry>& geometry,
                                         const RunRequest& request) {
  Ball inertia = first_inertia(*geometry, request.seed);
  Problem chosen = with_inertia(geometry, request, inertia);
  if (!is_stable(chosen, request.steps)) {
    for (int tries = 0; tries < most_tries; ++tries) {
      inertia = inertia * 4;
      if (is_stable(with_inertia(geometry, request, inertia), request.steps)) return inertia;
    }
    return std::nullopt;
  }
  // From a warm start an unstable direction stays too small for the pilot to see, so it is not hurried.
  for (int tries = 0; tries < most_tries && !request.warm && geometry->rank() > 1; ++tries) {
    Problem faster = with_inertia(geometry, request, inertia / 4);
    if ((faster.eta == chosen.eta && faster.start.norm == chosen.start.norm) ||
        !is_stable(faster, request.steps))
      break;
    inertia = inertia / 4;
    chosen = std::move(faster);
  }
  return inertia;
}

}  // namespace

// On ill-conditioned data s keeps falling, so a step that was stable at first may be too long later.
Problem stable_problem(const std::shared_ptr<const Geometry>& geometry, const RunRequest& request) {
  constexpr Step long_run = 10'000;
  constexpr Step longest_pilot = 1'000'000;
  const std::optional<Ball> least =
      request.eta && request.w0_norm ? std::nullopt : least_stable_inertia(geometry, request);
  if (!least) return with_inertia(geometry, request, first_inertia(*geometry, request.seed));
  for (long tries = 0; tries < most_tries && request.steps > long_run && !request.warm; ++tries) {
    Problem slower = with_inertia(geometry, request, ldexp(*least, 2 * tries));
    if (!oscillates_within(slower, std::min(request.steps, longest_pilot))) return slower;
  }
  return with_inertia(geometry, request, *least);
}

}  // namespace bnv
