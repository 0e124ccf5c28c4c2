#include "prove/bounds.hpp"

#include <algorithm>
#include <utility>

namespace bnv {
namespace {

constexpr Bits least_precision = 64;

const arf_struct* value_of(const Ball& end) { return arb_midref(end.raw()); }
int sign_of(const Ball& end) { return arf_sgn(value_of(end)); }
bool is_below(const Ball& a, const Ball& b) { return arf_cmp(value_of(a), value_of(b)) < 0; }
const Ball& lesser(const Ball& a, const Ball& b) { return is_below(b, a) ? b : a; }
const Ball& greater(const Ball& a, const Ball& b) { return is_below(a, b) ? b : a; }

Ball blank_for(const Ball& a, const Ball& b) {
  return Ball::zero(std::max({a.precision(), b.precision(), least_precision}));
}

Ball rounded_sum(const Ball& a, const Ball& b, arf_rnd_t direction) {
  Ball result = blank_for(a, b);
  arf_add(arb_midref(result.raw()), value_of(a), value_of(b), result.precision(), direction);
  return result;
}

// An infinite end is not a member, so zero times it is zero.
Ball rounded_product(const Ball& a, const Ball& b, arf_rnd_t direction) {
  Ball result = blank_for(a, b);
  if (sign_of(a) != 0 && sign_of(b) != 0)
    arf_mul(arb_midref(result.raw()), value_of(a), value_of(b), result.precision(), direction);
  return result;
}

Bounds nowhere_known() { return {Ball::indeterminate(), Ball::indeterminate(), false}; }

// Ball's functions are not finite at an infinite end or outside their domain, which then means no bound.
Bounds increasing(Ball (*function)(const Ball&), const Bounds& x, bool inside_domain) {
  return {function(x.lower()).lower(), function(x.upper()).upper(), x.is_total() && inside_domain};
}

// For an increasing function that is never below `floor`. Arb gives up on exp of a vast number.
Bounds exponential(Ball (*function)(const Ball&), const Bounds& x, long floor) {
  const Ball vast = ldexp(Ball(1, least_precision), 100);
  return max(increasing(function, {lesser(x.lower(), vast), greater(x.upper(), -vast), x.is_total()}, true),
             floor);
}

Bounds sigmoid(Ball (*function)(const Ball&), const Bounds& x) {
  return min(max(increasing(function, x, true), -1), 1);
}

// On the part of x at or above zero.
Bounds power_of_nonnegative(const Bounds& x, const Rational& exponent) {
  const auto raise = [&](const Ball& end) {
    if (sign_of(end) <= 0) return exponent.sign() > 0 ? Ball() : Ball::indeterminate();
    if (exponent.is_integer()) return integer_power(end, exponent);
    return 2 * exponent == 1 ? sqrt(end)
                             : positive_power(end, Ball(exponent, blank_for(end, end).precision()));
  };
  const bool rises = exponent.sign() > 0;
  return max({raise(rises ? x.lower() : x.upper()).lower(), raise(rises ? x.upper() : x.lower()).upper(),
              x.is_total() && x.is_above_zero(!rises)},
             0);
}

}  // namespace

Bounds::Bounds(const Ball& value) : Bounds(value.lower(), value.upper(), value.is_finite()) {}

Bounds::Bounds(Ball lower, Ball upper, bool total)
    : lower_(std::move(lower)), upper_(std::move(upper)), total_(total) {
  if (!lower_.is_finite()) arb_neg_inf(lower_.raw());
  if (!upper_.is_finite()) arb_pos_inf(upper_.raw());
}

Bounds Bounds::between(const std::optional<Rational>& lower, const std::optional<Rational>& upper,
                       Bits precision) {
  const auto end = [&](const std::optional<Rational>& value, arf_rnd_t direction) {
    if (!value) return Ball::indeterminate();
    Ball result = Ball::zero(precision);
    arf_set_fmpq(arb_midref(result.raw()), value->raw(), precision, direction);
    return result;
  };
  return {end(lower, ARF_RND_FLOOR), end(upper, ARF_RND_CEIL), true};
}

Bounds operator-(const Bounds& x) { return {-x.upper(), -x.lower(), x.is_total()}; }
Bounds operator-(const Bounds& a, const Bounds& b) { return a + -b; }
Bounds operator/(const Bounds& a, const Bounds& b) { return a * pow(b, Rational(-1)); }

Bounds operator+(const Bounds& a, const Bounds& b) {
  return {rounded_sum(a.lower(), b.lower(), ARF_RND_FLOOR), rounded_sum(a.upper(), b.upper(), ARF_RND_CEIL),
          a.is_total() && b.is_total()};
}

Bounds operator*(const Bounds& a, const Bounds& b) {
  const bool total = a.is_total() && b.is_total();
  const auto down = [](const Ball& x, const Ball& y) { return rounded_product(x, y, ARF_RND_FLOOR); };
  const auto up = [](const Ball& x, const Ball& y) { return rounded_product(x, y, ARF_RND_CEIL); };
  if (a.is_nonnegative()) {
    return {down(b.is_nonnegative() ? a.lower() : a.upper(), b.lower()),
            up(b.is_nonpositive() ? a.lower() : a.upper(), b.upper()), total};
  }
  if (b.is_nonnegative()) return b * a;
  if (a.is_nonpositive()) return -(-a * b);
  if (b.is_nonpositive()) return -(-b * a);
  return {lesser(down(a.lower(), b.upper()), down(a.upper(), b.lower())),
          greater(up(a.lower(), b.lower()), up(a.upper(), b.upper())), total};
}

Bounds abs(const Bounds& x) { return max(max(x, -x), 0); }
Bounds sqrt(const Bounds& x) { return power_of_nonnegative(x, Rational(1, 2)); }
Bounds sqrt_nonnegative(const Bounds& x) { return sqrt(max(x, 0)); }
Bounds exp(const Bounds& x) { return exponential(exp, x, 0); }
Bounds expm1(const Bounds& x) { return exponential(expm1, x, -1); }
Bounds log(const Bounds& x) { return increasing(log, x, x.is_positive()); }
Bounds log1p(const Bounds& x) { return increasing(log1p, x, is_below(-1, x.lower())); }
Bounds tanh(const Bounds& x) { return sigmoid(tanh, x); }
Bounds erf(const Bounds& x) { return sigmoid(erf, x); }

Bounds min(const Bounds& a, const Bounds& b) {
  return {lesser(a.lower(), b.lower()), lesser(a.upper(), b.upper()), a.is_total() && b.is_total()};
}

Bounds max(const Bounds& a, const Bounds& b) {
  return {greater(a.lower(), b.lower()), greater(a.upper(), b.upper()), a.is_total() && b.is_total()};
}

Bounds hull(const Bounds& a, const Bounds& b) {
  return {lesser(a.lower(), b.lower()), greater(a.upper(), b.upper()), a.is_total() && b.is_total()};
}

Bounds pow(const Bounds& base, const Rational& exponent) {
  if (exponent.is_zero()) return {1, 1, base.is_total()};
  if (exponent == 1) return base;
  if (!exponent.is_integer() || base.is_nonnegative()) return power_of_nonnegative(base, exponent);
  if (fmpz_is_even(exponent.numerator()) != 0) return power_of_nonnegative(abs(base), exponent);
  const Bounds below = -power_of_nonnegative(max(-base, 0), exponent);
  return base.is_nonpositive() ? below : hull(below, power_of_nonnegative(max(base, 0), exponent));
}

// A negative base has a power at each integer. At base 0 the power is 0 or 1, the limits of exp(y log x).
Bounds pow(const Bounds& base, const Bounds& exponent) {
  if (!base.is_nonnegative()) return nowhere_known();
  const Bounds values = exp(exponent * log(base));
  return {values.lower(), values.upper(),
          base.is_total() && exponent.is_total() && (base.is_positive() || exponent.is_nonnegative())};
}

}  // namespace bnv
