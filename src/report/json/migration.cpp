#include <nlohmann/json.hpp>

#include "report/json/parts.hpp"

namespace bnv {

void bring_up_to_date(Json& report) {
  report.emplace("paper", read_paper({}).citation);  // the only one there was
  for (const char* key : {"findings", "causes"}) report.emplace(key, Json::array());
  for (const char* key : {"corrected", "what_changes", "remarks", "lessons"})
    report.emplace(key, Json::object());
  for (Json& cause : report["causes"]) {
    for (const char* key : {"theorem", "repair"}) cause.emplace(key, nullptr);
  }
  std::set<Json> witnesses;
  for (Json& claim : report["claims"]) {
    for (const char* key : {"cause", "reading", "gap", "repaired_by", "file", "formal", "not_in_coq"})
      claim.emplace(key, nullptr);
    for (const char* key : {"adds", "reach"}) claim.emplace(key, Json::array());
    witnesses.insert(claim["witness"]);
  }
  for (Json& scenario : report["scenarios"])
    scenario.emplace("contrived", witnesses.contains(scenario["name"]));
  settle_severities(report);
  add_standing(report);
}

}  // namespace bnv
