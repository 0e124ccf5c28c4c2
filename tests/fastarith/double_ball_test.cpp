#include "numerics/fastarith/double_ball.hpp"

#include <boost/test/unit_test.hpp>

#include "helpers/containment.hpp"
#include "support/random/random.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(double_ball_test)

// A ball, of any size and any width, and an exact point at its middle or at an end.
std::pair<Ball, Rational> random_ball(Random& random, long spread) {
  const long scale = random.between(-spread, spread);
  const Rational middle =
      random.between(0, 9) == 0 ? Rational() : Rational(random.between(-999, 999), random.between(1, 99));
  Ball ball = ldexp(Ball(middle, random.between(2, 200)), scale);
  if (random.sign() > 0) ball = ball.widened(ldexp(3, scale - random.between(-3, 70)));
  return {ball, midpoint_value(ball) + random.between(-1, 1) * midpoint_value(ball.radius())};
}

BOOST_AUTO_TEST_CASE(every_operation_contains_the_exact_result) {
  Random random(21);
  for (int trial = 0; trial < 20'000; ++trial) {
    const long spread = std::array{2, 70, 700, 3000}.at(static_cast<std::size_t>(trial % 4));
    const auto [a, p] = random_ball(random, spread);
    const auto [b, q] = random_ball(random, spread);
    const DoubleBall x(a);
    const DoubleBall y(b);
    BOOST_REQUIRE(contains(x.ball(), p));
    BOOST_REQUIRE(contains((x + y).ball(), p + q));
    BOOST_REQUIRE(contains((x - y).ball(), p - q));
    BOOST_REQUIRE(contains((x * y * x - abs(y)).ball(), p * q * p - abs(q)));
    BOOST_REQUIRE(q.is_zero() ? !(x / y).is_finite() : contains((x / y).ball(), p / q));
    BOOST_REQUIRE((!(x - y).is_positive() || p > q));
    BOOST_REQUIRE((!(x - y).is_negative() || p < q));
  }
}

BOOST_AUTO_TEST_CASE(it_keeps_its_digits_far_below_the_range_of_a_double) {
  DoubleBall x(ldexp(Ball(Rational(1, 3), 128), -100'000));
  for (int k = 0; k < 10; ++k) x = x * x + DoubleBall();
  BOOST_CHECK(x.is_positive());
  BOOST_CHECK(x.ball().accuracy() > 38);
}

BOOST_AUTO_TEST_CASE(what_it_cannot_hold_is_unknown_and_stays_so) {
  const DoubleBall vast(exp(ldexp(Ball(1), 80).rounded(256)));
  BOOST_CHECK(!vast.is_finite());
  BOOST_CHECK(!vast.is_positive());
  BOOST_CHECK(!(vast * DoubleBall()).is_finite());
  BOOST_CHECK(!DoubleBall(Ball::indeterminate()).is_finite());
  DoubleBall x(Ball(3));
  for (int k = 0; k < 100; ++k) x = x * x;
  BOOST_CHECK(!x.is_finite());
}

// Exact arguments leave the functions' own rounding as the only error.
BOOST_AUTO_TEST_CASE(every_function_contains_the_true_value_and_is_narrow) {
  Random random(22);
  for (int trial = 0; trial < 20'000; ++trial) {
    const double value = static_cast<double>(random.between(-(1L << 52), 1L << 52)) * 0x1p-52;
    const long exponent = trial % 50 == 0 ? random.between(-3000, 15) : random.between(-4, 4);
    const double error = trial % 3 == 0 ? std::abs(value) * 0x1p-20 : 0;
    const DoubleBall x(value, {0, error, exponent});
    const Ball point =
        (x.ball().midpoint().rounded(4000) + random.sign() * ldexp(x.ball().radius(), -1)).rounded(200);
    const auto require = [&](const DoubleBall& ours, const Ball& truth) {
      BOOST_REQUIRE(!ours.is_finite() || contains(ours.ball(), truth));
      if (error == 0 && truth.is_finite()) BOOST_REQUIRE_GT(ours.ball().accuracy(), 30);
    };
    require(sqrt(x), sqrt(point));
    require(exp(x), exp(point));
    require(expm1(x), expm1(point));
    require(log(x), log(point));
    require(log1p(x), log1p(point));
    BOOST_REQUIRE(certainly(less_equal(point, DoubleBall::exactly(x.upper()).ball())));
    BOOST_REQUIRE(certainly(less_equal(abs(point), x.magnitude().ball())));
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
