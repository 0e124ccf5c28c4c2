#include "prove/bounds.hpp"

#include <algorithm>

namespace bnv {
namespace {

constexpr Bits precision = 256;
using End = std::optional<Ball>;

End down(const Ball& x) { return x.is_finite() ? End(x.rounded(precision).lower()) : std::nullopt; }
End up(const Ball& x) { return x.is_finite() ? End(x.rounded(precision).upper()) : std::nullopt; }

Bounds join(const Bounds& a, const Bounds& b) {
  const auto pick = [](const End& x, const End& y, bool least) {
    return x && y ? End(certainly(less(*x, *y)) == least ? x : y) : std::nullopt;
  };
  return {pick(a.lower, b.lower, true), pick(a.upper, b.upper, false)};
}

// The part of x at or above zero, if any.
std::optional<Bounds> positive_part(const Bounds& x) {
  if (x.upper && certainly(less(*x.upper, 0))) return std::nullopt;
  return Bounds{x.is_nonnegative() ? *x.lower : Ball::zero(precision), x.upper};
}

// Applies `on_positives` to the part above zero and to the mirror image of the part below.
template <class Function>
Bounds by_sign(const Bounds& x, bool odd, Function on_positives) {
  if (x.is_nonnegative()) return on_positives(x);
  const Bounds mirrored = on_positives(positive_part(-x).value());
  const Bounds below = odd ? -mirrored : mirrored;
  return (-x).is_nonnegative() ? below : join(below, on_positives(positive_part(x).value()));
}

Bounds product_of_positives(const Bounds& a, const Bounds& b) {
  const bool zero = (a.upper && a.upper->is_zero()) || (b.upper && b.upper->is_zero());
  if (zero) return Bounds::between(0, 0);
  return {down(*a.lower * *b.lower), a.upper && b.upper ? up(*a.upper * *b.upper) : std::nullopt};
}

Bounds power_of_positives(const Bounds& x, const Rational& exponent) {
  const auto raise = [&](const Ball& end) {
    if (end.is_zero()) return exponent.sign() > 0 ? end : Ball::indeterminate();
    return exponent.is_integer() ? integer_power(end, exponent)
                                 : positive_power(end, Ball(exponent, precision));
  };
  const End& least = exponent.sign() > 0 ? x.lower : x.upper;
  const End& greatest = exponent.sign() > 0 ? x.upper : x.lower;
  return positive_part({least ? down(raise(*least)) : End(), greatest ? up(raise(*greatest)) : End()})
      .value();
}

}  // namespace

Bounds Bounds::between(const std::optional<Rational>& lower, const std::optional<Rational>& upper) {
  return {lower ? down(Ball(*lower, precision)) : End(), upper ? up(Ball(*upper, precision)) : End()};
}

Bounds operator-(const Bounds& x) {
  return {x.upper ? End(-*x.upper) : End(), x.lower ? End(-*x.lower) : End()};
}

Bounds operator+(const Bounds& a, const Bounds& b) {
  return {a.lower && b.lower ? down(*a.lower + *b.lower) : End(),
          a.upper && b.upper ? up(*a.upper + *b.upper) : End()};
}

Bounds operator*(const Bounds& a, const Bounds& b) {
  return by_sign(a, true, [&](const Bounds& x) {
    return by_sign(b, true, [&](const Bounds& y) { return product_of_positives(x, y); });
  });
}

Bounds exp(const Bounds& x) {
  return positive_part({x.lower ? down(exp(*x.lower)) : End(), x.upper ? up(exp(*x.upper)) : End()}).value();
}

Bounds log(const Bounds& x) {
  return {x.lower ? down(log(*x.lower)) : End(), x.upper ? up(log(*x.upper)) : End()};
}

Bounds pow(const Bounds& base, const Rational& exponent) {
  const auto on_positives = [&](const Bounds& x) { return power_of_positives(x, exponent); };
  if (exponent.is_integer()) return by_sign(base, !(exponent / 2).is_integer(), on_positives);
  const std::optional<Bounds> part = positive_part(base);
  return part ? on_positives(*part) : Bounds();
}

}  // namespace bnv
