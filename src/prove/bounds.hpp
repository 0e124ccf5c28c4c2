// Intervals by their endpoints, which may be infinite. A ball cannot say "positive" of [1, inf).
#pragma once

#include <optional>

#include "arith/ball.hpp"

namespace bnv {

// A closed set of finite reals. An end is an exact ball, or missing if there is no bound on that side.
// A function's result encloses its values on the part of the argument where it is defined.
struct Bounds {
  std::optional<Ball> lower;
  std::optional<Ball> upper;

  static Bounds between(const std::optional<Rational>& lower, const std::optional<Rational>& upper);

  bool is_positive() const { return lower && certainly(less(0, *lower)); }
  bool is_nonnegative() const { return lower && certainly(less_equal(0, *lower)); }
};

Bounds operator-(const Bounds& x);
Bounds operator+(const Bounds& a, const Bounds& b);
Bounds operator*(const Bounds& a, const Bounds& b);
Bounds exp(const Bounds& x);
Bounds log(const Bounds& x);
Bounds pow(const Bounds& base, const Rational& exponent);

}  // namespace bnv
