#include "numerics/jacobian/ellipsoid.hpp"

#include <boost/test/unit_test.hpp>

#include "helpers/workspace.hpp"
#include "support/random/random.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(ellipsoid_test)

using Integers = std::vector<std::vector<long>>;

// Steps by `jacobian` / 8 in units of 2^scales[i], and keeps each noise's exact coefficient in each entry.
struct LinearRun {
  explicit LinearRun(std::vector<long> of_entries)
      : scales(std::move(of_entries)), ellipsoid(scales.size()), coefficients(scales.size()) {}

  void step(const Integers& jacobian, const std::vector<long>& noise) {
    const std::size_t size = scales.size();
    std::vector<std::vector<double>> entries(size, std::vector<double>(size));
    std::vector<Ellipsoid::Row> rows;
    std::vector<RationalVector> next(size, RationalVector(coefficients[0].size() + size));
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t k = 0; k < size; ++k) {
        if (ellipsoid.unit(k))
          entries[i][k] = std::ldexp(static_cast<double>(jacobian[i][k]),
                                     static_cast<int>(*ellipsoid.unit(k) - scales[k] - 3));
        for (std::size_t s = 0; s < coefficients[k].size(); ++s)
          next[i][s] = next[i][s] + Rational(jacobian[i][k], 8) * coefficients[k][s];
      }
      next[i][coefficients[0].size() + i] = noise[i];
      rows.push_back({entries[i], 0, scales[i], Magnitude(static_cast<ulong>(noise[i]), scales[i])});
    }
    coefficients = std::move(next);
    BOOST_REQUIRE(ellipsoid.advance(rows));
  }

  Ball largest_error(std::size_t i) const {
    Rational total;
    for (const Rational& coefficient : coefficients[i]) total = total + abs(coefficient);
    return ldexp(Ball(total, 2000), scales[i]);
  }

  std::vector<long> scales;
  Ellipsoid ellipsoid;
  std::vector<RationalVector> coefficients;
};

BOOST_AUTO_TEST_CASE(it_holds_the_largest_error_and_little_more) {
  Random random(1);
  for (long trial = 0; trial < trials(40); ++trial) {
    const auto size = static_cast<std::size_t>(random.between(1, 4));
    std::vector<long> scales;
    for (std::size_t i = 0; i < size; ++i) scales.push_back(random.between(-100'000, 100'000));
    LinearRun run(scales);
    for (int t = 0; t < 12; ++t) {
      Integers jacobian(size);
      std::vector<long> noise;
      for (std::vector<long>& row : jacobian) {
        for (std::size_t k = 0; k < size; ++k)
          row.push_back(random.between(0, 3) == 0 ? 0 : random.between(-8, 8));
        noise.push_back(random.between(0, 3));
      }
      run.step(jacobian, noise);
      for (std::size_t i = 0; i < size; ++i) {
        const Ball radius = run.ellipsoid.radius(i).ball();
        BOOST_REQUIRE(certainly(less_equal(run.largest_error(i), radius)));
        BOOST_REQUIRE(certainly(less_equal(radius, 8 * run.largest_error(i) + ldexp(1, scales[i] - 8))));
      }
    }
  }
}

// The second step makes the two errors all but equal, and the third subtracts them.
BOOST_AUTO_TEST_CASE(an_error_that_doubles_cannot_see_is_still_held) {
  LinearRun run({0, 0});
  run.step({{0, 0}, {0, 0}}, {1L << 40, 1});
  run.step({{8, 0}, {8, 8}}, {0, 0});
  run.step({{8, -8}, {0, 0}}, {0, 0});
  BOOST_CHECK(certainly(equal(run.largest_error(0), 1)));
  BOOST_CHECK(certainly(less_equal(1, run.ellipsoid.radius(0).ball())));
}

BOOST_AUTO_TEST_CASE(a_rotation_loses_no_bits_a_step) {
  Ellipsoid ellipsoid(2);
  for (int t = 0; t < 10'000; ++t) {
    const auto entry = [&](double factor, std::size_t k) {
      return std::ldexp(factor, static_cast<int>(ellipsoid.unit(k).value_or(0)));
    };
    const std::array<std::array<double, 2>, 2> entries{
        {{entry(0.6, 0), entry(-0.8, 1)}, {entry(0.8, 0), entry(0.6, 1)}}};
    BOOST_REQUIRE(ellipsoid.advance(
        std::array{Ellipsoid::Row{entries[0], 0, 0, {1, 0}}, Ellipsoid::Row{entries[1], 0, 0, {1, 0}}}));
  }
  BOOST_CHECK(ellipsoid.radius(0).is_at_most_power_of_two(14));
  BOOST_CHECK(!ellipsoid.radius(0).is_at_most_power_of_two(13));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
