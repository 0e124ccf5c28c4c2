// The containment contract: if each argument contains a real number at which the function is defined,
// the result contains the function's value. If the function may be undefined somewhere on its arguments,
// or an argument is not finite, the result is not finite, and no comparison with it is ever decided.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "kernel/arith/rational.hpp"
#include "kernel/arith/truth.hpp"

namespace bnv {

using Bits = long;

// An Arb ball that carries its working precision; an operation uses the largest among its arguments.
class Ball {
 public:
  Ball(long value = 0) {  // exact, and adopts the precision of whatever it meets
    if (value != 0) arb_set_si(&value_, value);
  }
  Ball(const Rational& value, Bits precision);
  Ball(const Ball& other);
  Ball(Ball&& other) noexcept : value_(std::exchange(other.value_, {})), precision_(other.precision_) {}
  Ball& operator=(Ball other) noexcept {
    std::swap(value_, other.value_);
    precision_ = other.precision_;
    return *this;
  }
  ~Ball() {
    if (ARF_HAS_PTR(arb_midref(&value_)) || COEFF_IS_MPZ(ARF_EXP(arb_midref(&value_))) ||
        COEFF_IS_MPZ(MAG_EXP(arb_radref(&value_))))
      arb_clear(&value_);  // the others own no memory
  }

  static Ball zero(Bits precision) {
    Ball result;
    result.precision_ = precision;
    return result;
  }
  static Ball indeterminate();
  static Ball pi(Bits precision);

  Bits precision() const { return precision_; }
  bool is_finite() const {
    return arf_is_finite(arb_midref(&value_)) != 0 && mag_is_finite(arb_radref(&value_)) != 0;
  }
  bool is_zero() const { return arb_is_zero(&value_) != 0; }
  Bits accuracy() const { return arb_rel_accuracy_bits(&value_); }  // relative, in bits

  // Each of these is an exact ball.
  Ball midpoint() const;
  Ball radius() const;
  Ball lower() const;
  Ball upper() const;

  Ball rounded(Bits precision) const;
  Ball widened(const Ball& error) const;  // by the largest absolute value in `error`

  const arb_struct* raw() const { return &value_; }
  arb_struct* raw() { return &value_; }

 private:
  arb_struct value_{};  // as arb_init leaves it
  Bits precision_ = 0;
};

using BallVector = std::vector<Ball>;

Ball operator-(const Ball& x);
Ball operator+(const Ball& a, const Ball& b);
Ball operator-(const Ball& a, const Ball& b);
Ball operator*(const Ball& a, const Ball& b);
Ball operator/(const Ball& a, const Ball& b);

Ball unary(void (*operation)(arb_ptr, arb_srcptr, slong), const Ball& x);  // one of Arb's functions
Ball abs(const Ball& x);
Ball sqrt(const Ball& x);
Ball exp(const Ball& x);
Ball expm1(const Ball& x);
Ball log(const Ball& x);
Ball log1p(const Ball& x);
Ball min(const Ball& a, const Ball& b);
Ball max(const Ball& a, const Ball& b);
Ball hull(const Ball& a, const Ball& b);
Ball ldexp(const Ball& x, long exponent);
Ball integer_power(const Ball& base, const Rational& exponent);
Ball positive_power(const Ball& base, const Ball& exponent);

// The square root of a number known to be nonnegative, though its ball may reach below zero.
Ball sqrt_nonnegative(const Ball& x);

Ball dot(std::span<const Ball> a, std::span<const Ball> b);
Ball norm(std::span<const Ball> vector);

// Arb's vector functions take contiguous structs. The copies are shallow: only read them, and only
// while `balls` lives.
std::vector<arb_struct> borrow(std::span<const Ball> balls);
Bits precision_of(std::span<const Ball> balls);

Truth less(const Ball& a, const Ball& b);
Truth less_equal(const Ball& a, const Ball& b);
Truth equal(const Ball& a, const Ball& b);
bool overlaps(const Ball& a, const Ball& b);

// Certified: |a - b| <= 10^-digits * min(|a|, |b|).
bool agree_to(const Ball& a, const Ball& b, long digits);

// The midpoint, which must be finite and of moderate exponent.
Rational midpoint_value(const Ball& x);

}  // namespace bnv
