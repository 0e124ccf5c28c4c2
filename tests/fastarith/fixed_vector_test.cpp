#include <algorithm>
#include <array>
#include <boost/test/unit_test.hpp>

#include "helpers/containment.hpp"
#include "numerics/fastarith/fixed_matrix.hpp"
#include "support/random/random.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(fixed_vector_test)

constexpr Bits exact_precision = 4000;

// A vector, and exact points at the ends of its entries' errors.
struct Sampled {
  FixedVector vector;
  BallVector points;
};

// Runs of ones and of zeros make the carries, and the rounding errors, as large as they can be.
words::Word hard_word(Random& random) {
  const long kind = random.between(0, 3);
  if (kind < 2) return kind == 0 ? ~words::Word{0} - static_cast<words::Word>(random.between(0, 2)) : 0;
  return static_cast<words::Word>(random.between(0, 1L << 62)) * 0x9E3779B97F4A7C15U;
}

Sampled sample(Random& random, std::size_t size, Bits precision, long exponent, bool exact) {
  const long scale = exponent - 64 * static_cast<long>(FixedVector::width_for(precision)) + 2;
  const Magnitude error(exact ? 0 : 1, exponent - random.between(3, precision + 64));
  const long unused = random.between(0, 3) == 0 ? random.between(2, 63) : 2;
  Sampled result{FixedVector({size, precision, scale, error}, [&](words::Word* out, std::size_t width) {
    std::generate_n(out, size * width, [&] { return hard_word(random); });
    for (std::size_t top = width - 1; top < size * width; top += width)
      out[top] = static_cast<words::Word>(static_cast<long>(out[top]) >> unused);
  })};
  FixedVector centres = rounded(result.vector, exact_precision);
  centres.drop_error();
  for (const Ball& centre : centres.balls()) result.points.push_back(centre + random.sign() * error.ball());
  return result;
}

// A ball of `operator[]` is rounded, which would hide the last bits.
bool holds(const FixedVector& ours, std::size_t k, const Ball& truth) {
  return !ours.is_finite() || contains(rounded(ours, exact_precision)[k], truth);
}

Bits some_precision(Random& random, int trial) {
  return std::array<Bits, 4>{128, 240, random.between(2, 500), random.between(2, 900)}.at(
      static_cast<std::size_t>(trial % 4));
}

BOOST_AUTO_TEST_CASE(arithmetic_contains_the_exact_result_and_is_narrow) {
  Random random(51);
  for (int trial = 0; trial < 3000; ++trial) {
    const Bits precision = some_precision(random, trial);
    const bool exact = trial % 3 != 0;
    const auto [a, p] = sample(random, 4, precision, random.between(-3, 3), exact);
    const auto [b, q] = sample(random, trial % 5 == 0 ? 1 : 4, trial % 7 == 0 ? 100 : precision,
                               trial % 2 == 0 ? random.between(-300, 300) : 0, exact);
    const Ball factor(Rational(random.between(-99, 99), 7), precision);
    for (std::size_t k = 0; k < 4; ++k) {
      const Ball& x = p[k];
      const Ball& y = q[k % q.size()];
      BOOST_REQUIRE(holds(a + b, k, x + y));
      BOOST_REQUIRE(holds(a - b, k, x - y));
      BOOST_REQUIRE(holds(a * b, k, x * y));
      BOOST_REQUIRE(holds(-a, k, -x));
      BOOST_REQUIRE(holds(min(a, b), k, min(x, y)));
      BOOST_REQUIRE(holds(max(a, b), k, max(x, y)));
      BOOST_REQUIRE(holds(rounded(a, 40), k, x));
      BOOST_REQUIRE(holds(repeated(a, 3), 3 * k + 2, x));
      BOOST_REQUIRE(contains(a[k], x));
      BOOST_REQUIRE(holds(factor * a, k, factor.upper() * x));
      BOOST_REQUIRE(holds(FixedVector(p, precision), k, x));
      BOOST_REQUIRE(certainly(less_equal(abs(x), a.magnitude().ball())));
      std::array<double, 4> doubles{};
      const DoubleBound envelope = a.to_doubles(doubles.data());
      BOOST_REQUIRE(contains(DoubleBall(doubles[k], envelope).ball(), x));
      BOOST_REQUIRE(std::abs(doubles[k]) <= envelope.bound);
    }
    BOOST_REQUIRE(holds(sums(a, 2), 1, p[2] + p[3]));
    BOOST_REQUIRE(holds(sums(a, 4), 0, p[0] + p[1] + p[2] + p[3]));
    BOOST_REQUIRE(holds(minima(a, 2), 1, min(p[2], p[3])));
    BOOST_REQUIRE(holds(maxima(a, 2), 0, max(p[0], p[1])));
    BOOST_REQUIRE((a * b).is_finite());
    BOOST_REQUIRE((a + b).is_finite());
    if (exact && !a.magnitude().ball().is_zero())
      BOOST_REQUIRE_LE((a * a + a * a).error().exponent(), 2 * a.exponent() - precision + 14);
  }
}

