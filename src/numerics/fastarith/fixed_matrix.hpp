// An exact matrix that is applied at every step. Its numerators are cut into planes of one machine word, so
// that a product is integer arithmetic, several times faster than arb_dot.
#pragma once

#include <vector>

#include "kernel/linalg/matrix.hpp"
#include "numerics/fastarith/fixed_vector.hpp"

namespace bnv {

class FixedMatrix {
 public:
  FixedMatrix(const Matrix& matrix, Bits precision);

  FixedVector operator*(const FixedVector& vector) const;

 private:
  // Row by row, times 2^scale. The absolute values in a row sum to less than 2^62.
  struct Plane {
    std::vector<words::SignedWord> digits;
    long scale = 0;
  };

  std::size_t rows_;
  std::vector<Plane> planes_;
  Magnitude norm_;          // the largest absolute sum of a row of the numerators
  Magnitude left_over_;     // the same, of what no plane holds
  FixedVector reciprocal_;  // of the denominator
};

}  // namespace bnv
