#include "numerics/fastarith/ieee.hpp"

#include <boost/test/unit_test.hpp>
#include <cfenv>

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(ieee_test)

BOOST_AUTO_TEST_CASE(this_build_has_ieee_arithmetic) { BOOST_TEST(has_ieee_arithmetic()); }

BOOST_AUTO_TEST_CASE(any_other_rounding_mode_is_noticed_and_undone) {
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    BOOST_REQUIRE_EQUAL(std::fesetround(mode), 0);
    BOOST_TEST(!has_ieee_arithmetic());
    require_ieee_arithmetic();
    BOOST_TEST(std::fegetround() == FE_TONEAREST);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
