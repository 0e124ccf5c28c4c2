// The three figures of the opening table, on runs whose answers are known in closed form.
#include <boost/test/unit_test.hpp>
#include <sstream>

#include "helpers/model_project.hpp"

namespace bnv::testing {
BOOST_FIXTURE_TEST_SUITE(room_test, ModelProject)

namespace {

double lower_end(const Json& enclosure) { return std::stod(enclosure.at(0).get<std::string>()); }

// Of one claim on w = 2^-t, over enough steps for the fast path.
Json room_of(const ModelProject& project, const std::string& claim, const std::string& model = halving) {
  const std::string text = "steps = 20\n" + model + "[[claim]]\nid = 'c'\n" + claim + "\n";
  project.verify_model(text, "--plain");
  const Json plain = project.report()["lemmas"][0]["standing"];
  project.verify_model(text);
  Json standing = project.report()["lemmas"][0]["standing"];
  for (const char* figure : {"least", "share"})
    BOOST_CHECK_EQUAL(standing[figure]["t"], plain[figure].is_null() ? Json() : plain[figure]["t"]);
  return project.report()["lemmas"][0]["standing"];
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_least_slack_is_not_that_of_the_largest_ratio) {
  const Json room = room_of(*this, "check = 'w <= 2*w'");
  BOOST_CHECK_EQUAL(room["least"]["t"], "19");
  BOOST_CHECK_CLOSE(lower_end(room["least"]["slack"]), 0x1p-19, 1e-9);
  BOOST_CHECK_EQUAL(report()["scenarios"][0]["checks"][0]["least"]["slack"], room["least"]["slack"]);
}

BOOST_AUTO_TEST_CASE(the_least_slack_is_over_every_check_and_index) {
  const Json room =
      room_of(*this, "check = ['w <= 1.01*w', 'all(i: a[i]*w <= b[i]*w)']",
              "[parameters]\n'a[i]' = [9, 1e-4]\n'b[i]' = [10, 3e-4]\n[start]\nw = 1\n[update]\nw = 'w/2'\n");
  BOOST_CHECK_EQUAL(room["least"]["part"], 1);
  BOOST_CHECK_CLOSE(lower_end(room["least"]["slack"]), 2e-4 * 0x1p-19, 1e-9);
  BOOST_CHECK_EQUAL(room["share"]["part"], 0);
}

BOOST_AUTO_TEST_CASE(a_check_with_indices_uses_as_much_as_its_fullest_index) {
  const std::string model =
      "[parameters]\n'cap[k]' = [1, 119]\n[start]\nw = [0.9, 100]\n[update]\n'w[k]' = 'w[k] + k/2'\n";
  for (const auto& [check, share] :
       {std::pair("all(k: w[k] <= cap[k])", 0.5), std::pair("w[1] <= cap[1]", 0.5),
        std::pair("all(k: next(w[k]) <= w[k] + 0.625)", 0.8),
        std::pair("all(j < k: w[k] - w[j] <= 137.1)", 0.25)})
    BOOST_CHECK_CLOSE(
        lower_end(room_of(*this, "check = '" + std::string(check) + "'", model)["share"]["share"]), share,
        1e-9);
}

BOOST_AUTO_TEST_CASE(a_check_of_a_sign_has_no_share_and_zero_between_the_sides_is_no_origin) {
  for (const std::string check : {"w >= 0", "w - 2 <= 0", "next(w) <= w"})
    BOOST_TEST(room_of(*this, "check = '" + check + "'")["share"].is_null(), check);
  BOOST_CHECK_CLOSE(lower_end(room_of(*this, "check = '-w <= 1'")["share"]["share"]), 0.5, 1e-3);
}

BOOST_AUTO_TEST_CASE(a_users_repair_leaves_the_row_of_the_papers_lemma_alone) {
  write("s.toml", tiny_run);
  run("verify s.toml --only 'lemma-4.2*'");
  const Json before = report()["lemmas"][0];
  write("c.toml", "[[claim]]\nid = 'r'\nkind = 'repair'\nrepairs = 'lemma-4.2'\ncheck = 'gamma <= 0'\n");
  BOOST_TEST(has(run("verify s.toml --claims c.toml --only 'lemma-4.2*' --only r").out, "(yours)"));
  BOOST_CHECK_EQUAL(report()["lemmas"][0], before);
}

BOOST_AUTO_TEST_CASE(a_claim_that_replaces_a_bundled_one_says_nothing_of_the_paper) {
  write("s.toml", tiny_run);
  write("c.toml",
        "[[claim]]\nid = 'lemma-4.2'\ncheck = '1 <= 2'\n[[claim]]\nid = 'lemma-4.4b-repaired'\ncheck = "
        "'growth <= 9'\n");
  const Ran ran = run("verify s.toml --claims c.toml --only 'lemma-4.[24]*'");
  BOOST_TEST(has(ran.out, "Lemma 4.2 (yours)"));
  BOOST_TEST(!has(read("bnverify-out/errata.md"), "| Lemma 4.2 | true"));
  BOOST_TEST(report()["lemmas"][1]["standing"]["best"].is_null());
}

// At t = 2 the bound has fallen by 0.19 and w by 0.75.
BOOST_AUTO_TEST_CASE(a_rate_is_not_attained_by_being_an_equality_at_the_start) {
  const Json room = room_of(*this, "check = 'w <= 0.9^t*at(0, w)'");
  BOOST_CHECK_EQUAL(room["bound"], "loose");
  BOOST_CHECK_EQUAL(room["share"]["t"], "2");
  BOOST_CHECK_CLOSE(lower_end(room["share"]["share"]), 0.19 / 0.75, 1e-9);
  BOOST_CHECK_EQUAL(room["least"]["outcome"], "tight");
}

BOOST_AUTO_TEST_CASE(a_bound_that_is_reached_later_is_attained) {
  const Json room = room_of(*this, "given = 't <= 5'\ncheck = 'w >= 1/32'");
  BOOST_CHECK_EQUAL(room["bound"], "attained");
  BOOST_CHECK_EQUAL(room["share"]["t"], "5");
}

BOOST_AUTO_TEST_CASE(a_large_total_does_not_make_a_bound_close) {
  const Json room = room_of(*this, "check = '1000 + (1 - w) <= 1010'");
  BOOST_CHECK_CLOSE(lower_end(room["share"]["share"]), 0.1, 1e-3);
}

BOOST_AUTO_TEST_CASE(a_contraction_uses_as_much_as_the_same_claim_about_the_decrement) {
  const std::string slow = "[start]\nw = 1\n[update]\nw = '0.99*w'\n";
  for (const char* claim :
       {"next(w) <= 0.998*w", "w - next(w) >= 0.002*w", "next(w)/w <= 0.998", "next(w) + 0.002*w <= w"}) {
    BOOST_TEST_CONTEXT(claim)
    BOOST_CHECK_CLOSE(
        lower_end(room_of(*this, std::string("check = '") + claim + "'", slow)["share"]["share"]), 0.2, 1e-9);
  }
}

BOOST_AUTO_TEST_CASE(a_violated_equation_has_a_negative_slack_either_way) {
  for (const char* claim : {"check = '1.01*w == w'", "check = '0.99*w == w'"})
    BOOST_CHECK_CLOSE(lower_end(room_of(*this, claim)["least"]["slack"]), -0.01, 1e-9);
}

BOOST_AUTO_TEST_CASE(a_spike_of_one_late_step_is_on_the_curve_of_its_quantity) {
  verify_model(
      "steps = 1000\n[start]\nw = 1\n[update]\nw = 'if(t == 706, 5, 1)'\n[[claim]]\nid = 'c'\ncheck = 't >= "
      "0'\n");
  const Json curve = report()["scenarios"][0]["course"][0];
  const auto spike = std::find(curve["t"].begin(), curve["t"].end(), 707) - curve["t"].begin();
  BOOST_CHECK_EQUAL(curve["value"].at(static_cast<std::size_t>(spike)), 5);
}

BOOST_AUTO_TEST_CASE(explain_shows_a_lemma_part_by_part_and_its_trends) {
  const Ran ran = run("explain lemma-4.3");
  for (const char* text : {"lemma-4.3b (part b)", "first", "worst", "last", "Over time",
                           "as conditioning grows", "No data can use more"})
    BOOST_TEST(has(ran.out, text), text);
  verify_model("steps = 20\n" + halving + "[[claim]]\nid = 'c'\ncheck = 'w <= 2*w'\n");
  BOOST_TEST(has(run("explain c --report bnverify-out/report.json").out, "1.9e-6"));
  BOOST_TEST(run("explain d --report bnverify-out/report.json").status == 2);
}

BOOST_AUTO_TEST_CASE(a_part_that_is_proved_does_not_make_its_lemma_true) {
  write("s.toml", tiny_run);
  BOOST_TEST(has(run("verify s.toml --only lemma-4.4a").out, "Lemma 4.4  not known  where tried"));
  BOOST_TEST(has(run("verify s.toml --only lemma-4.2-best").out, "Lemma 4.2  yes*"));
}

BOOST_AUTO_TEST_CASE(the_width_of_the_terminal_changes_its_text_and_no_file) {
  write("s.toml", tiny_run);
  const Ran narrow = run("verify s.toml --only 'lemma-4.4*' --out narrow", "COLUMNS=50");
  run("verify s.toml --only 'lemma-4.4*' --out wide", "COLUMNS=200");
  std::istringstream lines(narrow.out);
  for (std::string line; std::getline(lines, line);) BOOST_TEST(line.size() <= 50U, line);
  for (const std::string file : {"/report.json", "/report.md", "/errata.md"})
    BOOST_TEST((read("narrow" + file) == read("wide" + file)), file);
}

BOOST_AUTO_TEST_CASE(a_model_with_nothing_refuted_has_no_errata_even_after_one_that_had) {
  verify_model(halving + "[[claim]]\nid = 'c'\ncheck = 'w >= 1'\n");
  BOOST_TEST(std::filesystem::exists(path("bnverify-out/errata.md")));
  verify_model(halving + "[[claim]]\nid = 'c'\ncheck = 'w >= 0'\n");
  BOOST_TEST(!std::filesystem::exists(path("bnverify-out/errata.md")));
  BOOST_TEST(!std::filesystem::exists(path("bnverify-out/corrigendum.tex")));
}

BOOST_AUTO_TEST_CASE(the_reports_of_the_release_with_model_files_render_and_stand) {
  const std::string folder = "'" + test_file("released/with-model-files").string() + "'/";
  for (const auto& [saved, arguments] :
       {std::pair("model-report.json", folder + "heavy_ball.toml --steps 40"),
        std::pair("data-report.json", "--data " + folder +
                                          "rows.csv --steps 10 --only 'lemma-4.2*' --only 'lemma-4.5.1*' "
                                          "--only 'lemma-C.2*' --add-runs")}) {
    BOOST_TEST(run("render " + folder + saved + " --out again").status == 0, saved);
    BOOST_TEST(has(read("again/report.html"), "True in general?"));
    const Ran ran = run("verify " + arguments + " --baseline " + folder + saved);
    BOOST_TEST(ran.status == 0, ran.out);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
