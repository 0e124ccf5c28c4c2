#include <boost/test/unit_test.hpp>

#include "kernel/arith/decimal.hpp"
#include "support/random/random.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(decimal_test)

BOOST_AUTO_TEST_CASE(endpoints_are_rounded_outward_and_stay_close) {
  Random random(4);
  for (int trial = 0; trial < 2000; ++trial) {
    const long numerator = random.between(1, 999'999);
    const Rational value =
        random.sign() * Rational(numerator, 7) * pow(Rational(10), random.between(-40, 40));
    for (const Real& x : {Real(value, 128), Real(Ball(value, 128))}) {
      const DecimalEnclosure ends = outward(x, 20);
      const Rational lower = Rational::parse(ends.lower);
      const Rational upper = Rational::parse(ends.upper);
      BOOST_CHECK(lower <= value);
      BOOST_CHECK(value <= upper);
      BOOST_CHECK(upper - lower <= abs(value) * pow(Rational(10), -18));
    }
    BOOST_CHECK(Rational::parse(exact_text(value)) == value);
  }
}

BOOST_AUTO_TEST_CASE(an_exact_decimal_is_written_as_typed) {
  for (const char* text : {"0", "0.1", "-12.5", "1e-28", "1000", "0.0001", "1.5e22"}) {
    const DecimalEnclosure ends = outward(Real(Rational::parse(text), 64), 20);
    BOOST_CHECK_EQUAL(ends.lower, text);
    BOOST_CHECK_EQUAL(ends.upper, text);
  }
}

BOOST_AUTO_TEST_CASE(exponents_beyond_64_bits_survive) {
  const Ball tiny = exp(-Ball(pow(Rational(10), 30), 256));
  const DecimalEnclosure ends = outward(tiny, 20);
  BOOST_CHECK(ends.lower.ends_with("e-434294481903251827651128918917"));
  BOOST_CHECK(certainly(less(*parse_endpoint(ends.lower), tiny)));
  BOOST_CHECK(certainly(less(tiny, *parse_endpoint(ends.upper))));
  BOOST_CHECK_EQUAL(outward(Ball::indeterminate(), 20).upper, "inf");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
