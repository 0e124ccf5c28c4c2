#include <boost/test/unit_test.hpp>

#include "kernel/arith/real.hpp"
#include "support/random/random.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(real_test)

Real exact(long numerator, long denominator = 1) { return {Rational(numerator, denominator), 64}; }

BOOST_AUTO_TEST_CASE(numbers_are_read_exactly) {
  for (const char* tenth : {"0.1", "1/10", "1e-1", ".1", "+100E-3", "0.2/2"})
    BOOST_CHECK(Rational::parse(tenth) == Rational(1, 10));
  BOOST_CHECK(Rational::parse("010") == 10);
  for (const char* bad : {"", ".", "nan", "inf", "1/0", "1e", "1.2.3", "--1", "1 2", "0x10", "1/2/3",
                          "1e99999999999999999999"}) {
    BOOST_CHECK_MESSAGE(!Rational::try_parse(bad), bad);
  }
}

BOOST_AUTO_TEST_CASE(rationals_and_square_roots_compare_exactly) {
  BOOST_CHECK(certainly(equal(exact(1, 10) + exact(2, 10), exact(3, 10))));
  BOOST_CHECK(certainly(equal(sqrt(exact(2)) * sqrt(exact(6)), 2 * sqrt(exact(3)))));
  BOOST_CHECK(certainly(equal(sqrt(exact(8)) - sqrt(exact(2)), sqrt(exact(2)))));
  BOOST_CHECK(certainly(equal(pow(exact(3), exact(-3, 2)), 1 / sqrt(exact(27)))));
  BOOST_CHECK(less(sqrt(exact(1, 3)), 1 / sqrt(exact(3))) == Truth::no);
  BOOST_CHECK(certainly(less(exact(1, 3), exact(1, 3) + pow(exact(10), -200))));
  BOOST_CHECK((sqrt(exact(2)) + sqrt(exact(3))).exact() == nullptr);
}

BOOST_AUTO_TEST_CASE(exact_results_lie_in_the_balls_of_the_same_formula) {
  Random random(3);
  for (int trial = 0; trial < 3000; ++trial) {
    const auto surd = [&] { return exact(random.sign(), 7) * sqrt(exact(random.between(1, 12))); };
    const Real a = surd();
    const Real b = surd();
    const long power = random.between(-5, 5);
    const Ball x = a.exact()->enclose(300);
    const Ball y = b.exact()->enclose(300);
    BOOST_CHECK(overlaps((a + b).ball(), x + y));
    BOOST_CHECK(overlaps((a - b).ball(), x - y));
    BOOST_CHECK(overlaps((a * b).ball(), x * y));
    BOOST_CHECK(overlaps((a / b).ball(), x / y));
    BOOST_CHECK(overlaps(pow(a, power).ball(), integer_power(x, power)));
    BOOST_CHECK((*a.exact() < *b.exact()) == certainly(less(x, y)));
  }
}

BOOST_AUTO_TEST_CASE(leaving_a_domain_is_undefined_for_good) {
  for (const Real& bad : {1 / exact(0), log(exact(0)), sqrt(exact(-1)), log1p(exact(-1)), pow(exact(0), -1),
                          pow(exact(-8), exact(1, 3))}) {
    BOOST_CHECK((0 * bad).is_undefined());
    BOOST_CHECK(min(bad, 1).is_undefined());
    BOOST_CHECK(pow(bad, 0).is_undefined());
    BOOST_CHECK(less_equal(bad, bad) == Truth::unknown);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
