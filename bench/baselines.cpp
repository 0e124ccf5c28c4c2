#include "baselines.hpp"

#include "models/paper_engine/position.hpp"

namespace bnv::bench {
namespace {

BallArray enclosed(const Matrix& matrix, Bits precision) {
  return {balls(reals(matrix.entries(), precision)), precision};
}

// out = out + matrix * vector, or without the first term.
void multiply(BallArray& out, bool add, const BallArray& matrix, const BallArray& vector) {
  for (std::size_t row = 0; row < out.size(); ++row) {
    arb_dot(out.raw(row), add ? out.raw(row) : nullptr, 0, matrix.raw(row * vector.size()), 1, vector.raw(),
            1, std::ssize(vector), out.precision());
  }
}

}  // namespace

BareLoop::BareLoop(const Problem& problem, Coordinates coordinates, Bits precision)
    : coordinates_(coordinates),
      precision_(precision),
      divisor_(1),
      eta_(problem.eta, precision),
      gamma_(problem.start.gamma, precision) {
  const Matrix& z = problem.geometry->z();
  const ExactStart start(*problem.geometry, problem.start);
  u_ = {balls(start.position(precision).margins.u), precision};
  weights_ = {u_.size(), precision};
  if (coordinates == Coordinates::space) {
    matrix_ = enclosed(z, precision);
    transposed_ = enclosed(z.transposed(), precision);
    w_ = {balls(start.projected(precision)), precision};
    return;
  }
  const Matrix gram = z * z.transposed();
  matrix_ = enclosed(gram.scaled(gram.denominator()), precision);
  divisor_ = Ball(gram.denominator(), precision);
}

void BareLoop::step() {
  if (coordinates_ == Coordinates::space) multiply(u_, false, matrix_, w_);
  weigh();
  coordinates_ == Coordinates::space ? multiply(w_, true, transposed_, weights_)
                                     : multiply(u_, true, matrix_, weights_);
}

// weights = eta gamma / (n s) * (l - q u / s), and gamma gains eta q.
void BareLoop::weigh() {
  const long n = std::ssize(u_);
  const Ball s = sqrt(dot(u_, u_) / n);
  const Ball scale = gamma_ / s;
  for (std::size_t i = 0; i < u_.size(); ++i) {
    arb_struct* slope = weights_.raw(i);
    arb_mul(slope, scale.raw(), u_.raw(i), precision_);
    arb_exp(slope, slope, precision_);
    arb_add_ui(slope, slope, 1, precision_);
    arb_inv(slope, slope, precision_);
  }
  const Ball q = dot(weights_, u_) / (s * n);
  weights_.add_multiple(-q / s, u_);
  const Ball factor = eta_ * scale / (divisor_ * n);
  _arb_vec_scalar_mul(weights_.raw(), weights_.raw(), n, factor.raw(), precision_);
  gamma_ = gamma_ + eta_ * q;
}

void BareLoop::drop_radii() {
  (coordinates_ == Coordinates::space ? w_ : u_).strip_radii();
  gamma_ = gamma_.midpoint();
}

// In space coordinates the margins lag one step behind w.
Ball BareLoop::discrepancy() const {
  BallArray u = u_;
  if (coordinates_ == Coordinates::space) multiply(u, false, matrix_, w_);
  const Ball squares = dot(u, u);
  u.add(-sum(u) / std::ssize(u));
  return 2 * dot(u, u) / squares;
}

}  // namespace bnv::bench
