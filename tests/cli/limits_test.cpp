#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "helpers/project.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(limits_test)

void check_refused(const Ran& ran, const std::string& words) {
  BOOST_CHECK_MESSAGE(ran.status == 2, words << " in " << ran.err);
  BOOST_CHECK_MESSAGE(has(ran.err, words), words << " in " << ran.err);
}

std::string gaussian(long n, long d) {
  return fmt::format("eta = 0.1\nw0_norm = 1\nsteps = 1\n[generator]\nkind = 'gaussian'\nn = {}\nd = {}\n", n,
                     d);
}

BOOST_FIXTURE_TEST_CASE(too_many_terms_or_scenarios_are_refused_with_the_limit, UserProject) {
  check_refused(verify(claim("max(a,b,c,e,f,g,h,i: u[a]+u[b]+u[c]+u[e]+u[f]+u[g]+u[h]+u[i]) <= 1e9"), "",
                       gaussian(20, 30)),
                "2.6e+10 terms, above the limit of 2e+08");
  check_refused(
      verify(
          claim("s > 0", "given = 'all(a, b, c: max(e, f, g, h: u[a]+u[b]+u[c]+u[e]+u[f]+u[g]+u[h]) < 9)'"),
          "", gaussian(20, 30)),
      "above the limit");
  std::vector<std::string> values;
  for (int k = 1; k <= 3000; ++k) values.push_back(std::to_string(k));
  check_refused(verify(claim("a > 0"), "",
                       fmt::format("model = 'recurrence'\na0 = [{0}]\nc = [{0}]", joined(values, ","))),
                "9000000 scenarios, above the limit");
}

BOOST_FIXTURE_TEST_CASE(running_out_of_memory_ends_with_a_message, Workspace) {
  write("s.toml", gaussian(2000, 3000));
  check_refused(run("verify s.toml", "ulimit -v 300000;"), "out of memory");
}

BOOST_FIXTURE_TEST_CASE(two_runs_into_one_folder_leave_the_files_of_one, Workspace) {
  write("alpha-run.toml", tiny_run);
  write("beta-run.toml", tiny_run);
  for (int round = 0; round < 10; ++round) {
    const auto command = [&](const std::string& name) {
      return program() + " verify " + name + ".toml --only lemma-4.1 --trace lemma-4.1 --out out >/dev/null";
    };
    BOOST_REQUIRE_EQUAL(
        run("--version", "(" + command("alpha-run") + " & " + command("beta-run") + "; wait) &&").status, 0);
    const bool is_first = has(read("out/report.json"), "alpha-run");
    for (const std::string file : {"report.md", "junit.xml", "report.html", "trace.csv"})
      BOOST_CHECK_MESSAGE(has(read("out/" + file), "alpha-run") == is_first, file);
  }
}

BOOST_FIXTURE_TEST_CASE(the_summary_fits_a_job_summary_and_keeps_the_surprises, UserProject) {
  std::string claims;
  for (int k = 0; k < 1500; ++k)
    claims += fmt::format("[[claim]]\nid = 'c{}'\nnote = '{}'\ncheck = 'gamma <= {}'\n", k,
                          std::string(800, 'x'), 1499 - k);
  BOOST_CHECK_EQUAL(verify(claims, "", replaced(tiny_run, "20", "1")).status, 1);
  const std::string summary = read("bnverify-out/report.md");
  BOOST_CHECK(summary.size() < 1U << 20U);
  BOOST_CHECK(has(summary, "SURPRISE c1499"));
  BOOST_CHECK(has(summary, "Cut here"));
}

BOOST_FIXTURE_TEST_CASE(leaps_report_their_progress, UserProject) {
  Catalogue catalogue(vocabulary());
  catalogue.add(parse_document(claim("gamma > 0"), "c.toml"));
  std::set<std::string> statuses;
  run_scenario(scenario_from(all_t_run),
               {.program = catalogue.program(),
                .claims = catalogue.select({}, ""),
                .on_status = [&](const std::string& status) { statuses.insert(status); }});
  BOOST_CHECK(statuses.size() > 2);
  BOOST_CHECK(statuses.contains("leap 1, at t = 0"));
}

BOOST_FIXTURE_TEST_CASE(a_misspelt_reference_or_an_impossible_flag_is_refused, UserProject) {
  check_refused(verify(claim("s > 0", "repairs = 'lemma-4.22'")), "did you mean \"lemma-4.2\"");
  check_refused(verify(claim("s > 0", "step_of = 'Lemma 4.22'")), "did you mean \"Lemma 4.2\"");
  check_refused(verify(claim("s > 0", "step_of = 'lemma-4.2'")), "write \"Lemma 4.2\"");
  BOOST_CHECK_EQUAL(verify(claim("s > 0", "step_of = 'The descent lemma'")).status, 0);

  write("d.csv", "2,1,0,a\n0,-2,-1,b\n1,-1,2,a\n");
  check_refused(run("compare --data d.csv --steps all"), "--steps");
  std::filesystem::create_directory(path("suite"));
  write("suite/c.toml", claim("s > 0"));
  check_refused(run("verify --data d.csv --in-regime", "BNVERIFY_SUITE=suite"), "none of the claims");
}

BOOST_FIXTURE_TEST_CASE(too_many_instances_are_refused, UserProject) {
  std::string instances = "instance = [";
  for (int k = 0; k <= 1000; ++k) instances += "{given = 't > 0'},";
  check_refused(verify(claim("s > 0", instances + "]")), "limit of 1000 instances");
}

BOOST_FIXTURE_TEST_CASE(an_error_is_placed_where_it_was_typed_whatever_escapes_come_before, UserProject) {
  check_refused(verify("[[claim]]\nid = 'c'\ncheck = \"\"\"\ngamma >= \\\n     1 + foo\"\"\""),
                "c.toml:5:10:");
  check_refused(verify("[[claim]]\nid = 'c'\ncheck = \"gamma\\t\\u003e=\\n foo\""), "c.toml:3:27:");
}

BOOST_FIXTURE_TEST_CASE(latex_gets_commands_for_greek_letters_and_signs, UserProject) {
  write("c.toml", claim("eta*gamma < tanh(pi) + erf(1)",
                        "title = 'γ ≥ 0 für 中'\nfor = {eta = '[0, 1]', gamma = '[0, 1]'}"));
  const std::string latex = run("explain c --claims c.toml --format latex").out;
  BOOST_CHECK_MESSAGE(has(latex, R"(\ensuremath{\gamma} \ensuremath{\ge} 0 für [U+4E2D])"), latex);
  BOOST_CHECK_MESSAGE(has(latex, R"(\eta\,\gamma < \tanh(\pi) + \operatorname{erf})"), latex);
  BOOST_CHECK(has(run("examples 3.2 --n 4 --seeds 1").out, "n  Reading"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
