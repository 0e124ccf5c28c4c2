#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"
#include "report/draw/graph.hpp"
#include "report/draw/line_chart.hpp"
#include "report/errata/document.hpp"
#include "report/json/json.hpp"
#include "report/text/markdown_text.hpp"
#include "report/typeset/mathml.hpp"
#include "support/io/files.hpp"
#include "support/output/escape.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(formats_test)

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

struct Reports : Workspace {
  Reports() { write("s.toml", short_run); }

  // The output file of that name, from a run on a warm start that meets the hypotheses of Theorem 2.2.
  std::string in_regime(const std::string& flags) const {
    write("d.csv", "2,1,a\n1,-1,b\n");
    run("verify --data d.csv --in-regime --start warm --steps 3 " + flags);
    return output("report.html");
  }
  std::string output(const std::string& name) const { return read("bnverify-out/" + name); }
  Json report() const { return Json::parse(output("report.json")); }
  Ran render(const Json& edited) const {
    write("edited.json", edited.dump());
    return run("render edited.json --out bnverify-out");
  }
};

BOOST_AUTO_TEST_CASE(users_text_stays_text) {
  BOOST_CHECK_EQUAL(xml_text("<a b='c'>&\"\x01\xFF\uFFFEé"),
                    "&#60;a b=&#39;c&#39;&#62;&#38;&#34;\\x01\uFFFD\uFFFD\uFFFD\uFFFDé");
  BOOST_CHECK_EQUAL(latex_text("\\input{x}%\xC0\n"),
                    "\\textbackslash{}input\\{x\\}\\%[U+FFFD]\\textbackslash{}x0a");
  BOOST_CHECK_EQUAL(markdown_text("1. <b>|[a](b)\xED\xA0"), "1\\. \\<b\\>\\|\\[a\\](b)\uFFFD\uFFFD");
  BOOST_CHECK_EQUAL(shell_word("a'$(b)"), "'a'\\''$(b)'");
}

BOOST_AUTO_TEST_CASE(no_cell_becomes_a_spreadsheet_formula) {
  for (const std::string formula : {"=1", "+1", "-1", "@a"})
    BOOST_CHECK_EQUAL(csv_text(formula), "'" + formula);
  BOOST_CHECK_EQUAL(csv_text(" =1"), " '=1");
  BOOST_CHECK_EQUAL(csv_text("\t=1\n"), "\\x09=1\\x0a");
  BOOST_CHECK_EQUAL(csv_text("a;=1,\"b\""), "\"a;'=1,\"\"b\"\"\"");
  BOOST_CHECK_EQUAL(csv_text("lemma-4.2"), "lemma-4.2");
}

