// The bare update of the linear model in Arb, as one would write it with no thought of claims. Each is
// allocation-free, spends its time in arb_dot, and checks nothing.
#pragma once

#include "ball_array.hpp"
#include "models/paper_engine/geometry.hpp"

namespace bnv::bench {

enum class Coordinates : std::uint8_t {
  space,  // w in R^d, with the data as balls
  gram,   // the margins u = Z w, with the exact Gram matrix
};

class BareLoop {
 public:
  BareLoop(const Problem& problem, Coordinates coordinates, Bits precision);

  void step();

  // Componentwise radii outgrow 128 bits within a few hundred steps, and Arb is faster on lost balls.
  void drop_radii();

  Ball discrepancy() const;

 private:
  void weigh();

  Coordinates coordinates_;
  Bits precision_;
  BallArray matrix_;
  BallArray transposed_;
  BallArray w_;
  BallArray u_;
  BallArray weights_;
  Ball divisor_;  // of the matrix's entries
  Ball eta_;
  Ball gamma_;
};

}  // namespace bnv::bench
