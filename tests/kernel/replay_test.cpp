#include "kernel/replay.hpp"

#include <boost/test/unit_test.hpp>

#include "check/dynamics/model_kind.hpp"
#include "check/run/run.hpp"
#include "helpers/checking.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(replay_test)

const std::string recurrence =
    "model = 'recurrence'\na0 = 0\nc = 1\nsteps = 6\n";  // a = 0, 1, 1.37, 1.62, 1.82

Truth replayed(const std::string& claims, Step t) {
  Catalogue catalogue(vocabulary());
  catalogue.add(parse_document(claims, "c.toml"));
  return replay(vocabulary(), *scenario_from(recurrence).model, {{&catalogue.claims()[0].forms.front(), t}},
                128, [](Step) { return true; })
      .at(0);
}

BOOST_AUTO_TEST_CASE(it_confirms_only_a_failed_check_within_the_hypotheses) {
  BOOST_CHECK(replayed(claim("a <= 1.5"), 3) == Truth::yes);
  BOOST_CHECK(replayed(claim("a <= 1.5"), 2) == Truth::no);
  BOOST_CHECK(replayed(claim("a <= 1.5", "given = 'a <= 1.6'"), 3) == Truth::no);
  BOOST_CHECK(replayed(claim("exp(log(a)) <= a"), 3) == Truth::unknown);
  BOOST_CHECK(replayed(claim("a <= 1.5", "given = 'exp(log(a)) <= a'"), 3) == Truth::unknown);
  BOOST_CHECK(replayed(claim("1/(a - a) <= 0"), 3) == Truth::unknown);
}

BOOST_AUTO_TEST_CASE(it_finds_first_times_for_itself) {
  const std::string rise = claim("a - at(t1, a) <= 0.3", "given = 't >= t1'\n[times]\nt1 = ['a >= 1.2']");
  BOOST_CHECK(replayed(rise, 1) == Truth::no);
  BOOST_CHECK(replayed(rise, 3) == Truth::no);
  BOOST_CHECK(replayed(rise, 4) == Truth::yes);
}

BOOST_AUTO_TEST_CASE(a_refutation_that_it_denies_is_an_internal_error) {
  Catalogue catalogue(vocabulary());
  catalogue.add(parse_document(claim("a <= 1.5"), "c.toml"));
  const Plan plan{catalogue.program(), catalogue.select({}, "")};
  ScenarioResult result = run_scenario(scenario_from(recurrence), plan);
  ClaimTally& tally = result.checks.at(0);
  BOOST_REQUIRE(tally.replayed);
  tally.replayed = false;
  tally.within.first_violation->t = 2;
  BOOST_CHECK_THROW(replay_refutations(plan, result), EngineDisagreement);
}

BOOST_AUTO_TEST_CASE(every_stepped_model_has_the_kernel_and_the_reference_behind_a_refutation) {
  for (const auto& [formula, scenario] : std::vector<std::pair<std::string, Scenario>>{
           {"sum(i, j: (u[i] - u[j])^2) < 0", scenario_from(short_run)},
           {"a <= 1.5", scenario_from(recurrence)},
           {"sum(i, j: a[i]*b[j]) < 1", scenario_from("model = 'sequences'\na = [1, 2]\nb = [4, 3]\n")},
           {"plain_loss < 0", bundled_scenario("scenarios/plain.toml")}}) {
    const Checked checked(claim(formula), scenario);
    BOOST_CHECK_MESSAGE(checked->replayed, formula);
    BOOST_CHECK_MESSAGE(checked->reference_digits > 20, formula);
  }
}

BOOST_AUTO_TEST_CASE(what_the_reference_loses_to_rounding_is_no_disagreement) {
  BOOST_CHECK(check("next(a) - a > 0", "model = 'recurrence'\na0 = 60000\nc = 1\nsteps = 1\n",
                    {.max_precision = 131'072})
                  ->verdict() == Verdict::holds);
  BOOST_CHECK(
      check("plain_loss > 0",
            "model = 'plain'\nx = [[1, 1, 1]]\ny = [1]\nw0 = ['1e2000', '-1e2000', 1]\neta = 1\nsteps = 3\n")
          ->verdict() == Verdict::holds);
  BOOST_CHECK(check("max(i: min(1, sqrt(a[i]*b[i]/b[i] - a[i]))) <= 1/2",
                    "model = 'sequences'\nsteps = 1\n[generator]\nn = 50\n")
                  ->verdict() == Verdict::holds);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
