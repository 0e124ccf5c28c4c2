#include "models/paper/all_time/leap_shape.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace bnv {
namespace {

// The factors that make R least in the mean square on [-range, 0], at nodes that crowd towards the ends.
// Empty unless R then damps.
std::optional<RationalVector> damping_factors(std::size_t degree, std::size_t order, long range) {
  constexpr long nodes = 48;
  RationalVector kept;
  RationalVector scaled;
  RationalVector places;
  for (long node = 1; node <= nodes; ++node) {
    const Rational x(node, nodes);
    const Rational z = places.emplace_back(-range * x * x * (3 - 2 * x));
    Rational term = 1;
    kept.push_back(term);
    for (std::size_t j = 1; j <= degree; ++j) {
      term = term * z / static_cast<long>(j);
      j <= order ? void(kept.back() = kept.back() + term) : scaled.push_back(term);
    }
  }
  const Matrix terms(nodes, degree - order, scaled);
  const Matrix transposed = terms.transposed();
  const RationalVector factors =
      (transposed * terms).solve(Matrix::column(transposed * kept)).scaled(-1).entries();
  const RationalVector added = terms * factors;
  for (std::size_t node = 0; node < places.size(); ++node) {
    if (places[node] < -1 && abs(kept[node] + added[node]) > Rational(3, 5)) return std::nullopt;
  }
  return factors;
}

}  // namespace

LeapShape::LeapShape(std::size_t degree, std::size_t order) : degree_(degree), range_(6) {
  while (order < degree) {
    std::optional<RationalVector> longer = damping_factors(degree, order, range_ + 1);
    if (!longer) break;
    factors_ = *std::move(longer);
    ++range_;
  }
}

Path LeapShape::applied_to(Path taylor) const {
  const BallVector factors = balls(reals(factors_, precision_of(taylor.gamma)));
  const auto scale = [&](Series& y) {
    for (std::size_t k = 0; k < factors.size(); ++k) {
      Ball& term = y[y.size() - factors.size() + k];
      term = (factors[k] * term).midpoint();
    }
  };
  std::ranges::for_each(taylor.w, scale);
  scale(taylor.gamma);
  return taylor;
}

}  // namespace bnv