BOOST_AUTO_TEST_CASE(formulas_are_typeset_and_only_their_differences_marked) {
  BOOST_CHECK_EQUAL(mathml(R"({\lambda_{\min}}^{2} < \frac{1}{\sqrt{n}})"),
                    "<math><msubsup><mi>λ</mi><mi>min</mi><mn>2</mn></msubsup><mo>&#60;</mo>"
                    "<mfrac><mn>1</mn><msqrt><mi>n</mi></msqrt></mfrac></math>");
  const std::vector<ComparedLine> lines =
      compared_mathml({"a < {R}^{3} + b", "P = 1", "x > 0"}, {"P = 1", "a < {R}^{4} + b"});
  BOOST_CHECK(has(lines[0].markup, "<mn class=\"changed\">3</mn>"));
  BOOST_CHECK(occurrences(lines[0].markup, "changed") == 1);
  BOOST_CHECK(!lines[1].differs);
  BOOST_CHECK(!has(lines[1].markup, "changed"));
  BOOST_CHECK(lines[2].markup.starts_with("<span class=\"changed\">"));
  BOOST_CHECK(has(compared_mathml({"\\frac{a}{b} < 1"}, {"a\\,b < 1"})[0].markup, "changed"));
  BOOST_CHECK(!has(mathml("\\text{<script>}" + std::string(100'000, '{')), "<script>"));
}

BOOST_AUTO_TEST_CASE(a_log_axis_reaches_beyond_doubles) {
  const auto chart = [](double first, double last) {
    return inline_chart_svg(
        {.lines = {{{{0, first}, {1e100, last}}}}, .x_scale = ChartScale::steps, .y_scale = ChartScale::log});
  };
  BOOST_CHECK(has(chart(-19990, -20000), ">1e-20000<"));
  BOOST_CHECK(has(chart(0, -20000), ">1e-100<"));
  BOOST_CHECK(has(chart(0, 0), ">1e100<"));
  for (const double last : {0.0, 1e-9, -0.3, -20000.0, -1e40, 1e299}) {
    for (const double first : {0.0, last}) {
      BOOST_CHECK(!has(chart(first, last), "nan"));
      BOOST_CHECK(!has(chart(first, last), "inf"));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_graph_has_every_arrow_and_survives_a_cycle) {
  const std::string svg = graph_svg({{{"a"}}, {{"b"}}, {{"c"}}}, {{0, 1}, {1, 2}, {0, 2}, {2, 0}});
  BOOST_CHECK_EQUAL(occurrences(svg, "class=\"edge\""), 3U);
}

BOOST_FIXTURE_TEST_CASE(an_interrupted_run_gives_no_answer_and_no_green_build, Reports) {
  in_regime("--only 'thm-2.2*'");
  Json interrupted = report();
  interrupted["complete"] = false;
  std::filesystem::remove(path("bnverify-out/report.json"));  // a complete one would keep its renderings
  BOOST_REQUIRE_EQUAL(render(interrupted).status, 0);
  BOOST_CHECK(has(output("report.html"), "Incomplete report."));
  BOOST_CHECK(has(output("report.html"), "INCOMPLETE: the run was interrupted"));
  BOOST_CHECK(has(output("junit.xml"), R"(name="bnverify" tests="16" failures="0" errors="1")"));
}

BOOST_FIXTURE_TEST_CASE(junit_fails_what_the_exit_status_fails, Reports) {
  std::string claims;
  int count = 0;
  for (const std::string& toml :
       {claim("s > 0"), claim("s < 0"), claim("s < 0", "expect = 'refuted'"), claim("log(exp(s)) < s"),
        claim("s < 0", "given = ['n < 0']\nallow = 'untested'")})
    claims += replaced(toml, "\"c\"", "\"c" + std::to_string(++count) + '"');
  write("c.toml", claims);
  run("verify s.toml --claims c.toml --only 'c?' --max-precision 256");
  BOOST_CHECK(has(output("junit.xml"), R"(tests="5" failures="1" errors="1" skipped="1")"));
  BOOST_CHECK(has(output("junit.xml"), R"(name="c2" time="0"><failure message="refuted in s at t = 0)"));
}

BOOST_FIXTURE_TEST_CASE(junit_shows_a_caveat_in_the_class_and_keeps_the_id_as_the_name, Reports) {
  std::string claims;
  int count = 0;
  for (const std::string& toml : {claim("s > 0"), claim("s < 0"), claim("s < 0", "expect = 'refuted'"),
                                  claim("log(log(log(z))) < 1000", "for = {z = '[20, inf)'}\nallow = 'box'")})
    claims += replaced(toml, "\"c\"", "\"c." + std::to_string(++count) + '"');
  write("c.toml", claims);
  run("verify s.toml --claims c.toml --only 'c.?' --only lemma-4.3a");
  const std::string xml = output("junit.xml");
  BOOST_TEST(has(xml, R"(classname="bnverify.c_1" name="c.1")"));
  BOOST_TEST(has(xml, R"(classname="bnverify.c_2" name="c.2")"));
  BOOST_TEST(has(xml, R"x(classname="bnverify.c_3 (refuted, as expected)" name="c.3")x"));
  BOOST_TEST(has(xml, R"x(classname="bnverify.c_4 (holds, on a box only)" name="c.4")x"));
  BOOST_TEST(has(xml, R"x(; lemma tested in part)" name="lemma-4.3a")x"));
  BOOST_TEST(has(xml, "(expected: holds)\nThere it reads "));
  BOOST_TEST(has(xml, "\nSURPRISE: refuted"));
  BOOST_TEST(occurrences(xml, R"(classname="bnverify.Lemma 4_3)") == 1U);
}

BOOST_AUTO_TEST_CASE(markdown_spells_out_operatorname_which_github_refuses) {
  const auto markdown = [](const std::string& latex) {
    return markdown_of(Document{{Block::Kind::paragraph, {with_math("$" + latex + "$")}}});
  };
  BOOST_TEST(markdown(R"(\operatorname{err}_0)") == "\n$`\\mathop{\\mathrm{err}}\\nolimits _0`$\n");
  BOOST_TEST(markdown(R"({\operatorname* {a_{\}}}_i})") == "\n$`{\\mathop{\\mathrm{a_{\\}}}}_i}`$\n");
  BOOST_TEST(markdown(R"(\operatorname f} \operatorname)") == "\n$`\\mathrm f} \\mathrm`$\n");
}

// A quadratic reader would need minutes for either part, and run into the limit on processor time.
BOOST_FIXTURE_TEST_CASE(a_report_with_long_lists_and_many_keys_is_read_in_linear_time, Reports) {
  BOOST_REQUIRE_EQUAL(run("verify s.toml --only lemma-4.1").status, 0);
  std::string list;
  std::string keys;
  for (int k = 0; k < 500'000; ++k) {
    list += "{},";
    keys += '"' + std::to_string(k) + "\":0,";
  }
  write("wide.json",
        R"({"list":[)" + list + R"({}],"keys":{)" + keys + R"("":0},)" + output("report.json").substr(1));
  BOOST_TEST(run("diff wide.json bnverify-out/report.json", "ulimit -t 60;").status == 0);
}

BOOST_FIXTURE_TEST_CASE(a_report_above_the_limit_for_data_files_is_read_back, Reports) {
  BOOST_REQUIRE_EQUAL(run("verify s.toml --only lemma-4.1").status, 0);
  write("large.json", output("report.json") + std::string(max_file_mebibytes << 20U, ' '));
  BOOST_TEST(run("diff large.json bnverify-out/report.json").status == 0);
  BOOST_TEST(has(run("diff /dev/zero bnverify-out/report.json").err, "above the limit of 256 MiB"));
}

BOOST_FIXTURE_TEST_CASE(render_repeats_what_verify_wrote_and_refuses_a_damaged_report, Reports) {
  BOOST_REQUIRE_EQUAL(run("verify s.toml --only 'lemma-4.2*'").status, 0);
  BOOST_REQUIRE_EQUAL(run("render bnverify-out/report.json --out again").status, 0);
  for (const std::string name : {"report.html", "report.md", "errata.md", "corrigendum.tex", "junit.xml"})
    BOOST_CHECK(read("again/" + name) == output(name));

  const std::string page = output("report.html");
  for (const auto& [pointer, value] :
       std::vector<std::pair<std::string, Json>>{{"/lemmas", 3},
                                                 {"/claims/0/verdict", "fine"},
                                                 {"/scenarios/0/final/D/0", "x"},
                                                 {"/claims/0/curves/0/log10", Json::array()},
                                                 {"/format", 2},
                                                 {"", Json::array()}}) {
    Json damaged = report();
    damaged[Json::json_pointer(pointer)] = value;
    const Ran ran = render(damaged);
    BOOST_CHECK_MESSAGE(ran.status == 2, pointer << ": " << ran.err);
    BOOST_CHECK_MESSAGE(has(ran.err, "edited.json"), pointer << ": " << ran.err);
    BOOST_CHECK_MESSAGE(has(ran.err, "report"), pointer << ": " << ran.err);
  }
  write("deep.json", "{\"a\": " + std::string(200'000, '[') + std::string(200'000, ']') + ", \"b\": 1}");
  BOOST_CHECK_EQUAL(run("render deep.json --out bnverify-out").status, 2);
  BOOST_CHECK(output("report.html") == page);
}

BOOST_FIXTURE_TEST_CASE(the_step_at_which_a_bound_fails_is_drawn_though_it_was_not_sampled, Reports) {
  write("s.toml", replaced(short_run, "steps = 10", "steps = 200"));
  write("c.toml", claim("loss <= abs(t - 151) + 1e-9"));
  BOOST_REQUIRE_EQUAL(run("verify s.toml --claims c.toml --only c").status, 1);
  const Json bound = report()["scenarios"][0]["course"].back();
  BOOST_CHECK(has(bound["t"].dump(), ",151,"));
  BOOST_CHECK(has(bound["log10"].dump(), ",-9,"));
}

BOOST_FIXTURE_TEST_CASE(a_trace_has_every_step_in_the_order_of_the_scenarios, Reports) {
  write("long.toml", "name = '=long'\n" + replaced(short_run, "steps = 10", "steps = 4000"));
  write("c.toml", claim("t*n <= 12", "given = ['t >= 1']"));
  const std::string command = "verify s.toml long.toml --claims c.toml --only c --only lemma-4.1 --trace c";
  run(command + " --jobs 2");
  const std::string trace = output("trace.csv");
  BOOST_CHECK_EQUAL(occurrences(trace, "\n"), 1U + 10 + 4000);
  BOOST_CHECK(has(trace,
                  "share_hi\ns,c,0,skipped,held,0,0,0,12,12,12,12,0,0,,,,,,\ns,c,1,held,,0,3,3,12,12,9,9,0."
                  "25,0.25,0,9,9,0,0.25,0.25\n"));
  BOOST_CHECK(has(trace, "\ns,c,4,tight,"));
  BOOST_CHECK(has(trace, "\n'=long,c,3999,violated,"));
  run(command + " --jobs 1");
  BOOST_CHECK(output("trace.csv") == trace);
  BOOST_CHECK_EQUAL(run("verify s.toml --only lemma-4.1 --trace lemma-4.2").status, 2);
  BOOST_CHECK_EQUAL(run(command, "trap '' XFSZ; ulimit -f 100;").status, 2);
  BOOST_CHECK(output("trace.csv") == trace);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
