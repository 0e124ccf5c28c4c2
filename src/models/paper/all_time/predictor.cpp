// Guesses the path that a Taylor segment then certifies.
#include "models/paper/all_time/step_series.hpp"

namespace bnv {
namespace {

// Sets all terms but the first so that y(t + 1) - y(t) = step(t). Matching y'(t) instead would leave an
// error of the size of one step's change in F, and blur t0.
void sum_up(Series& y, const Series& step) {
  const std::size_t degree = step.size();
  y.resize(degree + 1);
  for (std::size_t j = degree; j-- > 0;) {
    Ball rest = step[j];
    ulong binomial = j + 1;  // it fits, as the degree is at most 40
    for (std::size_t i = j + 2; i <= degree; ++i) {
      binomial = binomial * i / (i - j);
      arb_submul_ui(rest.raw(), y[i].raw(), binomial, rest.precision());
    }
    y[j + 1] = (rest / static_cast<long>(j + 1)).midpoint();
  }
}

}  // namespace

Path predict(const Geometry& geometry, const Ball& eta, const BallVector& w, const Ball& gamma,
             std::size_t degree) {
  Path path{{}, {gamma}};
  for (const Ball& coordinate : w) path.w.push_back({coordinate});
  while (path.gamma.size() <= degree) {
    const Path step = step_along(geometry, eta, margins_along(geometry, path));
    for (std::size_t k = 0; k < w.size(); ++k) sum_up(path.w[k], step.w[k]);
    sum_up(path.gamma, step.gamma);
  }
  return path;
}

}  // namespace bnv
