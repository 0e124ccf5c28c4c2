// The reference engine's own copy of Z, as GMP integers over one denominator. A sum of products is then exact
// and rounded once, which is several times faster than in MPFR numbers.
#pragma once

#include <Eigen/Core>
#include <vector>

#include "check/reference/mpfr.hpp"
#include "kernel/data/samples.hpp"

namespace bnv {

using MpfrVector = Eigen::Matrix<Mpfr, Eigen::Dynamic, 1>;
using MpfrMatrix = Eigen::Matrix<Mpfr, Eigen::Dynamic, Eigen::Dynamic>;

class ReferenceData {
 public:
  explicit ReferenceData(const Samples& samples);

  Eigen::Index rows() const { return rows_; }
  Eigen::Index cols() const { return columns_; }

  MpfrMatrix entries() const;
  MpfrMatrix gram() const;  // Z Z^T if it is wide, else Z^T Z
  MpfrVector times(const MpfrVector& vector, bool transposed = false) const;

 private:
  const mp::mpz_int& at(Eigen::Index row, Eigen::Index column) const {
    return numerators_[static_cast<std::size_t>(row * columns_ + column)];
  }

  Eigen::Index rows_;
  Eigen::Index columns_;
  std::vector<mp::mpz_int> numerators_;
  mp::mpz_int denominator_ = 1;
};

}  // namespace bnv
