// All that is known of older reports. Each field that one lacks is filled in here, so that no renderer need
// ask.
#include <nlohmann/json.hpp>

#include "report/json/parts.hpp"
#include "report/text/wording.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

// The formulas as they were typed stand in for their LaTeX.
void add_latex(Json& claim) {
  for (const char* key : {"check", "given", "definitions", "adds"}) {
    Json lines = Json::array();
    for (const auto& item : claim[key].items())
      lines.push_back("\\text{" +
                      latex_text((claim[key].is_object() ? item.key() + " = " : "") + text_of(item.value())) +
                      "}");
    claim["latex"].emplace(key, std::move(lines));
  }
}

}  // namespace

Json read_whole_report(const std::filesystem::path& saved) {
  Json report = read_report(saved, Fields::all);
  report.emplace("version", "0.1.0");
  report.emplace("paper", read_paper({}).citation);  // the only one there was
  for (const char* key : {"findings", "causes", "notes", "notation"}) report.emplace(key, Json::array());
  for (const char* key : {"corrected", "what_changes", "remarks", "lessons", "glossary", "omitted"})
    report.emplace(key, Json::object());
  for (Json& cause : report["causes"]) {
    for (const char* key : {"theorem", "repair", "caps"}) cause.emplace(key, nullptr);
  }
  std::set<Json> witnesses;
  for (Json& claim : report["claims"]) {
    for (const char* key :
         {"cause", "reading", "gap", "repaired_by", "file", "formal", "not_in_coq", "constant"})
      claim.emplace(key, nullptr);
    for (const char* key : {"adds", "reach", "parts", "curves", "best"}) claim.emplace(key, Json::array());
    const bool was_open =
        claim["verdict"] == "undecided" && claim["expect"] != "refuted" && claim["surprise"] == false;
    claim.emplace("shortfall", was_open && is_complete(report) ? Json("it is undecided") : Json());
    for (Json& curve : claim["curves"]) curve.emplace("part", nullptr);  // at each step, of the worst part
    claim.emplace("revision", 1);
    add_latex(claim);
    witnesses.insert(claim["witness"]);
  }
  for (Json& scenario : report["scenarios"]) {
    scenario.emplace("contrived", witnesses.contains(scenario["name"]));
    scenario.emplace("added", false);
    for (const char* key : {"varies", "course", "state_precision", "instability"})
      scenario.emplace(key, nullptr);
    scenario.emplace("times", Json::array({{{"name", "t0"}, {"claim", ""}, {"range", scenario["t0"]}}}));
    for (Json& check : scenario["checks"]) {
      for (const char* key : {"least", "share"}) check.emplace(key, nullptr);
    }
    scenario.emplace("arguments", Json::array());
  }
  for (Json& lemma : report["lemmas"]) {
    lemma.emplace("formal", nullptr);
    lemma.emplace("reach", Json::array());
  }
  settle_severities(report);
  add_standing(report);
  return report;
}

}  // namespace bnv
