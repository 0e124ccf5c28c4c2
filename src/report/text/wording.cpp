#include "report/text/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"
#include "report/json/claim_index.hpp"
#include "report/json/json_values.hpp"
#include "report/text/answer_text.hpp"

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

}  // namespace

std::string text_of(const Json& value) {
  if (value.is_null()) return {};
  return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string counted(std::size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string step_text(const Json& t) {
  std::string digits = text_of(t);
  const std::size_t kept = digits.find_last_not_of('0') + 1;
  constexpr std::size_t most_digits = 12;
  if (kept > most_digits)
    return fmt::format("about {}.{}e{}", digits.front(), digits.substr(1, 3), digits.size() - 1);
  if (digits.size() < kept + 7) return digits;
  return fmt::format("{}{}{}e{}", digits.front(), kept > 1 ? "." : "", digits.substr(1, kept - 1),
                     digits.size() - 1);
}

std::string number_text(const Json& enclosure, long digits) {
  const std::optional<Ball> value = parse_enclosure(enclosure);
  if (!value) return "-";
  // A bound for a distant step can span many orders of magnitude, and its midpoint would mislead.
  const Ball lower = parse_endpoint(text_of(enclosure[0])).value();
  const Ball upper = parse_endpoint(text_of(enclosure[1])).value();
  if (certainly(less(0, lower * upper)) && !agree_to(lower, upper, 2))
    return outward(lower, 2).lower + " to " + outward(upper, 2).upper;
  if (!value->is_finite() || value->is_zero() || certainly(less(0, abs(*value))))
    return approximate_text(*value, digits);
  return outward(lower, 1).lower + " to " + outward(upper, 1).upper;
}

std::string brief_number_text(const Json& enclosure) {
  constexpr std::size_t longest = 24;
  const std::string text = number_text(enclosure);
  if (text.size() <= longest) return text;
  return certainly(less(abs(parse_enclosure(enclosure).value()), 1)) ? "near 0" : "huge";
}

std::string ratio_text(const Json& enclosure) {
  const std::optional<Ball> ratio = parse_enclosure(enclosure);
  if (ratio &&
      certainly(less(integer_power(Ball(10, 64), 1000), parse_endpoint(text_of(enclosure[0])).value())))
    return "above 1e1000";
  if (!ratio || !certainly(less(100 * abs(*ratio - 1), 1))) return number_text(enclosure, 3);
  const Ball excess = *ratio - 1;
  if (possibly(less_equal(abs(excess), 0))) return "1";
  if (certainly(less(1, 100'000 * abs(excess)))) return approximate_text(*ratio, 6);
  return certainly(less(0, excess)) ? "just above 1" : "just below 1";
}

std::pair<std::string, std::string> sides_text(const Json& observation) {
  constexpr long most_digits = 20;
  long digits = 5;
  while (digits < most_digits &&
         number_text(observation["lhs"], digits - 1) == number_text(observation["rhs"], digits - 1))
    ++digits;
  return {number_text(observation["lhs"], digits), number_text(observation["rhs"], digits)};
}

std::string reading_text(const Json& claim, const Json& step) {
  const auto [left, right] = sides_text(step);
  const auto part = step["part"].get<std::size_t>();
  const std::optional<Relation> relation = relation_of(claim, part);
  return fmt::format("{} reads {} {} {}",
                     claim["check"].size() > 1 ? fmt::format("formula {}", part + 1) : "it", left,
                     relation ? symbol(*relation) : "against", right);
}

// A proof leaves no doubt of the kind that a limit on the evidence raises.
bool is_limit_of(const Json& entry, const Json& limit) {
  return entry.value("formal", Json()) != "proved" || limit["kind"] == "index";
}

std::string reach_tags(const Json& entry) {
  std::string tags;
  for (const Json& limit : entry.value("reach", Json::array())) {
    if (limit["kind"] != "argument" && is_limit_of(entry, limit)) tags += ", " + text_of(limit["tag"]);
  }
  const Json formal = entry.value("formal", Json());
  if (formal.is_null()) return tags;
  if (formal == "proved") return tags + (entry["verdict"] == "proved" ? ", also in Coq" : ", proved in Coq");
  return tags + (entry["verdict"] == "refuted" ? ", checked in Coq" : ", refuted in Coq");
}

std::vector<std::string> reach_texts(const Json& claim) {
  std::vector<std::string> texts;
  for (const Json& limit : claim["reach"]) {
    if (is_limit_of(claim, limit)) texts.push_back("It " + text_of(limit["text"]) + ".");
  }
  return texts;
}

bool falls_short(const Json& claim) { return !claim["shortfall"].is_null(); }

std::string form_suffix(const Json& entry) {
  return entry.value("form", 0) == 0 ? "" : " (instance " + text_of(entry["form"]) + ")";
}

std::vector<LabelledForm> forms_of(const Json& claim) {
  if (!claim.contains("forms")) return {{"", claim}};
  std::vector<LabelledForm> forms;
  for (const Json& form : claim["forms"]) {
    const std::string name = forms.empty() ? "First form" : fmt::format("Instance {}", forms.size());
    LabelledForm& labelled =
        forms.emplace_back(LabelledForm{fmt::format("{} ({})", name, text_of(form["verdict"])), claim});
    for (const char* key : {"given", "definitions", "latex"}) labelled.claim[key] = form[key];
  }
  return forms;
}

std::string verdict_text(const Json& claim) {
  const std::string verdict = text_of(claim["verdict"]);
  if (claim["surprise"] == true) return "SURPRISE: " + verdict + reach_tags(claim);
  if (verdict == "refuted") return "refuted, as expected" + reach_tags(claim);
  if (verdict == "undecided") return "UNDECIDED";
  if (!claim["witness"].is_null())
    return fmt::format("{} here{}, refuted by witness {}", verdict, reach_tags(claim),
                       text_of(claim["witness"]));
  if (is_false_by_argument(claim)) return "false by argument; " + verdict + " here" + reach_tags(claim);
  return verdict + (is_known_false(claim) ? " here" : "") + reach_tags(claim);
}

std::vector<std::string> not_in_coq_lines(const Json& report) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const Json& claim : report["claims"]) {
    if (!claim["not_in_coq"].is_null())
      by_reason[text_of(claim["not_in_coq"])].push_back(text_of(claim["id"]));
  }
  std::vector<std::string> lines;
  for (const auto& [reason, ids] : by_reason)
    lines.push_back(fmt::format("Not checked in Coq, as {}: {}.", reason, shortened(joined(ids, ", "), 600)));
  return lines;
}

std::string tightest_place(const Json& tightest) {
  if (tightest.is_null()) return "-";
  return fmt::format("{}, step {}{}", text_of(tightest["scenario"]), step_text(tightest["t"]),
                     form_suffix(tightest));
}

std::string first_place(const Json& claim, const std::vector<PlacedCheck>& checks) {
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
  const bool is_open = claim["verdict"] == "undecided" || claim["verdict"] == "untested";
  return is_open && checks.empty() && !claim["proof"].is_null() ? ": " + text_of(claim["proof"]) : "";
}

std::string outcome_text(const Json& claim, const std::vector<PlacedCheck>& checks) {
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

std::string beyond_text(const Json& check) {
  const Json& beyond = check["beyond"];
  if (beyond.is_null()) return {};
  return steps_text(beyond) +
         (beyond["worst_ratio"].is_null() ? "" : "; worst ratio " + ratio_text(beyond["worst_ratio"]));
}

ChecksByClaim checks_by_claim(const Json& report) {
  ChecksByClaim checks;
  for (const Json& claim : report["claims"]) checks.try_emplace(text_of(claim["id"]));
  for (const Json& scenario : report["scenarios"]) {
    for (const Json& check : scenario["checks"])
      checks[text_of(check["claim"])].push_back({&scenario, &check});
  }
  return checks;
}

EvidenceText evidence_text(const Json& claim, const std::vector<PlacedCheck>& checks, bool every_scenario) {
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
