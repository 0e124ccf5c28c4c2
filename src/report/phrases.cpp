#include "report/phrases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "arith/decimal.hpp"
#include "io/text.hpp"
#include "report/horizon_text.hpp"
#include "report/json_values.hpp"

namespace bnv {
namespace {

std::string known_witness(const Json& entry) {
  if (entry.contains("witness")) return text_of(entry["witness"]);
  return entry["witnesses"].empty() ? "" : text_of(entry["witnesses"].front());
}

// The claims whose bound said nothing at some step, inside their hypotheses or not.
std::vector<std::string> vacuous_claims(const Json& report) {
  std::vector<std::string> ids;
  for (const Json& scenario : report["scenarios"]) {
    for (const Json& check : scenario["checks"]) {
      const bool vacuous =
          check["vacuous"] > 0 || (!check["beyond"].is_null() && check["beyond"]["vacuous"] > 0);
      if (vacuous && std::ranges::count(ids, text_of(check["claim"])) == 0)
        ids.push_back(text_of(check["claim"]));
    }
  }
  return ids;
}

std::vector<std::string> only_ties(const Json& report) {
  std::set<std::string> separated;
  for (const Json& scenario : report["scenarios"]) {
    for (const Json& check : scenario["checks"]) {
      if (check["steps"]["held"] > 0) separated.insert(text_of(check["claim"]));
    }
  }
  std::vector<std::string> ids;
  for (const Json& claim : report["claims"]) {
    const bool identity = claim["check"].dump().find("==") != std::string::npos;
    if (claim["verdict"] == "holds" && !identity && !separated.contains(text_of(claim["id"])))
      ids.push_back(text_of(claim["id"]));
  }
  return ids;
}

// The lemmas that never applied, though their conclusions were evaluated.
std::vector<std::string> only_beyond(const Json& report) {
  std::set<std::string> evaluated;
  for (const Json& scenario : report["scenarios"]) {
    for (const Json& check : scenario["checks"]) {
      if (!check["beyond"].is_null()) evaluated.insert(text_of(check["claim"]));
    }
  }
  std::vector<std::string> names;
  for (const Json& lemma : report["lemmas"]) {
    const auto is_evidence = [&](const Json& claim) {
      return claim["lemma"] == lemma["name"] && evaluated.contains(text_of(claim["id"]));
    };
    if (lemma["verdict"] == "untested" &&
        std::any_of(report["claims"].begin(), report["claims"].end(), is_evidence)) {
      names.push_back(text_of(lemma["name"]));
    }
  }
  return names;
}

std::string gamma_text(const Json& health) {
  if (health["gamma_positive"] == true) return "gamma stayed positive";
  if (health["first_negative_gamma"].is_null()) return "gamma was not always certainly positive";
  return "gamma was NEGATIVE at t = " + text_of(health["first_negative_gamma"]);
}

std::string loss_text(const Json& scenario) {
  const Json& health = scenario["health"];
  std::string text = health["loss_fell"] == true ? "the loss fell" : "the loss did NOT fall";
  if (health["loss_fell"].is_null()) text = "the loss moved too little to measure";
  text += fmt::format(" ({} to {})", number_text(health["first_loss"], 3),
                      number_text(scenario["final"]["loss"], 3));
  if (health["loss_rises"] > 0)
    text += ", rising at " + counted(health["loss_rises"].get<std::size_t>(), "step");
  return text;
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
  std::string first = "first at t = " + text_of(check["first_violation"]);
  if (check.value("reference_digits", Json()).is_null()) return first;
  return fmt::format("{}; both engines agree to {} digits", first, text_of(check["reference_digits"]));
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
  const std::string digits = text_of(t);
  const bool is_long_power = digits.size() > 7 && digits.find_last_not_of('0') == 0;
  return is_long_power ? fmt::format("{}e{}", digits.front(), digits.size() - 1) : digits;
}

std::string number_text(const Json& enclosure, long digits) {
  const std::optional<Ball> value = parse_enclosure(enclosure);
  if (!value) return "-";
  // A bound for a distant step can span many orders of magnitude, and its midpoint would mislead.
  const Ball lower = parse_endpoint(text_of(enclosure[0])).value();
  const Ball upper = parse_endpoint(text_of(enclosure[1])).value();
  if (certainly(less(0, lower * upper)) && !agree_to(lower, upper, 2))
    return outward(lower, 2).lower + ".." + outward(upper, 2).upper;
  if (!value->is_finite() || value->is_zero() || certainly(less(0, abs(*value))))
    return approximate_text(*value, digits);
  return "0+-" + approximate_text(abs(*value).upper(), 1);
}

std::string ratio_text(const Json& enclosure) {
  const std::optional<Ball> ratio = parse_enclosure(enclosure);
  if (!ratio || !certainly(less(100 * abs(*ratio - 1), 1))) return number_text(enclosure, 3);
  const Ball excess = *ratio - 1;
  if (certainly(less(0, excess))) return "1+" + approximate_text(excess, 1);
  return certainly(less(excess, 0)) ? "1" + approximate_text(excess, 1) : "1";
}

std::string verdict_text(const Json& entry) {
  std::string verdict = text_of(entry["verdict"]);
  if (verdict.empty()) return "-";
  if (entry["surprise"] == true) return "SURPRISE: " + verdict;
  if (verdict == "refuted") return "refuted, as expected";
  if (verdict == "undecided") return "UNDECIDED";
  if (verdict == "holds" && entry.contains("adaptations")) verdict += " if adapted";
  const bool known_false =
      (entry.contains("witness") || entry.contains("witnesses")) && !known_witness(entry).empty();
  return known_false ? verdict + " here *" : verdict;
}

std::string full_verdict_text(const Json& claim) {
  if (claim["verdict"] == "refuted" || claim["witness"].is_null()) return verdict_text(claim);
  return fmt::format("{} here, refuted by witness {}", text_of(claim["verdict"]), text_of(claim["witness"]));
}

std::string headline(const Json& report) {
  const Json& claims = report["claims"];
  std::vector<std::string> parts;
  for (const char* verdict : {"proved", "holds", "refuted", "undecided", "untested"}) {
    const auto count =
        std::count_if(claims.begin(), claims.end(), [&](const Json& c) { return c["verdict"] == verdict; });
    if (count > 0)
      parts.push_back(
          fmt::format("{} {}", count, count > 1 && verdict == std::string("holds") ? "hold" : verdict));
  }
  const auto surprises =
      std::count_if(claims.begin(), claims.end(), [](const Json& c) { return c["surprise"] == true; });
  return fmt::format(
      "{}{} in {}: {}. {}{}.", is_complete(report) ? "" : "INCOMPLETE: the run was interrupted. ",
      counted(claims.size(), "claim"), counted(report["scenarios"].size(), "scenario"), joined(parts, ", "),
      surprises == 0 ? "No surprise" : counted(static_cast<std::size_t>(surprises), "SURPRISE"),
      is_complete(report) ? "" : " so far");
}

Row lemma_header() { return {"Lemma", "As printed", "Repair", "Steps", "Tightest", "Where", "Last"}; }

std::string tightest_place(const Json& tightest) {
  if (tightest.is_null()) return "-";
  return fmt::format("{} t={}", text_of(tightest["scenario"]), step_text(tightest["t"]));
}

Row lemma_row(const Json& lemma) {
  const std::string name = text_of(lemma["name"]);
  const Json& repair = lemma["repair"];
  const std::string change = repair.is_null() ? "" : text_of(repair["change"]);
  const Json& tightest = lemma["tightest"];
  return {name.starts_with("Lemma ") ? name.substr(name.find(' ') + 1) : name,
          verdict_text(lemma),
          repair.is_null() ? "-" : verdict_text(repair) + (change.empty() ? "" : ": " + change),
          text_of(lemma["steps_checked"]),
          tightest.is_null() ? "-" : ratio_text(tightest["ratio"]),
          tightest_place(tightest),
          tightest.is_null() ? "-" : ratio_text(tightest["last_ratio"])};
}

std::string first_place(const Json& report, const Json& claim) {
  for (const Json& scenario : report["scenarios"]) {
    for (const Json& check : scenario["checks"]) {
      if (check["claim"] != claim["id"] || check["verdict"] != claim["verdict"]) continue;
      const std::string name = " in " + text_of(scenario["name"]);
      if (check["verdict"] == "refuted") return name + " at t = " + text_of(check["first_violation"]);
      if (!check.contains("undecided")) continue;
      if (check.contains("all_t") && check["steps"]["undecided"] == 0)
        return name + ": " + text_of(check["undecided"]["because"]);
      return name + " at t = " + text_of(check["undecided"]["t"]) + ": " +
             text_of(check["undecided"]["because"]);
    }
  }
  return {};
}

std::string adaptation_text(const Json& lemma) {
  return fmt::format("{} is checked with {}.", text_of(lemma["name"]),
                     joined(lemma["adaptations"].get<std::vector<std::string>>(), "; "));
}

std::vector<std::string> cautions(const Json& report) {
  std::vector<std::string> lines;
  if (!is_complete(report)) lines.emplace_back("A claim that held at the steps reached counts as undecided.");
  for (const Json& claim : report["claims"]) {
    const std::string outcome =
        fmt::format("{}: {}{}", text_of(claim["id"]), text_of(claim["verdict"]), first_place(report, claim));
    if (claim["surprise"] == true) {
      lines.push_back(fmt::format("SURPRISE {} (expected: {}).", outcome, text_of(claim["expect"])));
    } else if (claim["verdict"] == "undecided" && is_complete(report)) {
      lines.push_back(outcome + ".");
    }
  }
  for (const Json& scenario : report["scenarios"]) {
    if (!scenario["notice"].is_null())
      lines.push_back(fmt::format("{}: {}.", text_of(scenario["name"]), text_of(scenario["notice"])));
  }
  if (const std::vector<std::string> names = only_beyond(report); !names.empty()) {
    lines.push_back("Outside their hypotheses (each claim's entry says how far, and what held anyway): " +
                    joined(names, ", ") + ".");
  }
  for (const Json& lemma : report["lemmas"]) {
    if (lemma["verdict"] == "refuted" || lemma["witnesses"].empty()) continue;
    lines.push_back(fmt::format("* {} {} here, refuted by witness {}.", text_of(lemma["name"]),
                                lemma["verdict"] == "holds" ? "holds" : "is " + text_of(lemma["verdict"]),
                                known_witness(lemma)));
  }
  for (const Json& lemma : report["lemmas"]) {
    if (lemma["verdict"] == "holds" && lemma.contains("adaptations")) lines.push_back(adaptation_text(lemma));
  }
  if (const std::vector<std::string> ids = only_ties(report); !ids.empty()) {
    lines.push_back("Inequalities that tied at every step: " + joined(ids, ", ") + ".");
  }
  if (const std::vector<std::string> ids = vacuous_claims(report); !ids.empty()) {
    lines.push_back("Vacuous at some steps, like D <= 7 when D <= 2 always: " + joined(ids, ", ") + ".");
  }
  return lines;
}

std::string size_text(const Json& scenario) {
  std::vector<std::string> parts;
  for (const char* key : {"n", "d", "P", "rank", "a0", "c"}) {
    if (scenario["setup"].contains(key))
      parts.push_back(fmt::format("{} = {}", key, text_of(scenario["setup"][key])));
  }
  return joined(parts, ", ");
}

std::string health_text(const Json& scenario) {
  if (scenario["health"].is_null()) return {};
  if (scenario.contains("all_t")) {
    return fmt::format("eta = {}, w0_norm = {}; {}; {}", scenario["setup"].value("eta", ""),
                       number_text(scenario["constants"]["w0_norm"]), t0_text(scenario),
                       horizon_text(scenario));
  }
  return fmt::format("eta = {}, w0_norm = {}; {}; {}; D ended at {}; {}", scenario["setup"].value("eta", ""),
                     number_text(scenario["constants"]["w0_norm"]), gamma_text(scenario["health"]),
                     loss_text(scenario), number_text(scenario["final"]["D"], 2), t0_text(scenario));
}

std::string t0_text(const Json& scenario) {
  const Json& t0 = scenario["t0"];
  if (t0.is_array())
    return t0[0] == t0[1] ? "t0 = " + text_of(t0[0])
                          : fmt::format("t0 lies in [{}, {}]", text_of(t0[0]), text_of(t0[1]));
  if (scenario.contains("all_t")) return "t0 was not located";
  const Json& nearest = scenario["nearest_to_t0"];
  if (nearest.is_null()) return "no t0";
  return fmt::format("t0 not reached (the residual stayed {} times too large)", ratio_text(nearest["ratio"]));
}

std::string agreement_text(const Json& scenario) {
  const Json& reference = scenario["reference"];
  if (reference.is_null()) return {};
  const std::string steps = counted(reference["steps"].get<std::size_t>(), "step");
  if (reference["digits"].is_null()) return "the reference engine did not settle over " + steps;
  return fmt::format("the two engines agree to {} digits over {}", text_of(reference["digits"]), steps);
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
  std::vector<std::string> parts;
  for (const auto& item : beyond["steps"].items()) {
    if (item.value() > 0) parts.push_back(text_of(item.value()) + " " + item.key());
  }
  if (beyond["vacuous"] > 0) parts.push_back(text_of(beyond["vacuous"]) + " vacuous");
  return joined(parts, ", ") +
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
    if (!worst.is_null()) {
      text.rows.push_back({name, steps_text(check), step_text(worst["t"]), number_text(worst["lhs"], 7),
                           number_text(worst["rhs"], 7), number_text(worst["slack"]),
                           ratio_text(worst["ratio"]), remark(check)});
    }
    if (!unmet_text(check).empty())
      text.notes.push_back("Untested in " + name + ". Not met: " + unmet_text(check) + ".");
    if (!beyond_text(check).empty())
      text.notes.push_back("Beyond its hypotheses in " + name + ": " + beyond_text(check) + ".");
  }
  if (checks.empty() && claim["proof"].is_null())
    text.notes.emplace_back("Untested: no scenario of this run has its quantities.");
  return text;
}

std::vector<Row> scenario_facts(const Json& scenario) {
  std::vector<std::string> constants;
  for (const auto& item : scenario["constants"].items()) {
    if (!item.value().is_null()) constants.push_back(item.key() + " = " + number_text(item.value()));
  }
  const Json& setup = scenario["setup"];
  const std::string agreement = agreement_text(scenario);
  std::vector<Row> lines{
      {"About", text_of(scenario["title"])},
      {"Data", setup.value("data", "")},
      {"Size", size_text(scenario)},
      {"Start",
       setup.contains("start") ? text_of(setup["start"]) + "; gamma0 = " + setup.value("gamma0", "") : ""},
      {"Constants", joined(constants, ", ")},
      {"Health", health_text(scenario)},
      {"Run", fmt::format("{}to t = {}, at up to {} bits{}",
                          scenario.contains("all_t") ? "step by step " : "", text_of(scenario["final"]["t"]),
                          text_of(scenario["precision"]), agreement.empty() ? "" : "; " + agreement)}};
  std::erase_if(lines, [](const Row& line) { return line[1].empty(); });
  return lines;
}

}  // namespace bnv
