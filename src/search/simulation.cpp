#include "search/simulation.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/vocabulary.hpp"

namespace bnv {
namespace {

Float sum_of(const Floats& values) { return std::accumulate(values.begin(), values.end(), Float{0}); }
Float dot_of(const Floats& a, const Floats& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), Float{0});
}

// One run in floating point. Margins are split into the part along w* and the rest, so that what vanishes
// at w* keeps its relative accuracy.
class Simulation {
 public:
  explicit Simulation(RoughProblem problem)
      : shape_(problem.shape),
        count_(shape_.samples * shape_.patches),
        scale_(problem.scale),
        eta_(problem.eta),
        gamma_(problem.gamma0),
        z_(std::move(problem.x)),
        w_(std::move(problem.w0)) {
    for (Float& entry : z_) entry *= scale_;
  }

  bool write_constants(std::vector<Floats>& state) const {
    using Small = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    const std::size_t d = shape_.coordinates;
    Small x(count_, d);
    for (std::size_t k = 0; k < z_.size(); ++k) x.data()[k] = static_cast<double>(z_[k] / scale_);
    const Eigen::VectorXd spectrum =
        Eigen::SelfAdjointEigenSolver<Small>(x.transpose().lazyProduct(x), Eigen::EigenvaluesOnly)
            .eigenvalues();
    const auto set = [&](Quantity quantity, auto value) {
      state[id_of(quantity)] = {static_cast<Float>(value)};
    };
    set(Quantity::n, shape_.samples);
    set(Quantity::patches, shape_.patches);
    set(Quantity::dimension, d);
    set(Quantity::rank, d);
    set(Quantity::eta, eta_);
    set(Quantity::gamma0, gamma_);
    set(Quantity::lambda_min, spectrum.minCoeff() * scale_ * scale_ / count_);
    set(Quantity::lambda_max, spectrum.maxCoeff() * scale_ * scale_ / count_);
    set(Quantity::radius, x.rowwise().norm().maxCoeff() * scale_);
    set(Quantity::w_star_norm, 1 / scale_);
    set(Quantity::w0_norm, std::sqrt(dot_of(w_, w_)));
    state[id_of(Quantity::w_star)].assign(d, 0);
    state[id_of(Quantity::w_star)][0] = 1 / scale_;
    state[id_of(Quantity::z_patch)] = z_;
    Floats& summed = state[id_of(Quantity::z_sample)];
    summed.assign(shape_.samples * d, 0);
    for (std::size_t k = 0; k < z_.size(); ++k) summed[k / (shape_.patches * d) * d + k % d] += z_[k];
    return spectrum.minCoeff() > 1e-12 * spectrum.maxCoeff();
  }

  void write_and_step(std::vector<Floats>& state) {
    const auto table = [&](Quantity quantity, std::size_t size) -> Floats& {
      state[id_of(quantity)].assign(size, 0);
      return state[id_of(quantity)];
    };
    const auto set = [&](Quantity quantity, Float value) { table(quantity, 1)[0] = value; };
    const std::size_t d = shape_.coordinates;
    const Float along = w_[0] * scale_;
    Floats rest(count_);
    Floats& u = table(Quantity::u_patch, count_);
    Floats& u_sample = table(Quantity::u_sample, shape_.samples);
    for (std::size_t k = 0; k < count_; ++k) {
      for (std::size_t j = 1; j < d; ++j) rest[k] += z_[k * d + j] * w_[j];
      u_sample[k / shape_.patches] += u[k] = along + rest[k];
    }
    const Float s = std::sqrt(dot_of(u, u) / count_);
    Floats& slope = table(Quantity::slope, shape_.samples);
    Floats& loss = table(Quantity::sample_loss, shape_.samples);
    for (std::size_t i = 0; i < shape_.samples; ++i) {
      const Float odds = std::exp(-gamma_ * u_sample[i] / s);
      slope[i] = odds / (1 + odds);
      loss[i] = std::log1p(odds);
    }
    const Float q = dot_of(slope, u_sample) / (s * count_);
    const Float centre = sum_of(rest) / count_;
    Float variance = 0;
    Floats& step = table(Quantity::w_step, d);
    for (std::size_t k = 0; k < count_; ++k) {
      variance += (rest[k] - centre) * (rest[k] - centre) / count_;
      const Float weight = eta_ * gamma_ / (s * shape_.samples) * (slope[k / shape_.patches] - q * u[k] / s);
      for (std::size_t j = 0; j < d; ++j) step[j] += weight * z_[k * d + j];
    }
    Float across = 0;
    Float inward = 0;
    Float drop = 0;
    for (std::size_t j = 1; j < d; ++j) {
      across += w_[j] * w_[j];
      inward -= w_[j] * step[j];
      drop -= step[j] * (2 * w_[j] + step[j]);
    }
    if (across < w_[0] * w_[0]) step[0] = inward / w_[0];  // the step is orthogonal to w

    set(Quantity::gamma, gamma_);
    set(Quantity::w_norm, std::sqrt(dot_of(w_, w_)));
    set(Quantity::s, s);
    set(Quantity::discrepancy, 2 * variance / (s * s));
    set(Quantity::loss, sum_of(loss) / shape_.samples);
    set(Quantity::align, w_[0] / scale_);
    set(Quantity::residual, std::sqrt(across));
    set(Quantity::sigma_residual, std::sqrt(variance));
    set(Quantity::gain, step[0] / scale_);
    set(Quantity::growth, dot_of(step, step));
    set(Quantity::gamma_step, eta_ * shape_.patches * q);
    set(Quantity::residual_drop, drop);
    state[id_of(Quantity::w)] = w_;
    for (std::size_t j = 0; j < d; ++j) w_[j] += step[j];
    gamma_ += eta_ * shape_.patches * q;
  }

