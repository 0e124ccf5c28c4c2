#include "numerics/jacobian/ellipsoid.hpp"

#include <algorithm>
#include <cmath>

#include "numerics/jacobian/matrix_enclosure.hpp"

namespace bnv {

Ellipsoid::Ellipsoid(std::size_t size)
    : size_(size),
      units_(size),
      shape_(size * size),
      jacobian_(size * size),
      product_(size * size),
      diagonal_(size) {}

Magnitude Ellipsoid::radius(std::size_t k) const {
  Magnitude radius;
  if (!units_[k]) return radius;
  mag_set_d(radius.raw(), rounding::outward(std::sqrt(noises_ * shape_[k * size_ + k])));
  return ldexp(radius, *units_[k]);
}

// Brings the row to a unit in which its entries and its noise are at most 1, and finds what the diagonal
// gains.
//
// With a_i = sum_k |J_ik| sqrt(S_kk), entry ij of J S J^T is rounded by at most g a_i a_j, where g is the
// factor for 2 N terms. By Cauchy-Schwarz that error is below g N diag(a_i^2) in the semidefinite order. Four
// terms more cover the addition to the diagonal, and `outward` covers entries that underflow or are dropped
// as tiny.
bool Ellipsoid::load(std::size_t i, const Row& row) {
  constexpr long most_exponent = Magnitude::most_exponent / 2;
  double* const scaled = &jacobian_[i * size_];
  std::fill_n(scaled, size_, 0);
  double largest = 0;
  for (const double entry : row.entries) largest = std::max(largest, std::abs(entry));
  diagonal_[i] = 0;
  units_[i].reset();
  if (largest == 0 && mag_is_zero(row.noise.raw()) != 0) return true;
  long unit = row.noise.exponent();
  if (largest > 0) unit = std::max(unit, row.exponent + std::max(std::ilogb(largest) + 1, -500));
  if (std::abs(unit) > most_exponent) return false;
  units_[i] = unit;
  const double factor = largest > 0 ? rounding::power_of_two(row.exponent - unit) : 0;
  double reach = 0;
  for (std::size_t k = 0; k < row.entries.size(); ++k) {
    const double entry = row.entries[k] * factor;
    scaled[row.first + k] = std::abs(entry) < 0x1p-450 ? 0 : entry;
    reach += 2 * std::abs(entry);
  }
  const double noise = rounding::outward(mag_get_d(ldexp(row.noise, -unit).raw()));
  const double rounding = rounding::of_terms(2 * size_ + 4) * static_cast<double>(size_) * reach * reach;
  diagonal_[i] = rounding::outward(noise * noise + rounding);
  return true;
}

bool Ellipsoid::advance(std::span<const Row> rows) {
  for (std::size_t i = 0; i < size_; ++i) {
    if (!load(i, rows[i])) return false;
    noises_ += units_[i] ? 1 : 0;
  }
  // S is symmetric, so J S J^T = J (J S)^T. Only its lower triangle is worked out.
  std::ranges::fill(product_, 0);
  for (std::size_t i = 0; i < size_; ++i)
    add_rows({&product_[i * size_], size_}, &jacobian_[i * size_], 1, shape_.data(), size_, size_);
  for (std::size_t i = 0; i < size_; ++i) {
    for (std::size_t j = 0; j < i; ++j) std::swap(product_[i * size_ + j], product_[j * size_ + i]);
  }
  std::ranges::fill(shape_, 0);
  for (std::size_t i = 0; i < size_; ++i) {
    add_rows({&shape_[i * size_], i + 1}, &jacobian_[i * size_], 1, product_.data(), size_, size_);
    shape_[i * size_ + i] += diagonal_[i];
  }
  normalise();
  return true;
}

// Scaling by powers of two is exact.
void Ellipsoid::normalise() {
  for (std::size_t i = 0; i < size_; ++i) {
    const long shift = units_[i] ? std::ilogb(shape_[i * size_ + i]) >> 1 : 0;
    if (units_[i]) *units_[i] += shift;
    diagonal_[i] = rounding::power_of_two(-shift);
    for (std::size_t j = 0; j <= i; ++j) {
      const double entry = shape_[i * size_ + j];
      shape_[i * size_ + j] = shape_[j * size_ + i] =
          std::abs(entry) < 0x1p-450 ? 0 : entry * diagonal_[i] * diagonal_[j];
    }
  }
}

}  // namespace bnv
