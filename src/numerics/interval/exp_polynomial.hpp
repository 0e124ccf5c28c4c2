// A bound on a quantity for every x >= 0 at once. At each x, its value is
//
//   factor(x) * exp(exponent(x))     or     factor(0) + ramp * expm1(x)
//
// for some choice of the polynomials' coefficients and of `ramp` in their intervals; the choice may
// change with x. With x about log t, time is a ramp, and a power of t is the exponential of a line.
// A bound that does not depend on x is a plain interval.
#pragma once

#include <optional>
#include <stdexcept>
#include <vector>

#include "numerics/interval/interval.hpp"

namespace bnv {

// A formula has no bound of the kinds above. The message completes "..., because".
class OutOfReach : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

using Coefficients = std::vector<Interval>;  // lowest degree first; missing ones are zero

struct ExpPolynomial {
  ExpPolynomial(Interval value = 0) : factor{std::move(value)} {}
  static ExpPolynomial exponential(Coefficients factor, Coefficients exponent);
  static ExpPolynomial rising(Interval start, Interval ramp);

  bool is_flat() const { return factor.size() == 1 && exponent.empty() && !ramp; }
  Interval at(const Interval& x) const;

  Coefficients factor;    // never empty
  Coefficients exponent;  // its constant term is zero
  std::optional<Interval> ramp;
};

ExpPolynomial operator-(const ExpPolynomial& x);
ExpPolynomial operator+(const ExpPolynomial& a, const ExpPolynomial& b);
ExpPolynomial operator-(const ExpPolynomial& a, const ExpPolynomial& b);
ExpPolynomial operator*(const ExpPolynomial& a, const ExpPolynomial& b);
ExpPolynomial operator/(const ExpPolynomial& a, const ExpPolynomial& b);

ExpPolynomial abs(const ExpPolynomial& x);
ExpPolynomial sqrt(const ExpPolynomial& x);
ExpPolynomial sqrt_nonnegative(const ExpPolynomial& x);
ExpPolynomial exp(const ExpPolynomial& x);
ExpPolynomial expm1(const ExpPolynomial& x);
ExpPolynomial log(const ExpPolynomial& x);
ExpPolynomial log1p(const ExpPolynomial& x);
ExpPolynomial value_of(const Primitive& function, const ExpPolynomial& x);
ExpPolynomial min(const ExpPolynomial& a, const ExpPolynomial& b);
ExpPolynomial max(const ExpPolynomial& a, const ExpPolynomial& b);
ExpPolynomial pow(const ExpPolynomial& base, const ExpPolynomial& exponent);

// True only if a <= b, or a < b if `strict`, at every x >= 0. False means that this was not shown.
bool stays_below(const ExpPolynomial& a, const ExpPolynomial& b, bool strict);

// A number that the curve never exceeds, if one is found.
std::optional<Ball> ceiling_of(const ExpPolynomial& x);

}  // namespace bnv
