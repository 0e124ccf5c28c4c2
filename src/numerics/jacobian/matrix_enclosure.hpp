// A matrix of plain doubles with a proved bound on its distance from the true one, in the Frobenius norm.
// That is ample for a Jacobian, which only multiplies errors. It assumes of the hardware what DoubleBall
// does.
//
// Scale matters: errors include 2^-400, and a norm above 2^200 is not finite.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "kernel/linalg/matrix.hpp"
#include "numerics/fastarith/fixed_vector.hpp"

namespace bnv {

class MatrixEnclosure {
 public:
  MatrixEnclosure(std::size_t rows, std::vector<double> row_by_row, double error = 0);
  MatrixEnclosure(const Matrix& matrix, long exponent);  // times 2^exponent
  explicit MatrixEnclosure(const FixedVector& row);

  bool is_finite() const { return norm_ + error_ < 0x1p200; }
  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return entries_.size() / rows_; }
  std::span<const double> entries() const { return entries_; }
  double norm() const { return norm_; }  // at least that of the doubles
  double error() const { return error_; }

  MatrixEnclosure transposed() const;
  MatrixEnclosure summed_rows(std::size_t group) const;  // one for each `group` consecutive ones
  MatrixEnclosure padded() const;                        // with a last column of zeros

 private:
  std::size_t rows_;
  std::vector<double> entries_;
  double norm_;
  double error_;
};

MatrixEnclosure operator+(const MatrixEnclosure& a, const MatrixEnclosure& b);
MatrixEnclosure operator*(const MatrixEnclosure& a, const MatrixEnclosure& b);
MatrixEnclosure operator*(const DoubleBall& factor, const MatrixEnclosure& matrix);
MatrixEnclosure with_scaled_rows(const MatrixEnclosure& matrix, const MatrixEnclosure& factors);

// The sum of the products of entries.
DoubleBall inner_product(const MatrixEnclosure& a, const MatrixEnclosure& b);

namespace rounding {

// In any order of evaluation, a sum of `terms` products errs by at most this times the sum of their sizes
// (Higham, Accuracy and Stability of Numerical Algorithms, section 3.1), as terms * unit is far below 1/2.
inline double of_terms(std::size_t terms) { return 2 * static_cast<double>(terms) * unit; }

}  // namespace rounding

// Adds factors[k * stride] times row k to `out`, for each k below `count`. Rows begin `pitch` apart.
void add_rows(std::span<double> out, const double* factors, std::size_t stride, const double* rows,
              std::size_t pitch, std::size_t count);

}  // namespace bnv
