#include "prove/box.hpp"

#include <utility>

#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

// Within 1 of log10(x).
long decimal_exponent(const Rational& x) {
  return (static_cast<long>(fmpz_bits(x.numerator())) - static_cast<long>(fmpz_bits(x.denominator()))) *
         30'103 / 100'000;
}

Rational power_of_ten(long exponent) { return pow(Rational(10), exponent); }

Rational inner_point_of_nonnegative(const Rational& lower, const std::optional<Rational>& upper) {
  constexpr long wide = 16;
  if (lower < 1 && (!upper || *upper > wide)) return 1;
  if (!upper) return lower < wide ? 2 * ceil(lower) : power_of_ten(2 * decimal_exponent(lower) + 1);
  if (lower.is_zero() && *upper * wide < 1) return power_of_ten(2 * decimal_exponent(*upper) - 1);
  if (!lower.is_zero() && *upper > wide * wide * lower) {
    Rational between = power_of_ten((decimal_exponent(lower) + decimal_exponent(*upper)) / 2);
    if (lower < between && between < *upper) return between;
  }
  const Rational margin = (*upper - lower) / 4;
  Rational simplest;
  fmpq_simplest_between(simplest.raw(), (lower + margin).raw(), (*upper - margin).raw());
  return simplest;
}

}  // namespace

bool is_empty(const Variable& v) {
  return is_bounded(v) && (*v.lower > *v.upper || (is_point(v) && (v.lower_open || v.upper_open)));
}

bool contains(const Variable& v, const Rational& value) {
  return (!v.lower || (v.lower_open ? *v.lower < value : *v.lower <= value)) &&
         (!v.upper || (v.upper_open ? value < *v.upper : value <= *v.upper));
}

Variable mirrored(Variable v) {
  std::swap(v.lower, v.upper);
  std::swap(v.lower_open, v.upper_open);
  if (v.lower) v.lower = -*v.lower;
  if (v.upper) v.upper = -*v.upper;
  return v;
}

Variable fixed_at(Variable v, const Rational& value) {
  return {std::move(v.name), value, value, false, false};
}

Rational inner_point(const Variable& v) {
  if (is_point(v)) return *v.lower;
  if (v.lower && v.lower->sign() >= 0) return inner_point_of_nonnegative(*v.lower, v.upper);
  return v.upper && v.upper->sign() <= 0 ? -inner_point(mirrored(v)) : 0;
}

RationalVector inner_point(const Box& box) {
  RationalVector point;
  for (const Variable& v : box) point.push_back(inner_point(v));
  return point;
}

std::array<Box, 2> halves(const Box& box, std::size_t k) {
  std::array<Box, 2> parts{box, box};
  parts[0][k].upper = parts[1][k].lower = inner_point(box[k]);
  parts[0][k].upper_open = parts[1][k].lower_open = false;
  return parts;
}

std::vector<Interval> enclosures(const Box& box, Bits precision) {
  std::vector<Interval> result;
  for (const Variable& v : box) result.push_back(Interval::between(v.lower, v.upper, precision));
  return result;
}

std::vector<Interval> enclosures(const RationalVector& point, Bits precision) {
  std::vector<Interval> result;
  for (const Rational& x : point) result.push_back(Interval::between(x, x, precision));
  return result;
}

long cost_of_ends(const Box& box) {
  long cost = 0;
  for (const Variable& v : box) {
    const long bits = (v.lower ? v.lower->bits() : 0) + (v.upper ? v.upper->bits() : 0);
    cost += 1 + bits / 40 + bits * bits / 500'000;
  }
  return cost;
}

std::string box_text(const Box& box) {
  std::vector<std::string> ranges;
  for (const Variable& v : box) ranges.push_back(v.domain_text());
  return joined(ranges, ", ");
}

}  // namespace bnv
