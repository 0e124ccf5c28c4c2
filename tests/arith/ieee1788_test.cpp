#include <boost/test/unit_test.hpp>
#include <cmath>
#include <fstream>
#include <map>
#include <regex>

#include "helpers/workspace.hpp"
#include "kernel/arith/ball.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(ieee1788_test, *boost::unit_test::precondition(has_extra_data))

Ball interval(double lower, double upper) {
  Ball a = Ball::zero(128);
  Ball b = Ball::zero(128);
  arb_set_d(a.raw(), lower);
  arb_set_d(b.raw(), upper);
  return hull(a, b);
}

Ball around(double x) { return interval(std::nextafter(x, -INFINITY), std::nextafter(x, INFINITY)); }

// Each expected endpoint is the true one rounded to a double, so a correct ball comes within an ulp of it.
BOOST_AUTO_TEST_CASE(balls_reach_the_ends_of_the_standard_test_vectors) {
  const std::map<std::string, Ball (*)(const Ball&)> unary{{"exp", exp},     {"expm1", expm1}, {"log", log},
                                                           {"logp1", log1p}, {"sqrt", sqrt},   {"abs", abs}};
  const std::map<std::string, Ball (*)(const Ball&, const Ball&)> binary{
      {"add", operator+ },
       {"sub", operator- }, {"mul", operator* }, {"div", operator/ }, {"min", min}, {"max", max}};
  const std::string pair = R"(\[\s*([-+]?\d[\w.+-]*)\s*,\s*([-+]?\d[\w.+-]*)\s*\]\s*)";
  const std::regex pattern(R"(\s*(\w+)\s+)" + pair + "(?:" + pair + R"()?=\s*)" + pair + ";");
  int finite = 0;
  for (const char* name : {"libieeep1788_elem.itl", "mpfi.itl", "fi_lib.itl", "c-xsc.itl"}) {
    std::ifstream file(*extra_data() / "itf1788" / name);
    std::smatch match;
    for (std::string line; std::getline(file, line);) {
      if (!std::regex_match(line, match, pattern) ||
          (!unary.contains(match[1]) && !binary.contains(match[1])))
        continue;
      const auto number = [&](std::size_t k) { return std::strtod(match[k].str().c_str(), nullptr); };
      const Ball x = interval(number(2), number(3));
      const Ball result =
          match[4].matched ? binary.at(match[1])(x, interval(number(4), number(5))) : unary.at(match[1])(x);
      BOOST_CHECK_MESSAGE(overlaps(result, around(number(6))), line);
      BOOST_CHECK_MESSAGE(overlaps(result, around(number(7))), line);
      finite += result.is_finite() ? 1 : 0;
    }
  }
  BOOST_CHECK_GT(finite, 400);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
