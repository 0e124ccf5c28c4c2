#include <boost/test/unit_test.hpp>
#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"
#include "kernel/diagnostics/text.hpp"
#include "report/json/json.hpp"
#include "support/io/files.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(usage_test)

struct Shell : Workspace {
  Shell() { write("s.toml", short_run); }

  // With the program on the PATH.
  Ran script(const std::string& text) const {
    write("script.sh", text);
    return run("", R"(sh -c 'PATH=$(dirname "$0"):$PATH; . ./script.sh')");
  }

  // A run that is stuck in its set-up: opening the pipe returns once the program is reading from it.
  Ran signal_during_set_up(const std::string& signal) const {
    return script(
        "rm -f pipe; mkfifo pipe; bnverify verify --data pipe --out out &\n"
        "exec 3>pipe; kill -" +
        signal + " $!; wait $!");
  }
};

BOOST_FIXTURE_TEST_CASE(a_signal_gives_a_report_that_says_it_is_incomplete, Shell) {
  for (const auto& [name, number] : {std::pair("INT", SIGINT), std::pair("TERM", SIGTERM)}) {
    const Ran ran = signal_during_set_up(name);
    BOOST_CHECK(ran.status == 128 + number);
    BOOST_CHECK(ran.out.starts_with("INCOMPLETE"));
    BOOST_CHECK(read_report(path("out/report.json"))["complete"] == false);
    BOOST_CHECK(has(read("out/report.md"), "INCOMPLETE"));
    BOOST_CHECK(has(read("out/errata.md"), "INCOMPLETE"));
  }
}

BOOST_FIXTURE_TEST_CASE(an_endless_run_ends_at_a_signal, Shell) {
  write("s.toml", replaced(short_run, "steps = 10", "steps = 1000000000"));
  const Ran ran = script(
      "bnverify verify s.toml --only lemma-4.1 --out out &\n"
      "while [ ! -d out ] && kill -0 $!; do sleep 0.05; done; kill $!; wait $!");
  BOOST_CHECK(ran.status == 128 + SIGTERM);
  BOOST_CHECK(!is_complete(read_report(path("out/report.json"))));
}

BOOST_FIXTURE_TEST_CASE(an_incomplete_report_neither_replaces_nor_matches_a_complete_one, Shell) {
  BOOST_REQUIRE_EQUAL(run("verify s.toml --only lemma-4.1 --out out").status, 0);
  const std::string before = read("out/report.json") + read("out/report.md");
  BOOST_CHECK(has(signal_during_set_up("INT").out, "out/incomplete/report."));
  BOOST_CHECK_EQUAL(run("render out/incomplete/report.json --out out").status, 0);
  BOOST_CHECK(read("out/report.json") + read("out/report.md") == before);
  for (const char* arguments :
       {"diff out/report.json out/incomplete/report.json", "diff out/incomplete/report.json out/report.json",
        "verify s.toml --baseline out/incomplete/report.json"}) {
    const Ran ran = run(arguments);
    BOOST_CHECK_MESSAGE(ran.status == 2, arguments);
    BOOST_CHECK_MESSAGE(has(ran.err, "this report is incomplete"), arguments);
  }
  Json older = read_report(path("out/report.json"));
  BOOST_CHECK_EQUAL(older.erase("complete"), 1U);
  write("older.json", older.dump());
  BOOST_CHECK_EQUAL(run("diff older.json out/report.json").status, 0);
}

BOOST_FIXTURE_TEST_CASE(a_run_that_was_cut_short_keeps_its_refutations_and_says_nothing_holds, Shell) {
  write("c.toml", replaced(claim("t < 1"), "\"c\"", "\"c-early\"") + claim("t < 7", "expect = 'refuted'"));
  const Suite suite(builtin_models(), {path("c.toml")});
  std::stop_source stop;
  const Json report =
      make_report(verify(suite, {.claims = suite.catalogue().select({"c*"}, ""),
                                 .scenarios = {scenario_from(short_run), scenario_from(short_run)},
                                 .bundled = true,
                                 .jobs = 1,
                                 .on_progress =
                                     [&](Step done, Step) {
                                       if (done == 3) stop.request_stop();
                                     },
                                 .stop = stop.get_token()}));
  BOOST_CHECK(report["complete"] == false);
  BOOST_CHECK(report["scenarios"].size() == 1);
  BOOST_CHECK(report["claims"][0]["verdict"] == "refuted");
  BOOST_CHECK(report["claims"][0]["surprise"] == true);
  BOOST_CHECK(report["claims"][1]["verdict"] == "undecided");
  BOOST_CHECK(report["claims"][1]["surprise"] == false);
  const Json& scenario = report["scenarios"][0];
  BOOST_CHECK(scenario["final"]["t"] == "4");
  BOOST_CHECK(scenario["checks"][1]["steps"]["held"] == 4);
  BOOST_CHECK(scenario["title"] == "(interrupted after 4 steps)");
}

