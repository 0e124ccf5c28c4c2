// What is said of the paper must be fair to it.
#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"
#include "models/paper/batch_norm.hpp"
#include "models/paper/builtin.hpp"
#include "report/json/json.hpp"
#include "suite/catalogue.hpp"
#include "support/io/files.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(findings_test)

const Suite& bundled_suite() {
  static const Suite suite(builtin_models());
  return suite;
}

bool is_accused(const Claim& claim) { return claim.kind == "printed" && claim.expect == Verdict::refuted; }

std::vector<std::string> added_texts(const Catalogue& catalogue, const std::string& id) {
  const AddedHypotheses added = added_hypotheses(catalogue, *catalogue.find(id));
  std::vector<std::string> texts;
  for (const Proposition* hypothesis : added.propositions) texts.push_back(hypothesis->text);
  for (const DefinedTime* time : added.times) texts.push_back(time->name);
  return texts;
}

BOOST_AUTO_TEST_CASE(every_witness_has_centred_data_a_uniform_margin_and_gamma_one) {
  int checked = 0;
  for (const Claim& claim : bundled_suite().catalogue().claims()) {
    if (!is_accused(claim) || claim.witness.empty()) continue;
    const Scenario scenario =
        load_scenarios(builtin_models(), {bundled_suite().witness_file(claim).value()}).at(0);
    const auto* model = dynamic_cast<const BatchNorm*>(scenario.model.get());
    if (model == nullptr) continue;  // the paper's own Example 3.2
    const Samples& samples = model->problem().geometry->samples();
    RationalVector total(samples.rows.front().size());
    for (const RationalVector& row : samples.rows)
      std::ranges::transform(total, row, total.begin(), std::plus());
    BOOST_CHECK_MESSAGE(std::ranges::all_of(total, &Rational::is_zero), claim.witness << " is not centred");
    BOOST_CHECK_MESSAGE(model->problem().geometry->w_star(), claim.witness);
    BOOST_CHECK_MESSAGE(model->problem().start.gamma == 1, claim.witness);
    BOOST_CHECK_MESSAGE(model->problem().eta <= Rational(1, 8) || !claim.step_of.empty(), claim.witness);
    ++checked;
  }
  BOOST_CHECK_GT(checked, 50);
}

// The caps are typed here from the statements, apart from the claims' own hypotheses. Lemma 4.5 has one
// constant for both of its caps on eta, so this takes the smaller of its proof's two.
BOOST_FIXTURE_TEST_CASE(the_witnesses_of_the_two_phases_meet_the_caps_that_are_stated, Workspace) {
  write("caps.toml", R"toml(
    [define]
    eps = "min(1/3, sqrt(lambda_min)/(40*w0_norm*lambda_max^(3/4)))/(16*R*w_star_norm)"
    G = "64*P^3*R^6/(lambda_min^3*w0_norm^4)"
    [[claim]]
    id = "first"
    expect = "holds"
    check = ["w0_norm <= min(1, 1/(sqrt(R)*w_star_norm))*sqrt(lambda_min)/(280*lambda_max^(3/4))",
             "eta <= min(eps*w0_norm^2*lambda_min/R^(3/2), eps^4*lambda_min^3/(lambda_max^(3/2)*w_star_norm*R^3))/28800"]
    [[claim]]
    id = "second"
    expect = "holds"
    check = "eta <= min(eps^2, lambda_min*lambda_max^(3/2)/w0_norm^2)/(16000*G)"
  )toml");
  const std::map<std::string, std::string> caps{{"Lemma 4.5", "first"},
                                                {"Lemma 4.6", "second"},
                                                {"Theorem 2.2", "first --only second"},
                                                {"Theorem 3.2", "first --only second"}};
  std::set<std::string> commands;
  for (const Claim& claim : bundled_suite().catalogue().claims()) {
    if (!is_accused(claim) || !claim.step_of.empty() || !caps.contains(claim.result)) continue;
    std::string text = read_text(bundled_suite().witness_file(claim).value());
    write(claim.witness + ".toml", text.substr(0, text.find("steps = ")) + "steps = 1\n");
    commands.insert("verify " + claim.witness + ".toml --claims caps.toml --only " + caps.at(claim.result));
    if (claim.result != "Lemma 4.5")
      BOOST_CHECK_EQUAL(claim.forms.front().glossary.times.at(0)->conditions.at(0).text, "t >= 1");
  }
  BOOST_CHECK_GE(commands.size(), 9U);
  for (const std::string& command : commands) BOOST_CHECK_MESSAGE(run(command).status == 0, command);
}

