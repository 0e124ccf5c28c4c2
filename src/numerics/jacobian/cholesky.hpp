// Proofs that a symmetric matrix is positive semidefinite, from a Cholesky factor in doubles.
#pragma once

#include <optional>

#include "numerics/jacobian/matrix_enclosure.hpp"

namespace bnv {

// For every symmetric X in the enclosure, U^T U is within `defect` of X + shift I in the spectral norm. So no
// eigenvalue of X is below -(shift + defect).
struct CholeskyFactor {
  MatrixEnclosure upper;  // U, exactly
  double defect = 0;
};

std::optional<CholeskyFactor> cholesky(const MatrixEnclosure& symmetric, double shift);

// Follows the least eigenvalue of a matrix that changes slowly, such as the Hessian along an orbit, at a
// little over one factorisation a call.
class EigenvalueFloor {
 public:
  // An e <= known for which no eigenvalue is below -(offset + e), as holds for `known`. It is seldom much
  // above 1.5 times the best one, unless that is below `enough`.
  double excess(const MatrixEnclosure& symmetric, double offset, double enough, double known);

 private:
  static constexpr double first_shrinkage = 0.9;

  double guess_ = 0;
  double shrinkage_ = first_shrinkage;
};

}  // namespace bnv
