#include "models/paper/experiments/examples.hpp"

#if __has_include(<flint/acb_hypgeom.h>)
#include <flint/acb.h>
#include <flint/acb_hypgeom.h>
#else
#include <acb.h>
#include <acb_hypgeom.h>
#endif

namespace bnv {
namespace {

// Example 3.2 at one size. Noise that is not projected adds a Gaussian term to the equation of each weak
// sample. In units of its deviation, the vector of those terms is longer than 2 sqrt(n) only if a chi-square
// variable with n degrees of freedom is above 4n.
struct WeakExample {
  long d;
  Ball alpha;
  Ball rho;
  Ball stray_length;  // sigma times 2 sqrt(n); 0 if the noise is projected
  Ball stray_miss;

  WeakExample(long n, const ExampleReading& reading, Bits precision)
      : d(example_3_2(n, reading).dimension),
        alpha(positive_power(Ball(n, precision), Ball({-1, reading.alpha_root}, precision))),
        rho(positive_power(Ball(n, precision), Ball({-3, 4}, precision))),
        stray_length(reading.projected ? Ball() : 2 * sqrt(Ball({n, d}, precision))),
        stray_miss(reading.projected ? Ball() : chi_square_above(n, Ball(4 * n, precision))) {}
};

}  // namespace

Ball binomial_at_least(long k, long n, const Ball& p) {
  Ball tail = Ball::zero(p.precision());
  arb_hypgeom_beta_lower(tail.raw(), Ball(k).raw(), Ball(n - k + 1).raw(), p.raw(), 1, p.precision());
  return tail;
}

// With a = degrees/2 and z = x/2, the lower incomplete gamma function is z^a e^-z / Gamma(a + 1) times the
// sum of z^k / (a + 1)_k. Arb sums that, and bounds the remainder. Its own arb_hypgeom_gamma_lower can lose
// every digit from about 700 degrees on.
Ball chi_square_below(long degrees, const Ball& x) {
  const Bits precision = x.precision();
  const Ball a({degrees, 2}, precision);
  const Ball z = ldexp(x, -1);
  Scoped<acb_struct, acb_init, acb_clear> first, argument, sum;
  acb_set_arb(first, (a + 1).raw());
  acb_set_arb(argument, z.raw());
  Ball series = Ball::zero(precision);
  for (long terms = precision;; terms *= 2) {
    acb_hypgeom_pfq_direct(sum, nullptr, 0, first, 1, argument, terms, precision);
    acb_get_real(series.raw(), sum);
    if (series.accuracy() >= precision / 2 || terms > degrees + 4 * precision) break;
  }
  Ball log_gamma = Ball::zero(precision);
  arb_lgamma(log_gamma.raw(), (a + 1).raw(), precision);
  return exp(a * log(z) - z - log_gamma) * series;
}

Ball chi_square_above(long degrees, const Ball& x) {
  Ball tail = Ball::zero(x.precision());
  arb_hypgeom_gamma_upper(tail.raw(), ldexp(Ball(degrees), -1).raw(), ldexp(x, -1).raw(), 1, x.precision());
  return tail;
}

// The error is at least Phi(-P / (sigma^2 sqrt(X/n))), where X has d - n = n degrees of freedom. If X >= n/4,
// that is at least Phi(-1/(200 d)).
Ball coin_bullet_miss(long n, Bits precision) { return chi_square_below(n, Ball({n, 4}, precision)); }

// With both kinds of sample, the error is at most n^-10 if the noise of a test point meets a part of w* whose
// square is at most (1 - alpha)^2 d / (20 ln n). Off the signals that square is |c|^2 d / X, where c lists
// the margins that the noise must supply. Unprojected noise also meets the signals, which take 1 + alpha^-4.
Ball first_bullet_miss(long n, const ExampleReading& reading, Bits precision) {
  const WeakExample example(n, reading, precision);
  const Ball size(n, precision);
  const Ball on_signals = reading.projected ? Ball() : 1 + integer_power(example.alpha, -4);
  const Ball room = integer_power(1 - example.alpha, 2) * example.d / (20 * log(size)) - on_signals;
  const Ball c = sqrt(size) * (1 + example.alpha) + example.stray_length * sqrt(on_signals);
  if (!certainly(less(c * c, room))) return {1, precision};
  const Ball one_kind = integer_power(1 - example.rho, n) + integer_power(example.rho, n);
  const Ball long_off_signals = chi_square_below(example.d - n - 1, c * c * example.d / room);
  return min(1, one_kind + example.stray_miss + long_off_signals);
}

// With k weak samples, a feasible point gives |w_max|^2 <= 1 + |c|^2 d / X. The mean noise of the strong ones
// has the square Y / (d (n - k)). If |w_max| (alpha + |mean noise|) < 1, then <w_max, v> < alpha <w_max, u>,
// which implies the bullet. This takes X >= 3d/4 and Y <= 4d/3, and finds the least k that is too large.
Ball second_bullet_miss(long n, const ExampleReading& reading, Bits precision) {
  const WeakExample example(n, reading, precision);
  const Ball slack({4, 3}, precision);
  const auto suffices = [&](long k) {
    const Ball c = sqrt(Ball(k, precision)) * (1 + example.alpha) + example.stray_length;
    return certainly(less(sqrt(1 + slack * c * c) * (example.alpha + sqrt(slack / (n - k))), 1));
  };
  long too_many = 0;
  while (too_many < n && suffices(too_many)) ++too_many;
  if (too_many == 0) return {1, precision};
  return min(1, binomial_at_least(too_many, n, example.rho) + example.stray_miss +
                    chi_square_below(example.d - n - 1, example.d / slack) +
                    chi_square_above(example.d - 2, example.d * slack));
}

}  // namespace bnv
