// A bound on a quantity for every x >= 0 at once. At each x, its value is
//
//   factor(x) * exp(exponent(x))     or     factor(0) + ramp * expm1(x)
//
// for some choice of the polynomials' coefficients and of `ramp` in their intervals; the choice may
// change with x. With x the rise of P gamma, time is a ramp, the loss is exp(-x), and the residual is the
// exponential of a cubic. A bound that does not depend on x is a plain interval.
#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "horizon/interval.hpp"

namespace bnv {

// A formula has no bound of the kinds above. The message completes "..., because".
class OutOfReach : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using Coefficients = std::vector<Interval>;  // lowest degree first; missing ones are zero

struct Curve {
  Curve(Interval value = 0) : factor{std::move(value)} {}
  static Curve exponential(Coefficients factor, Coefficients exponent);
  static Curve rising(Interval start, Interval ramp);

  bool is_flat() const { return factor.size() == 1 && exponent.empty() && !ramp; }
  Interval at(const Interval& x) const;

  Coefficients factor;    // never empty
  Coefficients exponent;  // its constant term is zero
  std::optional<Interval> ramp;
};

Curve operator-(const Curve& x);
Curve operator+(const Curve& a, const Curve& b);
Curve operator-(const Curve& a, const Curve& b);
Curve operator*(const Curve& a, const Curve& b);
Curve operator/(const Curve& a, const Curve& b);

Curve abs(const Curve& x);
Curve sqrt(const Curve& x);
Curve sqrt_nonnegative(const Curve& x);
Curve exp(const Curve& x);
Curve expm1(const Curve& x);
Curve log(const Curve& x);
Curve log1p(const Curve& x);
Curve tanh(const Curve& x);
Curve erf(const Curve& x);
Curve min(const Curve& a, const Curve& b);
Curve max(const Curve& a, const Curve& b);
Curve pow(const Curve& base, const Curve& exponent);

// True only if a <= b, or a < b if `strict`, at every x >= 0. False means that this was not shown.
bool stays_below(const Curve& a, const Curve& b, bool strict);

// A number that the curve never exceeds, if one is found.
std::optional<Ball> ceiling_of(const Curve& x);

}  // namespace bnv
