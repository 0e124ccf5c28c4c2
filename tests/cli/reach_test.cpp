#include <boost/test/unit_test.hpp>

#include "helpers/project.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(reach_test)

struct Reach : UserProject {
  void check_every_format_says(const Ran& ran, const std::string& words) const {
    BOOST_CHECK_MESSAGE(has(on_one_line(ran.out), words), words << " in " << ran.out);
    for (const std::string file : {"report.json", "report.html", "junit.xml"})
      BOOST_CHECK_MESSAGE(has(read("bnverify-out/" + file), words), words << " in " << file);
    std::string markdown = read("bnverify-out/report.md");
    std::erase(markdown, '\\');
    BOOST_CHECK_MESSAGE(has(markdown, words), words << " in report.md");
  }
};

const std::string other = "[[claim]]\nid = 'c2'\ncheck = 'gamma > 0'\n";

BOOST_FIXTURE_TEST_CASE(a_proof_on_a_box_names_it_and_is_not_the_proof_that_was_expected, Reach) {
  const std::string fact = claim("log(log(log(z))) < 1000", "for = {z = '[20, inf)'}");
  BOOST_TEST(verify(fact).status == 3);
  const Ran ran = verify(fact + "allow = ['box']");
  BOOST_CHECK(ran.status == 0);
  BOOST_CHECK(!has(ran.out, "tied"));
  check_every_format_says(ran, "proved only for z in [20, 1100]");
  BOOST_CHECK_EQUAL(verify(fact + "expect = 'proved'\nallow = ['box']").status, 3);
  BOOST_CHECK(has(read("bnverify-out/junit.xml"), "errors=\"1\""));
}

BOOST_FIXTURE_TEST_CASE(a_tie_says_to_how_many_digits, Reach) {
  check_every_format_says(verify(claim("log(exp(gamma)) == gamma")), "equal to 25 digits");
  BOOST_TEST(verify(claim("gamma + t*(t-19)*1e-40 == gamma")).status == 1);
  BOOST_CHECK(!has(verify(claim("gamma == gamma") + other).out, "digits"));
}

BOOST_FIXTURE_TEST_CASE(a_gap_within_the_precision_cap_is_no_tie, Reach) {
  const std::string flat =
      "x = [[2, 1], [-1, 1]]\ny = [1, -1]\nw0 = [1, 0.1]\neta = 1e-2\nsteps = 20\ngamma0 = 1000\n";
  BOOST_CHECK_EQUAL(verify(claim("next(w_norm) <= w_norm"), "", flat).status, 1);
  BOOST_CHECK_EQUAL(verify(claim("gamma*(1 + max(0, t - 15)*1e-2000) <= gamma", "given = 't >= 12'")).status,
                    1);
}

BOOST_FIXTURE_TEST_CASE(sampled_times_are_named_and_are_no_answer_to_a_users_claim, Reach) {
  BOOST_CHECK_EQUAL(verify(claim("growth >= 0"), "", all_t_run).status, 3);
  const Ran bundled = run("verify s.toml --only eq-C.20-repaired");
  BOOST_CHECK_EQUAL(bundled.status, 0);
  check_every_format_says(bundled, "at sampled times, not for all t");
  BOOST_CHECK_EQUAL(run("verify --claims c.toml --only c").status, 0);
}

BOOST_FIXTURE_TEST_CASE(each_result_names_the_form_that_it_is_about, Reach) {
  const std::string two_forms =
      claim("sum(i: a[i]) > 0",
            "given = 'all(i: a[i] > 0)'\ninstance = [{define = {'a[i]' = 'u[i]'}, given = 'gamma >= 0'}]");
  check_every_format_says(verify(two_forms), "only in its instance 1");
  const Ran refuted = verify(two_forms, "", replaced(tiny_run, "[0.1, 0]", "[-1, 0.3]"));
  BOOST_CHECK(refuted.status == 1);
  BOOST_CHECK(has(refuted.out, "refuted (instance 1) in s"));
  BOOST_CHECK(report()["scenarios"][0]["checks"][0]["form"] == 1);
  const std::string errata = read("bnverify-out/errata.md");
  BOOST_CHECK(has(errata, "given `gamma >= 0`; with `a[i] = u[i]`"));
  BOOST_CHECK(!has(errata, "a[i] > 0"));
}

BOOST_FIXTURE_TEST_CASE(every_instance_of_a_model_is_checked, Reach) {
  BOOST_CHECK_EQUAL(
      verify(
          claim("q > 0", "define = {q = 'gamma'}\ninstance = [{define = {q = 's'}}, {define = {q = '-s'}}]"))
          .status,
      1);
  BOOST_CHECK_EQUAL(report()["scenarios"][0]["checks"].size(), 3U);
}

BOOST_FIXTURE_TEST_CASE(a_lemma_with_an_untested_or_omitted_part_holds_in_part, Reach) {
  write("s.toml", tiny_run);
  write("c.toml",
        "[[claim]]\nid = 'lemma-9.1a'\ncheck = 's > 0'\n[[claim]]\nid = 'lemma-9.1b'\ncheck = 's < 0'\ngiven "
        "= 'gamma > 100'\n");
  check_every_format_says(run("verify s.toml --claims c.toml --only 'lemma-9*'"),
                          "tested only in part: lemma-9.1b never applied");
  BOOST_CHECK(has(run("verify s.toml --claims c.toml --only lemma-9.1a").out, "where tried"));
}

