#include "model/reference.hpp"

#include <Eigen/Eigenvalues>
#include <boost/multiprecision/mpfr.hpp>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>

#include "model/vocabulary.hpp"

namespace bnv {
namespace {

namespace mp = boost::multiprecision;
using Float = mp::number<mp::mpfr_float_backend<0>, mp::et_off>;
using FloatVector = Eigen::Matrix<Float, Eigen::Dynamic, 1>;
using FloatMatrix = Eigen::Matrix<Float, Eigen::Dynamic, Eigen::Dynamic>;

// Before Boost 1.77 all threads share one default precision, so they take turns.
class Turn {
 public:
  explicit Turn(Bits precision) : lock_(mutex()) {
    Float::default_precision(static_cast<unsigned>(precision * 302 / 1000 + 1));
    mpfr_set_emin(mpfr_get_emin_min());
    mpfr_set_emax(mpfr_get_emax_max());
  }

 private:
  static std::mutex& mutex() {
    static std::mutex instance;
    return instance;
  }

  std::lock_guard<std::mutex> lock_;
};

Float to_float(const Rational& value) {
  Float result = 0;
  fmpq_get_mpfr(result.backend().data(), value.raw(), MPFR_RNDN);
  return result;
}

// The span's orthonormal basis and Sigma's eigenvalues on it, from the smaller Gram matrix.
struct Spectrum {
  Spectrum(const FloatMatrix& z, Eigen::Index rank) {
    const bool wide = z.rows() < z.cols();
    const FloatMatrix gram =
        wide ? FloatMatrix(z.lazyProduct(z.transpose())) : FloatMatrix(z.transpose().lazyProduct(z));
    const Eigen::SelfAdjointEigenSolver<FloatMatrix> solver(gram);
    eigenvalues = solver.eigenvalues().tail(rank) / Float(z.rows());
    basis = solver.eigenvectors().rightCols(rank);
    if (wide) basis = FloatMatrix(z.transpose().lazyProduct(basis)).colwise().normalized();
    const FloatVector mean_patch = z.colwise().mean().transpose();
    w_star = basis * (basis.transpose() * mean_patch).cwiseQuotient(eigenvalues);  // Sigma w* = mean z
  }

  FloatVector project(const FloatVector& v) const { return basis * (basis.transpose() * v); }

  FloatVector eigenvalues;
  FloatMatrix basis;
  FloatVector w_star;
};

// The state at one time, and the step that leaves it.
struct Iterate {
  FloatVector w;
  Float gamma;
  FloatVector u;  // <w, z_k>
  Float s;
  FloatVector outputs;  // y_i f(x_i)
  FloatVector slopes;
  FloatVector w_step;
  Float gamma_step;
};

class Reference final : public Trajectory {
 public:
  Reference(const Problem& problem, Bits precision) : problem_(problem), precision_(precision) {
    const Samples& samples = problem.geometry->samples();
    const auto d = static_cast<Eigen::Index>(samples.dimension());
    n_ = static_cast<Eigen::Index>(samples.size());
    patches_ = static_cast<Eigen::Index>(samples.patches);
    z_.resize(n_ * patches_, d);
    Eigen::Index position = 0;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      for (const Rational& entry : samples.rows[i]) {
        z_(position / d, position % d) = samples.labels[i] * to_float(entry);
        ++position;
      }
    }
    w0_.resize(d);
    for (Eigen::Index k = 0; k < d; ++k)
      w0_(k) = to_float(problem.start.direction[static_cast<std::size_t>(k)]);
    if (problem.start.norm) w0_ *= to_float(*problem.start.norm) / projected_norm(w0_);
    w_ = w0_;
    gamma_ = to_float(problem.start.gamma);
  }

  std::unique_ptr<State> next() override;
  Table quantity(Quantity quantity, const Iterate& at);

 private:
  // (2.1) and (2.2), summed over patches as in Appendix D.1, with y_i x_i written z.
  Iterate update() const {
    Iterate at{w_, gamma_, z_ * w_};
    const FloatVector sigma_w = z_.transpose() * at.u / Float(z_.rows());
    at.s = sqrt(w_.dot(sigma_w));
    at.outputs = gamma_ * by_sample(at.u) / at.s;
    at.slopes = at.outputs.unaryExpr([](const Float& output) { return 1 / (1 + exp(output)); });

    FloatVector w_sum = FloatVector::Zero(w_.size());
    Float gamma_sum = 0;
    for (Eigen::Index k = 0; k < z_.rows(); ++k) {
      const Float derivative = -at.slopes(k / patches_);
      w_sum += derivative * (z_.row(k).transpose() - sigma_w * Float(at.u(k) / (at.s * at.s)));
      gamma_sum += derivative * at.u(k) / at.s;
    }
    const Float eta = to_float(problem_.eta);
    at.w_step = Float(-eta * gamma_ / (n_ * at.s)) * w_sum;
    at.gamma_step = -eta / n_ * gamma_sum;
    return at;
  }

  FloatVector by_sample(const FloatVector& values) const {
    return values.reshaped(patches_, n_).colwise().sum().transpose();
  }

  // Pivoted QR is far cheaper than the spectrum, which a comparison of states does not need.
  Float projected_norm(const FloatVector& v) const {
    const auto rank = static_cast<Eigen::Index>(problem_.geometry->rank());
    const Eigen::ColPivHouseholderQR<FloatMatrix> qr(z_.transpose());
    return FloatVector(qr.householderQ().adjoint() * v).head(rank).norm();
  }

