#include "models/paper/reference.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>
#include <optional>
#include <stdexcept>
#include <utility>

#include "models/paper/experiments/experiment_quantities.hpp"
#include "models/paper/reference_data.hpp"

namespace bnv {
namespace {

// Whether the span of the data, which most quantities need, can be found in a few seconds.
bool is_span_affordable(const Geometry& geometry) {
  const Matrix& z = geometry.z();
  return z.rows() * z.columns() * std::min(z.rows(), z.columns()) <= 16'000'000;
}

// The span of the data, through the pseudo-inverse of the smaller of Z Z^T and Z^T Z.
class Span {
 public:
  Span(const ReferenceData& z, Eigen::Index rank)
      : z_(z), rank_(rank), wide_(z.rows() < z.cols()), gram_(z.gram()) {
    inverse_.setThreshold(pow(std::numeric_limits<Mpfr>::epsilon(), Mpfr(3) / 4)).compute(gram_);
    w_star_ = least_squares(MpfrVector::Ones(z.rows()));
  }

  const MpfrVector& w_star() const { return w_star_; }
  MpfrVector project(const MpfrVector& v) const { return least_squares(z_.times(v)); }

  // Those of Sigma on the span.
  const MpfrVector& eigenvalues() {
    if (eigenvalues_.size() == 0)
      eigenvalues_ = gram_.selfadjointView<Eigen::Lower>().eigenvalues().tail(rank_) / Mpfr(z_.rows());
    return eigenvalues_;
  }

 private:
  // Not a number if the precision is too low to see the true rank, so that no two such runs agree.
  MpfrVector least_squares(const MpfrVector& margins) const {
    if (inverse_.rank() != rank_)
      return MpfrVector::Constant(z_.cols(), std::numeric_limits<Mpfr>::quiet_NaN());
    if (wide_) return z_.times(inverse_.solve(margins), true);
    return inverse_.solve(z_.times(margins, true));
  }

  const ReferenceData& z_;
  Eigen::Index rank_;
  bool wide_;
  MpfrMatrix gram_;
  Eigen::CompleteOrthogonalDecomposition<MpfrMatrix> inverse_;
  MpfrVector w_star_;
  MpfrVector eigenvalues_;
};

// The state at one time, and the step that leaves it.
struct Iterate {
  MpfrVector w;
  Mpfr gamma;
  MpfrVector u;  // <w, z_k>
  Mpfr s;
  MpfrVector outputs;  // y_i f(x_i)
  MpfrVector slopes;
  MpfrVector w_step;
  Mpfr gamma_step;
};

class Reference final : public Trajectory {
 public:
  Reference(const Problem& problem, Bits precision, std::optional<Rational> max_norm_squared, bool normalised)
      : problem_(problem),
        precision_(precision),
        max_norm_squared_(std::move(max_norm_squared)),
        normalised_(normalised),
        z_(problem.geometry->samples()) {
    const Samples& samples = problem.geometry->samples();
    const auto d = static_cast<Eigen::Index>(samples.dimension());
    n_ = static_cast<Eigen::Index>(samples.size());
    patches_ = static_cast<Eigen::Index>(samples.patches);
    w0_.resize(d);
    for (Eigen::Index k = 0; k < d; ++k)
      w0_(k) = to_mpfr(problem.start.direction[static_cast<std::size_t>(k)]);
    if (problem.start.norm) w0_ *= to_mpfr(*problem.start.norm) / projected_norm(problem.start.direction);
    w_ = w0_;
    gamma_ = to_mpfr(problem.start.gamma);
  }

  std::unique_ptr<State> next() override;
  Table quantity(QuantityId quantity, const Iterate& at);

 private:
  // (2.1) and (2.2), summed over patches as in Appendix D.1, with y_i x_i written z.
  Iterate update() const {
    Iterate at{w_, gamma_, z_.times(w_)};
    const MpfrVector sigma_w = z_.times(at.u, true) / Mpfr(z_.rows());
    at.s = sqrt(w_.dot(sigma_w));
    at.outputs = by_sample(at.u) * (normalised_ ? Mpfr(gamma_ / at.s) : Mpfr(1));
    at.slopes = at.outputs.unaryExpr([](const Mpfr& output) { return 1 / (1 + exp(output)); });

    const Mpfr eta = to_mpfr(problem_.eta);
    const MpfrVector slopes = at.slopes.transpose().replicate(patches_, 1).reshaped();  // of -loss, by patch
    const MpfrVector pull = z_.times(slopes, true);
    if (!normalised_) {
      at.w_step = Mpfr(eta / n_) * pull;
      return at;
    }
    const Mpfr along = slopes.dot(at.u) / at.s;
    at.w_step = Mpfr(eta * gamma_ / (n_ * at.s)) * (pull - sigma_w * Mpfr(along / at.s));
    at.gamma_step = eta / n_ * along;
    return at;
  }

  // Where the span is too dear to find again, the exact geometry scales the start.
  Mpfr projected_norm(const RationalVector& direction) {
    const Geometry& geometry = *problem_.geometry;
    if (is_span_affordable(geometry)) return span().project(w0_).norm();
    return sqrt(to_mpfr(geometry.norm_squared(geometry.coordinates_of(direction))));
  }

  MpfrVector by_sample(const MpfrVector& values) const {
    return values.reshaped(patches_, n_).colwise().sum().transpose();
  }

  Span& span() {
    if (!span_) span_.emplace(z_, static_cast<Eigen::Index>(problem_.geometry->rank()));
    return *span_;
  }

  MpfrVector residual(const MpfrVector& w) {
    const MpfrVector& star = span().w_star();
    return span().project(w) - star * Mpfr(w.dot(star) / star.squaredNorm());
  }

