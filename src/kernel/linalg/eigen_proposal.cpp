#include "kernel/linalg/eigenvalue.hpp"

#include <Eigen/Eigenvalues>
#include <optional>
#include <utility>

namespace bnv {
namespace {

using Triangle = std::vector<BallVector>;

Ball largest_entry(const Matrix& matrix, Bits precision) {
  Ball largest;
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) largest = max(largest, abs(matrix.enclose(i, j, precision)));
  }
  return largest.midpoint();
}

Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solved(std::size_t size, const EntryAt& entry, int what) {
  Eigen::MatrixXd matrix(size, size);
  for (std::size_t k = 0; k < size * size; ++k) matrix.data()[k] = entry(k % size, k / size);
  return Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(matrix, what);
}

// The least eigenvector in hardware precision, nudged so that it is orthogonal to no eigenvector.
BallVector first_guess(const Matrix& matrix, const Ball& scale) {
  const auto scaled = [&](std::size_t i, std::size_t j) {
    return arf_get_d(arb_midref((matrix.enclose(i, j, 64) / scale).raw()), ARF_RND_NEAR);
  };
  const auto solver = solved(matrix.rows(), scaled, Eigen::ComputeEigenvectors);
  BallVector guess;
  for (Eigen::Index i = 0; i < solver.eigenvalues().size(); ++i) {
    Ball entry = Ball::zero(scale.precision());
    arb_set_d(entry.raw(), solver.eigenvectors()(i, 0));
    guess.push_back((entry + ldexp(log(Ball(i + 2)), -50)).midpoint());
  }
  return guess;
}

std::optional<Triangle> cholesky(const Matrix& matrix, const Ball& shift) {
  Triangle factor(matrix.rows());
  for (std::size_t i = 0; i < matrix.rows(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const Ball rest =
          matrix.enclose(i, j, shift.precision()) - dot(factor[i], std::span(factor[j]).first(j));
      const Ball entry = j < i ? rest / factor[j][j] : sqrt(rest - shift);
      if (j == i && !certainly(less(0, entry))) return std::nullopt;
      factor[i].push_back(entry.midpoint());
    }
  }
  return factor;
}

// (L L^T)^-1 v, normalised.
BallVector inverse_step(const Triangle& factor, BallVector v) {
  for (std::size_t i = 0; i < v.size(); ++i)
    v[i] = ((v[i] - dot(std::span(factor[i]).first(i), std::span(v).first(i))) / factor[i][i]).midpoint();
  for (std::size_t i = v.size(); i-- > 0;) {
    v[i] = (v[i] / factor[i][i]).midpoint();
    for (std::size_t j = 0; j < i; ++j) v[j] = v[j] - factor[i][j] * v[i];
  }
  const Ball length = norm(v);
  for (Ball& entry : v) entry = (entry / length).midpoint();
  return v;
}

struct RayleighQuotient {
  Ball value;
  Ball error;  // some eigenvalue lies this close to `value`
};

RayleighQuotient rayleigh(const Matrix& matrix, const BallVector& v) {
  BallVector image = matrix * v;
  const Ball value = (dot(v, image) / dot(v, v)).midpoint();
  for (std::size_t i = 0; i < v.size(); ++i) image[i] = (image[i] - value * v[i]).midpoint();
  return {value, norm(image).midpoint()};
}

}  // namespace

std::vector<double> approximate_eigenvalues(std::size_t size, const EntryAt& entry) {
  const auto solver = solved(size, entry, Eigen::EigenvaluesOnly);
  return {solver.eigenvalues().begin(), solver.eigenvalues().end()};
}

// Inverse iteration with a shift that stays below the spectrum, as its Cholesky factor shows. Rayleigh
// quotient iteration would be faster, but may settle on the wrong member of a cluster.
EigenProposal propose_least_eigenpair(const Matrix& symmetric, Bits precision) {
  constexpr int steps_per_shift = 12;
  const Ball scale = largest_entry(symmetric, precision).rounded(precision);
  const Ball goal = ldexp(scale, 40 - precision);
  EigenProposal proposal{first_guess(symmetric, scale), {}, {}};
  RayleighQuotient estimate = rayleigh(symmetric, proposal.vector);

  for (Bits round = 0; round < precision; ++round) {
    Ball gap = 2 * estimate.error + goal;
    std::optional<Triangle> factor;
    while (!(factor = cholesky(symmetric, proposal.shift = (estimate.value - gap).midpoint()))) gap = 4 * gap;
    proposal.factor = *std::move(factor);
    if (certainly(less(gap, 4 * goal))) break;
    for (int step = 0; step < steps_per_shift; ++step) {
      proposal.vector = inverse_step(proposal.factor, proposal.vector);
      estimate = rayleigh(symmetric, proposal.vector);
      if (certainly(less(estimate.error, goal))) break;
    }
  }
  return proposal;
}

}  // namespace bnv