  const Spectrum& spectrum() {
    if (!spectrum_) spectrum_.emplace(z_, static_cast<Eigen::Index>(problem_.geometry->rank()));
    return *spectrum_;
  }

  FloatVector residual(const FloatVector& w) {
    const FloatVector& star = spectrum().w_star;
    return spectrum().project(w) - star * Float(w.dot(star) / star.squaredNorm());
  }

  Float sigma_residual(const Iterate& at) {
    const FloatVector& star = spectrum().w_star;
    const Float inner = (z_ * star).dot(at.u) / z_.rows();
    return (z_ * (at.w - inner * star)).norm() / sqrt(Float(z_.rows()));
  }

  static Float discrepancy(const Iterate& at) {
    Float total = 0;
    for (const Float& other : at.u) total += (at.u.array() - other).square().sum();
    return total / pow(at.s * at.u.size(), 2);
  }

  static FloatVector losses(const Iterate& at) {
    return at.outputs.unaryExpr([](const Float& output) { return log1p(exp(-output)); });
  }

  FloatVector summed_patches() const {
    FloatMatrix sums = FloatMatrix::Zero(z_.cols(), n_);
    for (Eigen::Index k = 0; k < z_.rows(); ++k) sums.col(k / patches_) += z_.row(k).transpose();
    return sums.reshaped();
  }

  Table single(const Float& value) const {
    Ball ball = Ball::zero(precision_);
    arf_set_mpfr(arb_midref(ball.raw()), value.backend().data());
    return {ball};
  }

  Table several(const FloatVector& values) const {
    Table table;
    for (const Float& value : values) table.push_back(single(value).front());
    return table;
  }

  const Problem& problem_;
  Bits precision_;
  Eigen::Index n_;
  Eigen::Index patches_;
  FloatMatrix z_;
  FloatVector w0_;
  FloatVector w_;
  Float gamma_;
  std::optional<Spectrum> spectrum_;
};

class ReferenceState final : public State {
 public:
  ReferenceState(Reference& engine, Iterate iterate) : engine_(engine), iterate_(std::move(iterate)) {}
  Table quantity(QuantityId id) const override {
    return engine_.quantity(static_cast<Quantity>(id), iterate_);
  }
  bool is_resolved() const override { return false; }

 private:
  Reference& engine_;
  Iterate iterate_;
};

std::unique_ptr<State> Reference::next() {
  const Turn turn(precision_);
  Iterate at = update();
  w_ += at.w_step;
  gamma_ += at.gamma_step;
  return std::make_unique<ReferenceState>(*this, std::move(at));
}

Table Reference::quantity(Quantity quantity, const Iterate& at) {
  const Turn turn(precision_);
  const auto exactly = [&](const Rational& value) { return Table{Real(value, precision_)}; };
  switch (quantity) {
    case Quantity::n: return exactly(n_);
    case Quantity::patches: return exactly(patches_);
    case Quantity::dimension: return exactly(z_.cols());
    case Quantity::rank: return exactly(static_cast<long>(problem_.geometry->rank()));
    case Quantity::eta: return exactly(problem_.eta);
    case Quantity::gamma0: return exactly(problem_.start.gamma);
    case Quantity::lambda_min: return single(spectrum().eigenvalues.minCoeff());
    case Quantity::lambda_max: return single(spectrum().eigenvalues.maxCoeff());
    case Quantity::radius: return single(z_.rowwise().norm().maxCoeff());
    case Quantity::w_star_norm: return single(spectrum().w_star.norm());
    case Quantity::w0_norm: return single(spectrum().project(w0_).norm());
    case Quantity::gamma: return single(at.gamma);
    case Quantity::w_norm: return single(spectrum().project(at.w).norm());
    case Quantity::s: return single(at.s);
    case Quantity::discrepancy: return single(discrepancy(at));
    case Quantity::loss: return single(losses(at).mean());
    case Quantity::align: return single(at.w.dot(spectrum().w_star));
    case Quantity::residual: return single(residual(at.w).norm());
    case Quantity::sigma_residual: return single(sigma_residual(at));
    case Quantity::gain: return single(at.w_step.dot(spectrum().w_star));
    case Quantity::growth: return single(at.w_step.dot(at.w + at.w + at.w_step));
    case Quantity::gamma_step: return single(at.gamma_step);
    case Quantity::residual_drop: return single(-residual(at.w_step).dot(residual(at.w + at.w + at.w_step)));
    case Quantity::u_sample: return several(by_sample(at.u));
    case Quantity::u_patch: return several(at.u);
    case Quantity::slope: return several(at.slopes);
    case Quantity::sample_loss: return several(losses(at));
    case Quantity::w: return several(spectrum().project(at.w));
    case Quantity::w_step: return several(at.w_step);
    case Quantity::w_star: return several(spectrum().w_star);
    case Quantity::z_sample: return several(summed_patches());
    case Quantity::z_patch: return several(z_.transpose().reshaped());
    default: throw std::logic_error("Reference: not a quantity of this model");
  }
}

}  // namespace

std::unique_ptr<Trajectory> reference_trajectory(const Problem& problem, Bits precision) {
  const Turn turn(precision);
  return std::make_unique<Reference>(problem, precision);
}

}  // namespace bnv
