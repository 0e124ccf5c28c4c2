// Intervals by their endpoints, which may be infinite. A ball cannot say "positive" of [1, inf).
#pragma once

#include <optional>

#include "arith/ball.hpp"

namespace bnv {

// A closed set of finite reals. A function's result encloses its values on the part of the arguments where
// it is defined, and `is_total` says that this part is all of them: IEEE 1788's decoration "def".
class Bounds {
 public:
  Bounds(long value = 0) : lower_(value), upper_(value) {}
  explicit Bounds(const Ball& value);
  Bounds(Ball lower, Ball upper, bool total);  // exact balls; one that is not finite means no bound
  static Bounds between(const std::optional<Rational>& lower, const std::optional<Rational>& upper,
                        Bits precision);

  // Each is exact, and may be infinite.
  const Ball& lower() const { return lower_; }
  const Ball& upper() const { return upper_; }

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

Bounds operator-(const Bounds& x);
Bounds operator+(const Bounds& a, const Bounds& b);
Bounds operator-(const Bounds& a, const Bounds& b);
Bounds operator*(const Bounds& a, const Bounds& b);
Bounds operator/(const Bounds& a, const Bounds& b);

Bounds abs(const Bounds& x);
Bounds sqrt(const Bounds& x);
Bounds sqrt_nonnegative(const Bounds& x);
Bounds exp(const Bounds& x);
Bounds expm1(const Bounds& x);
Bounds log(const Bounds& x);
Bounds log1p(const Bounds& x);
Bounds tanh(const Bounds& x);
Bounds erf(const Bounds& x);
Bounds min(const Bounds& a, const Bounds& b);
Bounds max(const Bounds& a, const Bounds& b);
Bounds hull(const Bounds& a, const Bounds& b);
Bounds pow(const Bounds& base, const Rational& exponent);
Bounds pow(const Bounds& base, const Bounds& exponent);

}  // namespace bnv
