// Where a claim was checked, and what was found there.
#include "report/text/wording.hpp"

#include <fmt/format.h>

#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

std::string steps_text(const Json& check) {  // or of its `beyond`
  std::vector<std::string> parts;
  for (const auto& item : check["steps"].items()) {
    if (item.value() > 0) parts.push_back(text_of(item.value()) + " " + item.key());
  }
  if (check["vacuous"] > 0) parts.push_back(text_of(check["vacuous"]) + " trivially true");
  return joined(parts, ", ");
}

std::string why_undecided(const Json& check) {
  const bool searched = check.contains("all_t") && check["all_t"].contains("searched_to");
  return text_of(check["undecided"]["because"]) +
         (searched ? "; the first " + text_of(check["all_t"]["searched_to"]) + " steps show no violation"
                   : "");
}

std::string remark(const Json& check) {
  if (check["verdict"] == "undecided" && check.contains("undecided")) return why_undecided(check);
  if (check["verdict"] == "holds" && check.contains("all_t"))
    return "only the first steps and sampled times, not all t";
  if (check["verdict"] != "refuted") return {};
  std::string first = "first at t = " + step_text(check["first_violation"]);
  if (check.value("reference_digits", Json()).is_null()) return first;
  return fmt::format("{}; both engines agree to {} digits", first, text_of(check["reference_digits"]));
}

Json negated(const Json& enclosure) {
  const auto opposite = [](const Json& end) {
    const std::string text = text_of(end);
    return text.starts_with('-') ? text.substr(1) : "-" + text;
  };
  return Json::array({opposite(enclosure.at(1)), opposite(enclosure.at(0))});
}

// In the bundled suite, each claim shows only its tightest scenario, its witness and any undecided one.
bool is_shown(const Json& claim, const PlacedCheck& entry, bool every_scenario) {
  const Json& name = (*entry.scenario)["name"];
  if (every_scenario || name == claim["witness"] || (*entry.check)["verdict"] == "undecided") return true;
  return claim["tightest"].is_null() || claim["tightest"]["scenario"] == name;
}

std::string beyond_text(const Json& check) {
  const Json& beyond = check["beyond"];
  if (beyond.is_null()) return {};
  return steps_text(beyond) +
         (beyond["worst_ratio"].is_null() ? "" : "; worst ratio " + ratio_text(beyond["worst_ratio"]));
}

}  // namespace

std::string reading_text(const Json& claim, const Json& step) {
  const auto [left, right] = sides_text(step);
  const auto part = step["part"].get<std::size_t>();
  const std::optional<Relation> relation = relation_of(claim, part);
  return fmt::format("{} reads {} {} {}",
                     claim["check"].size() > 1 ? fmt::format("formula {}", part + 1) : "it", left,
                     relation ? symbol(*relation) : "against", right);
}

std::string tightest_place(const Json& tightest) {
  if (tightest.is_null()) return "-";
  return fmt::format("{}, step {}{}", text_of(tightest["scenario"]), step_text(tightest["t"]),
                     form_suffix(tightest));
}

std::string first_place(const Json& claim, const PlacedChecks& checks) {
  for (const PlacedCheck& entry : checks) {
    const Json& check = *entry.check;
    if (check["verdict"] != claim["verdict"]) continue;
    const std::string name = form_suffix(check) + " in " + text_of((*entry.scenario)["name"]);
    if (check["verdict"] == "refuted") return name + " at t = " + step_text(check["first_violation"]);
    if (!check.contains("undecided")) continue;
    const bool at_a_step = !check.contains("all_t") || check["steps"]["undecided"] > 0;
    return name + (at_a_step ? " at t = " + text_of(check["undecided"]["t"]) : "") + ": " +
           why_undecided(check);
  }
  const Json& found = claim["counterexample"];
  if (claim["verdict"] == "refuted" && !found.is_null()) {
    if (!claim["witness"].is_null())
      return fmt::format("{} by its witness {} at t = {}", form_suffix(found), text_of(claim["witness"]),
                         step_text(found["t"]));
    return text_of(found["scenario"]).empty() ? "" : " at " + shortened(text_of(found["scenario"]), 200);
  }
  const bool is_open = claim["verdict"] != "proved" && claim["verdict"] != "holds";
  return is_open && checks.empty() && !claim["proof"].is_null() ? ": " + text_of(claim["proof"]) : "";
}

std::string outcome_text(const Json& claim, const PlacedChecks& checks) {
  const std::string shortfall = text_of(claim["shortfall"]);
  return text_of(claim["verdict"]) + (claim["verdict"] == "holds" ? reach_tags(claim) : "") +
         first_place(claim, checks) + (shortfall.empty() ? "" : ". Not confirmed: " + shortfall);
}

std::string unmet_text(const Json& check) {
  std::vector<std::string> parts;
  for (const Json& unmet : check.value("unmet", Json::array())) {
    const Json& orders = unmet["orders_of_magnitude"];
    parts.push_back(text_of(unmet["hypothesis"]) +
                    (orders.is_null() ? "" : " (by " + text_of(orders) + " orders of magnitude)"));
  }
  return joined(parts, "; ");
}

EvidenceText evidence_text(const Json& claim, const PlacedChecks& checks, bool every_scenario) {
  EvidenceText text{
      {{"Scenario", "Steps", "Worst t", "Left", "Right", "Slack there", "Ratio", "Least slack", "Remark"}}};
  for (const PlacedCheck& entry : checks) {
    if (!is_shown(claim, entry, every_scenario)) continue;
    const Json& check = *entry.check;
    const Json& worst = check["worst"];
    const std::string name = text_of((*entry.scenario)["name"]);
    const std::string place = name + form_suffix(check);
    if (!worst.is_null()) {
      const bool is_equation = relation_of(claim, worst["part"].get<std::size_t>()) == Relation::equal;
      std::string slack = number_text(worst["slack"]);
      if (is_equation && check["verdict"] == "refuted" && !slack.starts_with('-'))
        slack = number_text(negated(worst["slack"]));
      const Json& least = check["least"];
      text.rows.push_back(
          {name, steps_text(check) + form_suffix(check), step_text(worst["t"]), number_text(worst["lhs"], 7),
           number_text(worst["rhs"], 7), slack, is_equation ? "-" : ratio_text(worst["ratio"]),
           least.is_null() ? "-" : slack_text(least) + " at t = " + step_text(least["t"]), remark(check)});
    }
    if (!unmet_text(check).empty())
      text.notes.push_back("Untested in " + place + ". Not met: " + unmet_text(check) + ".");
    if (!beyond_text(check).empty())
      text.notes.push_back("Beyond its hypotheses in " + place + ": " + beyond_text(check) + ".");
  }
  if (checks.empty() && claim["proof"].is_null())
    text.notes.emplace_back("Untested: no scenario of this run has its quantities.");
  return text;
}

}  // namespace bnv
