// The distributions of Examples 3.1 and 3.2. The signals lie along the first two axes, u = e1 and
// v = alpha^2 e2, so noise that is to be orthogonal to them is so exactly.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/arith/real.hpp"
#include "kernel/data/samples.hpp"

namespace bnv {

// Example 3.2 sets alpha = n^(-1/2) and draws the weak samples' noise from N(0, sigma^2 I). Its proof also
// uses alpha = n^(-1/4), and treats that noise as orthogonal to u and v.
struct ExampleReading {
  std::string_view name;
  long alpha_root;
  bool projected;
};

constexpr std::array<ExampleReading, 4> readings{
    {{"printed", 2, false}, {"quarter", 4, false}, {"projected", 2, true}, {"both", 4, true}}};

struct WeakSignal {
  ExampleReading reading;
  Rational alpha;
  Rational rho;

  Rational norm() const { return alpha * alpha; }
};

struct Example {
  static constexpr long least_weak_n = 3;  // for rho < 1/2
  static constexpr long most_n = 512;

  long n = 1;
  long patches = 1;
  long dimension = 1;
  Rational sigma;
  std::optional<WeakSignal> weak;  // only in Example 3.2

  std::string description() const;
};

// Example 3.1 with d = 2n and the least whole sigma that Theorem 3.3 allows.
Example theorem_3_3_example(long n, long patches);

// d is n^2 ln n rounded up; sigma, alpha and rho are rounded to ten digits.
Example example_3_2(long n, const ExampleReading& reading);

struct ExampleDraw {
  Samples samples;        // in Example 3.2, the signal patch and then the noise patch
  std::vector<int> zeta;  // in Example 3.2, the sign of the feature noise; 0 in a strong sample
};

// A sample of Example 3.2 comes in n + 2 coordinates instead of d: those of u, v and the Gram-Schmidt basis
// of its noise. Inner products, and so margins, solutions and test errors, are distributed as in R^d.
ExampleDraw draw_example(const Example& example, std::uint64_t seed);

// All that a test error depends on. In Example 3.1, which has no v, `second` is zero.
template <class Number>
struct Components {
  Number first;  // along u
  Number second;
  Number rest_squared;
};

Components<Rational> components(const Example& example, std::span<const Rational> w);
Components<Real> components(const Example& example, std::span<const Real> w);
Components<Real> enclosed(const Components<Rational>& w, Bits precision);

Ball normal_tail(const Ball& x);  // Phi(-x)

// The probability that y <w, x> < 0.
Real test_error(const Example& example, const Components<Real>& w, Bits precision);

// No nonzero w has a smaller test error in Example 3.2, whatever the training sample. This uses the exact
// sigma, alpha and rho, not their roundings.
Real error_floor(const Example& example, Bits precision);

// Upper bounds on the probability, over training samples of size n, that a bullet of Theorem 3.3 or 3.4
// fails. No sample is drawn. docs/paper/experiments.md derives each bound from one fact: if k standard
// Gaussian vectors in m dimensions have the Gram matrix W, and c does not depend on them, then |c|^2 / (c'
// W^-1 c) is chi-square with m - k + 1 degrees of freedom. That derivation is on paper; the numbers are
// enclosures.
// The probability of at least k successes in n trials, for 1 <= k <= n.
Ball binomial_at_least(long k, long n, const Ball& p);

// The probability that a chi-square variable is below x, and above x, for x > 0.
Ball chi_square_below(long degrees, const Ball& x);
Ball chi_square_above(long degrees, const Ball& x);

// Theorem 3.3, for every P and sigma that it allows: w_max has a test error below 1/2 - 1/(500 d).
Ball coin_bullet_miss(long n, Bits precision);

// Theorem 3.4, with the exact sigma, alpha and rho. The bound is 1 where the argument gives nothing.
Ball first_bullet_miss(long n, const ExampleReading& reading, Bits precision);
Ball second_bullet_miss(long n, const ExampleReading& reading, Bits precision);

}  // namespace bnv
