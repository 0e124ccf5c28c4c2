#include "models/paper/all_time/segment_planner.hpp"

#include <algorithm>
#include <utility>

#include "models/paper/all_time/step_series.hpp"

namespace bnv {
namespace {

constexpr Bits planning_precision = 64;
constexpr std::size_t most_patches_of_small_data = 8;

Rational at_least_one(const Ball& steps) { return std::max(Rational(1), floor(midpoint_value(steps))); }

// About the steps in which w turns by a radian.
Ball turning_time(const Problem& problem, const ExactStart& start) {
  const Ball s = start.position(planning_precision).margins.s.ball();
  return s * s / (problem.geometry->coarse_lambda_max() * Ball(problem.eta, planning_precision));
}

// The factors that make R least in the mean square on [-range, 0], at nodes that crowd towards the ends.
// Empty unless R then damps.
std::optional<RationalVector> damping_factors(std::size_t degree, std::size_t order, long range) {
  constexpr long nodes = 48;
  RationalVector kept;
  RationalVector scaled;
  RationalVector places;
  for (long node = 1; node <= nodes; ++node) {
    const Rational x(node, nodes);
    const Rational z = places.emplace_back(-range * x * x * (3 - 2 * x));
    Rational term = 1;
    kept.push_back(term);
    for (std::size_t j = 1; j <= degree; ++j) {
      term = term * z / static_cast<long>(j);
      j <= order ? void(kept.back() = kept.back() + term) : scaled.push_back(term);
    }
  }
  const Matrix terms(nodes, degree - order, scaled);
  const Matrix transposed = terms.transposed();
  const RationalVector factors =
      (transposed * terms).solve(Matrix::column(transposed * kept)).scaled(-1).entries();
  const RationalVector added = terms * factors;
  for (std::size_t node = 0; node < places.size(); ++node) {
    if (places[node] < -1 && abs(kept[node] + added[node]) > Rational(3, 5)) return std::nullopt;
  }
  return factors;
}

}  // namespace

Effort effort_for(const Problem& problem, const ExactStart& start, int attempt) {
  constexpr long least_digits = 18;
  constexpr long most_digits = 60;
  constexpr long spare_digits = 12;
  long digits = least_digits;
  if (problem.geometry->z().rows() <= most_patches_of_small_data) {
    const Rational time_digits =
        ceil(midpoint_value(log(turning_time(problem, start)) / log(Ball(10, planning_precision))));
    digits = std::clamp(time_digits.to_long().value_or(0) + spare_digits, least_digits, most_digits);
  }
  digits <<= attempt;
  return {digits, static_cast<std::size_t>(std::min(2 + digits * 5 / 9, 40L)), 64 * (1 + (digits + 17) / 18)};
}

SegmentPlanner::SegmentPlanner(const Problem& problem, const ExactStart& start, const Effort& effort,
                               SegmentRules rules)
    : geometry_(*problem.geometry),
      effort_(effort),
      rules_(std::move(rules)),
      eta_(problem.eta, effort.precision),
      here_(first_state(problem, start, effort.precision)),
      first_norm_(start.position(planning_precision).w_norm.ball()),
      tolerance_(first_norm_ * integer_power(10, -effort.digits)),
      steps_(at_least_one(turning_time(problem, start) / 100)),
      shapes_{{effort.order, effort.order}} {}

// On ill-conditioned data the fastest direction limits a leap long after it has died out. So a long run tries
// one shape after another, and turns back when it does worse. The first half of a trial lets the length
// settle.
void SegmentPlanner::adapt_shape() {
  constexpr long first_trial = 128;
  constexpr long trial = 64;
  if (geometry_.z().rows() <= most_patches_of_small_data || ++leaps_ % (trial / 2) != 0) return;
  const Rational covered = here_.t - std::exchange(timed_from_, here_.t);
  if (leaps_ < first_trial || leaps_ % trial != 0) return;
  if (shapes_.size() == 1) {
    for (const auto& [degree, order] :
         {std::pair(12U, 8U), {10U, 6U}, {9U, 5U}, {8U, 4U}, {9U, 4U}, {8U, 3U}, {9U, 3U}})
      shapes_.emplace_back(degree, order);
  }
  const auto terms = static_cast<long>(shapes_[shape_].degree() + 1);
  const Ball yield = Ball(covered, planning_precision) /
                     (1000 + terms * terms * (terms + 20) + 60 * shapes_[shape_].range());
  if (certainly(less(yield, std::exchange(last_yield_, yield)))) lowering_ = !lowering_;
  if (shape_ == (lowering_ ? shapes_.size() - 1 : 0)) lowering_ = !lowering_;
  lowering_ ? ++shape_ : --shape_;
}

std::optional<TaylorSegment> SegmentPlanner::next() {
  const LeapShape& shape = shapes_[shape_];
  TaylorSegment segment(geometry_, eta_, here_,
                        shape.applied_to(predict(geometry_, eta_, here_.w, here_.gamma, shape.degree())),
                        rules_);
  // An error that is already there makes a much smaller new one pointless.
  const Ball tolerance = max(tolerance_, ldexp(here_.radius, -12));
  while (true) {
    const Rational steps = steps_;
    const Ball defect = segment.defect(steps);
    const bool accepted = (steps == 1 || certainly(less(defect, tolerance))) &&
                          segment.certify(steps, defect, 1 + shape.range() / 2);

    Ball scale = positive_power(tolerance / defect,
                                1 / Ball(static_cast<long>(shape.degree()) + 3, planning_precision));
    if (!scale.is_finite()) scale = defect.is_zero() ? 2 : 0;
    scale = min(max(scale * 9 / 10, ldexp(1, -2)), accepted ? 2 : Ball(3) / 4);
    steps_ = at_least_one(scale * Ball(steps, planning_precision) + (accepted ? ldexp(1, -1) : 0));
    if (accepted) {
      here_ = segment.end();
      adapt_shape();
      return segment;
    }
    if (steps == 1) return std::nullopt;
  }
}

LeapShape::LeapShape(std::size_t degree, std::size_t order) : degree_(degree), range_(6) {
  while (order < degree) {
    std::optional<RationalVector> longer = damping_factors(degree, order, range_ + 1);
    if (!longer) break;
    factors_ = *std::move(longer);
    ++range_;
  }
}

Path LeapShape::applied_to(Path taylor) const {
  const BallVector factors = balls(reals(factors_, precision_of(taylor.gamma)));
  const auto scale = [&](Series& y) {
    for (std::size_t k = 0; k < factors.size(); ++k) {
      Ball& term = y[y.size() - factors.size() + k];
      term = (factors[k] * term).midpoint();
    }
  };
  std::ranges::for_each(taylor.w, scale);
  scale(taylor.gamma);
  return taylor;
}

}  // namespace bnv