  void write_and_step_plainly(std::vector<Floats>& state, const Floats& summed) {
    const std::size_t d = shape_.coordinates;
    Floats& u = state[id_of(Quantity::plain_u)] = Floats(count_);
    for (std::size_t k = 0; k < count_; ++k)
      u[k] = std::inner_product(w_.begin(), w_.end(), &z_[k * d], Float{0});
    const Float centre = sum_of(u) / count_;
    Float variance = 0;
    for (const Float margin : u) variance += (margin - centre) * (margin - centre);
    state[id_of(Quantity::plain_w)] = w_;
    state[id_of(Quantity::plain_norm)] = {std::sqrt(dot_of(w_, w_))};
    state[id_of(Quantity::plain_discrepancy)] = {2 * variance / dot_of(u, u)};
    Float loss = 0;
    for (std::size_t i = 0; i < shape_.samples; ++i) {
      const Float output =
          std::accumulate(&u[i * shape_.patches], u.data() + (i + 1) * shape_.patches, Float{0});
      loss += std::max<Float>(-output, 0) + std::log1p(std::exp(-std::abs(output)));
      const Float weight = eta_ / (shape_.samples * (1 + std::exp(output)));
      for (std::size_t j = 0; j < d; ++j) w_[j] += weight * summed[i * d + j];
    }
    state[id_of(Quantity::plain_loss)] = {loss / shape_.samples};
  }

  // By coordinate ascent on the dual of the margin problem (Hildreth's method).
  Float max_margin_norm(const Floats& summed) const {
    constexpr int sweeps = 60;
    const std::size_t d = shape_.coordinates;
    Floats w(d);
    Floats multipliers(shape_.samples);
    for (std::size_t visit = 0; visit < sweeps * shape_.samples; ++visit) {
      const std::size_t i = visit % shape_.samples;
      const Float* z = &summed[i * d];
      const Float wanted = (1 - std::inner_product(w.begin(), w.end(), z, Float{0})) /
                           std::inner_product(z, z + d, z, Float{0});
      const Float change = std::max(wanted, -multipliers[i]);
      multipliers[i] += change;
      for (std::size_t j = 0; j < d; ++j) w[j] += change * z[j];
    }
    return std::sqrt(dot_of(w, w));
  }

 private:
  Extents shape_;
  std::size_t count_;
  Float scale_;
  Float eta_;
  Float gamma_;
  Floats z_;
  Floats w_;
};

}  // namespace

bool simulate_descent(RoughProblem problem, bool normalised, Step states, RoughRun& run) {
  run.reset(problem.shape, states, vocabulary().size());
  Simulation simulation(std::move(problem));
  if (!simulation.write_constants(run.states[0])) return false;
  const Floats& summed = run.states[0][id_of(Quantity::z_sample)];
  const Float max_norm = normalised ? 0 : simulation.max_margin_norm(summed);
  for (std::vector<Floats>& state : std::span(run.states).first(static_cast<std::size_t>(states))) {
    if (normalised) {
      simulation.write_and_step(state);
    } else {
      simulation.write_and_step_plainly(state, summed);
      state[id_of(Quantity::max_norm)] = {max_norm};
    }
  }
  return true;
}

}  // namespace bnv
