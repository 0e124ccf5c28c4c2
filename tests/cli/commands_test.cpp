#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"
#include "kernel/diagnostics/text.hpp"
#include "report/json/json.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(commands_test)

struct Project : Workspace {
  Project() { write("s.toml", short_run); }

  int status_with(const std::string& toml) const {
    write("c.toml", toml);
    return run("verify s.toml --claims c.toml --only 'c*' --max-precision 512").status;
  }
  Json report() const { return read_report(path("bnverify-out/report.json")); }
};

BOOST_FIXTURE_TEST_CASE(the_exit_status_tells_what_happened, Project) {
  const std::string undecided = replaced(claim("log(exp(s)) < s"), "\"c\"", "\"c2\"");
  BOOST_CHECK_EQUAL(status_with(claim("s > 0")), 0);
  BOOST_CHECK_EQUAL(status_with(claim("s < 0", "expect = 'refuted'")), 0);
  BOOST_CHECK_EQUAL(status_with(claim("s > 0", "expect = 'refuted'")), 3);
  BOOST_CHECK_EQUAL(status_with(claim("s < 0")), 1);
  BOOST_CHECK_EQUAL(status_with(claim("s <")), 2);
  BOOST_CHECK_EQUAL(status_with(undecided), 3);
  BOOST_CHECK_EQUAL(status_with(undecided + claim("s < 0")), 1);
}

BOOST_FIXTURE_TEST_CASE(on_the_bundled_suite_a_claim_that_was_to_fall_must_fall, Project) {
  write("c.toml", claim("n >= 1", "expect = 'refuted'"));
  const Ran ran = run("verify --claims c.toml --only c");
  BOOST_TEST(ran.status == 3);
  BOOST_TEST(has(ran.out, "NOT CONFIRMED"));
  BOOST_CHECK(!std::filesystem::exists(path("reports")));
}

BOOST_FIXTURE_TEST_CASE(bad_usage_gets_one_line_and_leaves_the_reports_whole, Project) {
  BOOST_REQUIRE_EQUAL(run("verify s.toml").status, 0);
  const std::string before = read("bnverify-out/report.json");
  write("d.csv", "1,2,a\n3,5,b\n");
  write("cut.json", before.substr(0, 5000));
  for (const char* arguments :
       {"", "verify --nonsense", "verify missing.toml", "verify s.toml s.toml",
        "verify s.toml --only nothing", "verify s.toml --eta 1", "verify --data d.csv --eta 0",
        "verify --data d.csv --start hot", "verify --data d.csv --label 9",
        "verify s.toml --baseline cut.json", "verify s.toml --out s.toml", "verify s.toml --jobs 0",
        "explain lemma-9", "eval 'log(0)'", "eval t", "diff s.toml s.toml"}) {
    const Ran ran = run(arguments);
    BOOST_CHECK_MESSAGE(ran.status == 2, arguments << ": " << ran.err);
    BOOST_CHECK_MESSAGE(std::ranges::count(ran.err, '\n') == 1, arguments << ": " << ran.err);
  }
  BOOST_CHECK_EQUAL(run("verify s.toml --only lemma-4.1", "ulimit -f 1;").status, 2);
  BOOST_CHECK(read("bnverify-out/report.json") == before);
}

BOOST_FIXTURE_TEST_CASE(reports_do_not_depend_on_the_threads, Project) {
  write("t.toml", three_samples + "w0_norm = 1\neta = 0.1\nsteps = 60");
  BOOST_CHECK_EQUAL(run("verify s.toml t.toml --jobs 1 --out a").status, 0);
  BOOST_CHECK_EQUAL(run("verify s.toml t.toml --jobs 2 --out b").status, 0);
  BOOST_CHECK(read("a/report.json") == read("b/report.json"));
  BOOST_CHECK(read("a/report.md") == read("b/report.md"));
}

