// Upper bounds on the probability, over training samples of size n, that a bullet of Theorem 3.3 or 3.4
// fails. No sample is drawn. docs/paper/experiments.md derives each bound from one fact: if k standard
// Gaussian vectors in m dimensions have the Gram matrix W, and c does not depend on them, then |c|^2 / (c'
// W^-1 c) is chi-square with m - k + 1 degrees of freedom. That derivation is on paper; the numbers are
// enclosures.
#pragma once

#include "models/paper/experiments/examples.hpp"

namespace bnv {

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
