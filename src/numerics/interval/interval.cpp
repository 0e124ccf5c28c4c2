#include "numerics/interval/interval.hpp"

#include <algorithm>
#include <utility>

#include "kernel/language/operations.hpp"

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

Interval nowhere_known() { return {Ball::indeterminate(), Ball::indeterminate(), false}; }

// Ball's functions are not finite at an infinite end or outside their domain, which then means no bound.
Interval increasing(Ball (*function)(const Ball&), const Interval& x, bool inside_domain) {
  return {function(x.infimum()).lower(), function(x.supremum()).upper(), x.is_total() && inside_domain};
}

// For an increasing function that is never below `floor`. Arb gives up on exp of a vast number.
Interval exponential(Ball (*function)(const Ball&), const Interval& x, long floor) {
  const Ball vast = ldexp(Ball(1, least_precision), 100);
  return max(
      increasing(function, {lesser(x.infimum(), vast), greater(x.supremum(), -vast), x.is_total()}, true),
      floor);
}

Interval clipped(const Interval& x, const Bounds& bounds) {
  const Interval above = bounds.lower ? max(x, *bounds.lower) : x;
  return bounds.upper ? min(above, *bounds.upper) : above;
}

struct IntervalOperations {
  static Interval number(const Rational& value) { return Interval::between(value, value, least_precision); }
  static Interval pi() { return Ball::pi(least_precision); }
  static Interval apply(Op op, const Interval& a) { return bnv::apply(op, a); }
  static Interval apply(Op op, const Interval& a, const Interval& b) {
    return op == Op::power && b.is_exactly(2) ? pow(a, Rational(2)) : bnv::apply(op, a, b);
  }
};

// On the part of x at or above zero.
Interval power_of_nonnegative(const Interval& x, const Rational& exponent) {
  const auto raise = [&](const Ball& end) {
    if (sign_of(end) <= 0) return exponent.sign() > 0 ? Ball() : Ball::indeterminate();
    if (exponent.is_integer()) return integer_power(end, exponent);
    return 2 * exponent == 1 ? sqrt(end)
                             : positive_power(end, Ball(exponent, blank_for(end, end).precision()));
  };
  const bool rises = exponent.sign() > 0;
  return max({raise(rises ? x.infimum() : x.supremum()).lower(),
              raise(rises ? x.supremum() : x.infimum()).upper(), x.is_total() && x.is_above_zero(!rises)},
             0);
}

}  // namespace

Interval::Interval(const Ball& from, const Ball& to)
    : Interval(from.lower(), to.upper(), from.is_finite() && to.is_finite()) {}

Interval::Interval(Ball lower, Ball upper, bool total)
    : lower_(std::move(lower)), upper_(std::move(upper)), total_(total) {
  if (!lower_.is_finite()) arb_neg_inf(lower_.raw());
  if (!upper_.is_finite()) arb_pos_inf(upper_.raw());
}

Interval Interval::between(const std::optional<Rational>& lower, const std::optional<Rational>& upper,
                           Bits precision) {
  const auto end = [&](const std::optional<Rational>& value, arf_rnd_t direction) {
    if (!value) return Ball::indeterminate();
    Ball result = Ball::zero(precision);
    arf_set_fmpq(arb_midref(result.raw()), value->raw(), precision, direction);
    return result;
  };
  return {end(lower, ARF_RND_FLOOR), end(upper, ARF_RND_CEIL), true};
}

Interval operator-(const Interval& x) { return {-x.supremum(), -x.infimum(), x.is_total()}; }
Interval operator-(const Interval& a, const Interval& b) { return a + -b; }
Interval operator/(const Interval& a, const Interval& b) { return a * pow(b, Rational(-1)); }

Interval operator+(const Interval& a, const Interval& b) {
  return {rounded_sum(a.infimum(), b.infimum(), ARF_RND_FLOOR),
          rounded_sum(a.supremum(), b.supremum(), ARF_RND_CEIL), a.is_total() && b.is_total()};
}

