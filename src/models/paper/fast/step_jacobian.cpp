#include "models/paper/fast/step_jacobian.hpp"

#include <algorithm>
#include <utility>

#include "models/paper_engine/curvature.hpp"

namespace bnv {
namespace {

DoubleBall count_of(std::size_t count) { return DoubleBall::exactly(static_cast<double>(count)); }

DoubleBall length_bound(const MatrixEnclosure& row) {
  return row.is_finite() ? DoubleBall::exactly(row.norm()) + DoubleBall::exactly(row.error())
                         : DoubleBall::unknown();
}

// With U^T U within `defect` of Z Z^T + shift I, and defect <= shift:  Z Z^T <= U^T U <= Z Z^T + 2 shift I.
// The shift is small enough to leave lambda_max as it is, to 10 digits or so.
MatrixEnclosure rows_of(const Geometry& geometry, long exponent, DoubleBall& norm_squared) {
  if (!geometry.by_weights()) return {geometry.z(), -exponent};
  MatrixEnclosure gram(geometry.moment().matrix(), -2 * exponent);
  double trace = 0;
  for (std::size_t k = 0; k < gram.rows(); ++k) trace += gram.entries()[k * (gram.rows() + 1)];
  const double shift = 2 * rounding::of_terms(gram.rows() + 2) * trace + 4 * gram.error();
  const std::optional<CholeskyFactor> factor = cholesky(gram, shift);
  if (!factor || factor->defect > shift) {
    norm_squared = DoubleBall::unknown();
    return gram;
  }
  norm_squared = norm_squared + DoubleBall::exactly(2 * shift);
  return factor->upper.transposed();
}

MatrixEnclosure last_axis(std::size_t size) {
  std::vector<double> entries(size);
  entries.back() = 1;
  return {1, std::move(entries)};
}

}  // namespace

StepJacobian::StepJacobian(const Geometry& geometry, const Rational& eta)
    : patches_(geometry.patches()),
      root_eta_(sqrt(Ball(eta, 64))),
      exponent_(Magnitude(geometry.coarse_lambda_max()).exponent() / 2),
      norm_squared_(ldexp(geometry.coarse_lambda_max(), -2 * exponent_) *
                    static_cast<long>(geometry.z().rows())),
      rows_(rows_of(geometry, exponent_, norm_squared_).padded()),
      gamma_axis_(last_axis(rows_.columns())) {}

double StepJacobian::expansion(const GradientOnBall& at, double enough) {
  const DoubleBall patches = count_of(patches_);
  const DoubleBall count = count_of(rows_.rows());
  const DoubleBall scale = patches * at.gamma;
  const DoubleBall rate = root_eta_ * DoubleBall::exactly(1, exponent_) / at.s;
  const DoubleBall stretch = rate * rate * norm_squared_ / count;
  // Beyond this, what underflows in a MatrixEnclosure would begin to count.
  if (!((stretch * (patches + scale * scale)).upper() < 0x1p120)) return DoubleBound::unknown;

  MatrixEnclosure alpha = rate / count * (MatrixEnclosure(at.m) * rows_);
  MatrixEnclosure phi = scale * alpha + -(patches * root_eta_) * gamma_axis_;
  const Terms terms{rate, at.slopes - at.slopes * at.slopes, std::move(alpha), std::move(phi),
                    rate / count * (MatrixEnclosure(at.weights) * rows_)};
  const Curvature closed =
      curvature_from({.inner = inner_product(terms.pull, terms.phi).ball(),
                      .lengths = (length_bound(terms.pull) * length_bound(terms.phi)).ball(),
                      .bend = DoubleBall(terms.bends.magnitude()).ball(),
                      .stretch = stretch.ball(),
                      .scale = scale.ball(),
                      .q = at.q.ball(),
                      .patches_squared = (patches * root_eta_ * patches * root_eta_).ball()});
  double below = DoubleBall(closed.below).upper();
  double above = DoubleBall(closed.above - 2).upper();
  const double known = std::max({0.0, below, above});
  if (known <= enough || known == DoubleBound::unknown) return known;

  const MatrixEnclosure hessian = scaled_hessian(at, terms);
  if (below > enough) below = below_.excess(hessian, 0, enough / 8, below);
  if (above > enough) above = above_.excess(DoubleBall::exactly(-1) * hessian, 2, enough / 8, above);
  return std::max({0.0, below, above});
}

// The sums over a sample's patches are P vbar and P mbar.
MatrixEnclosure StepJacobian::scaled_hessian(const GradientOnBall& at, const Terms& terms) {
  if (!products_) {
    const MatrixEnclosure samples = rows_.summed_rows(patches_);
    products_ = {samples, samples.transposed(), rows_.transposed() * rows_};
  }
  const DoubleBall patches = count_of(patches_);
  const DoubleBall count = count_of(rows_.rows());
  const DoubleBall turn = patches * at.gamma * at.q;
  const DoubleBall slope = at.gamma * terms.rate;
  const FixedVector margins = sums(at.m, patches_);
  const FixedVector bent = terms.bends * margins;

  // The terms with phi are 2 phi times this.
  const MatrixEnclosure partner =
      terms.pull + -(slope / count) * (MatrixEnclosure(bent) * products_->samples) +
      DoubleBall(dot(bent, margins)) / (DoubleBall::exactly(2) * count * patches) * terms.phi;
  const MatrixEnclosure mixed = terms.phi.transposed() * partner;
  const MatrixEnclosure factors = slope * slope * patches / count * MatrixEnclosure(terms.bends);
  return products_->samples_transposed * with_scaled_rows(products_->samples, factors) +
         turn * terms.rate * terms.rate / count * products_->moment +
         terms.alpha.transposed() * (-turn * terms.alpha) + mixed + mixed.transposed();
}

}  // namespace bnv
