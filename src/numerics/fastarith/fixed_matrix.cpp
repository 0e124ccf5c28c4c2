#include "numerics/fastarith/fixed_matrix.hpp"

#include <algorithm>

namespace bnv {
namespace {

using words::SignedDoubleWord;
using words::SignedWord;
using words::Word;
using Digits = boost::container::small_vector<SignedWord, 256>;

Magnitude largest_row_sum(const RationalVector& integers, std::size_t columns) {
  Magnitude largest;
  for (std::size_t first = 0; first < integers.size(); first += columns) {
    Magnitude total;
    for (std::size_t k = first; k < first + columns; ++k) {
      Magnitude size;
      mag_set_fmpz(size.raw(), integers[k].numerator());
      total = total + size;
    }
    largest = max(largest, total);
  }
  return largest;
}

// Integer k is the sum over j of digits[j * size + k] * 2^(64 j). Its top word has room for the carry.
Digits signed_digits(const FixedVector& vector) {
  const std::size_t size = vector.size();
  Digits digits(size * vector.width(), boost::container::default_init);
  words::with_width(vector.width(), [&](auto width) {
    for (std::size_t k = 0; k < size; ++k) {
      Word carry = 0;
      for (std::size_t j = 0; j < width; ++j) {
        const Word word = vector.integer(k)[j] + carry;
        digits[j * size + k] = static_cast<SignedWord>(word);
        carry = static_cast<Word>(word < carry) | word >> 63U;
      }
    }
  });
  return digits;
}

}  // namespace

FixedMatrix::FixedMatrix(const Matrix& matrix, Bits precision)
    : rows_(matrix.rows()), reciprocal_(Ball(1 / matrix.denominator(), precision + 64), precision) {
  RationalVector rest = matrix.scaled(matrix.denominator()).entries();
  left_over_ = norm_ = largest_row_sum(rest, matrix.columns());
  while (planes_.empty() || left_over_.exponent() > std::max<long>(0, norm_.exponent() - precision - 16)) {
    Plane& plane = planes_.emplace_back();
    plane.scale = std::max(left_over_.exponent(), 0L) - 62;
    const auto down = static_cast<ulong>(std::max(plane.scale, 0L));
    const SignedWord up = SignedWord{1} << std::max(-plane.scale, 0L);
    ScopedInteger digit;
    for (Rational& entry : rest) {
      fmpz* const integer = fmpq_numref(entry.raw());
      fmpz_tdiv_q_2exp(digit, integer, down);
      fmpz_tdiv_r_2exp(integer, integer, down);
      plane.digits.push_back(fmpz_get_si(digit) * up);
    }
    left_over_ = largest_row_sum(rest, matrix.columns());
  }
}

// A digit is at most 2^63 in size, so a row's sum of products stays below 2^125. The exact product has one
// word more than the vector, and dropping its lowest loses under one unit.
FixedVector FixedMatrix::operator*(const FixedVector& vector) const {
  if (!vector.is_finite()) return {};
  const std::size_t size = vector.size();
  const Digits digits = signed_digits(vector);
  const auto times = [&](const Plane& plane) {
    const long scale = vector.scale() + plane.scale + words::word_bits;
    return FixedVector({rows_, vector.precision(), scale, {1, scale}}, [&](Word* out, auto width) {
      for (const SignedWord* row = plane.digits.data(); row != plane.digits.data() + rows_ * size;
           row += size) {
        SignedDoubleWord total = 0;
        for (std::size_t j = 0; j < width; ++j, total >>= 64U) {
          const SignedWord* const column = digits.data() + j * size;
#pragma GCC unroll 8
          for (std::size_t k = 0; k < size; ++k) total += SignedDoubleWord{row[k]} * column[k];
          if (j > 0) *out++ = static_cast<Word>(total);
        }
        *out++ = static_cast<Word>(total);
      }
    });
  };
  FixedVector product = times(planes_.front());
  for (std::size_t k = 1; k < planes_.size(); ++k) product = product + times(planes_[k]);
  product.widen(norm_ * vector.error() + left_over_ * vector.centre_bound());
  return product * reciprocal_;
}

}  // namespace bnv
