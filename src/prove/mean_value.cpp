#include "prove/scalar_claim.hpp"

#include <algorithm>
#include <functional>

namespace bnv {
namespace {

// A value and its partial derivatives over a box, of which missing ones are zero. At a kink they enclose both
// sides' slopes, and the mean value theorem still holds with those. A slope that is not total is of no use.
struct Dual {
  Interval value;
  std::vector<Interval> slopes;
};

template <class Combine>
Dual combined(Interval value, const Dual& a, const Dual& b, Combine combine) {
  Dual result{std::move(value), std::vector<Interval>(std::max(a.slopes.size(), b.slopes.size()))};
  const Interval zero;
  const auto vanishes = [](const Interval& x) { return x.is_zero() && x.is_total(); };
  for (std::size_t k = 0; k < result.slopes.size(); ++k) {
    const Interval& x = k < a.slopes.size() ? a.slopes[k] : zero;
    const Interval& y = k < b.slopes.size() ? b.slopes[k] : zero;
    if (!vanishes(x) || !vanishes(y)) result.slopes[k] = combine(x, y);
  }
  return result;
}

Dual chained(Interval value, const Dual& inner, const Interval& outer_slope) {
  return combined(std::move(value), inner, {},
                  [&](const Interval& x, const Interval&) { return outer_slope * x; });
}

Dual operator-(const Dual& x) { return chained(-x.value, x, -1); }
Dual operator+(const Dual& a, const Dual& b) { return combined(a.value + b.value, a, b, std::plus()); }
Dual operator-(const Dual& a, const Dual& b) { return combined(a.value - b.value, a, b, std::minus()); }

Dual operator*(const Dual& a, const Dual& b) {
  return combined(a.value * b.value, a, b,
                  [&](const Interval& x, const Interval& y) { return x * b.value + a.value * y; });
}

Dual pow(const Dual& base, const Rational& exponent) {
  const Interval factor =
      Interval::between(exponent, exponent, std::max<Bits>(base.value.infimum().precision(), 64));
  return chained(pow(base.value, exponent), base, factor * pow(base.value, exponent - 1));
}

Dual max(const Dual& a, const Dual& b) {
  const Interval gap = a.value - b.value;
  return combined(max(a.value, b.value), a, b, [&](const Interval& x, const Interval& y) {
    return gap.is_nonnegative() ? x : (gap.is_nonpositive() ? y : hull(x, y));
  });
}

Dual operator/(const Dual& a, const Dual& b) { return a * pow(b, Rational(-1)); }
Dual min(const Dual& a, const Dual& b) { return -max(-a, -b); }
Dual abs(const Dual& x) { return {abs(x.value), max(x, -x).slopes}; }

Dual apply(Op op, const Dual& x) {
  if (op == Op::negate) return -x;
  if (op == Op::abs) return abs(x);
  const Interval value = bnv::apply(op, x.value);
  return chained(value, x, derivative_of(primitive_of(op), x.value, value));
}

Dual pow(const Dual& base, const Dual& exponent) {
  const Dual logarithm = exponent * apply(Op::log, base);
  const Interval value = pow(base.value, exponent.value);
  return chained(value, logarithm, {value.infimum(), value.supremum(), logarithm.value.is_total()});
}

using Ordering = ScalarClaim::Ordering;

Interval gap_of(const std::vector<Interval>& values, const Ordering& ordering) {
  return values[ordering.larger] - values[ordering.smaller];
}

std::vector<Interval> slopes_of(const ScalarClaim& formula, const Ordering& check, const Box& box,
                                Bits precision) {
  std::vector<Dual> variables;
  for (const Interval& range : enclosures(box, precision)) {
    const std::size_t k = variables.size();
    Dual& variable = variables.emplace_back(Dual{range, std::vector<Interval>(is_point(box[k]) ? 0 : k + 1)});
    if (!variable.slopes.empty()) variable.slopes.back() = 1;
  }
  const std::vector<Dual> values = formula.evaluate(
      variables, precision, [](const Ball& value, const Rational*) { return Dual{Interval(value)}; });
  std::vector<Interval> slopes = (values[check.larger] - values[check.smaller]).slopes;
  slopes.resize(box.size());
  return slopes;
}

}  // namespace

IntervalTest test_by_intervals(const ScalarClaim& formula, const Ordering* check, Box box, Bits precision,
                               Work& work) {
  const long cost = formula.cost() * (1 + precision * precision / 100'000) + cost_of_ends(box);
  work.spend(cost);
  const std::vector<Interval> ranges = enclosures(box, precision);
  const std::vector<Interval> values = formula.enclose(ranges, precision);
  bool inside = true;
  for (const Ordering& hypothesis : formula.hypotheses()) {
    const Interval gap = gap_of(values, hypothesis);
    if (gap.is_below_zero(!hypothesis.strict)) return {true};
    inside = inside && gap.is_total() && gap.is_above_zero(hypothesis.strict);
  }
  if (check == nullptr || !gap_of(values, *check).is_total()) return {false, std::move(box)};
  if (gap_of(values, *check).is_above_zero(check->strict)) return {true};

  work.spend(cost * (3 + std::ranges::count_if(box, std::not_fn(is_point)) / 3));
  const std::vector<Interval> slopes = slopes_of(formula, *check, box, precision);
  if (!std::ranges::all_of(slopes, &Interval::is_total)) return {false, std::move(box)};

  // Where the gap is monotone in a variable, its least value is at one end.
  RationalVector centre;
  Box face = box;
  for (std::size_t k = 0; k < box.size(); ++k) {
    const Variable& v = box[k];
    const bool at_lower = v.lower && slopes[k].is_nonnegative();
    const bool at_upper = v.upper && slopes[k].is_nonpositive();
    centre.push_back(
        at_lower ? *v.lower
                 : (at_upper ? *v.upper : (is_bounded(v) ? (*v.lower + *v.upper) / 2 : inner_point(v))));
    if (inside && (at_lower || at_upper) && contains(v, centre[k])) face[k] = fixed_at(v, centre[k]);
  }
  if (face != box) return test_by_intervals(formula, check, std::move(face), precision, work);

  const std::vector<Interval> at_centre = enclosures(centre, precision);
  Interval gap = gap_of(formula.enclose(at_centre, precision), *check);
  IntervalTest result{false, std::move(box)};
  Ball largest_error;
  for (std::size_t k = 0; k < slopes.size(); ++k) {
    const Interval change = slopes[k] * (ranges[k] - at_centre[k]);
    gap = gap + change;
    if (!inside || !certainly(less(change.infimum(), largest_error))) continue;
    largest_error = change.infimum();
    result.steepest = k;
  }
  if (!gap.infimum().is_finite() || (result.steepest && is_point(result.box[*result.steepest])))
    result.steepest.reset();
  result.holds = gap.is_above_zero(check->strict);
  return result;
}

}  // namespace bnv
