#include "report/text/summary_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/text.hpp"

namespace bnv {
namespace {

// An identity is always checked to some digits, which the column on the bound makes plain.
std::string repaired_text(const Json& lemma) {
  Json repair = lemma["repair"];
  const bool is_needed =
      lemma["standing"]["form"] != "printed" || (!repair.is_null() && repair["verdict"] == "refuted");
  if (!is_needed) return "-";
  const Json& listed = lemma["standing"]["repairs"];
  if (std::any_of(listed.begin(), listed.end(),
                  [](const Json& entry) { return entry["verdict"] == "refuted"; }))
    return repair.is_null() || repair["verdict"] != "refuted" ? "refuted" : verdict_text(repair);
  if (listed.empty() && lemma["standing"]["form"] == "none") return "none in this run";
  if (repair.is_null()) return listed.empty() ? "-" : text_of(listed.front()["verdict"]);
  if (repair.contains("reach")) {
    Json& reach = repair["reach"];
    reach.erase(std::remove_if(reach.begin(), reach.end(),
                               [](const Json& limit) { return limit["kind"] == "digits"; }),
                reach.end());
  }
  return verdict_text(repair) + (lemma["standing"]["form"] == "none" ? ", but mends only a part" : "");
}

Row summary_row(const Json& lemma) {
  const Json& standing = lemma["standing"];
  const Json& tightest = standing["tightest"];
  const std::string bound = text_of(standing["bound"]);
  const bool has_no_slack = bound == "identity" || bound == "attained";
  const std::string ratio = tightest.is_null() ? "-" : ratio_text(tightest["ratio"]);
  return {text_of(lemma["name"]),
          verdict_text(lemma),
          repaired_text(lemma),
          tightest.is_null() ? "-" : (has_no_slack ? "none" : number_text(tightest["slack"], 2)),
          ratio == "1" && bound == "close" ? "just below 1" : ratio,
          bound.empty() ? "-" : (bound == "identity" ? "an identity" : bound),
          text_of(standing["steps_checked"]),
          bound == "identity" ? "-" : tightest_place(tightest)};
}

}  // namespace

std::vector<Row> summary_table(const Json& report) {
  std::vector<Row> rows{{"Result", report.contains("model") ? "As stated" : "As printed", "Repaired", "Slack",
                         "Ratio", "The bound is", "Steps", "Tightest at"}};
  for (const Json& lemma : report["lemmas"]) {
    rows.push_back(summary_row(lemma));
    if (report.contains("model") && lemma["standing"]["repairs"].empty()) rows.back()[repaired_column] = "-";
  }
  return rows;
}

std::string summary_key(const Json& report) {
  const Json& scenarios = report["scenarios"];
  const auto contrived =
      std::count_if(scenarios.begin(), scenarios.end(), [](const Json& s) { return s["contrived"] == true; });
  const bool has_contrived = contrived > 0 && contrived < std::ssize(scenarios);
  return fmt::format(
      "The figures are those of the form that holds, {} or repaired, at the step with its largest "
      "ratio{}. The slack is the larger side less the smaller, and the ratio the smaller over the larger: "
      "above 1 is a violation, and below 1/2 is loose. \"Refuted\" is certified. A bare \"holds\" means that "
      "no "
      "step checked was a violation, which is no proof.{}",
      report.contains("model") ? "stated" : "printed", has_contrived ? " on the realistic scenarios" : "",
      coq_summary(report).empty() ? "" : " " + coq_summary(report));
}

std::string repair_text(const Json& repair, std::size_t room) {
  const auto adds = repair["adds"].get<std::vector<std::string>>();
  std::string text = text_of(repair[repair["change"].is_null() ? "claim" : "change"]);
  if (repair["verdict"] == "refuted") text += " (refuted)";
  if (adds.empty()) return text;
  const std::string listed = joined(adds, "; ");
  if (listed.size() <= room) return text + ". It adds " + listed;
  return fmt::format("{}. It has {} new or changed {}", text, adds.size(),
                     adds.size() == 1 ? "hypothesis" : "hypotheses");
}

std::vector<std::string> repair_lines(const Json& report, std::size_t room) {
  std::vector<std::string> lines;
  for (const Json& lemma : report["lemmas"]) {
    for (const Json& repair : lemma["standing"]["repairs"])
      lines.push_back(fmt::format("{}: {}.", text_of(lemma["name"]), repair_text(repair, room)));
  }
  return lines;
}

}  // namespace bnv
