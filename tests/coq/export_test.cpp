// What the exporter and the marks do without Coq. controls.py has the tests that need it.
#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"
#include "report/json/json.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(export_test)

namespace fs = std::filesystem;

struct Exporting : Workspace {
  Exporting() {
    write("run.toml", "x = [[2, 1], [-1, 1]]\ny = [1, -1]\nw0 = [1, 2]\neta = 0.1\nsteps = 100\n");
  }

  void copy_suite() const { fs::copy(suite_directory(), path("suite"), fs::copy_options::recursive); }

  void edit(const std::string& name, const std::string& old_text, const std::string& new_text) const {
    std::string text = read(name);
    BOOST_REQUIRE(text.find(old_text) != std::string::npos);
    write(name, text.replace(text.find(old_text), old_text.size(), new_text));
  }

  Json mark_of(const std::string& id) const {
    run("verify run.toml --only " + id + " --out out", "BNVERIFY_SUITE=suite");
    return read_report(path("out/report.json"))["claims"].at(0)["formal"];
  }

  Ran export_claim(const std::string& keys, const std::string& flags = "--witness run.toml") const {
    write("mine.toml", "[[claim]]\nid = \"mine\"\n" + keys + "\n");
    return run("export mine --claims mine.toml --format coq --out out " + flags);
  }
};

BOOST_AUTO_TEST_CASE(every_lemma_is_proved_in_its_true_form_and_each_false_one_is_refuted) {
  const Json report = read_report(suite_directory() / "../reports/report.json");
  int lemmas = 0;
  for (const Json& lemma : report["lemmas"]) {
    if (!lemma["name"].get<std::string>().starts_with("Lemma")) continue;
    ++lemmas;
    const bool is_false = lemma["verdict"] == "refuted";
    BOOST_CHECK_MESSAGE(lemma["formal"] == (is_false ? "refuted" : "proved"), lemma["name"]);
    BOOST_CHECK_MESSAGE(!is_false || lemma["repair"]["formal"] == "proved", lemma["name"]);
  }
  BOOST_CHECK_EQUAL(lemmas, 12);
  for (const Json& claim : report["claims"]) {
    BOOST_CHECK_MESSAGE(
        claim["verdict"] != "refuted" || (claim["formal"] == "refuted") != claim["not_in_coq"].is_string(),
        claim["id"]);
  }
}

BOOST_FIXTURE_TEST_CASE(an_edit_to_the_claim_its_witness_or_the_model_removes_the_mark, Exporting) {
  copy_suite();
  BOOST_CHECK(mark_of("lemma-4.4a") == "proved");
  BOOST_CHECK(mark_of("lemma-4.4b") == "refuted");
  edit("suite/lemma_4_4.toml", "growth >= 0", "growth >= -1");
  BOOST_CHECK(mark_of("lemma-4.4a").is_null());
  BOOST_CHECK(mark_of("lemma-4.4b") == "refuted");
  edit("suite/witnesses/large-x.toml", "eta = 0.125", "eta = 0.12");
  BOOST_CHECK(mark_of("lemma-4.4b").is_null());
  BOOST_CHECK(mark_of("lemma-4.1") == "proved");
  edit("suite/coq/model/BatchNorm.v", "gamma x + gamma_step x", "gamma x - gamma_step x");
  BOOST_CHECK(mark_of("lemma-4.1").is_null());
}

BOOST_FIXTURE_TEST_CASE(a_mark_is_tied_to_its_verdict, Exporting) {
  copy_suite();
  edit("suite/coq/checked.toml", "[proved]", "[swapped]");
  edit("suite/coq/checked.toml", "[refuted]", "[proved]");
  edit("suite/coq/checked.toml", "[swapped]", "[refuted]");
  BOOST_TEST(mark_of("lemma-4.4a").is_null());
  BOOST_TEST(mark_of("lemma-4.4b").is_null());
}

