// Test errors in closed form. Given the label and the kind of sample, y <w, x> is Gaussian, so with
// a = <w, u>, c = <w, v> and w_perp the part of w off the signals:
//
//   Example 3.1:  Phi(-sqrt(P) a / (sigma |w_perp|))
//   Example 3.2:  (1 - rho) Phi(-a / (sigma |w_perp|)) + (rho / 2) sum over +- of Phi(-(c +- alpha a) /
//   (sigma N))
//
// where N is |w_perp| if the weak noise is projected, and |w| if not.
#include "models/paper/experiments/examples.hpp"

#include <algorithm>

namespace bnv {
namespace {

template <class Number>
Components<Number> split(const Example& example, std::span<const Number> w) {
  const std::span<const Number> rest = w.subspan(example.weak ? 2 : 1);
  return {w[0], example.weak ? w[1] : Number(), dot(rest, rest)};
}

// The probability that N(mean, deviation^2) is negative.
Real negative_share(const Real& mean, const Real& deviation, Bits precision) {
  if (!deviation.ball().is_zero()) return normal_tail((mean / deviation).ball());
  const Truth negative = less(mean, Real());
  if (negative == Truth::unknown) return hull(Ball::zero(precision), 1);
  return {Rational(certainly(negative) ? 1 : 0), precision};
}

}  // namespace

Components<Rational> components(const Example& example, std::span<const Rational> w) {
  return split(example, w);
}
Components<Real> components(const Example& example, std::span<const Real> w) { return split(example, w); }

Components<Real> enclosed(const Components<Rational>& w, Bits precision) {
  return {{w.first, precision}, {w.second, precision}, {w.rest_squared, precision}};
}

Ball normal_tail(const Ball& x) {
  if (!x.is_finite()) return x;
  const Bits precision = std::max<Bits>(x.precision(), 64);
  const Ball argument = x / sqrt(Ball(2, precision));
  Ball result = Ball::zero(precision);
  arb_hypgeom_erfc(result.raw(), argument.raw(), precision);
  return ldexp(result, -1);
}

Real test_error(const Example& example, const Components<Real>& w, Bits precision) {
  const Real sigma(example.sigma, precision);
  const Real off_signal = sigma * sqrt_nonnegative(w.rest_squared);
  if (!example.weak)
    return negative_share(Real(Surd::root_of(example.patches), precision) * w.first, off_signal, precision);

  const WeakSignal& weak = *example.weak;
  const Real deviation =
      weak.reading.projected
          ? off_signal
          : sigma * sqrt_nonnegative(w.first * w.first + w.second * w.second + w.rest_squared);
  const Real signal = Real(weak.norm(), precision) * w.second;
  const Real feature = Real(weak.alpha, precision) * w.first;
  const Real rho(weak.rho, precision);
  return (1 - rho) * negative_share(w.first, off_signal, precision) +
         rho / 2 *
             (negative_share(signal + feature, deviation, precision) +
              negative_share(signal - feature, deviation, precision));
}

// One of c +- alpha a is at most c <= |v| |w|, and unprojected noise has deviation sigma |w|. So the error is
// at least (rho / 2) Phi(-|v| / sigma). Projected noise has no such floor.
Real error_floor(const Example& example, Bits precision) {
  const ExampleReading& reading = example.weak.value().reading;
  if (reading.projected) return {};
  const auto power_of_n = [&](const Rational& exponent) {
    return positive_power(Ball(example.n, precision), Ball(exponent, precision));
  };
  return power_of_n({-3, 4}) / 2 *
         normal_tail(power_of_n({-2, reading.alpha_root}) * sqrt(Ball(example.dimension, precision)));
}

}  // namespace bnv
