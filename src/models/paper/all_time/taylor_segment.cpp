#include "models/paper/all_time/taylor_segment.hpp"

#include <utility>

namespace bnv {
namespace {

// Rounds a vector of balls to a point, and adds the distance that this moves it.
EnclosedState centred(const Geometry& geometry, EnclosedState point) {
  point.radius = (point.radius + round_centre(geometry, point.w) + point.gamma.radius()).upper();
  point.gamma = point.gamma.midpoint();
  return point;
}

// step(t) - (y(t + 1) - y(t)). The y_j that cancel are left out, for they would drown the rest.
Series defect_of(const Series& y, Series step) {
  Series difference(y.size());
  for (std::size_t i = y.size() - 1; i > 0; --i) {
    // Horner's rule: if d = p(t + 1) - p(t), then t p(t) has the difference (t + 1) d + p(t).
    for (std::size_t j = y.size() - i; j-- > 0;)
      difference[j] = difference[j] + (j > 0 ? difference[j - 1] : 0) + y[i + j];
  }
  add_multiple(step, -1, difference);
  return step;
}

}  // namespace

EnclosedState first_state(const Problem& problem, const ExactStart& start, Bits precision) {
  return centred(*problem.geometry,
                 {0, start.position(precision).centre, Ball(problem.start.gamma, precision)});
}

TaylorSegment::TaylorSegment(const Geometry& geometry, Ball eta, const EnclosedState& from, Path path,
                             SegmentRules rules)
    : geometry_(geometry),
      eta_(std::move(eta)),
      path_(std::move(path)),
      margins_(margins_along(geometry, path_)),
      rules_(std::move(rules)),
      first_(from.t),
      last_(from.t),
      start_radius_(from.radius),
      radius_(from.radius) {
  Path defects = step_along(geometry_, eta_, margins_);
  for (std::size_t k = 0; k < path_.w.size(); ++k) defects.w[k] = defect_of(path_.w[k], defects.w[k]);
  defects.gamma = defect_of(path_.gamma, defects.gamma);
  for (std::size_t j = 0; j + 1 < path_.gamma.size(); ++j) {
    low_defects_.push_back(length(defects.w_term(j), defects.gamma[j]));
    speed_.push_back(length(path_.w_term(j + 1), 0) * static_cast<long>(j + 1));
  }
}

Ball TaylorSegment::length(const BallVector& w, const Ball& gamma) const {
  return sqrt_nonnegative(geometry_.norm_squared(w) + gamma * gamma).upper();
}

// With p the degree of Y, the differences of Y have degree p - 1. So by Taylor's theorem
// |e(t)| <= sum_{j <= p} d_j t^j, where d_p bounds coefficient p of F(Y) around every point of [0, t].
// The sum of t^j over the integers below k is at most k^(j + 1) / (j + 1), and at most k (k - 1)^j.
Ball TaylorSegment::defect(const Rational& steps) const {
  const Ball k(steps, eta_.precision());
  const std::size_t degree = low_defects_.size();
  const Path remainder = rules_.remainder(geometry_, eta_, shifted(margins_, hull(0, k - 1)));
  Series lengths = low_defects_;
  lengths.push_back(length(remainder.w_term(degree), remainder.gamma[degree]));
  Ball total;
  for (long j = 0; j < std::ssize(lengths); ++j)
    total = total + lengths[static_cast<std::size_t>(j)] * k *
                        min(integer_power(k, j) / (j + 1), integer_power(k - 1, j));
  return total.upper();
}

// The steps are cut into parts, on each of which L <= exp(max(0, eta below, eta above - 2)). Writing
// 1 + eta below would lose the second term.
bool TaylorSegment::certify(const Rational& steps, const Ball& total_defect, long parts) {
  constexpr long log2_most_growth = 2;
  const Ball error = start_radius_ + total_defect;
  const Ball tube = ldexp(error, log2_most_growth).upper();
  const Ball margin_error = geometry_.radius(64).ball() * tube;
  Ball log_growth;
  for (long part = 0; part < parts; ++part) {
    const Rational from = floor(steps * part / parts);
    const Rational to = floor(steps * (part + 1) / parts);
    if (from == to) continue;
    const Ball times = hull(offset(first_ + from), offset(first_ + to - 1));
    std::vector<Real> products;
    for (const Ball& u : all_margins_at(geometry_, margins_, times))
      products.emplace_back(u.widened(margin_error));
    const Margins margins(std::move(products));
    const Ball gamma = value_at(path_.gamma, times).widened(tube);
    const Curvature bounds =
        rules_.curvature(geometry_, margins, gamma, loss_gradient(margins, gamma, geometry_.patches()));
    log_growth = log_growth + max(0, max(eta_ * bounds.below, eta_ * bounds.above - 2)) *
                                  Ball(to - from, eta_.precision());
  }
  const Ball radius = (error * exp(log_growth)).upper();
  if (!certainly(less_equal(radius, tube))) return false;
  radius_ = radius;
  last_ = first_ + steps;
  return true;
}

EnclosedState TaylorSegment::end() const {
  return centred(geometry_, {last_, centre_at(offset(last_)), value_at(path_.gamma, offset(last_)), radius_});
}

// Bounds how far the path's w gets, within the range, from where it is at the middle.
Ball TaylorSegment::displacement(const Rational& from, const Rational& to) const {
  return value_at(speed_, offset(to)) * Ball((to - from) / 2, eta_.precision());
}

BallVector TaylorSegment::centre_at(const Ball& t) const {
  BallVector centre;
  for (const Series& coordinate : path_.w) centre.push_back(value_at(coordinate, t));
  return centre;
}

Position TaylorSegment::position(const Ball& t, const Ball& radius) const {
  return position_around(geometry_, centre_at(t), radius);
}

Ball TaylorSegment::norm_at(const Rational& t) const {
  return sqrt_nonnegative(geometry_.norm_squared(centre_at(offset(t)))).widened(radius_);
}

bool TaylorSegment::is_blurred(const Rational& from, const Rational& to) const {
  return from == to || certainly(less(ldexp(displacement(from, to), 2), radius_));
}

StateBounds TaylorSegment::at(const Rational& t) const {
  return state_bounds(geometry_, position(offset(t), radius_),
                      value_at(path_.gamma, offset(t)).widened(radius_), t, t, Entries::apart);
}

// The gradient is orthogonal to w, so the norm of w never falls, and the two ends bound it.
StateBounds TaylorSegment::over(const Rational& from, const Rational& to) const {
  const Ball gamma = value_at(path_.gamma, hull(offset(from), offset(to))).widened(radius_);
  StateBounds enclosure = state_bounds(
      geometry_, position(offset((from + to) / 2), radius_ + displacement(from, to)), gamma, from, to);
  if (from != to) enclosure.values[quantity::w_norm] = {norm_at(from), norm_at(to)};
  return enclosure;
}

}  // namespace bnv