  Mpfr sigma_residual(const Iterate& at) {
    const MpfrVector& star = span().w_star();
    const Mpfr inner = z_.times(star).dot(at.u) / z_.rows();
    return z_.times(at.w - inner * star).norm() / sqrt(Mpfr(z_.rows()));
  }

  static Mpfr discrepancy(const Iterate& at) {
    Mpfr total = 0;
    for (const Mpfr& other : at.u) total += (at.u.array() - other).square().sum();
    return total / pow(at.s * at.u.size(), 2);
  }

  static MpfrVector losses(const Iterate& at) {
    return at.outputs.unaryExpr([](const Mpfr& output) { return log1p(exp(-output)); });
  }

  MpfrVector summed_patches() const {
    const MpfrMatrix z = z_.entries();
    MpfrMatrix sums = MpfrMatrix::Zero(z_.cols(), n_);
    for (Eigen::Index k = 0; k < z_.rows(); ++k) sums.col(k / patches_) += z.row(k).transpose();
    return sums.reshaped();
  }

  Table single(const Mpfr& value) const {
    return {out_of_range_ ? Ball::indeterminate() : to_ball(value, precision_)};
  }

  Table several(const MpfrVector& values) const {
    Table table;
    for (const Mpfr& value : values) table.push_back(single(value).front());
    return table;
  }

  const Problem& problem_;
  Bits precision_;
  std::optional<Rational> max_norm_squared_;
  bool normalised_;
  Eigen::Index n_;
  Eigen::Index patches_;
  ReferenceData z_;
  MpfrVector w0_;
  MpfrVector w_;
  Mpfr gamma_;
  std::optional<Span> span_;
  bool out_of_range_ = false;
};

class ReferenceState final : public State {
 public:
  ReferenceState(Reference& engine, Iterate iterate) : engine_(engine), iterate_(std::move(iterate)) {}
  Table quantity(QuantityId id) const override { return engine_.quantity(id, iterate_); }
  bool is_resolved() const override { return false; }

 private:
  Reference& engine_;
  Iterate iterate_;
};

std::unique_ptr<State> Reference::next() {
  const MpfrScope scope(precision_);
  Iterate at = update();
  w_ += at.w_step;
  gamma_ += at.gamma_step;
  out_of_range_ = out_of_range_ || left_the_exponent_range();
  return std::make_unique<ReferenceState>(*this, std::move(at));
}

Table Reference::quantity(QuantityId quantity, const Iterate& at) {
  const MpfrScope scope(precision_);
  const auto exactly = [&](const Rational& value) { return Table{Real(value, precision_)}; };
  switch (quantity) {
    case quantity::n: return exactly(n_);
    case quantity::patches: return exactly(patches_);
    case quantity::dimension: return exactly(z_.cols());
    case quantity::rank: return exactly(static_cast<long>(problem_.geometry->rank()));
    case quantity::eta: return exactly(problem_.eta);
    case quantity::gamma0: return exactly(problem_.start.gamma);
    case quantity::lambda_min: return single(span().eigenvalues().minCoeff());
    case quantity::lambda_max: return single(span().eigenvalues().maxCoeff());
    case quantity::radius: return single(z_.entries().rowwise().norm().maxCoeff());
    case quantity::w_star_norm: return single(span().w_star().norm());
    case quantity::w0_norm: return single(span().project(w0_).norm());
    case quantity::gamma: return single(at.gamma);
    case quantity::plain_norm:
    case quantity::w_norm: return single(span().project(at.w).norm());
    case quantity::s: return single(at.s);
    case quantity::plain_discrepancy:
    case quantity::discrepancy: return single(discrepancy(at));
    case quantity::plain_loss:
    case quantity::loss: return single(losses(at).mean());
    case quantity::align: return single(at.w.dot(span().w_star()));
    case quantity::residual: return single(residual(at.w).norm());
    case quantity::sigma_residual: return single(sigma_residual(at));
    case quantity::gain: return single(at.w_step.dot(span().w_star()));
    case quantity::growth: return single(at.w_step.dot(at.w + at.w + at.w_step));
    case quantity::gamma_step: return single(at.gamma_step);
    case quantity::residual_drop: return single(-residual(at.w_step).dot(residual(at.w + at.w + at.w_step)));
    case quantity::u_sample: return several(by_sample(at.u));
    case quantity::plain_u:
    case quantity::u_patch: return several(at.u);
    case quantity::slope: return several(at.slopes);
    case quantity::sample_loss: return several(losses(at));
    case quantity::max_norm: return single(sqrt(to_mpfr(max_norm_squared_.value())));
    case quantity::plain_w:
    case quantity::w: return several(span().project(at.w));
    case quantity::w_step: return several(at.w_step);
    case quantity::w_star: return several(span().w_star());
    case quantity::z_sample: return several(summed_patches());
    case quantity::z_patch: return several(z_.entries().transpose().reshaped());
    default: throw std::logic_error("Reference: not a quantity of this model");
  }
}

}  // namespace

// A step costs a few operations for each entry of the data.
Step reach_of_reference(const Geometry& geometry) {
  constexpr std::size_t affordable_entries = 2'000'000;
  return is_span_affordable(geometry)
             ? static_cast<Step>(affordable_entries / (geometry.z().rows() * geometry.z().columns()))
             : -1;
}

std::unique_ptr<Trajectory> normalised_reference(const Problem& problem, Bits precision) {
  const MpfrScope scope(precision);
  return std::make_unique<Reference>(problem, precision, std::nullopt, true);
}

std::unique_ptr<Trajectory> plain_reference(const Problem& problem,
                                            const std::optional<Rational>& max_norm_squared, Bits precision) {
  const MpfrScope scope(precision);
  return std::make_unique<Reference>(problem, precision, max_norm_squared, false);
}

}  // namespace bnv
