#include <boost/test/unit_test.hpp>

#include "helpers/containment.hpp"
#include "kernel/arith/ball.hpp"
#include "support/random/random.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(ball_test)

Rational any_rational(Random& random) {
  const long numerator = random.between(-1'000'000, 1'000'000);
  return Rational(numerator == 0 ? 1 : numerator, random.between(1, 1'000'000));
}

BOOST_AUTO_TEST_CASE(arithmetic_contains_the_exact_value_and_is_narrow) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Rational p = any_rational(random);
    const Rational q = any_rational(random);
    const Bits precision = random.between(20, 400);
    const long power = random.between(-6, 6);
    const Ball a(p, precision);
    const Ball b(q, precision);
    BOOST_CHECK(contains(a + b, p + q));
    BOOST_CHECK(contains(a - b, p - q));
    BOOST_CHECK(contains(abs(a), abs(p)));
    BOOST_CHECK(contains(min(a, b), std::min(p, q)));
    BOOST_CHECK(contains(max(a, b), std::max(p, q)));
    for (const auto& [ball, value] :
         {std::pair(a * b, p * q), std::pair(a / b, p / q), std::pair(sqrt(a * a), abs(p)),
          std::pair(integer_power(a, power), pow(p, power))}) {
      BOOST_CHECK(contains(ball, value));
      BOOST_CHECK_GE(ball.accuracy(), precision - 8);
    }
  }
}

BOOST_AUTO_TEST_CASE(functions_invert_each_other_and_overlap_across_precisions) {
  Random random(2);
  for (int trial = 0; trial < 500; ++trial) {
    const Rational p = Rational(random.between(1, 30'000), 1001);
    const Bits precision = random.between(40, 300);
    const Ball x(p, precision);
    BOOST_CHECK(contains(log(exp(x)), p));
    BOOST_CHECK(contains(expm1(log1p(x)), p));
    for (const auto function : std::initializer_list<Ball (*)(const Ball&)>{exp, expm1, log1p}) {
      BOOST_CHECK(overlaps(function(x), function(Ball(p, 3 * precision))));
      BOOST_CHECK_GE(function(x).accuracy(), precision - 10);
    }
  }
}

BOOST_AUTO_TEST_CASE(an_argument_may_be_the_result) {
  Ball x(Rational(1, 3), 100);
  x = x * x + x;
  BOOST_CHECK(contains(x, Rational(4, 9)));
}

BOOST_AUTO_TEST_CASE(overlapping_balls_do_not_compare) {
  const Rational tiny = pow(Rational(10), -60);
  BOOST_CHECK(less_equal(Ball(1 + 2 * tiny, 166), Ball(1 + tiny, 166)) == Truth::unknown);
  BOOST_CHECK(less_equal(Ball(1 + 2 * tiny, 256), Ball(1 + tiny, 256)) == Truth::no);
  BOOST_CHECK(equal(Ball(Rational(1, 3), 64), Ball(Rational(1, 3), 64)) == Truth::unknown);
}

BOOST_AUTO_TEST_CASE(a_possible_domain_error_is_never_forgotten) {
  const Ball around_zero = Ball::zero(64).widened(1);
  for (const Ball& bad : {1 / around_zero, log(around_zero), sqrt(around_zero), log1p(around_zero),
                          positive_power(around_zero, 2)}) {
    for (const Ball& later : {bad, 0 * bad, min(bad, 0), integer_power(bad, 0), exp(-abs(bad)), 1 / bad}) {
      BOOST_CHECK(!later.is_finite());
      BOOST_CHECK(less_equal(0, later) == Truth::unknown);
    }
  }
}

BOOST_AUTO_TEST_CASE(agreement_is_relative_and_counts_the_radii) {
  const Ball one(1, 256);
  BOOST_CHECK(agree_to(one, one + ldexp(one, -100), 30));
  BOOST_CHECK(!agree_to(one, one + ldexp(one, -100), 31));
  BOOST_CHECK(!agree_to(one.widened(ldexp(one, -50)), one, 25));
  BOOST_CHECK(!agree_to(ldexp(one, -1000), ldexp(one, -1001), 1));
}

BOOST_AUTO_TEST_CASE(a_huge_power_contains_the_exact_value_and_is_narrow) {
  const Rational even = pow(Rational(2), 1100);
  const Ball two(2, 128);
  for (const long odd : {0, 1}) {
    Ball exact(odd == 0 ? 1 : -1, 128);
    arb_mul_2exp_fmpz(exact.raw(), exact.raw(), (even + odd).numerator());
    const Ball power = integer_power(-two, even + odd);
    BOOST_CHECK(contains(power, exact));
    BOOST_CHECK(agree_to(power, exact, 30));
    const Ball around_zero = integer_power(hull(-two, 1), even + odd);
    BOOST_CHECK(around_zero.is_finite());
    BOOST_CHECK(contains(around_zero, exact));
    BOOST_CHECK(contains(around_zero, Rational(0)));
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
