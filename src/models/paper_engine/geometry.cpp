#include "models/paper_engine/geometry.hpp"

#include <algorithm>
#include <utility>

namespace bnv {

Geometry::Geometry(Samples samples)
    : samples_(std::move(samples)),
      distinct_(distinct_samples(samples_)),
      z_(signed_patches(samples_)),
      z_transposed_(z_.transposed()),
      by_weights_(z_.rows() <= z_.columns()),
      moment_(by_weights_ ? z_ * z_transposed_ : z_transposed_ * z_),
      w_star_(solve_uniform_margin()),
      coarse_lambda_max_(lambda_max(64).ball()),
      coordinate_gain_(by_weights_ ? sqrt(coarse_lambda_max_ * static_cast<long>(z_.rows())) : 1) {
  for (std::size_t k = 0; k < z_.rows(); ++k) {
    const RationalVector patch = z_.row(k);
    radius_squared_ = std::max(radius_squared_, dot(patch, patch));
  }
}

Real Geometry::lambda_min(Bits precision) const {
  return eigenvalue(precision, &Semidefinite::least_positive_eigenvalue, least_eigenvalues_);
}

Real Geometry::lambda_max(Bits precision) const {
  return eigenvalue(precision, &Semidefinite::largest_eigenvalue, largest_eigenvalues_);
}

// Each costs (nP)^3 operations, so rough requests share the result for the usual precision.
Real Geometry::eigenvalue(Bits precision, Real (Semidefinite::*find)(Bits) const, Eigenvalues& known) const {
  const Bits computed = std::max<Bits>(precision, 128);
  const std::lock_guard lock(known.mutex);
  auto entry = known.by_precision.find(computed);
  if (entry == known.by_precision.end())
    entry =
        known.by_precision.emplace(computed, (moment_.*find)(computed) / static_cast<long>(z_.rows())).first;
  const Real& value = entry->second;
  return value.exact() != nullptr ? Real(*value.exact(), precision) : value.ball().rounded(precision);
}

// Z Z^T c = Z v is always solvable, and Z^T c is then the vector of the span with the margins of v.
RationalVector Geometry::coordinates_of(const RationalVector& vector) const {
  return by_weights_ ? moment_.solve(z_ * vector).value() : moment_.project(vector);
}

std::optional<UniformMargin> Geometry::solve_uniform_margin() const {
  const RationalVector ones(z_.rows(), 1);
  const std::optional<RationalVector> coordinates =
      by_weights_ ? moment_.solve(ones) : moment_.project(moment_.solve(z_transposed_ * ones).value());
  if (!coordinates || margins(*coordinates) != ones) return std::nullopt;
  return UniformMargin{expand(*coordinates), *coordinates, norm_squared(*coordinates)};
}

}  // namespace bnv
