// Intervals by their endpoints, which may be infinite. A ball cannot say [0, 1], [1, inf) or [1e-900, 1e-300]
// without spilling over an end.
#pragma once

#include <optional>

#include "kernel/language/functions.hpp"

namespace bnv {

// A closed set of finite reals. A function's result encloses its values on the part of the arguments where
// it is defined, and `is_total` says that this part is all of them: IEEE 1788's decoration "def".
class Interval {
 public:
  Interval(long value = 0) : lower_(value), upper_(value) {}
  Interval(const Ball& value) : Interval(value, value) {}
  Interval(const Ball& from, const Ball& to);
  Interval(Ball lower, Ball upper, bool total);  // exact balls; one that is not finite means no bound
  static Interval between(const std::optional<Rational>& lower, const std::optional<Rational>& upper,
                          Bits precision);

  // Each is exact, and may be infinite. These bound the values where the formula is defined.
  const Ball& infimum() const { return lower_; }
  const Ball& supremum() const { return upper_; }

  // These keep the contract of Ball: they are not finite if it may be undefined.
  Ball lower() const { return total_ ? lower_ : Ball::indeterminate(); }
  Ball upper() const { return total_ ? upper_ : Ball::indeterminate(); }
  Ball ball() const { return hull(lower(), upper()); }
  bool is_finite() const { return total_ && lower_.is_finite() && upper_.is_finite(); }
  bool is_exactly(long value) const { return certainly(both(equal(lower(), value), equal(upper(), value))); }

  bool is_total() const { return total_; }
  bool is_positive() const { return arf_sgn(arb_midref(lower_.raw())) > 0; }
  bool is_nonnegative() const { return arf_sgn(arb_midref(lower_.raw())) >= 0; }
  bool is_negative() const { return arf_sgn(arb_midref(upper_.raw())) < 0; }
  bool is_nonpositive() const { return arf_sgn(arb_midref(upper_.raw())) <= 0; }
  bool is_zero() const { return is_nonnegative() && is_nonpositive(); }
  bool is_above_zero(bool strictly) const { return strictly ? is_positive() : is_nonnegative(); }
  bool is_below_zero(bool strictly) const { return strictly ? is_negative() : is_nonpositive(); }

 private:
  Ball lower_;
  Ball upper_;
  bool total_ = true;
};

Interval operator-(const Interval& x);
Interval operator+(const Interval& a, const Interval& b);
Interval operator-(const Interval& a, const Interval& b);
Interval operator*(const Interval& a, const Interval& b);
Interval operator/(const Interval& a, const Interval& b);

Interval abs(const Interval& x);
Interval sqrt(const Interval& x);
Interval sqrt_nonnegative(const Interval& x);
Interval exp(const Interval& x);
Interval expm1(const Interval& x);
Interval log(const Interval& x);
Interval log1p(const Interval& x);
Interval value_of(const Primitive& function, const Interval& x);
Interval min(const Interval& a, const Interval& b);
Interval max(const Interval& a, const Interval& b);
Interval hull(const Interval& a, const Interval& b);
Interval pow(const Interval& base, const Rational& exponent);
Interval pow(const Interval& base, const Interval& exponent);

// The derivative of a function on x, where its values are y.
Interval derivative_of(const Primitive& function, const Interval& x, const Interval& y);

// Unknown unless both are finite.
Truth less(const Interval& a, const Interval& b);
Truth less_equal(const Interval& a, const Interval& b);

}  // namespace bnv
