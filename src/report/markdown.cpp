#include "report/markdown.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "io/text.hpp"
#include "report/errata.hpp"
#include "report/horizon_text.hpp"
#include "report/markdown_text.hpp"

namespace bnv {
namespace {

constexpr std::string_view how_to_read =
    "A ratio is the side claimed smaller over the side claimed larger, so above 1 is a violation. *Last* is "
    "the ratio "
    "at the last step of the same scenario. *Refuted* is certified. *Holds* means that no step checked was a "
    "violation, which is evidence and not a proof.\n\n"
    "The formulas are those of Cao, Zou, Li and Gu, \"The Implicit Bias of Batch Normalization in Linear "
    "Models and "
    "Two-layer Linear Convolutional Neural Networks\" (COLT 2023). They were taken from a machine "
    "transcription that "
    "was not compared with the published PDF, so check a refuted formula against your copy.\n\n";

struct PlacedCheck {
  const Json* scenario;
  const Json* check;
};

using ChecksByClaim = std::map<std::string, std::vector<PlacedCheck>>;

std::string lemmas_section(const Json& report) {
  std::vector<Row> rows{lemma_header()};
  for (const Json& lemma : report["lemmas"]) rows.push_back(lemma_row(lemma));
  std::string text = markdown_table(rows);
  const std::vector<std::string> lines = cautions(report);
  for (const std::string& line : lines) text += "- " + markdown_text(line) + "\n";
  return lines.empty() ? text : text + "\n";
}

std::string claims_table(const Json& claims) {
  std::vector<Row> rows{{"Claim", "Kind", "Verdict", "Steps", "Tightest", "Where", "Last"}};
  for (const Json& claim : claims) {
    const Json& tightest = claim["tightest"];
    rows.push_back({text_of(claim["id"]), text_of(claim["kind"]), verdict_text(claim),
                    text_of(claim["steps_checked"]), tightest.is_null() ? "-" : ratio_text(tightest["ratio"]),
                    tightest_place(tightest), tightest.is_null() ? "-" : ratio_text(tightest["last_ratio"])});
  }
  return markdown_table(rows);
}

std::string formulas(const std::string& label, const Json& texts) {
  std::vector<std::string> parts;
  for (const Json& text : texts) parts.push_back(markdown_code(text_of(text)));
  return parts.empty() ? "" : "- " + label + ": " + joined(parts, ", ") + "\n";
}

std::string steps_text(const Json& check) {
  std::vector<std::string> parts;
  for (const auto& item : check["steps"].items()) {
    if (item.value() > 0) parts.push_back(text_of(item.value()) + " " + item.key());
  }
  if (check["vacuous"] > 0) parts.push_back(text_of(check["vacuous"]) + " vacuous");
  return joined(parts, ", ");
}

std::string remark(const Json& check) {
  if (check.contains("undecided")) return text_of(check["undecided"]["because"]);
  if (check["verdict"] != "refuted") return {};
  const std::string first = "first at t = " + text_of(check["first_violation"]);
  if (check["reference_digits"].is_null()) return first;
  return fmt::format("{}; both engines agree to {} digits", first, text_of(check["reference_digits"]));
}

// In the bundled suite, each claim shows only its tightest scenario, its witness and any undecided one.
bool is_shown(const Json& claim, const PlacedCheck& entry, bool every_scenario) {
  const Json& name = (*entry.scenario)["name"];
  if (every_scenario || name == claim["witness"] || (*entry.check)["verdict"] == "undecided") return true;
  return claim["tightest"].is_null() || claim["tightest"]["scenario"] == name;
}

std::string evidence(const Json& claim, const std::vector<PlacedCheck>& checks, bool every_scenario) {
  std::vector<Row> rows{{"Scenario", "Steps", "Worst t", "Left", "Right", "Slack", "Ratio", "Remark"}};
  std::string notes;
  for (const PlacedCheck& entry : checks) {
    if (!is_shown(claim, entry, every_scenario)) continue;
    const Json& check = *entry.check;
    const Json& worst = check["worst"];
    const std::string name = text_of((*entry.scenario)["name"]);
    if (!worst.is_null()) {
      rows.push_back({name, steps_text(check), text_of(worst["t"]), number_text(worst["lhs"], 7),
                      number_text(worst["rhs"], 7), number_text(worst["slack"]), ratio_text(worst["ratio"]),
                      remark(check)});
    }
    if (!unmet_text(check).empty())
      notes += "- " + markdown_text("Untested in " + name + ". Not met: " + unmet_text(check)) + ".\n";
    if (!beyond_text(check).empty())
      notes += "- " + markdown_text("Beyond its hypotheses in " + name + ": " + beyond_text(check)) + ".\n";
  }
  if (checks.empty()) notes = "- Untested: no scenario of this run has its quantities.\n";
  return (rows.size() > 1 ? markdown_table(rows) : "") + (notes.empty() ? "" : notes + "\n");
}

std::string claim_card(const Json& claim, const std::vector<PlacedCheck>& checks, bool every_scenario) {
  std::string verdict = verdict_text(claim);
  if (claim["verdict"] != "refuted" && !claim["witness"].is_null()) {
    verdict =
        fmt::format("{} here, refuted by witness {}", text_of(claim["verdict"]), text_of(claim["witness"]));
  }
  std::string text =
      fmt::format("### {}\n\n**{}.**", markdown_text(text_of(claim["id"])), markdown_text(verdict));
  for (const char* key : {"where", "title", "note"}) {
    const std::string part = markdown_text(text_of(claim[key]));
    if (!part.empty()) text += " " + part + (part.ends_with('.') ? "" : ".");
  }
  Json definitions = Json::array();
  for (const auto& item : claim["definitions"].items())
    definitions.push_back(item.key() + " = " + text_of(item.value()));
  text += "\n\n" + formulas("Check", claim["check"]) + formulas("Given", claim["given"]) +
          formulas("With", definitions);
  if (!claim["proof"].is_null()) text += "- Proof: " + markdown_text(text_of(claim["proof"])) + ".\n";
  if (checks.empty() && !claim["proof"].is_null()) return text + "\n";
  return text + "\n" + evidence(claim, checks, every_scenario);
}

std::string scenario_card(const Json& scenario) {
  std::string text = "### " + markdown_text(text_of(scenario["name"])) + "\n\n";
  std::vector<std::string> constants;
  for (const auto& item : scenario["constants"].items()) {
    if (!item.value().is_null()) constants.push_back(item.key() + " = " + number_text(item.value()));
  }
  const Json& setup = scenario["setup"];
  const std::string agreement = agreement_text(scenario);
  const std::vector<std::pair<std::string, std::string>> lines{
      {"About", text_of(scenario["title"])},
      {"Data", setup.value("data", "")},
      {"Size", size_text(scenario)},
      {"Start",
       setup.contains("start") ? text_of(setup["start"]) + "; gamma0 = " + text_of(setup["gamma0"]) : ""},
      {"Constants", joined(constants, ", ")},
      {"Health", health_text(scenario)},
      {"Run", fmt::format("to t = {}, at up to {} bits{}", text_of(scenario["final"]["t"]),
                          text_of(scenario["precision"]), agreement.empty() ? "" : "; " + agreement)}};
  for (const auto& [label, line] : lines) {
    if (!line.empty()) text += "- " + label + ": " + markdown_text(line) + "\n";
  }
  return text + "\n" + horizon_markdown(scenario);
}

}  // namespace

std::string markdown_report(const Json& report) {
  ChecksByClaim checks;
  for (const Json& scenario : report["scenarios"]) {
    for (const Json& check : scenario["checks"])
      checks[text_of(check["claim"])].push_back({&scenario, &check});
  }
  std::string text =
      "# bnverify report\n\n**" + markdown_text(headline(report)) + "**\n\n" + lemmas_section(report);
  text += how_to_read;
  text += proofs_section(report);
  text += "## Claims\n\n" + claims_table(report["claims"]);
  for (const Json& claim : report["claims"])
    text += claim_card(claim, checks[text_of(claim["id"])], report["bundled"] == false);
  text += "## Scenarios\n\n";
  for (const Json& scenario : report["scenarios"]) text += scenario_card(scenario);
  text.pop_back();
  return text;
}

}  // namespace bnv