BOOST_AUTO_TEST_CASE(functions_contain_the_true_value_and_are_narrow) {
  Random random(52);
  for (int trial = 0; trial < 1200; ++trial) {
    const Bits precision = some_precision(random, trial);
    const bool exact = trial % 3 != 0;
    const long exponent = trial % 5 == 0 ? random.between(-600, 0) : random.between(-40, 40) / 4;
    const auto [a, p] = sample(random, 3, precision, exponent, exact);
    for (std::size_t k = 0; k < 3; ++k) {
      const Ball x = p[k].rounded(2 * precision + 1000);
      BOOST_REQUIRE(holds(expm1(a), k, expm1(x)));
      BOOST_REQUIRE(holds(log1p(a), k, log1p(x)));
      BOOST_REQUIRE(holds(geometric_series(a), k, x / (1 - x)));
      BOOST_REQUIRE(holds(reciprocal(a), k, 1 / x));
      BOOST_REQUIRE(holds(reciprocal(a + 3), k, 1 / (x + 3)));
    }
    if (!exact || exponent > -2 || a.magnitude().ball().is_zero()) continue;
    for (const FixedVector& result : {expm1(a), log1p(a), geometric_series(a), reciprocal(a + 3)})
      BOOST_REQUIRE_LE(result.error().exponent(), result.exponent() - precision + 14);
  }
}

BOOST_AUTO_TEST_CASE(what_is_out_of_range_or_undefined_is_not_finite) {
  const FixedVector zero(Ball(), 128);
  const FixedVector vast(exp(ldexp(Ball(1), 80).rounded(256)), 128);
  BOOST_CHECK(!vast.is_finite());
  BOOST_CHECK(!(vast * zero).is_finite());
  BOOST_CHECK(!sum(vast).is_finite());
  BOOST_CHECK(!FixedVector(Ball::indeterminate(), 128).is_finite());
  BOOST_CHECK(!reciprocal(zero).is_finite());
  BOOST_CHECK(!log1p(zero + -1).is_finite());
  BOOST_CHECK(max(zero + 2, zero)[0].accuracy() > 120);
}

BOOST_AUTO_TEST_CASE(a_matrix_product_contains_the_exact_one_and_is_narrow) {
  Random random(53);
  for (int trial = 0; trial < 1500; ++trial) {
    const auto rows = static_cast<std::size_t>(random.between(1, 5));
    const auto columns = static_cast<std::size_t>(random.between(1, 6));
    const Rational largest = pow(Rational(2), random.between(1, trial % 2 == 0 ? 66 : 400)) - 1;
    RationalVector entries;
    for (std::size_t k = 0; k < rows * columns; ++k)
      entries.push_back(floor(largest * Rational(random.sign() > 0 ? 99 : random.between(-99, 99), 99)) /
                        (trial % 3 == 0 ? 7 : 1));
    const Matrix matrix(rows, columns, entries);
    const Bits precision = some_precision(random, trial);
    const bool exact = trial % 5 != 0;
    const auto [vector, points] = sample(random, columns, precision, random.between(-100, 100), exact);
    const FixedVector product = FixedMatrix(matrix, precision) * vector;
    const BallVector expected = matrix * points;
    BOOST_REQUIRE(product.is_finite());
    for (std::size_t i = 0; i < rows; ++i) BOOST_REQUIRE(holds(product, i, expected[i]));
    if (exact && !vector.magnitude().ball().is_zero())
      BOOST_REQUIRE_LE(product.error().exponent(), vector.exponent() + largest.bits() + 14 - precision);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
