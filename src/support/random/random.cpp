#include "support/random/random.hpp"

#include <cmath>
#include <limits>

namespace bnv {
namespace {

// Whether (v/u)^2 < -4 log(u / scale). The sides are never equal, as the logarithm is irrational.
// Doubles answer where the gap is a million times any libm's error, so every platform draws alike.
bool under_the_curve(long u, long v, long scale) {
  const double ratio = static_cast<double>(v) / static_cast<double>(u);
  const double gap = -4 * std::log(static_cast<double>(u) / static_cast<double>(scale)) - ratio * ratio;
  if (std::abs(gap) > 1e-6) return gap > 0;
  for (Bits precision = 64;; precision *= 2) {
    const Ball x(Rational(v, u), precision);
    const Truth truth = less(x * x, -4 * log(Ball(Rational(u, scale), precision)));
    if (truth != Truth::unknown) return certainly(truth);
  }
}

// Whether height^2 < f(x) / f(mode), where f(x) = x^m exp(-x^2/2) has its mode at sqrt(m).
bool under_the_chi_curve(const Rational& height, const Rational& x, long m) {
  const Rational ratio = x * x / m;
  for (Bits precision = 64;; precision *= 2) {
    const Ball r(ratio, precision);
    const Truth truth = less(4 * log(Ball(height, precision)), m * (log(r) - r + 1));
    if (truth != Truth::unknown) return certainly(truth);
  }
}

}  // namespace

// An odd multiplier keeps the streams of a seed apart, and its size keeps them from those of nearby seeds.
Random::Random(std::uint64_t seed, std::uint64_t stream) : engine_(seed + stream * 0x9E3779B97F4A7C15U) {}

long Random::between(long least, long most) {
  const std::uint64_t count = static_cast<std::uint64_t>(most - least) + 1;
  const std::uint64_t unbiased = std::numeric_limits<std::uint64_t>::max() / count * count;
  std::uint64_t bits = engine_();
  while (bits >= unbiased) bits = engine_();
  return least + static_cast<long>(bits % count);
}

// Kinderman and Monahan's ratio of uniforms. The region lies in 0 < u < 1, |v| <= sqrt(2/e) < 7/8.
Rational Random::normal() {
  constexpr long scale = 1L << 40;
  constexpr long million = 1'000'000;
  while (true) {
    const long u = between(1, scale - 1);
    const long v = between(-scale / 8 * 7, scale / 8 * 7);
    if (under_the_curve(u, v, scale)) return floor(Rational(v * million, u) + Rational(1, 2)) / million;
  }
}

// The ratio of uniforms again, about the mode. As (log f)'' <= -1, f falls from its mode at least as fast as
// the normal density, so the same box holds the region, with room for a centre that is 1e-6 off.
Rational Random::chi(long degrees) {
  if (degrees == 1) return abs(normal());
  constexpr long scale = 1L << 40;
  constexpr long million = 1'000'000;
  const Rational square = Rational(degrees - 1) * million * million;
  ScopedInteger root;
  fmpz_sqrt(root, square.numerator());
  const Rational centre = Rational::from_integer(root) / million;
  while (true) {
    const long u = between(1, scale - 1);
    const Rational x = centre + Rational(between(-scale / 8 * 7, scale / 8 * 7), u);
    if (x.sign() > 0 && under_the_chi_curve(Rational(u, scale), x, degrees - 1))
      return floor(x * million + Rational(1, 2)) / million;
  }
}

RationalVector Random::normals(std::size_t count) {
  RationalVector values;
  values.reserve(count);
  for (std::size_t k = 0; k < count; ++k) values.push_back(normal());
  return values;
}

}  // namespace bnv
