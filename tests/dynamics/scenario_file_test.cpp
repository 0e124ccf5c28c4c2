#include <boost/test/unit_test.hpp>

#include "check/dynamics/model_kind.hpp"
#include "helpers/checking.hpp"
#include "models/paper/batch_norm.hpp"
#include "models/paper/setup/stable_run.hpp"
#include "suite/verification.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(scenario_file_test)

BOOST_AUTO_TEST_CASE(bad_scenarios_are_refused_with_their_line) {
  const std::string data = "x = [[1, 0], [2, 0]]\ny = [1, 1]\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {data + "w0 = [1, 0]\neta = 0", "s.toml:4:7: \"eta\" must be positive, not 0"},
      {data + "w0 = [0, 1]\neta = 1", "s.toml:3:6: w0 is orthogonal to the data"},
      {data + "w0 = [1]\neta = 1", "s.toml:3:6: w0 has 1 numbers"},
      {data + "w0 = [nan, 1]\neta = 1", "s.toml:3:7: \"w0\" holds \"nan\""},
      {data + "w0 = [1, 0]\neta = 1\nsetps = 3", "s.toml:5: unknown key"},
      {data + "w0 = [1, 0]\neta = 1\nsteps = 0", "s.toml:5:9"},
      {data + "w0 = [1, 0]\neta = 1\npatches = 3", "s.toml:5:11: a row of 2 numbers"},
      {data + "w0 = [1, 0]", "\"eta\" is missing"},
      {data + "eta = 1", "no start"},
      {data + "eta = 1\nw0_norm = 1\nstart = 'warm'",
       "s.toml:5:10: this start needs a uniform-margin solution"},
      {"x = [[1, 0],\n [2]]\ny = [1, 1]\nw0 = [1, 0]\neta = 1", "s.toml:2:2: this row has 1 numbers"},
      {"x = [[1], [2]]\ny = [1, 0]\nw0 = [1]\neta = 1", "s.toml:2:9: a label must be 1 or -1"},
      {"x = [[0]]\ny = [1]\nw0 = [1]\neta = 1", "every input is zero"},
      {"model = 'recurrence'\nc = -1\na0 = 0", "s.toml:2:5"},
  };
  for (const auto& entry : cases) {
    const std::string message = error_of([&] { scenario_from(entry.first); });
    BOOST_CHECK_MESSAGE(has(message, entry.second), message);
  }
}

BOOST_AUTO_TEST_CASE(w0_norm_is_the_exact_norm_of_the_projection) {
  BOOST_CHECK_EQUAL(
      check("w0_norm < 0.3", "x = [[1, 2, 3], [4, 5, 7]]\ny = [1, -1]\nw0_norm = 0.3\neta = 0.1\nsteps = 1")
          ->within.violated,
      1);
  BOOST_CHECK_EQUAL(
      check("w0_norm == 0.3", "x = [[1, 2, 3], [4, 5, 7]]\ny = [1, -1]\nw0_norm = 0.3\neta = 0.1\nsteps = 1")
          ->within.tight,
      1);
}

BOOST_AUTO_TEST_CASE(lists_give_a_grid_of_recurrences) {
  const auto scenarios = make_scenarios(
      builtin_models(), parse_document("model = 'recurrence'\nc = [1, 0.5]\na0 = [0, -1, 2]", "r.toml"),
      "r.toml");
  BOOST_CHECK_EQUAL(scenarios.size(), 6U);
  BOOST_CHECK_EQUAL(scenarios[4].name, "r(c=0.5,a0=-1)");
}

BOOST_AUTO_TEST_CASE(chosen_values_give_a_falling_loss_and_a_warm_start_is_at_t0) {
  const Suite suite(builtin_models());
  const auto geometry =
      dynamic_cast<const BatchNorm&>(*scenario_from(short_run + "scale = 5000").model).problem().geometry;
  for (RunRequest request : {RunRequest{}, RunRequest{.warm = true}, RunRequest{.eta = Rational(1, 1000)},
                             RunRequest{.w0_norm = Rational(1, 1000)}}) {
    request.steps = 100;
    const Scenario scenario{.model = std::make_shared<BatchNorm>(stable_problem(geometry, request)),
                            .steps = 100};
    const ScenarioResult result = run_scenario(scenario, {suite.catalogue().program(), {}, suite.t0()});
    BOOST_CHECK(certainly(training(result).loss_fell()));
    BOOST_CHECK(training(result).loss_rises == 0);
    BOOST_CHECK((result.featured->arrival.exact() == 0) == request.warm);
  }
}

BOOST_AUTO_TEST_CASE(every_claim_expected_refuted_has_a_witness_that_refutes_it) {
  const Suite suite(builtin_models());
  for (const ClaimResult& result :
       verify(suite, {.claims = suite.catalogue().select({"lemma-*", "thm-*", "eq-*", "step-*"}, ""),
                     .chosen = true})
           .claims) {
    BOOST_CHECK_MESSAGE(result.witness_refutes() == (result.claim->expect == Verdict::refuted),
                        result.claim->id);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
