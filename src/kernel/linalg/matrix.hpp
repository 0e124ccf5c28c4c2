// Exact rational matrices.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "kernel/arith/ball.hpp"
#include "kernel/arith/rational.hpp"

namespace bnv {

// An immutable exact matrix: integers over one positive denominator. Copies share their storage.
class Matrix {
 public:
  Matrix(std::size_t rows, std::size_t columns, std::span<const Rational> row_by_row);
  static Matrix column(std::span<const Rational> entries) { return {entries.size(), 1, entries}; }

  std::size_t rows() const;
  std::size_t columns() const;
  Rational operator()(std::size_t row, std::size_t column) const;
  Ball enclose(std::size_t row, std::size_t column, Bits precision) const;
  RationalVector row(std::size_t index) const;
  RationalVector entries() const;  // row by row
  Rational denominator() const;
  Rational trace() const;

  Matrix transposed() const;
  Matrix submatrix(std::span<const std::size_t> rows, std::span<const std::size_t> columns) const;
  Matrix scaled(const Rational& factor) const;
  Matrix operator+(const Matrix& other) const;
  Matrix operator*(const Matrix& other) const;
  RationalVector operator*(std::span<const Rational> vector) const;
  BallVector operator*(std::span<const Ball> vector) const;

  // The first columns, from the left, that form a basis of the column space.
  std::vector<std::size_t> pivot_columns() const;

  // X with (*this) * X = right, for a nonsingular matrix.
  Matrix solve(const Matrix& right) const;

  // For a symmetric matrix: whether its least eigenvalue is exactly `value`.
  bool has_least_eigenvalue(const Rational& value) const;

 private:
  struct Storage;
  explicit Matrix(std::shared_ptr<const Storage> storage);

  std::shared_ptr<const Storage> storage_;
};

}  // namespace bnv
