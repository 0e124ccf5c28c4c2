// A pilot in plain doubles, for runs that are too long for the certified one. It only chooses a step size.
// Rounding, which varies with the platform, moves the onset of an oscillation by a few steps.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/paper/setup/stable_run.hpp"
#include "models/paper_engine/position.hpp"
#include "numerics/jacobian/matrix_enclosure.hpp"

namespace bnv {
namespace {

double plain(const DoubleBall& x) {
  return std::ldexp(x.value(), static_cast<int>(std::clamp(x.envelope().exponent, -2000L, 2000L)));
}

// The row vector times the matrix.
std::vector<double> times(const std::vector<double>& row, const MatrixEnclosure& matrix) {
  std::vector<double> result(matrix.columns());
  add_rows(result, row.data(), 1, matrix.entries().data(), result.size(), row.size());
  return result;
}

}  // namespace

// The margins are held in units of the first s. An unstable direction soon makes the steps alternate and
// grow.
bool oscillates_within(const Problem& problem, Step steps) {
  const Geometry& geometry = *problem.geometry;
  const Margins first = ExactStart(geometry, problem.start).position(64).margins;
  const long exponent = Magnitude(geometry.coarse_lambda_max()).exponent() / 2;
  const MatrixEnclosure rows(geometry.margin_matrix(), geometry.by_weights() ? -2 * exponent : -exponent);
  const MatrixEnclosure columns = rows.transposed();
  const double eta = plain(DoubleBall(Ball(problem.eta, 64)));
  const double unit = plain(DoubleBall(ldexp(1 / (first.s.ball() * first.s.ball()), 2 * exponent)));
  double gamma = plain(DoubleBall(Ball(problem.start.gamma, 64)));
  std::vector<double> u;
  for (const Real& margin : first.m) u.push_back(plain(DoubleBall(margin.ball())));

  std::vector<double> last(u.size());
  double least_reversal = 0;  // since the steps began to alternate
  for (Step t = 0; t < steps; ++t) {
    const double s =
        std::sqrt(std::inner_product(u.begin(), u.end(), u.begin(), 0.0) / static_cast<double>(u.size()));
    std::vector<long double> m(u.begin(), u.end());
    for (long double& margin : m) margin /= s;
    const BasicGradient<long double> gradient = gradient_at<long double>(
        m, gamma, geometry.patches(),
        [](long double output) { return 1 / (1 + std::exp(static_cast<double>(output))); });
    const std::vector<double> weights(gradient.weights.begin(), gradient.weights.end());
    std::vector<double> step = times(geometry.by_weights() ? weights : times(weights, rows), columns);
    const double factor = static_cast<double>(gradient.w_factor(eta, gamma / s)) * unit;
    for (std::size_t k = 0; k < u.size(); ++k) u[k] += step[k] *= factor;
    gamma += static_cast<double>(gradient.gamma_step(eta));

    const double reversal = -std::inner_product(step.begin(), step.end(), last.begin(), 0.0) / (s * s);
    least_reversal =
        reversal > 0 && least_reversal > 0 ? std::min(least_reversal, reversal) : std::max(reversal, 0.0);
    if (reversal > 1e-16 && reversal > 100 * least_reversal) return true;
    last = std::move(step);
  }
  return false;
}

}  // namespace bnv
