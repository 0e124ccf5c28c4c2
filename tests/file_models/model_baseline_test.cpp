#include <boost/test/unit_test.hpp>

#include "helpers/model_project.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(model_baseline_test)

BOOST_FIXTURE_TEST_CASE(a_baseline_sees_a_state_that_moved_at_the_same_norm, ModelProject) {
  const std::string model =
      "steps = 2\nstart = {w = [0, 0]}\nupdate = {w = 'w + g'}\ndefine = {'g[k]' = '+k'}\n" + claim("t >= 0");
  BOOST_REQUIRE_EQUAL(verify_model(replaced(model, "+k", "k"), "--out old").status, 0);
  const Ran ran = verify_model(replaced(model, "+k", "-k"), "--baseline old/report.json");
  BOOST_CHECK(ran.status == 1);
  BOOST_CHECK(has(ran.out, "entry 1 of the final w moved"));
}

BOOST_FIXTURE_TEST_CASE(a_baseline_sees_another_array_or_update, ModelProject) {
  const std::string model =
      "steps = 2\nparameters = {'a[i]' = [1, 2, 3]}\nstart = {w = 1}\nupdate = {w = 'a[t]'}\n" +
      claim("t >= 0");
  BOOST_REQUIRE_EQUAL(verify_model(model, "--out old").status, 0);
  BOOST_CHECK_EQUAL(verify_model(model, "--baseline old/report.json").status, 0);
  BOOST_CHECK(has(verify_model(replaced(model, "[1, 2, 3]", "[5, 2, 3]"), "--baseline old/report.json").out,
                  "the parameter a changed"));
  BOOST_CHECK(has(verify_model(replaced(model, "a[t]", "min(2, a[t])"), "--baseline old/report.json").out,
                  "the model's [update] changed"));
}

// A state of this size is not written out, and its norm stays the same.
BOOST_FIXTURE_TEST_CASE(a_baseline_sees_a_definition_that_the_update_uses, ModelProject) {
  const std::string model =
      "steps = 2\nparameters = {d = 200}\nstart = {'w[k]' = 0}\nupdate = {w = 'w + g'}\n"
      "define = {'g[k]' = 'h[k]', 'h[k]' = '2*k', 'unused[k]' = '7'}\n" +
      claim("t >= 0");
  BOOST_REQUIRE_EQUAL(verify_model(model, "--out old").status, 0);
  BOOST_CHECK_EQUAL(verify_model(replaced(model, "'7'", "'8'"), "--baseline old/report.json").status, 0);
  const Ran ran = verify_model(replaced(model, "2*k", "-2*k"), "--baseline old/report.json");
  BOOST_CHECK(ran.status == 1);
  BOOST_CHECK(has(ran.out, "the model's dynamics now use h[k] = -2*k"));
}

BOOST_FIXTURE_TEST_CASE(a_baseline_lists_a_claim_that_became_stronger, ModelProject) {
  const std::string model = halving + claim("w <= 3", "given = 'r > 0'\n");
  BOOST_REQUIRE_EQUAL(verify_model(model, "--out old").status, 0);
  const Ran fewer = verify_model(halving + claim("w <= 3"), "--baseline old/report.json");
  BOOST_CHECK(fewer.status == 0);
  BOOST_CHECK(has(fewer.out, "it no longer assumes r > 0"));
  const Ran more =
      verify_model(replaced(model, "\"w <= 3\"", "['w <= 3', 'w <= 4']"), "--baseline old/report.json");
  BOOST_CHECK(more.status == 0);
  BOOST_CHECK(has(more.out, "it now also says w <= 4"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
