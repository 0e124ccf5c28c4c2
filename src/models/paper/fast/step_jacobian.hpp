// Bounds the norm of a step's Jacobian, I - eta * Hessian, on a ball. The closed form of curvature.hpp takes
// lambda_max for every direction, and on ill-conditioned data it finds an expansion where there is none. Then
// the Hessian itself is enclosed in doubles, and Cholesky factors bound its spectrum.
//
// In the notation of that file, with v = Z e / s, a bar for the mean over a sample's patches, h = l (1 - l)
// and phi = G alpha - P f,
//
//   L'' = G^2 mean(h vbar^2) + G q (mean(v^2) - alpha^2)
//         + 2 phi (mean((l - q m) v) - G mean(h mbar vbar)) + mean(h mbar^2) phi^2.
//
// It depends on e through Z e alone. So Z may be replaced by any A with A A^T >= Z Z^T, since each Z e is
// then some A y with |y| <= |e|. For wide data a Cholesky factor of Z Z^T is such an A, with only nP columns.
#pragma once

#include <optional>

#include "models/paper_engine/geometry.hpp"
#include "numerics/jacobian/cholesky.hpp"

namespace bnv {

// Each encloses its value at every point of the ball.
struct GradientOnBall {
  const FixedVector& m;        // by patch
  const FixedVector& slopes;   // by sample
  const FixedVector& weights;  // l - q m
  DoubleBall s;
  DoubleBall gamma;
  DoubleBall q;
};

class StepJacobian {
 public:
  StepJacobian(const Geometry& geometry, const Rational& eta);

  // An e >= 0 for which the norm is at most 1 + e; infinite if doubles cannot hold the terms. The closed form
  // is taken where it gives at most `enough`.
  double expansion(const GradientOnBall& at, double enough);

 private:
  // Each vector is in the units of sqrt(eta) e and sqrt(eta) f, so that their products are terms of
  // eta * Hessian.
  struct Terms {
    DoubleBall rate;    // sqrt(eta) v = rate * A y
    FixedVector bends;  // h
    MatrixEnclosure alpha;
    MatrixEnclosure phi;
    MatrixEnclosure pull;  // mean((l - q m) v)
  };

  // What only the Hessian itself needs of A.
  struct Products {
    MatrixEnclosure samples;  // the sum of each sample's rows
    MatrixEnclosure samples_transposed;
    MatrixEnclosure moment;  // A^T A
  };

  MatrixEnclosure scaled_hessian(const GradientOnBall& at, const Terms& terms);

  std::size_t patches_;
  DoubleBall root_eta_;
  long exponent_;            // A is held divided by 2^exponent_
  DoubleBall norm_squared_;  // of that matrix, at least
  MatrixEnclosure rows_;     // with a last column of zeros, for gamma
  MatrixEnclosure gamma_axis_;
  std::optional<Products> products_;
  EigenvalueFloor below_;
  EigenvalueFloor above_;
};

}  // namespace bnv
