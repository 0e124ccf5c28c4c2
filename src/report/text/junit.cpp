// junit.xml, for CI services.
#include "report/render.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "report/text/answer_text.hpp"
#include "report/view/notes.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

struct JunitCase {
  std::string suite;
  std::string name;
  std::string problem;  // "failure", "error", "skipped" or nothing
  std::string message;
  std::vector<std::string> details;
  std::string caveat;  // what a reader would miss who saw only that the test did not fail

  bool fails() const { return problem == "failure" || problem == "error"; }
};

// Empty for a claim that holds or is proved, with no limit on its reach or on its lemma's.
std::string caveat_of(const Json& claim, bool is_lemma_in_part) {
  if (is_lemma_in_part) return verdict_text(claim) + "; lemma tested in part";
  const bool has_held = claim["verdict"] == "holds" || claim["verdict"] == "proved";
  return has_held && !is_known_false(claim) && reach_texts(claim).empty() ? "" : verdict_text(claim);
}

// GitLab shows a passing test's class and name, and none of its output. Scripts look for the name, so the
// caveat goes with the class. A failing test has none, which keeps its history under the class that it had as
// a plain pass. Jenkins takes all before the last dot for a package, so there is only one dot.
std::string class_name(const JunitCase& test) {
  std::string name = test.suite + (test.fails() || test.caveat.empty() ? "" : " (" + test.caveat + ")");
  std::ranges::replace(name, '.', '_');
  return "bnverify." + name;
}

JunitCase claim_case(const Json& claim, const PlacedChecks& checks) {
  JunitCase test{text_of(claim["lemma"]), text_of(claim["id"])};
  if (claim["surprise"] == true) {
    test.problem = "failure";
  } else if (falls_short(claim)) {
    test.problem = "error";
  } else if (claim["verdict"] == "untested" || claim["verdict"] == "undecided") {
    test.problem = "skipped";
  }
  test.message = fmt::format("{} (expected: {})", outcome_text(claim, checks), text_of(claim["expect"]));
  if (const std::string reading = first_reading(claim, checks); !reading.empty())
    test.details.push_back(reading);
  test.details.push_back(verdict_text(claim) + ": " + text_of(claim["title"]));
  std::ranges::move(reach_texts(claim), std::back_inserter(test.details));
  for (const Json& formula : claim["check"]) test.details.push_back("check " + text_of(formula));
  for (const LabelledForm& form : forms_of(claim)) {
    if (!form.label.empty()) test.details.push_back(form.label + ":");
    for (const Json& formula : form.claim["given"]) test.details.push_back("given " + text_of(formula));
    for (const auto& item : form.claim["definitions"].items()) {
      if (!form.label.empty())
        test.details.push_back(fmt::format("with {} = {}", item.key(), text_of(item.value())));
    }
  }
  if (claim["steps_checked"] > 0)
    test.details.push_back("checked at " + counted(claim["steps_checked"].get<std::size_t>(), "step"));
  if (const std::string constant = constant_sentence(claim); !constant.empty())
    test.details.push_back(constant);
  if (const Json& tightest = claim["tightest"]; !tightest.is_null())
    test.details.push_back(
        has_identity(claim)
            ? "worst in " + tightest_place(tightest)
            : fmt::format("worst ratio {} in {}", ratio_text(tightest["ratio"]), tightest_place(tightest)));
  return test;
}

JunitCase baseline_case(const Differences& differences) {
  JunitCase test{"bnverify", "the baseline stands", "failure", "the run differs from the baseline"};
  for (const DifferenceGroup& group : differences.groups()) {
    test.details.push_back(group.heading);
    for (const std::string& line : group.lines) test.details.push_back("  " + line);
  }
  test.message += ". " + differences.causes.front();
  return test;
}

std::string case_xml(const JunitCase& test) {
  // GitLab drops the attribute `message`, so the text repeats it.
  std::string details = test.problem.empty() ? "" : xml_text(test.message) + "\n";
  for (const std::string& line : test.details) details += xml_text(line) + "\n";
  std::string xml = fmt::format(R"(    <testcase classname="{}" name="{}" time="0">)",
                                xml_text(class_name(test)), xml_text(test.name));
  if (!test.problem.empty())
    xml += fmt::format(R"(<{0} message="{1}">{2}</{0}>)", test.problem, xml_text(test.message),
                       test.fails() ? details : xml_text(test.message));
  return xml + (test.fails() ? "" : "<system-out>" + details + "</system-out>") + "</testcase>\n";
}

std::string counts_xml(const std::vector<JunitCase>& tests) {
  const auto count = [&](const char* problem) {
    return std::ranges::count(tests, problem, &JunitCase::problem);
  };
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="0")", tests.size(),
                     count("failure"), count("error"), count("skipped"));
}

}  // namespace

std::string junit_report(const Json& report, const Differences& differences) {
  std::vector<JunitCase> tests;
  if (differences.fail()) tests.push_back(baseline_case(differences));
  if (!is_complete(report))
    tests.push_back({"bnverify",
                     "the run is complete",
                     "error",
                     "the run was interrupted",
                     {"The verdicts of the other tests cover only the steps that were reached."}});
  std::map<std::string, std::string> limits;
  std::set<std::string> in_part;  // the one limit of a lemma that is not a limit of one of its claims
  for (const Json& lemma : report["lemmas"]) {
    for (const std::string& text : reach_texts(lemma))
      limits[text_of(lemma["name"])] += xml_text(text) + "\n";
    if (has_limit(lemma, "part")) in_part.insert(text_of(lemma["name"]));
  }
  const ClaimIndex index(report);
  for (const Json& claim : report["claims"]) {
    JunitCase& test = tests.emplace_back(claim_case(claim, index.checks_of(claim)));
    test.caveat = caveat_of(claim, in_part.contains(test.suite));
  }
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"bnverify\" " +
                    counts_xml(tests) + ">\n";
  std::vector<std::string> names;
  std::map<std::string, std::vector<JunitCase>> suites;
  for (const JunitCase& test : tests) {
    if (suites[test.suite].empty()) names.push_back(test.suite);
    suites[test.suite].push_back(test);
  }
  for (const std::string& name : names) {
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", xml_text(name), counts_xml(suites[name]));
    for (const JunitCase& test : suites[name]) xml += case_xml(test);
    if (limits.contains(name)) xml += "    <system-out>" + limits[name] + "</system-out>\n";
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace bnv
