#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "report/baseline/baseline.hpp"
#include "report/text/markdown_text.hpp"
#include "report/text/wording.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(baseline_test)

Json report() {
  return Json::parse(R"({"claims": [{"id": "c", "verdict": "holds"}], "scenarios": [{"name": "s",
    "checks": [{"claim": "c", "verdict": "holds", "worst": {"ratio": ["0.5", "0.50000000000000000002"]}}]}]})");
}

std::vector<std::string> failures(const Differences& differences) {
  std::vector<std::string> lines = differences.verdicts;
  lines.insert(lines.end(), differences.inputs.begin(), differences.inputs.end());
  for (const MovedNumber& number : differences.numbers) lines.push_back(number.text);
  return lines;
}

std::vector<std::string> after_setting(const std::string& pointer, const Json& value) {
  Json changed = report();
  changed[Json::json_pointer(pointer)] = value;
  return failures(compare_reports(report(), changed));
}

BOOST_AUTO_TEST_CASE(each_regression_names_its_claim_and_scenario) {
  const std::string check = "/scenarios/0/checks/0";
  BOOST_CHECK_EQUAL(after_setting(check + "/verdict", "refuted").at(0),
                    "claim c in scenario s: the verdict changed from holds to refuted");
  BOOST_CHECK_EQUAL(after_setting("/claims", Json::array()).at(0), "claim c: it vanished");
  BOOST_CHECK_EQUAL(after_setting("/scenarios/0/name", "t").at(0), "scenario s: it vanished");
  BOOST_CHECK_EQUAL(after_setting("/scenarios/0/checks", Json::array()).at(0),
                    "claim c in scenario s: it is no longer checked");
  BOOST_CHECK(after_setting(check + "/worst", nullptr)
                  .at(0)
                  .starts_with("claim c in scenario s: the worst ratio moved"));
}

BOOST_AUTO_TEST_CASE(a_ratio_moves_only_when_the_enclosures_are_disjoint) {
  const std::string ratio = "/scenarios/0/checks/0/worst/ratio";
  BOOST_CHECK(after_setting(ratio, Json::array({"0.50000000000000000002", "0.6"})).empty());
  BOOST_CHECK_EQUAL(after_setting(ratio, Json::array({"0.50000000000000000003", "0.6"})).size(), 1U);
  BOOST_CHECK_EQUAL(after_setting(ratio, Json::array({"1e-99999999999", "2e-99999999999"})).size(), 1U);
}

BOOST_AUTO_TEST_CASE(for_all_t_other_samples_are_no_regression_but_another_time_is) {
  const auto with = [](const char* worst_t, const char* ratio, const char* time) {
    Json changed = report();
    Json& scenario = changed["scenarios"][0];
    scenario["all_t"] = scenario["checks"][0]["all_t"] = Json::object();
    scenario["times"] = {{{"name", "T"}, {"claim", "c"}, {"range", Json::array({time, time})}}};
    scenario["checks"][0]["worst"] = {{"t", worst_t}, {"ratio", Json::array({ratio, ratio})}};
    return changed;
  };
  BOOST_CHECK(failures(compare_reports(with("900", "0.5", "7"), with("901", "0.6", "7"))).empty());
  BOOST_CHECK_EQUAL(failures(compare_reports(with("900", "0.5", "7"), with("900", "0.6", "7"))).size(), 1U);
  BOOST_CHECK_EQUAL(failures(compare_reports(with("900", "0.5", "7"), with("901", "0.6", "8"))).at(0),
                    "scenario s: T moved from 7 to 8 (+14%)");
}

BOOST_AUTO_TEST_CASE(the_times_of_a_claims_instances_are_compared_each_with_its_own) {
  const auto with = [](const char* second) {
    Json changed = report();
    changed["scenarios"][0]["all_t"] = Json::object();
    for (const char* time : {"2", second})
      changed["scenarios"][0]["times"].push_back(
          {{"name", "T"}, {"claim", "c"}, {"range", Json::array({time, time})}});
    return changed;
  };
  BOOST_CHECK(failures(compare_reports(with("6"), with("6"))).empty());
  BOOST_CHECK_EQUAL(failures(compare_reports(with("6"), with("2"))).at(0),
                    "scenario s: T moved from 6 to 2 (-67%)");
}

BOOST_AUTO_TEST_CASE(an_addition_is_no_regression) {
  Json larger = report();
  larger["claims"].push_back({{"id", "new"}, {"verdict", "holds"}});
  const Differences differences = compare_reports(report(), larger);
  BOOST_CHECK(!differences.fail());
  BOOST_CHECK_EQUAL(differences.notes.size(), 1U);
}

BOOST_AUTO_TEST_CASE(a_ratio_near_one_shows_which_side_it_is_on) {
  BOOST_CHECK_EQUAL(ratio_text(Json::array({"1.000000000002", "1.000000000002"})), "just above 1");
  BOOST_CHECK_EQUAL(ratio_text(Json::array({"0.9999", "1.0001"})), "1");
}

BOOST_AUTO_TEST_CASE(users_text_stays_text_in_markdown) {
  BOOST_CHECK_EQUAL(markdown_text("<b>|*x*\n[a](b) _c_ w0_norm \x1b"),
                    R"(\<b\>\|\*x\* \[a\](b) \_c\_ w0_norm \\x1b)");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
