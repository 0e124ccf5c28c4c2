// Heuristics only: a poor proposal makes an eigenvalue's enclosure wide, never wrong.
#pragma once

#include <vector>

#include "linalg/matrix.hpp"

namespace bnv {

struct EigenProposal {
  BallVector vector;               // nearly an eigenvector of the least eigenvalue
  Ball shift;                      // just below that eigenvalue
  std::vector<BallVector> factor;  // row i has i + 1 entries; nearly the Cholesky factor of A - shift I
};

EigenProposal propose_least_eigenpair(const Matrix& symmetric, Bits precision);

}  // namespace bnv
