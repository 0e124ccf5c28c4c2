#include <boost/test/unit_test.hpp>

#include "helpers/project.hpp"

namespace bnv::testing {
BOOST_FIXTURE_TEST_SUITE(shared_names_test, UserProject)

BOOST_AUTO_TEST_CASE(a_file_includes_names_from_beside_it_or_from_the_suite_and_may_hide_them) {
  write("mine.toml", "[define]\ncap = '2'\n");
  BOOST_CHECK_EQUAL(verify("include = 'mine.toml'\n" + claim("gamma <= cap")).status, 0);
  BOOST_CHECK_EQUAL(verify("include = 'mine.toml'\n[define]\ncap = '1/2'\n" + claim("gamma <= cap")).status,
                    1);
  BOOST_CHECK_EQUAL(
      verify("include = ['mine.toml', 'definitions/phases.toml']\n" + claim("epsilon <= cap")).status, 0);
}

BOOST_AUTO_TEST_CASE(a_mistake_is_reported_in_the_file_that_has_it) {
  const auto error = [&](const std::string& included) {
    write("mine.toml", included);
    const Ran ran = verify("include = 'mine.toml'\n" + claim("gamma <= 2"));
    BOOST_CHECK_EQUAL(ran.status, 2);
    return ran.err;
  };
  BOOST_CHECK(has(error("[define]\ncap = 'gama'\n"), "mine.toml:2"));
  BOOST_CHECK(has(error("include = 'c.toml'\n"), "mine.toml:1"));
  BOOST_CHECK(has(error(claim("1 < 2")), "mine.toml:1"));
  write("sets.toml", "[hypotheses]\nlate = ['t >= 8']\nregime = ['late']\n");
  BOOST_CHECK(has(
      verify("include = 'sets.toml'\n[hypotheses]\nlate = ['t >= 2']\n" + claim("t >= 5", "given = 'regime'"))
          .err,
      "defined twice"));
  BOOST_CHECK(has(verify("include = 'none.toml'\n" + claim("1 < 2")).err, "c.toml:1"));
}

BOOST_AUTO_TEST_CASE(a_long_chain_of_definitions_is_read) {
  std::string chain = "[define]\nx0 = 'gamma'\n";
  for (int k = 1; k <= 120; ++k)
    chain += "x" + std::to_string(k) + " = 'x" + std::to_string(k - 1) + " + 1'\n";
  BOOST_CHECK_EQUAL(verify(chain + claim("x120 <= 122")).status, 0);
  BOOST_CHECK_EQUAL(verify(chain + claim("x120 <= 120")).status, 1);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