BOOST_FIXTURE_TEST_CASE(the_suite_stays_out_of_a_reports_folder_that_is_not_its_own, Shell) {
  BOOST_REQUIRE_EQUAL(script("mkdir suite suite/scenarios suite/witnesses; cp s.toml suite/scenarios\n"
                             "cp s.toml suite/witnesses/w.toml")
                          .status,
                      0);
  write("c.toml", claim("s > 0"));
  std::filesystem::copy(path("c.toml"), path("suite"));
  const auto place = [&] { return run("verify", "BNVERIFY_SUITE=suite").out; };
  BOOST_CHECK(has(place(), "Details: reports/"));
  BOOST_CHECK(has(place(), "Details: reports/"));
  BOOST_CHECK_EQUAL(run("verify s.toml --only lemma-4.1 --out reports").status, 0);
  BOOST_CHECK(has(place(), "Details: bnverify-out/"));
  std::filesystem::remove(path("reports/report.json"));
  BOOST_CHECK(has(place(), "Details: bnverify-out/"));
}

BOOST_FIXTURE_TEST_CASE(output_that_is_lost_is_an_error, Shell) {
  for (const std::string command : {"list", "eval 1"}) {
    const Ran ran = script("bnverify " + command + " >/dev/full");
    BOOST_CHECK(ran.status == 2);
    BOOST_CHECK(ran.err == "standard output: cannot write\n");
  }
}

BOOST_FIXTURE_TEST_CASE(sets_of_hypotheses_cannot_double_without_end, Shell) {
  std::string sets = "[hypotheses]\nh0 = ['s > 0']\n";
  for (int k = 0; k < 60; ++k)
    sets += replaced(replaced("hB = ['hA', 'hA']\n", "A", std::to_string(k)), "B", std::to_string(k + 1));
  write("c.toml", claim("s > 0", sets));
  BOOST_CHECK(has(run("list --claims c.toml").err, "above the limit of 1000 comparisons"));
}

BOOST_FIXTURE_TEST_CASE(the_help_of_every_command_has_an_example, Shell) {
  BOOST_CHECK(run("--version").out.starts_with("bnverify "));
  const std::string help = run("--help").out;
  std::istringstream lines(help.substr(help.find("Subcommands:\n") + 13));
  int commands = 0;
  for (std::string line; std::getline(lines, line) && !line.empty(); ++commands) {
    std::string name;
    std::istringstream(line) >> name;
    const Ran ran = run(name + " --help");
    BOOST_CHECK_MESSAGE(ran.status == 0, name);
    BOOST_CHECK_MESSAGE(has(ran.out, "Examples:\n  bnverify " + name), name);
  }
  BOOST_CHECK_GE(commands, 10);
}

// Each "sh" block is run. Each line of a "text" block must be in the output of the block before it.
void follow_tutorial(const std::string& name) {
  const Shell shell;
  std::istringstream page(read_text(suite_directory() / "../docs" / name));
  Ran ran;
  int quoted_lines = 0;
  for (std::string fence; std::getline(page, fence);) {
    if (!fence.starts_with("```")) continue;
    std::string block;
    for (std::string line; std::getline(page, line) && line != "```";) {
      block += line + "\n";
      if (fence != "```text") continue;
      BOOST_CHECK_MESSAGE(has(on_one_line(ran.out), on_one_line(line)), line << "\nis not in\n" << ran.out);
      ++quoted_lines;
    }
    if (fence != "```sh") continue;
    ran = shell.script("set -e\n" + block);
    BOOST_REQUIRE_MESSAGE(ran.status == 0, block << ran.out << ran.err);
    BOOST_REQUIRE_MESSAGE(ran.err.empty(), block << ran.out << ran.err);
  }
  BOOST_CHECK_GE(quoted_lines, 5);
}

BOOST_AUTO_TEST_CASE(the_tutorial_does_what_it_says) { follow_tutorial("start/tutorial.md"); }
BOOST_AUTO_TEST_CASE(so_does_the_tutorial_on_model_files) { follow_tutorial("start/tutorial-model.md"); }

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
