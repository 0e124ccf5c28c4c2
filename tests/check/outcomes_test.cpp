#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(outcomes_test)

Checked with(const std::string& formula, const std::string& more) {
  return {claim(formula, more), scenario_from(short_run)};
}

BOOST_AUTO_TEST_CASE(exactly_equal_sides_are_tight_and_violate_a_strict_comparison) {
  BOOST_CHECK_EQUAL(check("eta*3 <= 0.3")->within.tight, 10);
  BOOST_CHECK_EQUAL(check("eta*3 < 0.3")->within.violated, 10);
  BOOST_CHECK_EQUAL(check("gamma > gamma")->within.violated, 10);
}

BOOST_AUTO_TEST_CASE(a_tie_of_enclosures_never_supports_a_strict_comparison_or_a_hypothesis) {
  BOOST_CHECK_EQUAL(check("log(exp(gamma)) <= gamma")->within.tight, 10);
  BOOST_CHECK_EQUAL(check("log(exp(gamma)) < gamma", short_run, {.max_precision = 1024})->within.undecided,
                    10);
  const Checked unsure(claim("1 < 0", "given = 'log(exp(gamma)) <= gamma'"), scenario_from(short_run),
                       {.max_precision = 1024});
  BOOST_CHECK(unsure->verdict() == Verdict::undecided);
  BOOST_CHECK(unsure->within.violated == 0);
}

BOOST_AUTO_TEST_CASE(precision_rises_until_the_sides_separate_or_the_cap_is_reached) {
  const Checked decided = check("gamma < gamma + 1e-200");
  BOOST_CHECK_EQUAL(decided->within.held, 10);
  BOOST_CHECK_EQUAL(decided.result().precision, 1024);
  const Checked capped = check("gamma < gamma + 1e-200", short_run, {.max_precision = 512});
  BOOST_CHECK(capped->verdict() == Verdict::undecided);
  BOOST_CHECK(has(capped->undecided_because, "cap"));
}

BOOST_AUTO_TEST_CASE(an_inequality_is_not_called_a_tie_at_the_first_precision) {
  BOOST_CHECK_EQUAL(
      check("next(gamma) <= gamma", three_samples + "start = 'w_star'\nw0_norm = 1\neta = 1e-45\nsteps = 10")
          ->within.violated,
      10);
}

BOOST_AUTO_TEST_CASE(a_value_beyond_the_reference_engines_range_is_no_disagreement) {
  const Checked checked =
      check("loss <= 0", three_samples + "start = 'w_star'\nw0_norm = 1\ngamma0 = 1e19\neta = 1\nsteps = 1");
  BOOST_CHECK(checked->verdict() == Verdict::refuted);
  BOOST_CHECK(!checked->reference_digits);
}

BOOST_AUTO_TEST_CASE(a_domain_error_is_undecided_at_once) {
  const Checked checked = check("0*log(-gamma) <= 1");
  BOOST_TEST(checked->within.undecided == 10);
  BOOST_TEST(checked->undecided_because == R"x("log(-gamma)" is undefined, as "-gamma" is -1)x");
  BOOST_CHECK_EQUAL(checked.result().precision, 128);
}

BOOST_AUTO_TEST_CASE(a_step_outside_the_hypotheses_neither_confirms_nor_refutes) {
  const Checked partly = with("t < 4", "given = 't < 4'");
  BOOST_CHECK(partly->verdict() == Verdict::holds);
  BOOST_CHECK(partly->within.held == 4);
  BOOST_CHECK(partly->skipped == 6);
  BOOST_CHECK(partly->beyond.violated == 6);
  const Checked never = with("1 < 0", "given = ['s > 0', 'eta <= 1e-9']");
  BOOST_CHECK(never->verdict() == Verdict::untested);
  BOOST_CHECK(never->unmet.size() == 1);
  BOOST_CHECK(*never->unmet.at(1).nearest->ratio->rational() == 100'000'000);
}

BOOST_AUTO_TEST_CASE(a_first_time_splits_the_run) {
  const std::string times = "\n[times]\nT = ['t^2 > 10']\nnever = ['t < 0']";
  BOOST_CHECK_EQUAL(with("t <= 4", "given = 't <= T'" + times)->within.total(), 5);
  BOOST_CHECK_EQUAL(with("T == 4", "given = 'T <= t'" + times)->within.tight, 6);
  const Checked since = with("gamma - at(T, gamma) >= 0", "given = 't >= T'" + times);
  BOOST_CHECK(since->skipped == 4);
  BOOST_CHECK(since->within.tight == 1);
  BOOST_CHECK(since->within.held == 5);
  BOOST_CHECK(with("at(never, gamma) < 0", "given = 't >= never'" + times)->verdict() == Verdict::untested);
  BOOST_CHECK_EQUAL(with("s > 0", "given = 't <= never'" + times)->within.held, 10);
}

BOOST_AUTO_TEST_CASE(a_time_that_cannot_be_certified_decides_nothing) {
  const Checked checked(claim("at(T, gamma) < 0", "given = 't >= T'\n[times]\nT = ['t >= log(exp(3))']"),
                        scenario_from(short_run), {.max_precision = 256});
  BOOST_CHECK(checked->verdict() == Verdict::undecided);
  BOOST_CHECK(checked->skipped == 3);
  BOOST_CHECK(checked->within.violated == 0);
}

BOOST_AUTO_TEST_CASE(the_worst_step_is_violated_then_tightest_then_earliest) {
  BOOST_CHECK_EQUAL(check("10 - abs(t - 6) <= 20")->within.worst->t, 6);
  BOOST_CHECK_EQUAL(check("1 + t*1e-15 <= 2")->within.worst->t, 0);
  BOOST_CHECK_EQUAL(check("t - 20 <= -1")->within.worst->t, 9);
  const Checked violated = check("3 >= t");
  BOOST_CHECK(violated->within.first_violation->t == 4);
  BOOST_CHECK(violated->within.worst->t == 9);
}

BOOST_AUTO_TEST_CASE(a_bound_that_says_nothing_is_flagged) {
  BOOST_CHECK_EQUAL(check("D <= 7")->within.vacuous, 10);
  BOOST_CHECK_EQUAL(check("D <= 1.9")->within.vacuous, 0);
}

BOOST_AUTO_TEST_CASE(claims_about_w_star_are_untested_without_it) {
  const std::string inconsistent =
      "x = [[1, 0], [0, 1], [1, 1]]\ny = [1, 1, 1]\nw0 = [1, 2]\neta = 0.1\nsteps = 5";
  BOOST_CHECK(check("gain < 0", inconsistent)->verdict() == Verdict::untested);
  BOOST_CHECK(
      Checked(claim("s < 0", "given = 't >= T'\n[times]\nT = 'residual < 9'"), scenario_from(inconsistent))
          ->verdict() == Verdict::untested);
  BOOST_CHECK_EQUAL(check("growth > 0", inconsistent)->within.held, 5);
}

BOOST_AUTO_TEST_CASE(a_violation_is_confirmed_by_the_reference_engine) {
  const Checked checked = check("residual*lambda_min*t < gain");
  BOOST_CHECK_GE(checked->reference_digits.value(), 20);
  BOOST_CHECK(checked.result().agreement->steps == 8);
  BOOST_CHECK(checked.result().agreement->digits == 25);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
