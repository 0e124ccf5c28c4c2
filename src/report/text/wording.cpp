#include "report/text/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "arith/decimal.hpp"
#include "diagnostics/text.hpp"
#include "report/json/claim_index.hpp"
#include "report/json/json_values.hpp"

namespace bnv {
namespace {

std::string known_witness(const Json& entry) {
  if (entry.contains("witness")) return text_of(entry["witness"]);
  return entry["witnesses"].empty() ? "" : text_of(entry["witnesses"].front());
}

// A proof leaves no doubt of the kind that a limit on the evidence raises.
bool is_limit_of(const Json& entry, const Json& limit) {
  return entry.value("formal", Json()) != "proved" || limit["kind"] == "index";
}

// Whether some check of the claim has that field, and not as 0.
bool any_check(const ChecksByClaim& checks, const Json& claim, const char* field) {
  const Json::json_pointer path(field);
  return std::ranges::any_of(checks.at(text_of(claim["id"])), [&](const PlacedCheck& entry) {
    return entry.check->contains(path) && entry.check->at(path) != 0;
  });
}

std::string steps_text(const Json& check) {  // or of its `beyond`
  std::vector<std::string> parts;
  for (const auto& item : check["steps"].items()) {
    if (item.value() > 0) parts.push_back(text_of(item.value()) + " " + item.key());
  }
  if (check["vacuous"] > 0) parts.push_back(text_of(check["vacuous"]) + " true by definition");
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

// One line for each limit, with the claims or lemmas that share it. The user's own come first.
std::vector<std::string> reach_lines(const Json& report) {
  constexpr std::size_t most_named = 6;
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  std::map<std::string, std::size_t> positions;
  const auto add = [&](const std::string& name, const Json& limit) {
    const auto [position, is_new] = positions.try_emplace(text_of(limit["text"]), groups.size());
    if (is_new) groups.emplace_back(position->first, std::vector<std::string>());
    groups[position->second].second.push_back(name);
  };
  for (const bool users : {true, false}) {
    for (const Json& claim : report["claims"]) {
      if (claim.value("file", Json()).is_null() == users) continue;
      for (const Json& limit : claim.value("reach", Json::array())) {
        if (is_limit_of(claim, limit)) add(text_of(claim["id"]), limit);
      }
    }
  }
  for (const Json& lemma : report["lemmas"]) {
    for (const Json& limit : lemma.value("reach", Json::array())) {
      if (limit["kind"] == "part" && is_limit_of(lemma, limit)) add(text_of(lemma["name"]), limit);
    }
  }
  std::vector<std::string> lines;
  for (auto& [text, names] : groups) {
    const std::size_t count = names.size();
    names.resize(std::min(count, most_named));
    lines.push_back(fmt::format("{}{}{} {}.", count > 1 ? "Each of " : "", joined(names, ", "),
                                count > most_named ? fmt::format(" and {} more", count - most_named) : "",
                                text));
  }
  return lines;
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
  for (const Json& limit : claim.value("reach", Json::array())) {
    if (is_limit_of(claim, limit)) texts.push_back("It " + text_of(limit["text"]) + ".");
  }
  return texts;
}

// A report from before `shortfall` fell short only by an undecided claim.
bool falls_short(const Json& report, const Json& claim) {
  if (claim.contains("shortfall")) return !claim["shortfall"].is_null();
  return claim["verdict"] == "undecided" && claim["expect"] != "refuted" && claim["surprise"] == false &&
         is_complete(report);
}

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

std::string verdict_text(const Json& entry) {
  std::string verdict = text_of(entry["verdict"]);
  if (verdict.empty()) return "-";
  if (entry["surprise"] == true) return "SURPRISE: " + verdict + reach_tags(entry);
  if (verdict == "refuted") return "refuted, as expected" + reach_tags(entry);
  if (verdict == "undecided") return "UNDECIDED";
  if (verdict == "holds" && entry.contains("adaptations")) verdict += " if adapted";
  const bool known_false =
      (entry.contains("witness") || entry.contains("witnesses")) && !known_witness(entry).empty();
  if (known_false) return "refuted; " + verdict + " here *" + reach_tags(entry);
  return (is_false_by_argument(entry) ? "false by argument; " + verdict + " here" : verdict) +
         reach_tags(entry);
}

std::string full_verdict_text(const Json& claim) {
  if (claim["verdict"] == "refuted" || claim["witness"].is_null()) return verdict_text(claim);
  return fmt::format("{} here{}, refuted by witness {}", text_of(claim["verdict"]), reach_tags(claim),
                     text_of(claim["witness"]));
}

namespace {

// What sets some claims of one verdict apart from the others.
std::string breakdown(const Json& claims, const std::string& verdict) {
  std::map<std::string, long> counts;
  for (const Json& claim : claims) {
    if (claim["verdict"] != verdict || verdict == "proved") continue;
    if (claim["formal"] == "proved") ++counts["proved in Coq"];
    if (verdict == "refuted" && claim["formal"] == "refuted") ++counts["checked in Coq"];
    if (verdict == "holds" && is_false(claim)) ++counts["shown false elsewhere"];
  }
  std::vector<std::string> parts;
  for (const auto& [what, count] : counts) parts.push_back(fmt::format("{} {}", count, what));
  return parts.empty() ? "" : " (" + joined(parts, ", ") + ")";
}

}  // namespace

std::string headline(const Json& report) {
  const Json& claims = report["claims"];
  std::vector<std::string> parts;
  for (const char* verdict : {"proved", "holds", "refuted", "undecided", "untested"}) {
    const auto count =
        std::count_if(claims.begin(), claims.end(), [&](const Json& c) { return c["verdict"] == verdict; });
    if (count > 0)
      parts.push_back(fmt::format("{} {}{}", count,
                                  count > 1 && verdict == std::string("holds") ? "hold" : verdict,
                                  breakdown(claims, verdict)));
  }
  const auto surprises =
      std::count_if(claims.begin(), claims.end(), [](const Json& c) { return c["surprise"] == true; });
  const auto short_ones = static_cast<std::size_t>(
      std::count_if(claims.begin(), claims.end(), [&](const Json& c) { return falls_short(report, c); }));
  return fmt::format(
      "{}{} in {}: {}. {}{}{}.", is_complete(report) ? "" : "INCOMPLETE: the run was interrupted. ",
      counted(claims.size(), "claim"), counted(report["scenarios"].size(), "scenario"), joined(parts, ", "),
      surprises == 0 ? "None contradicts what was expected"
                     : counted(static_cast<std::size_t>(surprises), "SURPRISE"),
      is_complete(report) ? "" : " so far",
      short_ones == 0 ? "" : fmt::format("; {} NOT CONFIRMED", counted(short_ones, "claim")));
}

std::string coq_summary(const Json& report) {
  std::map<Json, std::size_t> marks;
  std::size_t unchecked = 0;
  std::size_t facts = 0;
  for (const Json& claim : report["claims"]) {
    ++marks[claim["formal"]];
    facts +=
        claim["formal"] == "proved" && claim["verdict"] == "proved" && claim["steps_checked"] == 0 ? 1U : 0U;
    unchecked += claim["not_in_coq"].is_null() ? 0U : 1U;
  }
  if (marks["proved"] + marks["refuted"] == 0) return {};
  std::vector<std::string> deeds;
  if (marks["proved"] > facts)
    deeds.push_back("proved " + counted(marks["proved"] - facts, "claim") + " for all data");
  if (facts > 0) deeds.push_back("proved " + counted(facts, "fact") + " about numbers");
  if (marks["refuted"] > 0) deeds.push_back("refuted " + counted(marks["refuted"], "claim"));
  return fmt::format(
      "Coq has {}.{}", joined(deeds, ", and "),
      unchecked == 0 ? "" : fmt::format(" Refutations that rest on bnverify alone: {}.", unchecked));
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
  const std::string shortfall = text_of(claim.value("shortfall", Json()));
  return text_of(claim["verdict"]) + (claim["verdict"] == "holds" ? reach_tags(claim) : "") +
         first_place(claim, checks) + (shortfall.empty() ? "" : ". Not confirmed: " + shortfall);
}

std::string adaptation_text(const Json& lemma) {
  return fmt::format("{} is checked with {}.", text_of(lemma["name"]),
                     joined(lemma["adaptations"].get<std::vector<std::string>>(), "; "));
}

std::vector<std::string> cautions(const Json& report) {
  std::vector<std::string> lines;
  if (!is_complete(report)) lines.emplace_back("A claim that held at the steps reached counts as undecided.");
  const ChecksByClaim checks = checks_by_claim(report);
  std::vector<std::string> open;
  std::vector<std::string> never_applied;
  for (const Json& claim : report["claims"]) {
    const std::string id = text_of(claim["id"]);
    if (claim["surprise"] == true) {
      lines.push_back(fmt::format("SURPRISE {}: {} (expected: {}).", id, outcome_text(claim, checks.at(id)),
                                  text_of(claim["expect"])));
    } else if (falls_short(report, claim) || (claim["verdict"] == "undecided" && is_complete(report))) {
      open.push_back(fmt::format("{}: {}.", id, outcome_text(claim, checks.at(id))));
    } else if (claim["verdict"] == "untested" && !claim.value("file", Json()).is_null()) {
      never_applied.push_back(id);
    }
  }
  std::ranges::move(open, std::back_inserter(lines));
  if (!never_applied.empty())
    lines.push_back("Never applied, and so not tested: " + shortened(joined(never_applied, ", "), 300) + ".");
  std::ranges::move(reach_lines(report), std::back_inserter(lines));
  for (const Json& scenario : report["scenarios"]) {
    if (!scenario["notice"].is_null())
      lines.push_back(fmt::format("{}: {}.", text_of(scenario["name"]), text_of(scenario["notice"])));
  }
  const auto list = [&](const char* lead, const std::vector<std::string>& names) {
    if (!names.empty()) lines.push_back(lead + joined(names, ", ") + ".");
  };
  std::set<Json> evaluated;  // beyond their hypotheses
  std::vector<std::string> tied;
  std::vector<std::string> vacuous;
  for (const Json& claim : report["claims"]) {
    const auto any = [&](const char* field) { return any_check(checks, claim, field); };
    if (any("/beyond/steps")) evaluated.insert(claim["lemma"]);
    if (any("/vacuous")) vacuous.push_back(text_of(claim["id"]));
    if (claim["verdict"] == "holds" && claim["steps_checked"] > 0 && !any("/steps/held") &&
        !has_identity(claim) &&
        (claim["tightest"].is_null() || claim["tightest"]["ratio"].is_null() ||
         ratio_text(claim["tightest"]["ratio"]) == "1"))
      tied.push_back(text_of(claim["id"]));
  }
  std::vector<std::string> outside;
  for (const Json& lemma : report["lemmas"]) {
    if (lemma["verdict"] == "untested" && evaluated.contains(lemma["name"]))
      outside.push_back(text_of(lemma["name"]));
  }
  list("Outside their hypotheses (each claim's entry says how far, and what held anyway): ", outside);
  for (const Json& lemma : report["lemmas"]) {
    if (lemma["verdict"] == "refuted" || lemma["witnesses"].empty()) continue;
    lines.push_back(fmt::format("* {} {} here, refuted by witness {}.", text_of(lemma["name"]),
                                lemma["verdict"] == "holds" ? "holds" : "is " + text_of(lemma["verdict"]),
                                known_witness(lemma)));
  }
  for (const Json& lemma : report["lemmas"]) {
    if (lemma["verdict"] == "holds" && lemma.contains("adaptations")) lines.push_back(adaptation_text(lemma));
  }
  list("Inequalities that tied at every step: ", tied);
  list("At some steps these say less than holds by definition: ", vacuous);
  return lines;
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
  EvidenceText text{{{"Scenario", "Steps", "Worst t", "Left", "Right", "Slack", "Ratio", "Remark"}}};
  for (const PlacedCheck& entry : checks) {
    if (!is_shown(claim, entry, every_scenario)) continue;
    const Json& check = *entry.check;
    const Json& worst = check["worst"];
    const std::string name = text_of((*entry.scenario)["name"]);
    const std::string place = name + form_suffix(check);
    if (!worst.is_null())
      text.rows.push_back({name, steps_text(check) + form_suffix(check), step_text(worst["t"]),
                           number_text(worst["lhs"], 7), number_text(worst["rhs"], 7),
                           number_text(worst["slack"]), ratio_text(worst["ratio"]), remark(check)});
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
