#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>
#include <sstream>

#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"
#include "report/json/json.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(real_data_test, *boost::unit_test::precondition(has_extra_data))

BOOST_FIXTURE_TEST_CASE(real_data_leave_no_step_undecided, Workspace) {
  for (const char* arguments : {"colon_alon.csv --steps 200", "sonar.csv --per-class 20"}) {
    BOOST_REQUIRE_EQUAL(run("verify --data '" + extra_data()->string() + "'/" + arguments).status, 0);
    const Json scenarios = read_report(path("bnverify-out/report.json"))["scenarios"];
    BOOST_TEST(scenarios.size() >= 2U);
    for (const Json& scenario : scenarios) {
      for (const Json& check : scenario["checks"]) BOOST_CHECK(check["steps"]["undecided"] == 0);
    }
  }
}

BOOST_FIXTURE_TEST_CASE(every_data_set_exercises_all_twelve_lemmas_on_one_screen, Workspace) {
  for (const char* name :
       {"heart_scale", "ionosphere.csv", "sonar.csv", "digits_3_vs_8.csv", "colon_alon.csv"}) {
    BOOST_TEST_CONTEXT(name) {
      const Ran ran = run("verify --data '" + (*extra_data() / name).string() + "'", "COLUMNS=80");
      BOOST_TEST(ran.status == 0);
      const Json report = read_report(path("bnverify-out/report.json"));
      for (std::size_t k = 0; k < 12; ++k)
        BOOST_TEST(report["lemmas"][k]["standing"]["steps_checked"].get<long>() > 0);
      BOOST_TEST(has(ran.out, "12 of 12 lemmas"));
      std::istringstream lines(ran.out);
      long count = 0;
      for (std::string line; std::getline(lines, line); ++count) BOOST_TEST(line.size() <= 80U);
      BOOST_TEST(count <= 40);
    }
  }
}

BOOST_FIXTURE_TEST_CASE(every_data_set_loads, Workspace) {
  for (const auto& [name, shape] : {std::pair("heart_scale", "270 rows of 13"),
                                    {"ionosphere.csv", "351 rows of 34"},
                                    {"sonar.csv", "208 rows of 60"},
                                    {"digits_3_vs_8.csv", "32 rows of 64"}}) {
    const Ran ran =
        run("verify --steps 2 --only lemma-4.4a --data '" + (*extra_data() / name).string() + "'");
    BOOST_CHECK_MESSAGE(ran.status == 0, name << ran.err);
    BOOST_CHECK_MESSAGE(has(ran.out, shape), name << ran.err);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
