// For a symmetric A, any vector v, any number c and any matrix L,
//
//   c - |A - c I - L L^T|_F  <=  least eigenvalue of A  <=  v^T A v / v^T v,
//
// because L L^T is positive semidefinite. A heuristic proposes v, c and L; only these bounds are trusted.
#pragma once

#include "arith/real.hpp"
#include "linalg/matrix.hpp"

namespace bnv {

// Encloses the least eigenvalue, which must not be zero, to about `precision` relative bits. It is
// exact if it is a multiple of 1/denominator and the enclosure singles that multiple out.
Real least_eigenvalue(const Matrix& symmetric, const Rational& denominator, Bits precision);

}  // namespace bnv
