#include "kernel/arith/ball.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace bnv {
namespace {

// For operations on machine integers alone, which carry no precision.
constexpr Bits fallback_precision = 64;

Bits working(Bits precision) { return precision > 0 ? precision : fallback_precision; }

// Arb would turn 0 * [0 +/- inf] into 0, hiding a division by what may be zero.
Ball binary(void (*operation)(arb_ptr, arb_srcptr, arb_srcptr, slong), const Ball& a, const Ball& b) {
  if (!a.is_finite() || !b.is_finite()) return Ball::indeterminate();
  Ball result = Ball::zero(std::max(a.precision(), b.precision()));
  operation(result.raw(), a.raw(), b.raw(), working(result.precision()));
  return result;
}

Ball endpoint(void (*bound)(arf_ptr, arb_srcptr, slong), const Ball& x) {
  if (!x.is_finite()) return Ball::indeterminate();
  Ball result = Ball::zero(x.precision());
  bound(arb_midref(result.raw()), x.raw(), working(x.precision()));
  return result;
}

Ball nonnegative_part(Ball x) {
  if (x.is_finite()) arb_nonnegative_part(x.raw(), x.raw());
  return x;
}

constexpr long most_squarings = 1024;

// Repeated squaring takes one long product for each bit of the exponent, where this takes a few in all.
Ball huge_power(const Ball& base, const Rational& exponent) {
  const Bits precision = working(base.precision()) + exponent.bits();
  const bool has_sign = arb_contains_zero(base.raw()) == 0;
  const Ball size = (has_sign ? abs(base) : abs(base).upper()).rounded(precision);
  const Ball power = exp(Ball(exponent, precision) * log(size)).rounded(base.precision());
  const Ball of_negative = fmpz_is_even(exponent.numerator()) != 0 ? power : -power;
  if (!has_sign) return hull(hull(power, of_negative), 0);
  return arb_is_negative(base.raw()) != 0 ? of_negative : power;
}

using Predicate = int (*)(arb_srcptr, arb_srcptr);

Truth decide(Predicate holds, Predicate fails, const Ball& a, const Ball& b) {
  if (!a.is_finite() || !b.is_finite()) return Truth::unknown;
  if (holds(a.raw(), b.raw()) != 0) return Truth::yes;
  return fails(a.raw(), b.raw()) != 0 ? Truth::no : Truth::unknown;
}

}  // namespace

Ball::Ball(const Rational& value, Bits precision) : precision_(precision) {
  arb_set_fmpq(&value_, value.raw(), working(precision));
}

Ball::Ball(const Ball& other) : precision_(other.precision_) { arb_set(&value_, &other.value_); }

Ball Ball::indeterminate() {
  Ball result;
  arb_indeterminate(result.raw());
  return result;
}

Ball Ball::pi(Bits precision) {
  Ball result = zero(precision);
  arb_const_pi(result.raw(), working(precision));
  return result;
}

Ball Ball::midpoint() const {
  if (!is_finite()) return indeterminate();
  Ball result = zero(precision_);
  arb_get_mid_arb(result.raw(), &value_);
  return result;
}

Ball Ball::radius() const {
  if (!is_finite()) return indeterminate();
  Ball result = zero(precision_);
  arb_get_rad_arb(result.raw(), &value_);
  return result;
}

Ball Ball::lower() const { return endpoint(arb_get_lbound_arf, *this); }
Ball Ball::upper() const { return endpoint(arb_get_ubound_arf, *this); }

Ball Ball::rounded(Bits precision) const {
  Ball result = zero(precision);
  arb_set_round(result.raw(), &value_, working(precision));
  return result;
}

Ball Ball::widened(const Ball& error) const {
  if (!error.is_finite()) return indeterminate();
  Ball result = *this;
  arb_add_error(result.raw(), error.raw());
  return result;
}

Ball operator-(const Ball& x) {
  Ball result = x;
  arb_neg(result.raw(), result.raw());
  return result;
}

Ball operator+(const Ball& a, const Ball& b) { return binary(arb_add, a, b); }
Ball operator-(const Ball& a, const Ball& b) { return binary(arb_sub, a, b); }
Ball operator*(const Ball& a, const Ball& b) { return binary(arb_mul, a, b); }

Ball operator/(const Ball& a, const Ball& b) {
  return arb_contains_zero(b.raw()) != 0 ? Ball::indeterminate() : binary(arb_div, a, b);
}

Ball abs(const Ball& x) {
  Ball result = x;
  arb_abs(result.raw(), result.raw());
  return nonnegative_part(std::move(result));
}

