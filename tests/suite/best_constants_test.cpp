// Each row of docs/paper/best-constants.md names a scenario and the ratio that it reaches.
#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"
#include "models/paper/builtin.hpp"
#include "report/json/json.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(best_constants_test)

namespace {

struct Row {
  std::string claim;
  std::string scenario;
  double ratio;       // rounded down, by less than 1%
  std::string lemma;  // a true form of the lemma, whose hypotheses the scenario must meet
};

const std::vector<Row> rows{
    {"lemma-4.2-best", "best-small-gamma", 0.9999, "lemma-4.2-repaired"},
    {"lemma-4.2-slope-best", "best-least-slope", 0.9999, "lemma-4.2-repaired"},
    {"lemma-4.3b", "identity", 1, "lemma-4.3b"},
    {"lemma-4.3c", "identity", 1, "lemma-4.3c"},
    {"lemma-4.4b-best", "best-growth-linear", 0.876, "lemma-4.4b-repaired"},
    {"lemma-4.4c-best", "best-growth-near", 0.400, "lemma-4.4c-repaired"},
    {"lemma-4.5.1-best", "best-arrival", 0.0286, "lemma-4.5.1-repaired"},
    {"lemma-4.5.2-best", "best-arrival", 0.00115, "lemma-4.5.2-repaired"},
    {"lemma-4.5.3-best", "best-arrival", 0.143, "lemma-4.5.3-repaired"},
    {"lemma-4.6.2-best", "best-arrival", 1.37e-11, "lemma-4.6.2-best"},
    {"lemma-4.6.3-lower-best", "best-low-gamma", 0.992, "lemma-4.6.3-repaired"},
    {"lemma-4.6.3-upper-best", "best-late-gamma", 0.990, "lemma-4.6.3-repaired"},
    {"lemma-4.6.5-best", "best-rim", 0.998, "lemma-4.6.5-repaired"},
    {"lemma-4.6.6a-best", "best-rim", 0.993, "lemma-4.6.6a-repaired"},
    {"lemma-4.6.6b-best", "best-low-gamma", 0.992, "lemma-4.6.6b-repaired"},
    {"lemma-C.1-sharp", "best-flat-weights", 0.9995, "lemma-C.1"},
    {"lemma-C.2a-best", "best-recurrence", 0.9995, "lemma-C.2a"},
    {"lemma-C.2b-best", "best-recurrence", 0.9999, "lemma-C.2b"},
    {"lemma-D.3-best", "best-small-gamma", 0.9999, "lemma-D.3-repaired"},
    {"lemma-D.4b-best", "best-growth-patches", 0.9999, "lemma-D.4b-repaired"},
    {"lemma-D.4c-best", "best-growth-near", 0.400, "lemma-D.4c-repaired"},
    {"lemma-D.4c-sharp", "best-small-gamma", 0.9998, "lemma-D.4c-repaired"},
};

// One command for each scenario, with the claims of all its rows.
std::map<std::string, std::string> commands() {
  std::map<std::string, std::string> found;
  for (const Row& row : rows) {
    const auto file = test_file("../proofs_checks/scenarios/" + row.scenario + ".toml");
    found.try_emplace(row.scenario, "verify '" + file.string() + "' --out " + row.scenario);
    found[row.scenario] += " --only " + row.claim + " --only " + row.lemma;
  }
  return found;
}

Json check_of(const Json& report, const std::string& claim) {
  for (const Json& check : report["scenarios"][0]["checks"])
    if (check["claim"] == claim) return check;
  return {};
}

}  // namespace

BOOST_FIXTURE_TEST_CASE(each_scenario_meets_its_lemma_and_reaches_the_ratio_of_its_row, Workspace) {
  for (const auto& [scenario, command] : commands()) BOOST_TEST_REQUIRE(run(command).status == 0, command);
  for (const Row& row : rows) {
    BOOST_TEST_CONTEXT(row.claim) {
      const Json report = Json::parse(read(row.scenario + "/report.json"));
      const Json ratio = check_of(report, row.claim).at("worst").at("ratio");
      const double low = std::stod(ratio.at(0).get<std::string>());
      const double high = std::stod(ratio.at(1).get<std::string>());
      BOOST_TEST(low >= row.ratio);
      BOOST_TEST(high <= 1.01 * row.ratio);
      BOOST_TEST(high <= 1.0);
      BOOST_TEST(check_of(report, row.lemma).at("verdict").get<std::string>() != "untested");
    }
  }
}

// The share is at most the ratio. So where both claims apply, their ratios show how the two constants
// compare.
BOOST_FIXTURE_TEST_CASE(the_figures_of_the_opening_table_are_those_of_the_runs, Workspace) {
  const Suite suite(builtin_models());
  BOOST_TEST_REQUIRE(!suite.paper().best.empty());
  for (const BestConstant& best : suite.paper().best) {
    BOOST_TEST_CONTEXT(best.claim) {
      const auto file = test_file("../proofs_checks/scenarios/" + best.scenario + ".toml");
      BOOST_TEST_REQUIRE(
          run("verify '" + file.string() + "' --only " + best.claim + " --only " + best.by).status == 0);
      const Json report = Json::parse(read("bnverify-out/report.json"));
      const auto claim = std::find_if(report["claims"].begin(), report["claims"].end(),
                                      [&](const Json& entry) { return entry["id"] == best.claim; });
      const auto end = [](const Json& enclosure, std::size_t which) {
        return std::stod(enclosure.at(which).get<std::string>());
      };
      const Json& share = (*claim)["parts"].at(static_cast<std::size_t>(best.part)).at(0)["worst"]["share"];
      BOOST_TEST(end(share, 0) >= std::stod(best.reached));
      BOOST_TEST(end(share, 1) <= std::stod(best.at_most));
      BOOST_TEST((*claim)["best"].size() == 1U);
      if (std::stod(best.at_most) == 1 || best.scenario == "best-arrival") continue;
      const double factor = end(check_of(report, best.claim)["worst"]["ratio"], 1) /
                            end(check_of(report, best.by)["worst"]["ratio"], 0);
      BOOST_TEST(factor <= std::stod(best.at_most) * (1 + 1e-12));
      BOOST_TEST(factor >= std::stod(best.at_most) * 0.98);
    }
  }
}

BOOST_AUTO_TEST_CASE(each_claim_is_proved_in_coq) {
  const Suite suite(builtin_models());
  for (const Row& row : rows) {
    BOOST_TEST_CONTEXT(row.claim) {
      const Claim* claim = suite.catalogue().find(row.claim);
      BOOST_TEST_REQUIRE((claim != nullptr));
      BOOST_TEST(suite.formal_status(*claim).mark == "proved");
    }
  }
}

BOOST_AUTO_TEST_CASE(each_best_claim_has_a_row_and_its_note_names_the_scenario) {
  const Suite suite(builtin_models());
  for (const Claim& claim : suite.catalogue().claims()) {
    if (!claim.id.ends_with("-best")) continue;
    BOOST_TEST_CONTEXT(claim.id) {
      const auto row = std::ranges::find(rows, claim.id, &Row::claim);
      BOOST_TEST_REQUIRE((row != rows.end()));
      BOOST_TEST(claim.kind == "sharp");
      BOOST_TEST(has(claim.note, row->scenario));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