BOOST_AUTO_TEST_CASE(every_error_has_a_cause_and_every_cause_an_error) {
  const Catalogue& catalogue = bundled_suite().catalogue();
  for (const Claim& claim : catalogue.claims())
    BOOST_CHECK_MESSAGE(
        claim.cause.empty() != (is_accused(claim) || bundled_suite().is_false_by_argument(claim)), claim.id);
  for (const Cause& cause : bundled_suite().paper().causes) {
    const Claim* shown = catalogue.find(cause.shown);
    BOOST_CHECK_MESSAGE(shown != nullptr, cause.id);
    BOOST_CHECK_MESSAGE(is_accused(*shown), cause.id);
    BOOST_CHECK_MESSAGE(shown->cause == cause.id, cause.id);
  }
  for (const char* withdrawn : {"fact-comparison", "eq-D.14", "eq-4.4"})
    BOOST_CHECK(!is_accused(*catalogue.find(withdrawn)));
}

BOOST_AUTO_TEST_CASE(no_repair_rests_directly_on_a_false_claim) {
  const Catalogue& catalogue = bundled_suite().catalogue();
  for (const Claim& claim : catalogue.claims()) {
    for (const std::string& used : claim.uses)
      BOOST_CHECK_MESSAGE(claim.kind == "printed" || catalogue.find(used)->expect != Verdict::refuted,
                          claim.id << " uses " << used);
  }
}

BOOST_AUTO_TEST_CASE(a_repair_lists_what_it_adds_though_a_name_hides_it) {
  Catalogue catalogue(builtin_models().vocabulary());
  catalogue.add(parse_document(R"toml(
    [define]
    cap = "1/8"
    [times]
    T = ["D < 1"]
    U = ["1 > D"]
    V = ["D < 1", "align > 0"]
    [[claim]]
    id = "a"
    given = ["eta <= cap", "t >= T", "n >= 2"]
    check = "D < 1"
    [[claim]]
    id = "same"
    repairs = "a"
    given = ["1/8 >= eta", "t >= U"]
    check = "D < 2"
    [[claim]]
    id = "more"
    repairs = "a"
    define = { cap = "1/9" }
    given = ["eta <= cap", "t >= V", "n > 2"]
    check = "D < 1"
  )toml",
                               "c.toml"));
  BOOST_CHECK(added_texts(catalogue, "same").empty());
  BOOST_CHECK(added_texts(catalogue, "more") == std::vector<std::string>({"eta <= cap", "n > 2", "V"}));
  BOOST_CHECK(added_texts(bundled_suite().catalogue(), "lemma-4.2-repaired") ==
              std::vector<std::string>{"gamma >= 0"});
}

BOOST_AUTO_TEST_CASE(each_finding_names_true_claims_and_each_error_has_a_severity) {
  const Paper& paper = bundled_suite().paper();
  BOOST_TEST(!paper.findings.empty());
  for (const PaperFinding& finding : paper.findings) {
    for (const std::string& id : finding.claims) {
      const Claim* claim = bundled_suite().catalogue().find(id);
      BOOST_TEST((claim != nullptr), id);
      BOOST_TEST((claim->expect != Verdict::refuted), id);
    }
  }
  for (const Cause& cause : paper.causes) BOOST_TEST(cause.severity.has_value(), cause.id);
  for (const Claim& claim : bundled_suite().catalogue().claims()) {
    if (const Cause* cause = paper.cause(claim.cause); cause != nullptr && claim.step_of.empty())
      BOOST_TEST((cause->severity != ErrorSeverity::proof),
                 claim.id << " is a statement, and does not stand");
  }
}

