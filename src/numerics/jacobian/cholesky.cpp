#include "numerics/jacobian/cholesky.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace bnv {

// If the factorisation of M runs to its end, in any order of evaluation, then |U^T U - M| is at most
// of_terms(n + 1) |U^T| |U| in each entry (Higham, Accuracy and Stability of Numerical Algorithms, theorem
// 10.3), and the norm of that matrix is at most the squared Frobenius norm of U. One more term covers the
// rounding of the shift. Only the upper triangle is read, so each error of the enclosure may count twice.
std::optional<CholeskyFactor> cholesky(const MatrixEnclosure& symmetric, double shift) {
  if (!symmetric.is_finite()) return std::nullopt;
  const std::size_t n = symmetric.rows();
  std::vector<double> upper(n * n);
  std::vector<double> above(n);
  for (std::size_t i = 0; i < n; ++i) {
    const std::span<double> row(&upper[i * n + i], n - i);
    std::copy_n(&symmetric.entries()[i * n + i], row.size(), row.data());
    row[0] += shift;
    for (std::size_t k = 0; k < i; ++k) above[k] = -upper[k * n + i];
    add_rows(row, above.data(), 1, &upper[i], n, i);
    if (!(row[0] > 0x1p-300)) return std::nullopt;
    const double pivot = std::sqrt(row[0]);
#pragma omp simd
    for (std::size_t j = 1; j < row.size(); ++j) row[j] /= pivot;
    row[0] = pivot;
  }
  MatrixEnclosure factor(n, std::move(upper));
  if (!factor.is_finite()) return std::nullopt;
  const double defect = rounding::of_terms(n + 2) * factor.norm() * factor.norm() + 2 * symmetric.error();
  return CholeskyFactor{std::move(factor), rounding::outward(defect)};
}

// The guess falls ever faster while it succeeds, and rises until it does.
double EigenvalueFloor::excess(const MatrixEnclosure& symmetric, double offset, double enough, double known) {
  guess_ = std::max(enough, std::min(guess_, known) * shrinkage_);
  shrinkage_ = std::max(shrinkage_ * shrinkage_, 0.25);
  while (guess_ < known) {
    const double shift = offset + guess_;
    if (const std::optional<CholeskyFactor> factor = cholesky(symmetric, shift))
      return std::min(known, rounding::outward(guess_ + rounding::of_terms(1) * shift + factor->defect));
    guess_ *= 1.5;
    shrinkage_ = first_shrinkage;
  }
  return known;
}

}  // namespace bnv
