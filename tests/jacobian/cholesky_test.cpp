#include "numerics/jacobian/cholesky.hpp"

#include <boost/test/unit_test.hpp>

#include "helpers/containment.hpp"
#include "support/random/random.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(cholesky_test)

Rational exactly(double value) { return midpoint_value(DoubleBall::exactly(value).ball()); }

Matrix doubles_of(const MatrixEnclosure& enclosure) {
  RationalVector entries;
  for (const double entry : enclosure.entries()) entries.push_back(exactly(entry));
  return {enclosure.rows(), enclosure.columns(), entries};
}

Matrix diagonal(const RationalVector& values) {
  RationalVector entries(values.size() * values.size());
  for (std::size_t k = 0; k < values.size(); ++k) entries[k * (values.size() + 1)] = values[k];
  return {values.size(), values.size(), entries};
}

bool is_within(const Matrix& a, const Matrix& b, double distance) {
  const RationalVector gap = (a + b.scaled(-1)).entries();
  return dot(gap, gap) <= exactly(distance) * exactly(distance);
}

bool encloses(const MatrixEnclosure& ours, const Matrix& truth) {
  return is_within(doubles_of(ours), truth, ours.error()) && ours.error() < 1e-11 * (1 + ours.norm());
}

Matrix random_matrix(Random& random, std::size_t rows, std::size_t columns) {
  return {rows, columns, random.normals(rows * columns)};
}

// Half of the arguments are exact, so that the rounding of the operation is the only error.
BOOST_AUTO_TEST_CASE(every_operation_encloses_the_exact_result) {
  Random random(61);
  for (int trial = 0; trial < 100; ++trial) {
    const auto size = 2 * static_cast<std::size_t>(random.between(1, 6));
    const auto draw = [&](std::size_t rows) {
      const Matrix matrix = random_matrix(random, rows, size);
      const MatrixEnclosure near(matrix, 0);
      const MatrixEnclosure exact(rows, {near.entries().begin(), near.entries().end()});
      return trial % 2 == 0 ? std::pair(near, matrix) : std::pair(exact, doubles_of(exact));
    };
    const auto [a, p] = draw(size);
    const auto [b, q] = draw(size);
    const auto [row, r] = draw(1);
    BOOST_REQUIRE(encloses(a, p));
    BOOST_REQUIRE(encloses(a + b, p + q));
    BOOST_REQUIRE(encloses(a * b.transposed(), p * q.transposed()));
    BOOST_REQUIRE(encloses(DoubleBall::exactly(0.3, 2) * a, p.scaled(4 * exactly(0.3))));
    BOOST_REQUIRE(encloses(with_scaled_rows(a, row), diagonal(r.entries()) * p));
    BOOST_REQUIRE(encloses(a.summed_rows(size), Matrix(1, size, RationalVector(size, 1)) * p));
    BOOST_REQUIRE(contains(inner_product(a, b).ball(), dot(p.entries(), q.entries())));
  }
}

BOOST_AUTO_TEST_CASE(a_factor_is_within_its_defect) {
  Random random(62);
  for (int trial = 0; trial < 60; ++trial) {
    const auto size = static_cast<std::size_t>(random.between(2, 14));
    const Matrix half = random_matrix(random, size, size / 2);
    const MatrixEnclosure near(half * half.transposed(), 0);
    const MatrixEnclosure exact(size, {near.entries().begin(), near.entries().end()});
    const CholeskyFactor factor = cholesky(exact, 1e-9).value();
    const Matrix upper = doubles_of(factor.upper);
    BOOST_REQUIRE(is_within(upper.transposed() * upper,
                            doubles_of(exact) + diagonal(RationalVector(size, exactly(1e-9))),
                            factor.defect));
    BOOST_REQUIRE_LT(factor.defect, 1e-11);
  }
}

// A Householder reflection of a diagonal matrix has its eigenvalues exactly.
BOOST_AUTO_TEST_CASE(the_floor_is_never_above_the_least_eigenvalue_and_not_far_below) {
  Random random(63);
  for (int trial = 0; trial < 200; ++trial) {
    const auto size = static_cast<std::size_t>(random.between(2, 9));
    const Rational depth = pow(Rational(10), -random.between(0, 19)) * random.between(1, 9);
    RationalVector eigenvalues{-depth};
    while (eigenvalues.size() < size) eigenvalues.push_back(abs(random.normal()));
    const Matrix v = random_matrix(random, size, 1);
    const Matrix mirror =
        diagonal(RationalVector(size, 1)) + (v * v.transposed()).scaled(-2 / dot(v.entries(), v.entries()));
    const double excess =
        EigenvalueFloor().excess({mirror * diagonal(eigenvalues) * mirror, 0}, 0, 1e-25, 100);
    BOOST_REQUIRE(exactly(excess) >= depth);
    BOOST_REQUIRE(exactly(excess) <= depth * Rational(151, 100) + exactly(1e-12));
  }
}

BOOST_AUTO_TEST_CASE(what_overflows_proves_nothing) {
  const MatrixEnclosure vast(Matrix(1, 1, RationalVector{1}), 500);
  BOOST_CHECK(!vast.is_finite());
  BOOST_CHECK(!(DoubleBall() * vast).is_finite());
  BOOST_CHECK(!cholesky(vast, 1));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
