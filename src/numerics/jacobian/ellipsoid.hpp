// Bounds the error e of a run whose steps have any Jacobians, symmetric or not:
//
//   if  e' = J e + v  with  |v_i| <= noise_i,   then with  S' = J S J^T + diag(noise_i^2),   |e_i| <= sqrt(m
//   S_ii),
//
// where m counts the noises so far. For e is linear in m numbers of [-1, 1], S_ii is the sum of the squares
// of their coefficients in e_i, and Cauchy-Schwarz does the rest. Any matrix above S in the semidefinite
// order serves too.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "numerics/fastarith/double_ball.hpp"

namespace bnv {

class Ellipsoid {
 public:
  explicit Ellipsoid(std::size_t size);  // with e = 0

  // Entry k is measured in 2^unit(k), so that its own units do not matter. That is empty if its error is
  // zero.
  const std::optional<long>& unit(std::size_t k) const { return units_[k]; }
  Magnitude radius(std::size_t k) const;

  // J_ik 2^unit(k) is entries[k - first] 2^exponent, and 0 outside them. No entry is above 2^64.
  struct Row {
    std::span<const double> entries;
    std::size_t first = 0;
    long exponent = 0;
    Magnitude noise;
  };

  // False if a number is too large or too small, after which the ellipsoid is of no use.
  [[nodiscard]] bool advance(std::span<const Row> rows);

 private:
  bool load(std::size_t i, const Row& row);
  void normalise();

  std::size_t size_;
  double noises_ = 0;
  std::vector<std::optional<long>> units_;
  std::vector<double> shape_;  // S in those units; its diagonal lies in [1, 4), or is 0
  std::vector<double> jacobian_;
  std::vector<double> product_;
  std::vector<double> diagonal_;
};

}  // namespace bnv
