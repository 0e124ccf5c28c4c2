#include "models/paper/setup/problem_fields.hpp"

#include <fmt/format.h>

#include "kernel/arith/decimal.hpp"
#include "support/random/random.hpp"

namespace bnv {
Samples gaussian_samples(const Shape& shape, std::uint64_t seed) {
  Random random(seed);
  Samples samples{.patches = shape.patches,
                  .origin = fmt::format("Gaussian inputs and random labels, seed {}", seed)};
  for (std::size_t i = 0; i < shape.samples; ++i) {
    samples.labels.push_back(random.sign());
    samples.rows.push_back(random.normals(shape.patches * shape.dimension));
  }
  return samples;
}

Samples example_3_1(const Shape& shape, const Rational& sigma, std::uint64_t seed) {
  Samples samples = gaussian_samples(shape, seed);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    RationalVector& row = samples.rows[i];
    for (std::size_t k = 0; k < row.size(); ++k)
      row[k] = k % shape.dimension == 0 ? samples.labels[i] : sigma * row[k];
  }
  samples.origin = fmt::format("Example 3.1 with u = e1 and sigma = {}, seed {}", exact_text(sigma), seed);
  return samples;
}

}  // namespace bnv
