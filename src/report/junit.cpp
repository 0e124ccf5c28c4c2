#include "report/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/escape.hpp"
#include "report/phrases.hpp"

namespace bnv {
namespace {

struct JunitCase {
  std::string suite;
  std::string name;
  std::string problem;  // "failure", "error", "skipped" or nothing
  std::string message;
  std::vector<std::string> details;
};

JunitCase claim_case(const Json& report, const Json& claim) {
  JunitCase test{text_of(claim["lemma"]), text_of(claim["id"])};
  if (claim["surprise"] == true) {
    test.problem = "failure";
  } else if (claim["verdict"] == "undecided" && claim["expect"] != "refuted" && is_complete(report)) {
    test.problem = "error";
  } else if (claim["verdict"] == "untested" || claim["verdict"] == "undecided") {
    test.problem = "skipped";
  }
  test.message = fmt::format("{}{} (expected: {})", text_of(claim["verdict"]), first_place(report, claim),
                             text_of(claim["expect"]));
  test.details.push_back(full_verdict_text(claim) + ": " + text_of(claim["title"]));
  for (const char* key : {"check", "given"}) {
    for (const Json& formula : claim[key])
      test.details.push_back(fmt::format("{} {}", key, text_of(formula)));
  }
  if (const Json& tightest = claim["tightest"]; !tightest.is_null())
    test.details.push_back(
        fmt::format("worst ratio {} in {}", ratio_text(tightest["ratio"]), tightest_place(tightest)));
  return test;
}

std::string case_xml(const JunitCase& test) {
  std::string details;
  for (const std::string& line : test.details) details += xml_text(line) + "\n";
  std::string xml = fmt::format(R"(    <testcase classname="{}" name="{}" time="0">)", xml_text(test.suite),
                                xml_text(test.name));
  const bool fails = test.problem == "failure" || test.problem == "error";
  if (!test.problem.empty())
    xml += fmt::format(R"(<{0} message="{1}">{2}</{0}>)", test.problem, xml_text(test.message),
                       fails ? details : "");
  return xml + (fails ? "" : "<system-out>" + details + "</system-out>") + "</testcase>\n";
}

std::string counts_xml(const std::vector<JunitCase>& tests) {
  const auto count = [&](const char* problem) {
    return std::ranges::count(tests, problem, &JunitCase::problem);
  };
  return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="0")", tests.size(),
                     count("failure"), count("error"), count("skipped"));
}

}  // namespace

std::string junit_report(const Json& report) {
  std::vector<JunitCase> tests;
  if (!is_complete(report)) {
    tests.push_back({"bnverify",
                     "the run is complete",
                     "error",
                     "the run was interrupted",
                     {"The verdicts of the other tests cover only the steps that were reached."}});
  }
  for (const Json& claim : report["claims"]) tests.push_back(claim_case(report, claim));
  std::string xml = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"bnverify\" " +
                    counts_xml(tests) + ">\n";
  while (!tests.empty()) {
    const std::string name = tests.front().suite;
    std::vector<JunitCase> suite;
    std::ranges::copy_if(tests, std::back_inserter(suite),
                         [&](const JunitCase& test) { return test.suite == name; });
    std::erase_if(tests, [&](const JunitCase& test) { return test.suite == name; });
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", xml_text(name), counts_xml(suite));
    for (const JunitCase& test : suite) xml += case_xml(test);
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace bnv
