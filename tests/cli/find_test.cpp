#include <boost/test/unit_test.hpp>

#include "helpers/model_project.hpp"

namespace bnv::testing {
BOOST_FIXTURE_TEST_SUITE(find_test, ModelProject)

namespace {

std::string finding(const std::string& goal, const std::string& check, const std::string& more = "") {
  return "[[claim]]\nid = 'c'\nfind = '" + goal + "'\ncheck = '" + check + "'\n" + more;
}

void check_needed(const Json& report, double best, double tolerance = 1e-7) {
  const Json& needed = report["claims"][0]["constant"]["needed"];
  const double low = std::stod(needed.at(0).get<std::string>());
  const double high = std::stod(needed.at(1).get<std::string>());
  BOOST_TEST(low <= best + std::abs(best) * 1e-15);
  BOOST_TEST(best <= high + std::abs(best) * 1e-15);
  BOOST_TEST(high - low <= tolerance * std::abs(best));
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_constant_may_stand_anywhere_and_have_any_size_or_sign) {
  for (const auto& [goal, check, best] :
       {std::tuple("least C", "t^2*w <= C", 9.0 / 8), std::tuple("least C", "w <= C^t", 0.5),
        std::tuple("greatest C", "w <= exp(-C*t)", std::log(2.0)),
        std::tuple("least C", "-w - 3 <= C", -3 - 0x1p-9), std::tuple("least C", "1e-30*w <= 3*C", 1e-30 / 3),
        std::tuple("greatest C", "C*w <= 7e40", 7e40), std::tuple("least C", "if(w > C, 2, 0) <= 1", 1.0)}) {
    BOOST_TEST_CONTEXT(check) {
      BOOST_TEST_REQUIRE(verify_model("steps = 10\n" + halving + finding(goal, check)).status == 0);
      check_needed(report(), best);
      BOOST_TEST(report()["claims"][0]["constant"]["enough"].is_null());
    }
  }
}

BOOST_AUTO_TEST_CASE(it_may_bound_a_hypothesis) {
  BOOST_TEST(verify_model("steps = 10\n" + halving + finding("greatest C", "w >= 1/10", "given = 't < C'\n"))
                 .status == 0);
  check_needed(report(), 4);
}

BOOST_AUTO_TEST_CASE(it_works_on_the_built_in_model) {
  BOOST_TEST_REQUIRE(verify(finding("least C", "loss <= C")).status == 0);
  const double first_loss = std::stod(report()["scenarios"][0]["health"]["first_loss"][0].get<std::string>());
  check_needed(report(), first_loss);
  BOOST_CHECK_EQUAL(report()["claims"][0]["constant"]["t"], "0");
}

BOOST_AUTO_TEST_CASE(a_fact_about_numbers_gets_a_proved_value_too) {
  BOOST_TEST_REQUIRE(verify(finding("least C", "x*exp(-x) <= C", "for = { x = '[0, 10]' }\n")).status == 0);
  const Json constant = report()["claims"][0]["constant"];
  BOOST_CHECK_CLOSE(std::stod(constant["needed"][0].get<std::string>()), std::exp(-1.0), 1e-3);
  const double enough = std::stod(constant["enough"][0].get<std::string>());
  BOOST_TEST(enough >= std::exp(-1.0));
  BOOST_TEST(enough <= std::exp(-1.0) * 1.001);
  BOOST_CHECK_EQUAL(report()["claims"][0]["verdict"], "proved");
}

BOOST_AUTO_TEST_CASE(without_a_best_value_the_run_neither_passes_nor_accuses) {
  for (const char* check : {"w <= C*t", "C*w <= 1", "w <= 2 + C^2"}) {
    const Ran ran =
        verify_model("steps = 10\n" + halving + finding("least C", check, "allow = ['undecided']\n"));
    BOOST_TEST(ran.status == 3, check);
    BOOST_TEST(has(ran.out, "no least C was found"), ran.out);
    BOOST_TEST(run("hunt c --model m.toml --trials 200").status == 3, check);
  }
}

BOOST_AUTO_TEST_CASE(a_value_at_which_the_claim_never_applies_is_no_answer) {
  BOOST_TEST(verify_model("steps = 10\n" + halving +
                          finding("least C", "w <= -1", "given = 't >= C'\nallow = ['untested']\n"))
                 .status == 3);
}

BOOST_AUTO_TEST_CASE(no_allow_excuses_a_failure_that_is_too_far_out_for_a_witness) {
  const std::string domain = "for = { a = '(0, inf)' }\nallow = ['undecided']\n";
  for (const std::string& claim : {finding("least C", "log(a) <= C", domain),
                                   "[[claim]]\nid = 'c'\ncheck = 'log(a) <= 1e5'\n" + domain}) {
    write("m.toml", halving + claim);
    BOOST_TEST(run("verify m.toml").status == 3, claim);
    BOOST_TEST(run("hunt c --model m.toml").status == 3, claim);
  }
}

BOOST_AUTO_TEST_CASE(a_constant_that_the_last_step_forces_says_so) {
  BOOST_TEST(has(verify_model("steps = 10\n" + halving + finding("least C", "t + w <= C"), "").out, "last"));
  BOOST_CHECK_EQUAL(report()["claims"][0]["constant"]["at_last_step"], true);
}

BOOST_AUTO_TEST_CASE(a_constant_that_is_taken_or_absent_is_a_mistake) {
  for (const std::string& claim :
       {finding("least r", "w <= r"), finding("least C", "w <= 1"), finding("small C", "w <= C"),
        finding("least C", "w <= C", "expect = 'refuted'\n")}) {
    const Ran ran = verify_model(halving + claim);
    BOOST_TEST(ran.status == 2, claim);
    BOOST_TEST(ran.err.starts_with("m.toml:"), ran.err);
  }
  write("m.toml", halving + finding("least C", "w <= C"));
  BOOST_TEST(run("sweep c --model m.toml --vary r").status == 2);
  BOOST_TEST(run("export c --model m.toml").status == 2);
}

// r (1 - r) is largest at r = 1/2, which the default is not.
BOOST_AUTO_TEST_CASE(a_hunt_finds_the_run_that_needs_most_and_saves_it) {
  write("m.toml",
        "steps = 3\n[parameters]\nr = 0.1\n[hunt]\nr = '[0.01, 0.9]'\n[start]\nw = 1\n[update]\nw = 'r*w'\n" +
            finding("least C", "w*(1 - r) <= C", "given = 't == 1'\n"));
  const Ran ran = run("hunt c --model m.toml --trials 2000");
  BOOST_TEST_REQUIRE(ran.status == 0, ran.out);
  BOOST_TEST(has(ran.out, "at t = 1"));
  BOOST_TEST_REQUIRE(run("verify bnverify-out/tightest.toml").status == 0);
  BOOST_CHECK_CLOSE(std::stod(report()["claims"][0]["constant"]["needed"][0].get<std::string>()), 0.25, 0.1);
}

BOOST_AUTO_TEST_CASE(a_hunt_that_refutes_nothing_saves_its_tightest_run_and_names_the_step) {
  write("m.toml",
        "steps = 10\n[start]\nw = 1\n[update]\nw = 'w/2'\n[[claim]]\nid = 'c'\ncheck = 't^2*w <= 2'\n");
  BOOST_TEST(
      has(run("hunt c --model m.toml").out, "It is tightest at t = 3, where the claim reads 1.125 <= 2"));
  BOOST_TEST(run("verify bnverify-out/tightest.toml").status == 0);
  BOOST_CHECK_EQUAL(report()["claims"][0]["tightest"]["t"], "3");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
