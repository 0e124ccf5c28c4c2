// Seeded random numbers that are the same on every platform.
#pragma once

#include <cstdint>
#include <random>

#include "kernel/arith/ball.hpp"

namespace bnv {

// The same numbers on every platform. The standard fixes mt19937_64 but not its distributions, and libm
// varies, so everything after the raw bits is exact.
class Random {
 public:
  // Different streams of one seed are unrelated.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0);

  long between(long least, long most);  // uniform, both ends included
  int sign() { return between(0, 1) == 0 ? -1 : 1; }

  // A standard normal deviate, rounded to six decimals.
  Rational normal();
  RationalVector normals(std::size_t count);

  // The norm of `degrees` standard normal deviates, rounded to six decimals, at the cost of one.
  Rational chi(long degrees);

 private:
  std::mt19937_64 engine_;
};

}  // namespace bnv
