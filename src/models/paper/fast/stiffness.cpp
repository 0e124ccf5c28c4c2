#include "models/paper/fast/stiffness.hpp"

namespace bnv {
namespace {

constexpr Bits bound_precision = 40;

// The square root of 1 + kappa at a knot: 16 even steps from each power of two to the next.
Rational root_at(long index) { return pow(Rational(2), index / 16) * Rational(16 + index % 16, 16); }

Ball kappa_at(long index) { return {root_at(index) * root_at(index) - 1, 64}; }

// (I + (root - 1) A) Q times the matrix, whose rows are patches. As A is a projection that commutes with Q,
// that factor is the square root of Q (I + kappa A) Q.
Matrix weighted(const Matrix& matrix, std::size_t patches, const Rational& root) {
  const std::size_t width = matrix.columns();
  RationalVector entries = matrix.entries();
  for (std::size_t column = 0; column < width; ++column) {
    const auto mean = [&](std::size_t first, std::size_t count) {
      Rational total;
      for (std::size_t row = first; row < first + count; ++row) total = total + entries[row * width + column];
      return total / static_cast<long>(count);
    };
    const Rational overall = mean(0, matrix.rows());
    for (std::size_t first = 0; first < matrix.rows(); first += patches) {
      const Rational shift = (root - 1) * (mean(first, patches) - overall) - overall;
      for (std::size_t row = first; row < first + patches; ++row)
        entries[row * width + column] = entries[row * width + column] + shift;
    }
  }
  return {matrix.rows(), width, entries};
}

}  // namespace

// With Y that factor times Z, the matrix is Y^T Y. On the span, only multiples of w* are in its null space.
const Stiffness::Knot& Stiffness::knot(long index) {
  if (const auto found = knots_.find(index); found != knots_.end()) return found->second;
  const auto weigh = [&](const Matrix& matrix) {
    return weighted(matrix, geometry_.patches(), root_at(index));
  };
  const Matrix half = weigh(geometry_.margin_matrix());
  const Semidefinite moment(geometry_.by_weights() ? weigh(half.transposed()) : half.transposed() * half);
  return knots_[index] = {kappa_at(index),
                          {moment.least_positive_eigenvalue(bound_precision).ball(),
                           moment.largest_eigenvalue(bound_precision).ball()}};
}

// `kappa` is exact, and so are the knots.
Extremes Stiffness::chord(const Ball& kappa) {
  while (certainly(less(kappa, kappa_at(segment_)))) --segment_;
  while (certainly(less(kappa_at(segment_ + 1), kappa))) ++segment_;
  const Knot& from = knot(segment_);
  const Knot& to = knot(segment_ + 1);
  const Ball share = (kappa - from.kappa) / (to.kappa - from.kappa);
  const auto between = [&](const Ball& a, const Ball& b) { return a + share * (b - a); };
  return {between(from.extremes.least, to.extremes.least),
          between(from.extremes.largest, to.extremes.largest)};
}

Extremes Stiffness::at(const Ball& kappa) {
  if (geometry_.patches() > 1) return {chord(kappa.lower()).least, chord(kappa.upper()).largest};
  const Extremes& base = knot(0).extremes;
  const Ball factor = 1 + kappa;
  return {factor * base.least, factor * base.largest};
}

}  // namespace bnv
