#include <boost/test/unit_test.hpp>

#include "helpers/project.hpp"

namespace bnv::testing {
BOOST_FIXTURE_TEST_SUITE(added_runs_test, UserProject)

namespace {

// Eight rows in four dimensions, which have no uniform margin.
const std::string tall =
    "1,0,2,1,a\n0,1,1,3,b\n2,2,0,1,a\n1,5,1,0,b\n3,1,1,1,a\n0,0,2,7,b\n1,1,1,2,a\n4,0,3,1,b\n";

std::string names_of(const Json& report) {
  std::string names;
  for (const Json& scenario : report["scenarios"]) names += scenario["name"].get<std::string>() + " ";
  return names;
}

}  // namespace

BOOST_AUTO_TEST_CASE(data_without_a_uniform_margin_get_a_named_subset) {
  write("d.csv", tall);
  const Ran ran = run("verify --data d.csv --steps 20");
  BOOST_TEST(ran.status == 0);
  BOOST_TEST(has(ran.out, "12 of 12 lemmas"));
  BOOST_TEST(names_of(report()).starts_with("cold subset-cold subset-warm in-regime-cold in-regime-warm"));
  BOOST_TEST(has(report()["scenarios"][1]["setup"]["data"], "the first 1 of each class"));
}

BOOST_AUTO_TEST_CASE(rows_that_rule_out_a_uniform_margin_are_passed_over) {
  write("d.csv", "0,0,0,0,a\n1,0,2,1,b\n" + tall);
  const Ran ran = run("verify --data d.csv --steps 20");
  BOOST_TEST(has(ran.out, "12 of 12 lemmas"));
  BOOST_TEST(has(report()["scenarios"][1]["setup"]["data"], "; samples 2, 4"));
}

BOOST_AUTO_TEST_CASE(rows_that_do_not_split_say_so) {
  write("d.csv", "1,0,2,a\n0,1,1,b\n");
  run("verify --data d.csv --steps 20");
  BOOST_TEST(!has(names_of(report()), "patches"));
  BOOST_TEST(has(read("bnverify-out/report.md"), "No run with patches was added"));
}

BOOST_AUTO_TEST_CASE(a_flag_that_names_the_run_gets_no_others) {
  write("d.csv", tall);
  const Ran ran = run("verify --data d.csv --steps 20 --eta 0.01");
  BOOST_TEST(names_of(report()) == "cold ");
  BOOST_TEST(has(ran.out, "No runs were added"));
}

// The claim is false on the subset and with patches, about which the user has said nothing.
BOOST_AUTO_TEST_CASE(a_users_claim_is_not_tried_on_runs_that_the_user_did_not_ask_for) {
  write("d.csv", tall);
  write("c.toml", "[[claim]]\nid = 'lemma-mine'\ncheck = 'n == 8'\n");
  BOOST_TEST(run("verify --data d.csv --steps 20 --claims c.toml").status == 0);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
