#include "models/paper/reference_data.hpp"

#include <algorithm>
#include <limits>

namespace bnv {
namespace {

Mpfr times_power_of_two(const mp::mpz_int& integer, long exponent = 0) {
  Mpfr result = 0;
  mpfr_set_z_2exp(result.backend().data(), integer.backend().data(), exponent, MPFR_RNDN);
  return result;
}

void add_product(mp::mpz_int& total, const mp::mpz_int& a, const mp::mpz_int& b) {
  mpz_addmul(total.backend().data(), a.backend().data(), b.backend().data());
}

// The entries as multiples of 2^exponent. Only one that is far below the largest loses bits.
std::vector<mp::mpz_int> as_integers(const MpfrVector& vector, long& exponent) {
  constexpr long widest_range = 8192;
  std::vector<mp::mpz_int> integers(static_cast<std::size_t>(vector.size()));
  std::vector<long> exponents;
  long least = std::numeric_limits<long>::max();
  long greatest = std::numeric_limits<long>::min() / 2;
  for (const Mpfr& entry : vector) {
    mp::mpz_int& integer = integers[exponents.size()];
    exponents.push_back(mpfr_get_z_2exp(integer.backend().data(), entry.backend().data()));
    if (integer == 0) continue;
    least = std::min(least, exponents.back());
    greatest = std::max(greatest, exponents.back());
  }
  exponent = least > greatest
                 ? 0
                 : std::max(least, greatest - widest_range - mpfr_get_prec(vector(0).backend().data()));
  for (std::size_t k = 0; k < integers.size(); ++k) {
    mpz_ptr integer = integers[k].backend().data();
    if (integers[k] == 0) continue;
    const auto distance = static_cast<mp_bitcnt_t>(std::abs(exponents[k] - exponent));
    exponents[k] < exponent ? mpz_tdiv_q_2exp(integer, integer, distance)
                            : mpz_mul_2exp(integer, integer, distance);
  }
  return integers;
}

}  // namespace

ReferenceData::ReferenceData(const Samples& samples)
    : rows_(static_cast<Eigen::Index>(samples.size() * samples.patches)),
      columns_(static_cast<Eigen::Index>(samples.dimension())) {
  mp::mpz_int part;
  for (const RationalVector& row : samples.rows) {
    for (const Rational& entry : row) {
      fmpz_get_mpz(part.backend().data(), entry.denominator());
      mpz_lcm(denominator_.backend().data(), denominator_.backend().data(), part.backend().data());
    }
  }
  numerators_.reserve(static_cast<std::size_t>(rows_ * columns_));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (const Rational& entry : samples.rows[i]) {
      mp::mpz_int& numerator = numerators_.emplace_back();
      fmpz_get_mpz(numerator.backend().data(), entry.numerator());
      fmpz_get_mpz(part.backend().data(), entry.denominator());
      mpz_divexact(part.backend().data(), denominator_.backend().data(), part.backend().data());
      numerator *= part;
      if (samples.labels[i] < 0) numerator.backend().negate();
    }
  }
}

MpfrMatrix ReferenceData::entries() const {
  MpfrMatrix z(rows_, columns_);
  const Mpfr denominator = times_power_of_two(denominator_);
  for (Eigen::Index k = 0; k < rows_; ++k) {
    for (Eigen::Index j = 0; j < columns_; ++j) z(k, j) = times_power_of_two(at(k, j)) / denominator;
  }
  return z;
}

MpfrMatrix ReferenceData::gram() const {
  const bool wide = rows_ < columns_;
  const Eigen::Index size = std::min(rows_, columns_);
  const Mpfr denominator = times_power_of_two(denominator_ * denominator_);
  MpfrMatrix gram(size, size);
  for (Eigen::Index a = 0; a < size; ++a) {
    for (Eigen::Index b = 0; b <= a; ++b) {
      mp::mpz_int total = 0;
      for (Eigen::Index k = 0; k < std::max(rows_, columns_); ++k)
        add_product(total, wide ? at(a, k) : at(k, a), wide ? at(b, k) : at(k, b));
      gram(a, b) = gram(b, a) = times_power_of_two(total) / denominator;
    }
  }
  return gram;
}

MpfrVector ReferenceData::times(const MpfrVector& vector, bool transposed) const {
  const Eigen::Index size = transposed ? columns_ : rows_;
  if (!std::all_of(vector.begin(), vector.end(), [](const Mpfr& entry) { return isfinite(entry); }))
    return MpfrVector::Constant(size, std::numeric_limits<Mpfr>::quiet_NaN());
  long exponent = 0;
  const std::vector<mp::mpz_int> factors = as_integers(vector, exponent);
  std::vector<mp::mpz_int> totals(static_cast<std::size_t>(size));
  for (Eigen::Index k = 0; k < rows_; ++k) {
    for (Eigen::Index j = 0; j < columns_; ++j)
      add_product(totals[static_cast<std::size_t>(transposed ? j : k)], at(k, j),
                  factors[static_cast<std::size_t>(transposed ? k : j)]);
  }
  const Mpfr denominator = times_power_of_two(denominator_);
  MpfrVector result(size);
  for (Eigen::Index k = 0; k < size; ++k)
    result(k) = times_power_of_two(totals[static_cast<std::size_t>(k)], exponent) / denominator;
  return result;
}

}  // namespace bnv