BOOST_FIXTURE_TEST_CASE(a_mark_goes_when_its_proof_does, Exporting) {
  copy_suite();
  edit("suite/coq/proofs/NormGrowth.v", "Qed.", "Admitted.");
  BOOST_TEST(mark_of("lemma-4.4a").is_null());
  BOOST_TEST(mark_of("lemma-4.1") == "proved");
  fs::remove(path("suite/coq/proofs/Identities.v"));
  BOOST_TEST(mark_of("lemma-4.1").is_null());
  BOOST_TEST(mark_of("lemma-4.4b") == "refuted");
  edit("suite/coq/library/Enclosure.v", "Qed.", "Admitted.");
  BOOST_TEST(mark_of("lemma-4.4b").is_null());
}

BOOST_FIXTURE_TEST_CASE(an_edit_to_what_an_argument_is_about_removes_its_mark, Exporting) {
  copy_suite();
  const auto is_checked = [&] {
    return has(run("explain thm-2.2.2", "BNVERIFY_SUITE=suite").out, "argument is checked");
  };
  BOOST_CHECK(is_checked());
  edit("suite/definitions/phases.toml", "epsilon = \"", "epsilon = \"2*");
  BOOST_CHECK(!is_checked());
}

BOOST_FIXTURE_TEST_CASE(a_violation_of_a_proved_claim_is_an_internal_error, Exporting) {
  copy_suite();
  const Suite suite(builtin_models());
  const std::string statement = coq_statement(suite.models(), *suite.catalogue().find("lemma-4.4b")).text;
  edit("suite/coq/checked.toml", "[proved]",
       "[proved]\nforged = '" + suite.coq().entry_for("proved", statement, "") + "'");
  const Ran ran = run("verify run.toml --only lemma-4.4b --out out", "BNVERIFY_SUITE=suite");
  BOOST_CHECK(ran.status == 4);
  BOOST_CHECK(has(ran.err, "lemma-4.4b is proved in Coq"));
}

BOOST_FIXTURE_TEST_CASE(a_statement_carries_its_domain, Exporting) {
  BOOST_REQUIRE_EQUAL(export_claim("given = ['log(s) > 0']\ncheck = 'sqrt(gamma)/D >= 0'", "").status, 0);
  for (const char* condition : {"0 < s x", "0 <= gamma x", "D x <> 0"})
    BOOST_CHECK_MESSAGE(has(read("out/Statement.v"), condition), condition);
  BOOST_CHECK(!fs::exists(path("out/Refutation.v")));
}

BOOST_FIXTURE_TEST_CASE(what_cannot_be_exported_is_refused_with_its_reason, Exporting) {
  for (const auto& [keys, reason] : {std::pair("check = 'loss >= 0'", "does not refute"),
                                     {"check = 't < 90'", "comes after step"},
                                     {"check = 'erf(gamma) < 0'", "erf"},
                                     {"check = '(-1)^t*gamma >= 0'", "not positive"},
                                     {"check = 'sqrt(w_norm^2 - w0_norm^2) >= 1'", "exactly 0"}}) {
    const Ran ran = export_claim(keys);
    BOOST_CHECK_MESSAGE(ran.status == 2, ran.err);
    BOOST_CHECK_MESSAGE(has(ran.err, reason), ran.err);
    BOOST_CHECK(!fs::exists(path("out/Statement.v")));
  }
}

BOOST_FIXTURE_TEST_CASE(a_second_export_leaves_no_refutation_of_the_first, Exporting) {
  BOOST_REQUIRE(export_claim("check = 'loss < 0'").status == 0);
  BOOST_REQUIRE(fs::exists(path("out/Refutation.v")));
  BOOST_REQUIRE_EQUAL(export_claim("check = 'loss > 0'", "").status, 0);
  BOOST_CHECK(!fs::exists(path("out/Refutation.v")));
}

BOOST_FIXTURE_TEST_CASE(a_title_stays_inside_its_comment, Exporting) {
  BOOST_REQUIRE_EQUAL(export_claim("title = '*) Axiom a : False. (* \"'\ncheck = 'loss < 0'").status, 0);
  const std::string text = read("out/Statement.v");
  const std::size_t start = text.find("(** mine");
  BOOST_CHECK_GT(text.find("*)", start), text.find("False", start));
  BOOST_CHECK(!has(text.substr(start + 1), "(*"));
  BOOST_CHECK(!has(text, "\""));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
