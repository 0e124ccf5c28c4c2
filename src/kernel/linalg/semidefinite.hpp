// Exact rank and solutions, and enclosed eigenvalues, of a positive semidefinite matrix.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "kernel/arith/real.hpp"
#include "kernel/linalg/matrix.hpp"

namespace bnv {

// A nonzero, symmetric, positive semidefinite matrix of any rank. Rank and solvability are exact.
class Semidefinite {
 public:
  explicit Semidefinite(Matrix matrix);

  const Matrix& matrix() const { return matrix_; }
  std::size_t rank() const { return basis_.size(); }

  // Some x with matrix * x = right, if there is one.
  std::optional<RationalVector> solve(const RationalVector& right) const;

  // The orthogonal projection on the matrix's range.
  RationalVector project(const RationalVector& vector) const;

  Real largest_eigenvalue(Bits precision) const;
  Real least_positive_eigenvalue(Bits precision) const;

  Matrix null_space() const;  // its columns are a basis; the matrix must be singular

 private:
  Matrix matrix_;
  std::vector<std::size_t> basis_;  // these columns span the range, so their principal block is nonsingular
};

}  // namespace bnv