BOOST_FIXTURE_TEST_CASE(the_errata_lead_with_what_stands_and_state_theorems_in_order, Workspace) {
  write("s.toml", short_run);
  BOOST_REQUIRE_EQUAL(run("verify s.toml").status, 0);
  const std::string errata = read("bnverify-out/errata.md");
  std::size_t at = 0;
  for (const char* words :
       {"## What stands", "Of the 12 lemmas as printed, 5 are true, 1 is misprinted and 6 are false.",
        "### Misprints", "### Slips in proofs", "### False statements", "### Theorem 2.2, corrected",
        "**What changes.**", "M = ", R"(\tilde T_0 = )", "Suppose that", "**1.**",
        R"(\tilde t_0 \le \tilde T_0)", R"(\log^{3})", "### Theorem 3.2, corrected"}) {
    at = errata.find(words, at);
    BOOST_REQUIRE_MESSAGE(at != std::string::npos, words);
  }
  // A finding is not announced by a run that lacks its claims.
  BOOST_REQUIRE_EQUAL(run("verify s.toml --only lemma-4.2").status, 0);
  BOOST_TEST(!has(read("bnverify-out/errata.md"), "The main theorem stands"));
}

BOOST_FIXTURE_TEST_CASE(an_argument_accuses_only_the_claim_that_it_is_about, Workspace) {
  write("s.toml", short_run);
  BOOST_CHECK(has(run("verify s.toml --only thm-2.2.2").out, "false by argument"));
  write("c.toml", replaced(claim("loss < 9", "cause = 'sign'"), "\"c\"", "\"thm-2.2.2\""));
  BOOST_CHECK(!has(run("verify s.toml --claims c.toml --only thm-2.2.2").out, "false by argument"));
  BOOST_CHECK(has(read("bnverify-out/errata.md"), "refuted no printed claim"));
  write("c.toml", claim("loss < 9", "cause = 'sing'"));
  BOOST_CHECK(has(run("list --claims c.toml").err, "c.toml:"));
  BOOST_CHECK(run("list --claims c.toml").status == 2);
}

BOOST_FIXTURE_TEST_CASE(the_summary_leaves_contrived_scenarios_out_unless_they_refute, Workspace) {
  write("s.toml", short_run);
  write("odd.toml", "contrived = true\ngamma0 = 3\n" + std::string(short_run));
  const auto standing = [&](const std::string& check) {
    write("c.toml", claim(check));
    run("verify s.toml odd.toml --claims c.toml --only c");
    return Json::parse(read("bnverify-out/report.json"))["lemmas"][0]["standing"];
  };
  BOOST_CHECK_EQUAL(
      standing("gamma0 <= 4")["tightest"],
      Json::parse(
          R"({"claim": "c", "scenario": "s", "t": "0", "slack": ["3", "3"], "ratio": ["0.25", "0.25"]})"));
  for (const auto& [check, bound] : std::map<std::string, std::string>{{"gamma0 <= 4", "loose"},
                                                                       {"gamma0 >= 0.9", "close"},
                                                                       {"gamma0 >= 1", "attained"},
                                                                       {"n == 3", "identity"},
                                                                       {"gamma0 <= 2", "violated"}})
    BOOST_CHECK_EQUAL(standing(check)["bound"], bound);
}

BOOST_FIXTURE_TEST_CASE(explain_lists_the_parts_of_a_result_and_typesets_a_witness, Workspace) {
  for (const std::string name : {"lemma-4.6", "'Lemma 4.6'", "lemma-4.6.6"})
    BOOST_CHECK(has(run("explain " + name).out, "lemma-4.6.6a-repaired"));
  const std::string latex = run("explain lemma-4.2 --format latex").out;
  BOOST_CHECK(has(
      latex,
      R"(\langle\mathbf{w}^{(t+1)},\mathbf{w}^*\rangle-\langle\mathbf{w}^{(t)},\mathbf{w}^*\rangle \ge )"));
  BOOST_CHECK(has(latex, R"(\mathbf{w}^{(0)} = (0.1, 0))"));
  BOOST_CHECK(has(latex, "0.44194"));
  BOOST_CHECK(has(latex, "0.72"));
}

