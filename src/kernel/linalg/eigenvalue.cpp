#include "kernel/linalg/eigenvalue.hpp"

#include <optional>

namespace bnv {
namespace {

Ball certify(const Matrix& symmetric, const EigenProposal& proposal, Bits precision) {
  Ball defect;
  for (std::size_t i = 0; i < symmetric.rows(); ++i) {
    const std::span<const Ball> row = proposal.factor[i];
    for (std::size_t j = 0; j <= i; ++j) {
      Ball entry = symmetric.enclose(i, j, precision) - dot(row.first(j + 1), proposal.factor[j]);
      if (i == j) entry = entry - proposal.shift;
      defect = defect + integer_power(entry, 2) * (i == j ? 1 : 2);
    }
  }
  const BallVector& v = proposal.vector;
  return hull(proposal.shift - sqrt_nonnegative(defect), dot(v, symmetric * v) / dot(v, v));
}

std::optional<Rational> only_multiple(const Ball& enclosure, const Rational& denominator) {
  ScopedInteger multiple;
  const Ball scaled = enclosure * Ball(denominator, enclosure.precision());
  if (arb_get_unique_fmpz(multiple, scaled.raw()) == 0) return std::nullopt;
  // An enclosure almost as wide as the spacing holds a multiple by chance; the exact test is dear.
  if (!certainly(less(ldexp(scaled.radius(), 32), 1))) return std::nullopt;
  return Rational::from_integer(multiple) / denominator;
}

}  // namespace

Real least_eigenvalue(const Matrix& symmetric, const Rational& denominator, Bits precision) {
  // The bounds are accurate relative to the norm, so an ill-conditioned matrix needs more bits.
  constexpr Bits most_extra_bits = 1 << 18;
  Ball enclosure;
  for (Bits extra = 64; extra <= most_extra_bits; extra *= 2) {
    enclosure = certify(symmetric, propose_least_eigenpair(symmetric, precision + extra), precision + extra);
    if (enclosure.accuracy() >= precision) break;
  }
  const std::optional<Rational> candidate = only_multiple(enclosure, denominator);
  if (candidate && symmetric.has_least_eigenvalue(*candidate)) return {*candidate, precision};
  return enclosure.rounded(precision);
}

}  // namespace bnv
