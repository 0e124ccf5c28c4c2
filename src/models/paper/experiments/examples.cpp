#include "models/paper/experiments/examples.hpp"

#include <fmt/format.h>

#include <utility>

#include "kernel/arith/decimal.hpp"
#include "models/paper/setup/problem_fields.hpp"
#include "support/random/random.hpp"

namespace bnv {
namespace {

constexpr Bits parameter_precision = 256;

Rational inverse_root(long base, const Rational& exponent) {
  constexpr long digits = 10;
  return approximate_value(
      positive_power(Ball(base, parameter_precision), Ball(-exponent, parameter_precision)), digits);
}

long rounded_up(const Ball& x) { return ceil(midpoint_value(x.upper())).to_long().value(); }

bool happens(const Rational& probability, Random& random) {
  constexpr long scale = 1'000'000'000'000'000;
  return Rational(random.between(0, scale - 1), scale) < probability;
}

// Bartlett's decomposition: in the Gram-Schmidt basis of independent N(0, I) vectors of R^m, vector i has i
// standard normal coordinates, then one that is chi with m - i degrees of freedom, then zeros.
ExampleDraw draw_example_3_2(const Example& example, std::uint64_t seed) {
  const WeakSignal& weak = example.weak.value();
  const auto n = static_cast<std::size_t>(example.n);
  const std::size_t width = n + 2;
  Random random(seed);
  ExampleDraw draw{{.patches = 2, .origin = fmt::format("{}, seed {}", example.description(), seed)}};
  for (std::size_t i = 0; i < n; ++i) {
    // Every reading consumes the same random numbers, so that a seed compares them on like samples.
    const int label = random.sign();
    const int sign = random.sign();
    const int zeta = happens(weak.rho, random) ? sign : 0;
    RationalVector noise = random.normals(i + 2);
    noise.push_back(random.chi(example.dimension - 2 - static_cast<long>(i)));
    if (zeta == 0 || weak.reading.projected) noise[0] = noise[1] = 0;

    RationalVector row(2 * width);
    row[zeta == 0 ? 0 : 1] = zeta == 0 ? Rational(label) : label * weak.norm();
    for (std::size_t k = 0; k < noise.size(); ++k) row[width + k] = example.sigma * noise[k];
    row[width] = row[width] + zeta * weak.alpha;
    draw.samples.rows.push_back(std::move(row));
    draw.samples.labels.push_back(label);
    draw.zeta.push_back(zeta);
  }
  return draw;
}

}  // namespace

std::string Example::description() const {
  if (!weak) return "Example 3.1 with u = e1 and sigma = " + exact_text(sigma);
  return fmt::format("Example 3.2 with alpha = n^(-1/{}) and weak noise {}", weak->reading.alpha_root,
                     weak->reading.projected ? "orthogonal to u and v" : "in every direction");
}

Example theorem_3_3_example(long n, long patches) {
  return {n, patches, 2 * n, rounded_up(sqrt(Ball(400 * patches * 2 * n, parameter_precision)))};
}

Example example_3_2(long n, const ExampleReading& reading) {
  const long d = rounded_up(n * n * log(Ball(n, parameter_precision)));
  return {n, 2, d, inverse_root(d, {1, 2}),
          WeakSignal{reading, inverse_root(n, {1, reading.alpha_root}), inverse_root(n, {3, 4})}};
}

ExampleDraw draw_example(const Example& example, std::uint64_t seed) {
  if (example.weak) return draw_example_3_2(example, seed);
  const Shape shape{static_cast<std::size_t>(example.n), static_cast<std::size_t>(example.patches),
                    static_cast<std::size_t>(example.dimension)};
  return {example_3_1(shape, example.sigma, seed)};
}

}  // namespace bnv
