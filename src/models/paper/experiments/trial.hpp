// One training sample of Example 3.1 or 3.2, with both of its classifiers solved exactly.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernel/arith/rational.hpp"
#include "models/paper/experiments/examples.hpp"
#include "models/paper/experiments/experiment_quantities.hpp"
#include "models/paper/experiments/max_margin.hpp"

namespace bnv {

// The least-norm w with a * w = right, if there is a solution. `a` must not be zero.
std::optional<RationalVector> least_norm_solution(const Matrix& a, const RationalVector& right);

struct Trial {
  ExampleDraw draw;
  RationalVector uniform;  // w*, the paper's w_uniform, scaled so that every patch has margin 1
  MaxMargin maximum;

  Trial(const Example& example, std::uint64_t seed);
  long weak_samples() const;
};

struct TestErrors {
  Real uniform;
  Real maximum;
};

// How many independent trials succeeded, with Clopper and Pearson's exact 95% interval for the probability
// of success, rounded outward to three decimals.
struct Share {
  long successes = 0;
  long trials = 0;

  Rational lower() const;
  Rational upper() const { return 1 - Share{trials - successes, trials}.lower(); }
  std::string text() const;  // "18/20 [0.683, 0.988]"
};

// The shares of samples that certainly meet each bullet of the example's theorem. Theorem 3.3's Theta(1) is
// read as Phi(-4), the constant that its proof gives.
struct BulletShares {
  Share first;
  Share second;
};

BulletShares bullet_shares(const Example& example, const std::vector<TestErrors>& errors);

// What the proofs of Theorems 3.3 and 3.4 speak of, for one sample and in exact arithmetic.
class ProofFacts {
 public:
  ProofFacts(const Example& example, std::uint64_t seed);

  Real value(QuantityId quantity, Bits precision) const;  // of a quantity that varies with the sample
  TestErrors errors(Bits precision) const;

 private:
  void add_example_3_1(const Trial& trial);
  void add_example_3_2(const Trial& trial);
  void add_noise_range(const RationalVector& products);

  Example example_;
  Components<Rational> uniform_;
  Components<Rational> maximum_;
  std::map<QuantityId, Surd> exact_;
  std::optional<Matrix> noise_gram_;  // of the noise off the signals; in Example 3.1, Gamma^T Gamma
};

}  // namespace bnv
