#include "kernel/arith/real.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace bnv {
namespace {

Bits precision_of(const Real& a, const Real& b) {
  return std::max(a.ball().precision(), b.ball().precision());
}

template <class Exactly, class Enclosed>
Real combine(const Real& a, const Real& b, Exactly exactly, Enclosed enclosed) {
  if (a.is_undefined() || b.is_undefined()) return Real::undefined();
  if (a.exact() != nullptr && b.exact() != nullptr) {
    if (std::optional<Surd> value = exactly(*a.exact(), *b.exact()))
      return {*std::move(value), precision_of(a, b)};
  }
  return enclosed(a.ball(), b.ball());
}

// `chosen`, at the precision that an operation on both would have had.
Real choose(const Real& chosen, const Real& other) {
  if (chosen.exact() == nullptr || chosen.ball().precision() >= other.ball().precision()) return chosen;
  return {*chosen.exact(), other.ball().precision()};
}

Real integer_power(const Real& base, const Rational& exponent, Bits precision) {
  if (base.ball().is_zero() && exponent.sign() < 0) return Real::undefined();
  if (const std::optional<long> small = exponent.to_long(); small && base.exact() != nullptr) {
    if (std::optional<Surd> value = Surd::power(*base.exact(), *small)) return {*std::move(value), precision};
  }
  if (base.ball().precision() < precision) return integer_power(base.ball().rounded(precision), exponent);
  return integer_power(base.ball(), exponent);
}

}  // namespace

Real::Real(long value) : ball_(value), exact_(std::make_shared<const Surd>(value)) {}
Real::Real(Ball enclosure) : ball_(std::move(enclosure)) {}

Real::Real(Surd value, Bits precision)
    : ball_(value.enclose(precision)), exact_(std::make_shared<const Surd>(std::move(value))) {}

Real Real::undefined() {
  Real result = Ball::indeterminate();
  result.undefined_ = true;
  return result;
}

const Surd* Real::exact() const {
  static const Surd zero(0);  // a product with an exact zero is one, whatever the other factor
  return ball_.is_zero() ? &zero : exact_.get();
}

const Rational* Real::rational() const {
  const Surd* value = exact();
  return value != nullptr && value->is_rational() ? &value->coefficient() : nullptr;
}

Real operator-(const Real& x) {
  if (x.is_undefined()) return x;
  return x.exact() != nullptr ? Real(-*x.exact(), x.ball().precision()) : Real(-x.ball());
}

Real operator+(const Real& a, const Real& b) {
  return combine(a, b, Surd::sum, [](const Ball& x, const Ball& y) { return x + y; });
}

Real operator-(const Real& a, const Real& b) {
  return combine(
      a, b, [](const Surd& x, const Surd& y) { return Surd::sum(x, -y); },
      [](const Ball& x, const Ball& y) { return x - y; });
}

Real operator*(const Real& a, const Real& b) {
  return combine(a, b, Surd::product, [](const Ball& x, const Ball& y) { return x * y; });
}

Real operator/(const Real& a, const Real& b) {
  if (b.ball().is_zero()) return Real::undefined();
  return combine(a, b, Surd::quotient, [](const Ball& x, const Ball& y) { return x / y; });
}

Real abs(const Real& x) {
  if (x.is_undefined()) return x;
  if (x.exact() != nullptr) return x.exact()->sign() < 0 ? -x : x;
  return abs(x.ball());
}

Real sqrt(const Real& x) {
  if (x.is_undefined() || certainly(less(x, Real()))) return Real::undefined();
  return certainly(less_equal(Real(), x)) ? sqrt_nonnegative(x) : Ball::indeterminate();
}

Real sqrt_nonnegative(const Real& x) {
  if (x.is_undefined()) return x;
  if (const Rational* square = x.rational()) return {Surd::root_of(*square), x.ball().precision()};
  return sqrt_nonnegative(x.ball());
}

Real exp(const Real& x) {
  if (x.is_undefined()) return x;
  return x.ball().is_zero() ? Real(Surd(1), x.ball().precision()) : exp(x.ball());
}

Real expm1(const Real& x) { return x.is_undefined() ? x : expm1(x.ball()); }

Real log(const Real& x) {
  if (x.is_undefined() || certainly(less_equal(x, Real()))) return Real::undefined();
  return log(x.ball());
}

Real log1p(const Real& x) {
  if (x.is_undefined() || certainly(less_equal(x, -1))) return Real::undefined();
  return log1p(x.ball());
}

Real min(const Real& a, const Real& b) {
  if (a.is_undefined() || b.is_undefined()) return Real::undefined();
  if (certainly(less_equal(a, b))) return choose(a, b);
  return certainly(less_equal(b, a)) ? choose(b, a) : min(a.ball(), b.ball());
}

Real max(const Real& a, const Real& b) {
  if (a.is_undefined() || b.is_undefined()) return Real::undefined();
  if (certainly(less_equal(b, a))) return choose(a, b);
  return certainly(less_equal(a, b)) ? choose(b, a) : max(a.ball(), b.ball());
}

Real pow(const Real& base, const Real& exponent) {
  if (base.is_undefined() || exponent.is_undefined()) return Real::undefined();
  if (const Rational* power = exponent.rational()) {
    const Bits precision = precision_of(base, exponent);
    if (power->is_integer()) return integer_power(base, *power, precision);
    if (certainly(less(base, Real()))) return Real::undefined();
    const Rational twice = 2 * *power;
    if (twice.is_integer()) return pow(sqrt(choose(base, exponent)), Real(twice, precision));
  }
  if (base.ball().is_zero() && certainly(less(Real(), exponent))) return base;
  return positive_power(base.ball(), exponent.ball());
}

Truth less(const Real& a, const Real& b) {
  const Truth truth = less(a.ball(), b.ball());
  if (truth != Truth::unknown || a.exact() == nullptr || b.exact() == nullptr) return truth;
  return known(*a.exact() < *b.exact());
}

Truth less_equal(const Real& a, const Real& b) { return negated(less(b, a)); }

Truth equal(const Real& a, const Real& b) { return both(less_equal(a, b), less_equal(b, a)); }

Real sum(std::span<const Real> terms) {
  Real total;
  for (const Real& term : terms) total = total + term;
  return total;
}

Real mean(std::span<const Real> terms) { return sum(terms) / std::ssize(terms); }

Real dot(std::span<const Real> a, std::span<const Real> b) {
  Real total;
  for (std::size_t k = 0; k < a.size(); ++k) total = total + a[k] * b[k];
  return total;
}

std::vector<Ball> balls(std::span<const Real> values) {
  std::vector<Ball> result;
  result.reserve(values.size());
  for (const Real& value : values) result.push_back(value.ball());
  return result;
}

std::vector<Real> reals(std::span<const Ball> values) { return {values.begin(), values.end()}; }

std::vector<Real> reals(std::span<const Rational> values, Bits precision) {
  std::vector<Real> result;
  result.reserve(values.size());
  for (const Rational& value : values) result.emplace_back(value, precision);
  return result;
}

}  // namespace bnv