Interval operator*(const Interval& a, const Interval& b) {
  const bool total = a.is_total() && b.is_total();
  const auto down = [](const Ball& x, const Ball& y) { return rounded_product(x, y, ARF_RND_FLOOR); };
  const auto up = [](const Ball& x, const Ball& y) { return rounded_product(x, y, ARF_RND_CEIL); };
  if (a.is_nonnegative())
    return {down(b.is_nonnegative() ? a.infimum() : a.supremum(), b.infimum()),
            up(b.is_nonpositive() ? a.infimum() : a.supremum(), b.supremum()), total};
  if (b.is_nonnegative()) return b * a;
  if (a.is_nonpositive()) return -(-a * b);
  if (b.is_nonpositive()) return -(-b * a);
  return {lesser(down(a.infimum(), b.supremum()), down(a.supremum(), b.infimum())),
          greater(up(a.infimum(), b.infimum()), up(a.supremum(), b.supremum())), total};
}

Interval abs(const Interval& x) { return max(max(x, -x), 0); }
Interval sqrt(const Interval& x) { return power_of_nonnegative(x, Rational(1, 2)); }
Interval sqrt_nonnegative(const Interval& x) { return sqrt(max(x, 0)); }
Interval exp(const Interval& x) { return exponential(exp, x, 0); }
Interval expm1(const Interval& x) { return exponential(expm1, x, -1); }
Interval log(const Interval& x) { return increasing(log, x, x.is_positive()); }
Interval log1p(const Interval& x) { return increasing(log1p, x, is_below(-1, x.infimum())); }

Interval value_of(const Primitive& function, const Interval& x) {
  const Bounds& domain = function.domain;
  const bool is_total = x.is_total() &&
                        (!domain.lower || (x - *domain.lower).is_above_zero(domain.is_open)) &&
                        (!domain.upper || (x - *domain.upper).is_below_zero(domain.is_open));
  const Interval part = clipped(function.course == Course::even ? abs(x) : x, domain);
  Ball low =
      value_of(function, function.course == Course::waves ? hull(x.infimum(), x.supremum()) : part.infimum());
  Ball high = function.course == Course::waves ? low : value_of(function, part.supremum());
  if (function.course == Course::falling) std::swap(low, high);
  return clipped({low.lower(), high.upper(), is_total}, function.values);
}

// Across a jump, no slope bounds the change.
Interval derivative_of(const Primitive& function, const Interval& x, const Interval& y) {
  if (function.course == Course::steps && !certainly(equal(y.lower(), y.upper()))) return nowhere_known();
  return evaluate(function.derivative, std::vector{x, y}, IntervalOperations());
}

Interval min(const Interval& a, const Interval& b) {
  return {lesser(a.infimum(), b.infimum()), lesser(a.supremum(), b.supremum()), a.is_total() && b.is_total()};
}

Interval max(const Interval& a, const Interval& b) {
  return {greater(a.infimum(), b.infimum()), greater(a.supremum(), b.supremum()),
          a.is_total() && b.is_total()};
}

Interval hull(const Interval& a, const Interval& b) {
  return {lesser(a.infimum(), b.infimum()), greater(a.supremum(), b.supremum()),
          a.is_total() && b.is_total()};
}

Interval pow(const Interval& base, const Rational& exponent) {
  if (exponent.is_zero()) return {1, 1, base.is_total()};
  if (exponent == 1) return base;
  if (!exponent.is_integer() || base.is_nonnegative()) return power_of_nonnegative(base, exponent);
  if (fmpz_is_even(exponent.numerator()) != 0) return power_of_nonnegative(abs(base), exponent);
  const Interval below = -power_of_nonnegative(max(-base, 0), exponent);
  return base.is_nonpositive() ? below : hull(below, power_of_nonnegative(max(base, 0), exponent));
}

// A negative base has a power at each integer. At base 0 the power is 0 or 1, the limits of exp(y log x).
Interval pow(const Interval& base, const Interval& exponent) {
  if (!base.is_nonnegative()) return nowhere_known();
  const Interval values = exp(exponent * log(base));
  return {values.infimum(), values.supremum(),
          base.is_total() && exponent.is_total() && (base.is_positive() || exponent.is_nonnegative())};
}

Truth less(const Interval& a, const Interval& b) {
  if (!a.is_finite() || !b.is_finite()) return Truth::unknown;
  if (is_below(a.supremum(), b.infimum())) return Truth::yes;
  return is_below(a.infimum(), b.supremum()) ? Truth::unknown : Truth::no;
}

Truth less_equal(const Interval& a, const Interval& b) { return negated(less(b, a)); }

}  // namespace bnv