BOOST_FIXTURE_TEST_CASE(a_baseline_catches_a_changed_scenario, Project) {
  BOOST_REQUIRE_EQUAL(run("verify s.toml --out old").status, 0);
  BOOST_CHECK_EQUAL(run("verify s.toml --baseline old/report.json --precision 300").status, 0);
  write("s.toml", replaced(short_run, "0.3,", "0.3000001,"));
  const Ran ran = run("verify s.toml --baseline old/report.json");
  BOOST_TEST(ran.status == 1);
  BOOST_TEST(has(read("bnverify-out/report.md"), "claim lemma-4.2 in scenario s: the worst ratio moved"));
  BOOST_CHECK_EQUAL(run("diff old/report.json bnverify-out/report.json").status, 1);
  BOOST_CHECK_EQUAL(run("diff old/report.json old/report.json").status, 0);
}

BOOST_FIXTURE_TEST_CASE(friendly_data_do_not_hide_a_known_witness, Project) {
  write("d.csv", "a,b,c,label\n20,10,0,yes\n0,-20,-10,no\n10,-10,20,yes\n");
  const Ran ran = run("verify --data d.csv --steps 20");
  BOOST_TEST(ran.status == 0);
  BOOST_TEST(has(on_one_line(ran.out), "Lemma 4.4 if repaired where tried"));
  BOOST_TEST(has(ran.out, "the loss fell"));
  BOOST_TEST(has(read("bnverify-out/report.md"), "Lemma 4.4 holds here, refuted by witness large-x"));
  BOOST_CHECK(report()["scenarios"][1]["t0"] == Json::array({"0", "0"}));
  BOOST_CHECK(has(read("bnverify-out/report.md"), "orders of magnitude"));
}

BOOST_FIXTURE_TEST_CASE(a_witness_is_not_cited_for_a_claim_it_no_longer_refutes, Project) {
  BOOST_CHECK_EQUAL(status_with(claim("s > 0", "witness = 'short-w'")), 0);
  BOOST_CHECK(report()["claims"][0]["witness"].is_null());
}

BOOST_FIXTURE_TEST_CASE(data_without_a_uniform_margin_are_no_error, Project) {
  write("d.csv", "1,0,a\n0,1,b\n1,1,a\n2,5,b\n");
  const Ran ran = run("verify --data d.csv --steps 5");
  BOOST_CHECK(ran.status == 0);
  BOOST_CHECK(has(ran.out, "rank 2"));
  BOOST_CHECK(has(ran.out, "--per-class 1"));
  BOOST_CHECK(report()["scenarios"][0]["constants"]["w_star_norm"].is_null());
  BOOST_CHECK(!has(run("verify --data d.csv --steps 5 --per-class 1").out, "no uniform-margin"));
}

BOOST_FIXTURE_TEST_CASE(list_explain_and_eval_answer, Project) {
  BOOST_CHECK(has(run("list").out, "lemma-D.4c-repaired"));
  const std::string explained = run("explain lemma-4.4b").out;
  BOOST_CHECK(has(explained, "0.001953125 <= 0.00125"));
  BOOST_CHECK(has(explained, "lemma-4.4b-repaired, proved in Coq: the largest"));
  BOOST_CHECK_EQUAL(run("eval '0.1 + 2/10'").out, "[0.3, 0.3]\n");
  BOOST_CHECK(run("eval '-exp(1)' --precision 200")
                  .out.starts_with("[-2.71828182845904523536028747135266249775724709369995"));
}

BOOST_FIXTURE_TEST_CASE(every_command_that_reads_data_takes_labels_and_classes, Project) {
  write("x.csv", "2,1,0\n9,9,9\n0,-2,-1\n1,-1,2\n");
  write("y.txt", "8\n5\n3\n8\n");
  write("t.toml", replaced(short_run, three_samples,
                           "data = 'x.csv'\nlabels = 'y.txt'\nclasses = [3, 8]\nheader = false\n"));
  BOOST_REQUIRE_EQUAL(run("verify s.toml t.toml --only lemma-4.1").status, 0);
  BOOST_CHECK(report()["scenarios"][0]["final"] == report()["scenarios"][1]["final"]);
  for (const std::string command : {"verify --steps 2 --data", "compare --steps 2 --data", "uniformity"}) {
    BOOST_CHECK_MESSAGE(run(command + " x.csv --labels y.txt --classes 3,8").status == 0, command);
    BOOST_CHECK_MESSAGE(has(run(command + " x.csv --labels y.txt").err, "y.txt:3: y.txt holds a third"),
                        command);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
