#include "models/paper/experiments/trial.hpp"

#include <algorithm>

#include "kernel/linalg/semidefinite.hpp"

namespace bnv {
namespace {

Matrix from_rows(const std::vector<RationalVector>& rows) {
  RationalVector entries;
  for (const RationalVector& row : rows) entries.insert(entries.end(), row.begin(), row.end());
  return {rows.size(), rows.front().size(), entries};
}

// In Example 3.1 the signal is the first coordinate, and the noise is the rest.
std::vector<RationalVector> without_signal(const Matrix& z) {
  std::vector<RationalVector> rows;
  for (std::size_t k = 0; k < z.rows(); ++k) rows.emplace_back(z.row(k)).front() = 0;
  return rows;
}

// As printed, u + Omega^T (Omega Omega^T)^-1 r. The second term is the least-norm x that is orthogonal to the
// strong samples' noise and has <x, y_i xi_i> = 1 - alpha y_i zeta_i on the weak ones.
RationalVector printed_candidate(const ExampleDraw& draw, std::vector<RationalVector> noise,
                                 const Rational& alpha) {
  RationalVector right;
  for (std::size_t i = 0; i < noise.size(); ++i) {
    const Rational feature = alpha * draw.samples.labels[i] * draw.zeta[i];
    noise[i].front() = noise[i].front() - feature;
    right.push_back(draw.zeta[i] == 0 ? 0 : 1 - feature);
  }
  RationalVector w = least_norm_solution(from_rows(noise), right).value();
  w.front() = w.front() + 1;
  return w;
}

// The least-norm w that meets the proof's own conditions: <w, u> = 1, <w, v> = 0, and a noise patch has
// margin 0 in a strong sample and 1 in a weak one.
RationalVector mended_candidate(const ExampleDraw& draw, std::vector<RationalVector> noise) {
  RationalVector right;
  for (std::size_t i = 0; i < noise.size(); ++i) {
    right.push_back((draw.zeta[i] == 0 ? 0 : 1) - noise[i][0]);
    noise[i][0] = noise[i][1] = 0;
  }
  RationalVector w = least_norm_solution(from_rows(noise), right).value();
  w.front() = 1;
  return w;
}

}  // namespace

ProofFacts::ProofFacts(const Example& example, std::uint64_t seed) : example_(example) {
  using namespace quantity;
  const Trial trial(example, seed);
  uniform_ = components(example, trial.uniform);
  maximum_ = components(example, trial.maximum.vector);
  exact_ = {{uniform_u, uniform_.first},
            {uniform_perp, Surd::root_of(uniform_.rest_squared)},
            {max_u, maximum_.first},
            {max_perp, Surd::root_of(maximum_.rest_squared)},
            {max_norm, Surd::root_of(trial.maximum.norm_squared)},
            {quantity::max_margin, std::ranges::min(trial.maximum.margins)}};
  if (example.weak) {
    add_example_3_2(trial);
  } else {
    add_example_3_1(trial);
  }
}

void ProofFacts::add_noise_range(const RationalVector& products) {
  exact_.emplace(quantity::uniform_noise_min, std::ranges::min(products));
  exact_.emplace(quantity::uniform_noise_max, std::ranges::max(products));
}

void ProofFacts::add_example_3_1(const Trial& trial) {
  std::vector<RationalVector> noise = without_signal(signed_patches(trial.draw.samples));
  add_noise_range(from_rows(noise) * trial.uniform);
  const RationalVector first = noise.front();
  for (RationalVector& row : noise) {
    for (std::size_t k = 0; k < row.size(); ++k) row[k] = row[k] - first[k];
  }
  exact_.emplace(quantity::noise_rank, Rational(std::ssize(from_rows(noise).pivot_columns())));

  const Matrix sums = from_rows(without_signal(signed_sums(trial.draw.samples)));
  exact_.emplace(quantity::max_noise, std::ranges::min(sums * trial.maximum.vector));
  noise_gram_ = sums * sums.transposed();
}

void ProofFacts::add_example_3_2(const Trial& trial) {
  const WeakSignal& weak = example_.weak.value();
  exact_.emplace(quantity::weak, Rational(trial.weak_samples()));
  exact_.emplace(quantity::uniform_v, weak.norm() * uniform_.second);
  exact_.emplace(quantity::max_v, weak.norm() * maximum_.second);

  const Matrix patches = signed_patches(trial.draw.samples);
  std::vector<RationalVector> noise;
  for (std::size_t k = 1; k < patches.rows(); k += 2) noise.push_back(patches.row(k));
  add_noise_range(from_rows(noise) * trial.uniform);

  const Matrix z = signed_sums(trial.draw.samples);
  const RationalVector mended = mended_candidate(trial.draw, noise);
  exact_.emplace(quantity::candidate_margin,
                 std::ranges::min(z * printed_candidate(trial.draw, noise, weak.alpha)));
  exact_.emplace(quantity::mended_margin, std::ranges::min(z * mended));
  exact_.emplace(quantity::mended_norm, Surd::root_of(dot(mended, mended)));

  Rational along_u;
  for (RationalVector& row : noise) {
    along_u = std::max(along_u, abs(row[0]));
    row[0] = row[1] = 0;
  }
  exact_.emplace(quantity::noise_u, along_u);
  noise_gram_ = from_rows(noise) * from_rows(noise).transposed();
}

TestErrors ProofFacts::errors(Bits precision) const {
  return {value(quantity::uniform_error, precision), value(quantity::max_error, precision)};
}

Real ProofFacts::value(QuantityId quantity, Bits precision) const {
  switch (quantity) {
    case quantity::uniform_error: return test_error(example_, enclosed(uniform_, precision), precision);
    case quantity::max_error: return test_error(example_, enclosed(maximum_, precision), precision);
    case quantity::noise_singular:
    case quantity::singular_min: {
      const Semidefinite gram(noise_gram_.value());
      if (gram.rank() < gram.matrix().rows()) return {};
      return sqrt_nonnegative(gram.least_positive_eigenvalue(precision));
    }
    case quantity::singular_max:
      return sqrt_nonnegative(Semidefinite(noise_gram_.value()).largest_eigenvalue(precision));
    case quantity::hull_distance: {
      // Its square is 1 / (1' W^-1 1) for the Gram matrix W. If W a = 1 has no solution, the hull holds 0.
      const RationalVector ones(noise_gram_.value().rows(), 1);
      const std::optional<RationalVector> weights = Semidefinite(noise_gram_.value()).solve(ones);
      return weights ? Real(Surd::root_of(1 / dot(*weights, ones)), precision) : Real();
    }
    default: return {exact_.at(quantity), precision};
  }
}

}  // namespace bnv