Ball unary(void (*operation)(arb_ptr, arb_srcptr, slong), const Ball& x) {
  if (!x.is_finite()) return Ball::indeterminate();
  Ball result = Ball::zero(x.precision());
  operation(result.raw(), x.raw(), working(x.precision()));
  return result;
}

Ball sqrt(const Ball& x) {
  return arb_is_nonnegative(x.raw()) != 0 ? sqrt_nonnegative(x) : Ball::indeterminate();
}

Ball sqrt_nonnegative(const Ball& x) { return unary(arb_sqrtpos, x); }
Ball exp(const Ball& x) { return unary(arb_exp, x); }
Ball expm1(const Ball& x) { return unary(arb_expm1, x); }
Ball log(const Ball& x) { return certainly(less(0, x)) ? unary(arb_log, x) : Ball::indeterminate(); }
Ball log1p(const Ball& x) {
  return certainly(less(0, x + 1)) || certainly(less(-1, x)) ? unary(arb_log1p, x) : Ball::indeterminate();
}
Ball min(const Ball& a, const Ball& b) { return binary(arb_min, a, b); }
Ball max(const Ball& a, const Ball& b) { return binary(arb_max, a, b); }
Ball hull(const Ball& a, const Ball& b) { return binary(arb_union, a, b); }

Ball ldexp(const Ball& x, long exponent) {
  Ball result = x;
  arb_mul_2exp_si(result.raw(), result.raw(), exponent);
  return result;
}

Ball integer_power(const Ball& base, const Rational& exponent) {
  if (!exponent.is_integer())
    throw std::logic_error("integer_power: the exponent is " + fraction_text(exponent));
  if (!base.is_finite()) return Ball::indeterminate();
  if (exponent.sign() < 0) return 1 / integer_power(base, -exponent);
  if (exponent.bits() > most_squarings && !base.is_zero()) return huge_power(base, exponent);
  Ball result = Ball::zero(base.precision());
  arb_pow_fmpz(result.raw(), base.raw(), exponent.numerator(), working(base.precision()));
  return fmpz_is_even(exponent.numerator()) != 0 ? nonnegative_part(std::move(result)) : result;
}

Ball positive_power(const Ball& base, const Ball& exponent) {
  return certainly(less(0, base)) ? binary(arb_pow, base, exponent) : Ball::indeterminate();
}

std::vector<arb_struct> borrow(std::span<const Ball> balls) {
  std::vector<arb_struct> structs;
  structs.reserve(balls.size());
  for (const Ball& ball : balls) structs.push_back(*ball.raw());
  return structs;
}

Bits precision_of(std::span<const Ball> balls) {
  Bits precision = 0;
  for (const Ball& ball : balls) precision = std::max(precision, ball.precision());
  return working(precision);
}

Ball dot(std::span<const Ball> a, std::span<const Ball> b) {
  if (a.size() != b.size()) throw std::logic_error("dot: the lengths differ");
  if (!std::ranges::all_of(a, &Ball::is_finite) || !std::ranges::all_of(b, &Ball::is_finite))
    return Ball::indeterminate();
  Ball result = Ball::zero(std::max(precision_of(a), precision_of(b)));
  arb_dot(result.raw(), nullptr, 0, borrow(a).data(), 1, borrow(b).data(), 1, std::ssize(a),
          result.precision());
  return result;
}

Ball norm(std::span<const Ball> vector) { return sqrt_nonnegative(dot(vector, vector)); }

// Arb's comparisons sum four numbers exactly, which a test of sign can do without.
Truth less(const Ball& a, const Ball& b) {
  if (!a.is_zero() || !b.is_finite()) return decide(arb_lt, arb_ge, a, b);
  if (arb_is_positive(b.raw()) != 0) return Truth::yes;
  return arb_is_nonpositive(b.raw()) != 0 ? Truth::no : Truth::unknown;
}

Truth less_equal(const Ball& a, const Ball& b) { return decide(arb_le, arb_gt, a, b); }
Truth equal(const Ball& a, const Ball& b) { return decide(arb_eq, arb_ne, a, b); }
bool overlaps(const Ball& a, const Ball& b) { return possibly(equal(a, b)); }

bool agree_to(const Ball& a, const Ball& b, long digits) {
  const Ball gap = abs(a - b).rounded(fallback_precision) * integer_power(10, digits);
  return certainly(both(less_equal(gap, abs(a)), less_equal(gap, abs(b))));
}

Rational midpoint_value(const Ball& x) {
  if (!x.is_finite()) throw std::logic_error("midpoint_value: the ball is not finite");
  Rational result;
  arf_get_fmpq(result.raw(), arb_midref(x.raw()));
  return result;
}

}  // namespace bnv
