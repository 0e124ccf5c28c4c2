#include <nlohmann/json.hpp>

#include "report/json/parts.hpp"

namespace bnv {

void bring_up_to_date(Json& report) {
  report.emplace("paper", read_paper({}).citation);  // the only one there was
  for (const char* key : {"findings", "causes", "notes"}) report.emplace(key, Json::array());
  for (const char* key : {"corrected", "what_changes", "remarks", "lessons", "glossary"})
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
    witnesses.insert(claim["witness"]);
  }
  for (Json& scenario : report["scenarios"]) {
    scenario.emplace("contrived", witnesses.contains(scenario["name"]));
    scenario.emplace("added", false);
    scenario.emplace("varies", nullptr);
    scenario.emplace("arguments", Json::array());
  }
  for (Json& lemma : report["lemmas"]) {
    lemma.emplace("formal", nullptr);
    lemma.emplace("reach", Json::array());
  }
  settle_severities(report);
  add_standing(report);
}

}  // namespace bnv
