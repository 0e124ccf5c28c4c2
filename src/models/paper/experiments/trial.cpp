#include "models/paper/experiments/trial.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/arith/decimal.hpp"
#include "kernel/linalg/semidefinite.hpp"

namespace bnv {

std::optional<RationalVector> least_norm_solution(const Matrix& a, const RationalVector& right) {
  const Matrix transposed = a.transposed();
  if (a.rows() <= a.columns()) {
    const std::optional<RationalVector> weights = Semidefinite(a * transposed).solve(right);
    return weights ? std::optional(transposed * *weights) : std::nullopt;
  }
  const Semidefinite normal(transposed * a);
  const RationalVector w = normal.project(normal.solve(transposed * right).value());
  return a * w == right ? std::optional(w) : std::nullopt;
}

// w* exists: in Example 3.1 u solves its equations, and in Example 3.2 the distinct patches are triangular.
// It separates the sample, so w_max exists too.
Trial::Trial(const Example& example, std::uint64_t seed) : draw(draw_example(example, seed)) {
  const Matrix patches = signed_patches(draw.samples);
  uniform = least_norm_solution(patches, RationalVector(patches.rows(), 1)).value();
  maximum = max_margin(signed_sums(draw.samples)).value();
}

long Trial::weak_samples() const { return std::ssize(draw.zeta) - std::ranges::count(draw.zeta, 0); }

BulletShares bullet_shares(const Example& example, const std::vector<TestErrors>& errors) {
  constexpr Bits precision = 128;
  const Real n(Rational(example.n), precision);
  const Real most = example.weak ? pow(n, -10) : Real();
  const Real least =
      example.weak ? pow(n, Real(Rational(-3, 4), precision)) / 4 : Real(normal_tail(Ball(4, precision)));
  BulletShares shares{{0, std::ssize(errors)}, {0, std::ssize(errors)}};
  for (const TestErrors& error : errors) {
    if (certainly(less_equal(error.uniform, most))) ++shares.first.successes;
    if (certainly(less_equal(least, error.maximum))) ++shares.second.successes;
  }
  return shares;
}

// Pr(at least k of n succeed) is the regularised beta function I_p(k, n - k + 1), which rises with p. So any
// p at which it is certainly at most 1/40 lies at or below the interval.
Rational Share::lower() const {
  if (successes == 0) return 0;
  constexpr long grid = 1000;
  const Bits precision = 128 + 4 * trials;  // the series may cancel by a few bits a trial
  long below = 0;
  for (long above = grid; above - below > 1;) {
    const long middle = (below + above) / 2;
    const Ball tail = binomial_at_least(successes, trials, Ball({middle, grid}, precision));
    (certainly(less_equal(40 * tail, 1)) ? below : above) = middle;
  }
  return {below, grid};
}

std::string Share::text() const {
  return fmt::format("{}/{} [{}, {}]", successes, trials, exact_text(lower()), exact_text(upper()));
}

}  // namespace bnv
