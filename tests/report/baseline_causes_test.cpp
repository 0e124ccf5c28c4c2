// A baseline that fails says why, in every place where a CI job shows it.
#include <boost/test/unit_test.hpp>

#include "helpers/model_project.hpp"

namespace bnv::testing {

struct SavedBaselines : ModelProject {
  const std::string flags = "verify --data d.csv --only 'lemma-4.4*' --only mine --claims c.toml --steps 20 ";

  SavedBaselines() {
    write("d.csv", "2,1,0,1,a\n-1,1,3,0,b\n0,2,1,5,a\n");
    write("c.toml", "[[claim]]\nid = 'mine'\ncheck = 'loss <= 2'\n");
    run(flags + "--out saved");
  }

  void check_fails_for(const std::string& cause, const std::string& more_flags = "") const {
    for (const std::string baseline : {"report.json", "baseline.txt"}) {
      BOOST_TEST_CONTEXT(baseline) {
        const Ran ran = run(flags + more_flags + " --baseline saved/" + baseline, "COLUMNS=500");
        BOOST_TEST(ran.status == 1);
        for (const std::string& text :
             {ran.out, read("bnverify-out/report.md"), read("bnverify-out/junit.xml")}) {
          BOOST_TEST(text.find(cause) < text.find("erdict"), text);
          BOOST_TEST(text.find("erdict") < text.find("moved"));
        }
        BOOST_TEST(
            has(read("bnverify-out/junit.xml"), "<failure message=\"the run differs from the baseline"));
        BOOST_TEST(!has(read("bnverify-out/report.json"), cause));
      }
    }
  }
};

BOOST_FIXTURE_TEST_SUITE(baseline_causes_test, SavedBaselines)

BOOST_AUTO_TEST_CASE(the_same_run_stands_whatever_the_spelling) {
  write("c.toml", "[[claim]]\nid = 'mine'\ncheck = '2 >= (loss)'\n");
  for (const char* baseline : {"report.json", "baseline.txt"})
    BOOST_TEST(run(flags + "--baseline saved/" + baseline).status == 0, baseline);
  BOOST_TEST(run("diff saved/baseline.txt bnverify-out/report.json").status == 0);
  BOOST_TEST(run("diff saved/baseline.txt bnverify-out/baseline.txt").status == 0);
  BOOST_TEST(run("diff saved/report.json bnverify-out/baseline.txt").status == 2);
}

BOOST_AUTO_TEST_CASE(a_proof_may_be_gained_but_not_lost) {
  write("m.toml", "start = {w = 1}\nupdate = {w = 'w/2'}\n[[claim]]\nid = 'c'\ncheck = 'next(w)^2 <= w^2'\n");
  BOOST_TEST(run("verify m.toml --out proved").status == 0);
  std::string held = read("proved/baseline.txt");
  for (std::size_t at = held.find("proved"); at != std::string::npos; at = held.find("proved"))
    held.replace(at, std::string("proved").size(), "holds");
  write("held.txt", held);
  BOOST_TEST(run("diff held.txt proved/baseline.txt").status == 0);
  BOOST_TEST(run("diff proved/baseline.txt held.txt").status == 1);
}

BOOST_AUTO_TEST_CASE(other_data) {
  write("d.csv", "2,1,0,1,a\n-1,1,3,0,b\n0,2,1,6,a\n");
  check_fails_for("The data changed");
  BOOST_TEST(has(read("bnverify-out/report.md"), "%)"));
}

BOOST_AUTO_TEST_CASE(another_flag) {
  check_fails_for("--seed 2", "--seed 2");
  check_fails_for("The flags changed", "--center");
}

BOOST_AUTO_TEST_CASE(another_formula) {
  write("c.toml", "[[claim]]\nid = 'mine'\ncheck = 'loss <= 3'\n");
  check_fails_for("A formula changed in claim mine");
}

BOOST_AUTO_TEST_CASE(a_higher_revision_passes_both_kinds) {
  write("c.toml", "[[claim]]\nid = 'mine'\nrevision = 2\ncheck = 'loss <= 3'\n");
  for (const char* baseline : {"report.json", "baseline.txt"})
    BOOST_TEST(run(flags + "--baseline saved/" + baseline).status == 0, baseline);
}

BOOST_AUTO_TEST_CASE(another_program) {
  Json saved = read_report(path("saved/report.json"));
  saved["version"] = "0.0.1";
  saved["claims"][0]["verdict"] = "refuted";
  write("saved/report.json", saved.dump());
  const Ran ran = run(flags + "--baseline saved/report.json");
  BOOST_TEST(has(ran.out, "The program changed, from version 0.0.1"));
  BOOST_TEST(has(ran.out, "Verdicts that changed: 1"));
}

BOOST_AUTO_TEST_CASE(the_short_baseline_has_a_line_for_each_claim_and_notices_any_other_input) {
  const std::string text = read("saved/baseline.txt");
  const Json saved = read_report(path("saved/report.json"));
  for (const Json& claim : saved["claims"]) BOOST_TEST(has(text, "\n" + claim["id"].dump() + " = { verdict"));
  write("d.csv", "2,1,0,1,a\n-1,1,3,0,b\n0,2,1,5.0000001,a\n");
  BOOST_TEST(run(flags + "--baseline saved/baseline.txt").status == 1);
}

BOOST_AUTO_TEST_CASE(a_new_scenario_passes_the_short_baseline) {
  for (const char* name : {"a.toml", "b.toml"})
    write(name, "x = [[2, 1], [-1, 1]]\ny = [1, -1]\nw0 = [1, 2]\neta = 0.1\nsteps = 5\n");
  run("verify a.toml --only lemma-4.3b --out one");
  BOOST_TEST(run("verify a.toml b.toml --only lemma-4.3b --baseline one/baseline.txt").status == 0);
}

BOOST_AUTO_TEST_CASE(a_damaged_short_baseline_is_refused_with_its_line) {
  std::string text = read("saved/baseline.txt");
  write("bad.txt", text.replace(text.find("least_slack = \""), 15, "least_slack = \"x"));
  const Ran ran = run(flags + "--baseline bad.txt");
  BOOST_TEST(ran.status == 2);
  BOOST_TEST(ran.err.starts_with("bad.txt:7:"), ran.err);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