BOOST_FIXTURE_TEST_CASE(a_new_revision_excuses_everything_but_a_refutation, Workspace) {
  write("s.toml", short_run);
  write("c.toml", claim("D <= 2"));
  const std::string command = "verify s.toml --claims c.toml --only c ";
  BOOST_REQUIRE_EQUAL(run(command + "--out old").status, 0);
  for (const auto& [text, status] :
       std::map<std::string, int>{{claim("D <= 3"), 1},
                                  {claim("D <= 3", "revision = 2"), 0},
                                  {claim("D < 0", "revision = 2\nexpect = 'refuted'"), 1}}) {
    write("c.toml", text);
    BOOST_CHECK_EQUAL(run(command + "--baseline old/report.json").status, status);
  }
}

BOOST_FIXTURE_TEST_CASE(a_witness_against_a_repair_or_a_pinned_claim_is_never_hidden, Workspace) {
  write("s.toml", short_run);
  write("w.toml", "gamma0 = 7\n" + std::string(short_run));
  const std::string command = "verify s.toml --claims c.toml --only 'c*' ";
  const std::string known_false = "expect = 'refuted'\nwitness = 'w'\n";
  write("c.toml", claim("gamma <= 5"));
  BOOST_REQUIRE_EQUAL(run(command + "--out old").status, 0);
  write("c.toml", claim("gamma <= 5", known_false + "revision = 2"));
  BOOST_CHECK_EQUAL(run(command + "--baseline old/report.json").status, 1);

  write("c.toml", claim("gamma <= 0", "expect = 'refuted'\nrepaired_by = 'c2'") +
                      replaced(claim("gamma <= 5", known_false + "given = 't <= 3'"), "\"c\"", "\"c2\""));
  BOOST_TEST(has(run(command).out, "c2 holds here, refuted by witness w"));
  BOOST_TEST(has(read("bnverify-out/report.md"), R"(c: c2 (refuted). It adds t \<= 3.)"));
  BOOST_CHECK(has(read("bnverify-out/errata.md"), "But this too is refuted."));
}

BOOST_FIXTURE_TEST_CASE(a_comparison_of_constants_may_stand_beside_one_for_all_t, Workspace) {
  write("s.toml", "x = [[2, 1], [-1, 1]]\ny = [1, 1]\nw0 = [1, 0.5]\neta = 1e-3\nsteps = 'all'\n");
  write("c.toml", "[[claim]]\nid = 'c'\ncheck = ['all(i: norm(z[i]) <= 2*R)', 'gamma <= 9']\n");
  BOOST_CHECK_EQUAL(run("verify s.toml --claims c.toml --only c").status, 1);
}

// One loss is large while the others are small, which a bound on all of them together cannot show.
BOOST_FIXTURE_TEST_CASE(a_single_entry_refutes_a_claim_at_a_distant_step, Workspace) {
  write("s.toml",
        "x = [[2, 0], [0, 1]]\ny = [1, 1]\ncopies = [1, 4]\nw0 = [-5.1e-5, -1e-4]\neta = 1e-30\nsteps = "
        "'all'\n");
  for (const auto& [check, is_false] : std::map<std::string, bool>{{"max(i: loss[i]) <= 2", true},
                                                                   {"all(i: loss[i] <= 2)", true},
                                                                   {"min(i: loss[i]) <= 2", false},
                                                                   {"mean(i: loss[i]) <= 2", false},
                                                                   {"max(i: loss[i]) <= 2.4", false}}) {
    write("c.toml", claim(check));
    const int status = run("verify s.toml --claims c.toml --only c").status;
    BOOST_CHECK_MESSAGE(is_false ? status == 1 : status == 0 || status == 3, check);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
