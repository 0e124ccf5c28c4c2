#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "helpers/project.hpp"
#include "kernel/diagnostics/text.hpp"
#include "support/io/files.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(pinning_test)

struct Pinned : UserProject {
  Ran after(const std::string& old_claims, const std::string& new_claims,
            const std::string& scenario = tiny_run, const std::string& flags = "") const {
    verify(old_claims, "--out old");
    return verify(new_claims, "--baseline old/report.json " + flags, scenario);
  }
};

void check_fails(const Ran& ran, const std::string& words) {
  BOOST_CHECK_MESSAGE(ran.status == 1, words << " in " << ran.out);
  BOOST_CHECK_MESSAGE(has(on_one_line(ran.out), words), words << " in " << ran.out);
}

BOOST_FIXTURE_TEST_CASE(a_loosened_bound_is_a_difference, Pinned) {
  check_fails(after(claim("log(D) <= -1"), claim("log(D) <= -1e-9")), "the slack at the worst step moved");
  check_fails(after(claim("gamma <= 2"), claim("2*gamma <= 4")), "the slack at the worst step moved");
  check_fails(after(claim("loss <= 1"), claim("loss <= 1 + t")), "the slack at the last step moved");
  const std::string two = "[[claim]]\nid = 'c'\ncheck = ['gamma <= 1.1', 'loss <= 5']";
  check_fails(after(two, replaced(two, "<= 5", "<= 50")), "it no longer says loss <= 5");
  check_fails(after(claim("x < 2", "for = {x = '[0, 1]'}"), claim("x < 200", "for = {x = '[0, 1]'}")),
              "it no longer says x < 2");
  const std::string with_instance =
      replaced(two, "<= 5", "<= k") + "\ndefine = {k = '9'}\ninstance = [{define = {k = '5'}}]";
  check_fails(after(with_instance, replaced(with_instance, "'5'", "'50'")), "it now says k = 50");
  const std::string below_pi = claim("x <= pi", "for = {x = '[0, 3]'}");
  check_fails(after(below_pi, below_pi + "define = {pi = '100'}"), "it now says pi = 100");
  check_fails(after(below_pi + "define = {pi = '3'}\ngiven = 'x^2 >= 0'", below_pi),
              "it no longer says pi = 3");
  const std::string identity = "D == 2*mean(i: (u[i]/s - mean(j: u[j]/s))^2)";
  check_fails(after(claim(identity), claim(replaced(identity, "==", "<="))), "it no longer says D ==");
}

BOOST_FIXTURE_TEST_CASE(another_run_or_a_shorter_one_is_a_difference, Pinned) {
  const std::string constant = claim("n >= 1");
  check_fails(after(constant, constant, replaced(tiny_run, "[0.1, 0]", "[0, -0.1]")),
              "scenario s: the final gamma moved");
  check_fails(after(constant, constant, replaced(tiny_run, "20", "1")), "the run was cut from 20 steps to 1");
  check_fails(after(constant, claim("n >= 1", "given = 't < 5'")),
              "it applies at 5 steps, where it did at 20");
  write("big.toml", tiny_run + "gamma0 = 10");
  check_fails(after(claim("gamma <= 5", "witness = 'big.toml'\nexpect = 'refuted'"), claim("gamma <= 5")),
              "no longer refutes it");
  const std::string false_here_too = claim("gamma <= 1", "expect = 'refuted'\n");
  check_fails(after(false_here_too + "witness = 'big.toml'", false_here_too), "no longer refutes it");
  check_fails(after(constant, constant, tiny_run, "--digits 5"), "a tie now takes 5 digits");
  verify(constant, "--out old", all_t_run);
  check_fails(verify(constant, "--baseline old/report.json"), "cut from all t to 20 steps");
  check_fails(verify(claim("n >= 1", "given = 't <= 5'"), "--baseline old/report.json", all_t_run),
              "the new hypothesis t <= 5");
}

BOOST_FIXTURE_TEST_CASE(a_smaller_proved_domain_is_a_difference_and_a_larger_one_is_not, Pinned) {
  const auto on = [](const std::string& range, const std::string& more = "") {
    return claim("exp(x) >= x", "for = {x = '" + range + "'}\n" + more);
  };
  check_fails(after(on("[0, inf)"), on("[0, 9]")),
              "the proved domain shrank from x in [0, inf) to x in [0, 9]");
  check_fails(after(on("[0, 1]"), on("(0, 1]")), "shrank");
  check_fails(after(on("[0, 1]"), on("[0, 1]", "given = 'x >= 1/2'")), "the new hypothesis x >= 1/2");
  BOOST_CHECK_EQUAL(after(on("(0, 1]"), on("[-1/3, inf)")).status, 0);
}

BOOST_FIXTURE_TEST_CASE(what_moves_no_finding_is_no_difference, Pinned) {
  const std::string claims =
      claim("log(D) <= -1") +
      "[[claim]]\nid = 'c2'\ncheck = ['all(i: u[i] <= 1)', 'growth == dot(w_step, w_step)']\n";
  for (const char* flags : {"--plain", "--precision 400", "--digits 40"})
    BOOST_CHECK_MESSAGE(after(claims, claims, tiny_run, flags).status == 0, flags);
  BOOST_CHECK_EQUAL(
      after(claims, replaced(replaced(claims, "u[i] <= 1", "u[i]<=1"), "log(D) <= -1", "ln(D) <= 0 - 1"))
          .status,
      0);
}

BOOST_FIXTURE_TEST_CASE(a_bundled_claim_that_became_a_fact_fails_no_baseline_of_a_user, UserProject) {
  write("s.toml", tiny_run);
  BOOST_REQUIRE_EQUAL(run("verify s.toml --only thm-3.4.1 --only lemma-4.1").status, 0);
  auto old = report();
  for (auto& entry : old["claims"]) {
    if (entry["id"] == "thm-3.4.1") entry.update({{"revision", 1}, {"verdict", "untested"}});
  }
  write("old.json", old.dump());
  BOOST_TEST(run("verify s.toml --only thm-3.4.1 --only lemma-4.1 --baseline old.json").status == 0);
}

BOOST_FIXTURE_TEST_CASE(the_files_of_format_1_open_and_their_baseline_stands, Workspace) {
  const std::string saved = "'" + test_file("released/format-1").string() + "'/";
  const std::string command =
      "verify " + saved + "run.toml " + saved + "every-t.toml --claims " + saved +
      "claims.toml --only 'my-*' --only 'lemma-4.[245]*' --only lemma-C.1 --baseline " + saved +
      "report.json";
  const Ran ran = run(command);
  BOOST_TEST(has(ran.out, "Every finding of the baseline stands"), ran.out << ran.err);
  BOOST_TEST(ran.status == 3);  // one of its claims never applies, until the file allows that
  write("allowed.toml", replaced(read_text(test_file("released/format-1/claims.toml")), R"(id = "my-never")",
                                 "id = 'my-never'\nallow = ['untested']"));
  BOOST_TEST(run(replaced(command, saved + "claims.toml", "allowed.toml")).status == 0);
  BOOST_CHECK_EQUAL(run("render " + saved + "report.json --out page").status, 0);
  BOOST_CHECK(has(read("page/report.md"), "my-fact"));
  BOOST_CHECK(has(read("page/report.html"), "my-fact"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