BOOST_FIXTURE_TEST_CASE(an_unmet_expectation_never_passes, Reach) {
  write("big.toml", replaced(tiny_run, "steps = 20", "steps = 1\ngamma0 = 10"));
  const std::string never = claim("s < 0", "given = 'gamma > 100'");
  for (const auto& [toml, status] : std::vector<std::pair<std::string, int>>{
           {claim("gamma <= 5", "witness = 'big'"), 1},
           {claim("gamma <= 5", "witness = 'big'\nexpect = 'refuted'"), 0},
           {claim("gamma <= 50", "witness = 'big'\nexpect = 'refuted'"), 3},
           {claim("1 < 2", "expect = 'refuted'"), 1},
           {claim("gamma > 0", "expect = 'proved'"), 3},
           {claim("x >= 0.3", "for = {x = '[0, 1]'}\ngiven = ['x >= 0.31', 'x <= 0.3']\nexpect = 'proved'") +
                other,
            3},
           {never, 3},
           {never + other, 3},
           {never + "allow = ['untested']\n" + other, 0},
           {never + "expect = 'holds'\n" + other, 3}})
    BOOST_CHECK_MESSAGE(verify(toml).status == status, toml);
  BOOST_CHECK(has(verify(never + "allow = 'untested'\n" + other).out, "c was not reached: no run meets"));
  BOOST_CHECK_EQUAL(verify(claim("gamma > 0", "expect = 'proved'"), "", all_t_run).status, 0);
}

BOOST_FIXTURE_TEST_CASE(a_witness_beside_the_file_is_not_hidden_by_a_bundled_one, Reach) {
  write("opposite.toml", tiny_run + "gamma0 = 10");
  BOOST_CHECK_EQUAL(verify(claim("gamma <= 5", "witness = 'opposite'")).status, 1);
}

BOOST_FIXTURE_TEST_CASE(an_index_is_never_silently_taken_for_time, Reach) {
  for (const char* check : {"sum(t: loss) <= 2", "mean(t: loss[t]) <= 2", "min(t: loss) <= 2",
                            "max(i, t: u[i]) <= 2", "all(t: loss <= 2)", "sum(tau: gain) >= 0"}) {
    const Ran ran = verify(claim(check));
    BOOST_CHECK_MESSAGE(ran.status == 2, check);
    BOOST_CHECK_MESSAGE(has(ran.err, "over samples, not steps"), check);
  }
  const std::string in_instance = "define = {q = 'loss'}\ninstance = [{define = {q = 'sum(k: loss)'}}]";
  for (const std::string& toml :
       {claim("sum(k: loss) <= 2"), claim("sum(i: eta) <= 2"), claim("q <= 2", in_instance),
        claim("all(p: gamma > 0)"), claim("mean(i, j: u[i]) <= 9")}) {
    const Ran ran = verify(toml);
    BOOST_TEST(ran.status == 2, toml);
    BOOST_TEST(has(ran.err, "subscripts nothing. Over steps, write sum_so_far"), ran.err);
  }
  BOOST_TEST(verify(claim("sum(k: loss[k]) + sum(i < j: u[i]) <= 9")).status == 0);
}

BOOST_FIXTURE_TEST_CASE(the_time_reported_is_the_one_that_the_claims_use, Reach) {
  write("s.toml",
        "x = [[2, 1], [-1, 1]]\ny = [1, -1]\nstart = '-w_star'\ntilt = 0.001\nw0_norm = 1e-4\neta = "
        "1e-30\nsteps = 5\n");
  const Ran ran = run("verify s.toml --only 'thm-2.2*-repaired'");
  BOOST_CHECK(has(on_one_line(ran.out), "t0_r not reached"));
  BOOST_CHECK(!has(ran.out, "t0 = 0"));
  BOOST_CHECK(report()["scenarios"][0]["t0"].is_null());
  BOOST_CHECK(has(on_one_line(run("verify s.toml --only 'lemma-4.5*'").out), "t0 = 0"));
}

BOOST_FIXTURE_TEST_CASE(plain_and_the_precision_cap_reach_every_part_of_a_run, Reach) {
  verify(claim("s > 0"), "--plain");
  BOOST_CHECK(report()["settings"]["plain"] == true);
  write("far.toml", tiny_run + "gamma0 = 1000");
  const std::string tiny_gap =
      claim("next(w_norm) <= w_norm", "given = 'gamma > 999'\nwitness = 'far'\nallow = 'untested'") + other;
  BOOST_CHECK_EQUAL(verify(tiny_gap).status, 1);
  BOOST_CHECK_EQUAL(verify(tiny_gap, "--max-precision 256").status, 0);

  // Only as typed does a sum over three samples run through all their triples.
  const std::string wide =
      "eta = 0.1\nw0_norm = 1\nsteps = 1\n[generator]\nkind = 'gaussian'\nn = 700\nd = 2\n";
  const std::string triples = claim("sum(i, j, k: slope[i]*slope[j]*slope[k]) > 0");
  BOOST_CHECK_EQUAL(verify(triples, "", wide).status, 0);
  BOOST_CHECK(has(verify(triples, "--plain", wide).err, "3.4e+08 terms"));
}

BOOST_FIXTURE_TEST_CASE(a_proved_lemma_with_proved_steps_is_settled, Reach) {
  verify(claim("1 < 2") + "[[claim]]\nid = 'c-step'\nstep_of = 'c'\ncheck = '2 < 3'\n");
  BOOST_CHECK(report()["lemmas"][0]["proof"]["status"] == "statement and steps hold");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
