#include "report/baseline/baseline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kernel/diagnostics/text.hpp"
#include "report/json/json_values.hpp"

namespace bnv {
namespace {

std::string shown(const Json& value) {
  return printable(value.is_string() ? value.get<std::string>() : value.dump());
}

using Moved = std::optional<MovedNumber>;

std::string verdict_change(const Json& before, const Json& after) {
  return fmt::format("the verdict changed from {} to {}", shown(before["verdict"]), shown(after["verdict"]));
}

// A better prover turns evidence or doubt into proof, and that is no loss.
bool is_now_proved(const Json& before, const Json& after) {
  return (before["verdict"] == "holds" || before["verdict"] == "undecided") && after["verdict"] == "proved";
}

long steps_checked(const Json& check) {
  long count = 0;
  for (const char* outcome : {"held", "tight", "violated"}) {
    if (const Json& steps = lookup(check, {"steps", outcome}); steps.is_number_integer())
      count += steps.get<int>();
  }
  return count;
}

// Of steps whose ratios tie, either may be the worst. So slack is compared at one and the same step, unless
// it is what ranks them.
Moved slack_movement(const char* which, const Json& before, const Json& after) {
  if (!before.contains("slack") || !after.contains("slack")) return {};
  const bool same_place =
      lookup(before, {"t"}) == lookup(after, {"t"}) && lookup(before, {"part"}) == lookup(after, {"part"});
  const bool ranks = which == std::string_view("worst") && lookup(before, {"ratio"}).is_null();
  return same_place || ranks
             ? movement(fmt::format("the slack at the {} step", which), before["slack"], after["slack"])
             : std::nullopt;
}

// The first thing that moved; empty if nothing did.
Moved check_change(const Json& before, const Json& after) {
  // Which distant steps are sampled depends on the lengths of the leaps. Their supremum does not.
  const bool is_resampled =
      before.contains("all_t") && lookup(before, {"worst", "t"}) != lookup(after, {"worst", "t"});
  for (const Moved& change :
       {is_resampled ? movement("the largest ratio for all t", lookup(before, {"all_t", "ratio"}),
                                lookup(after, {"all_t", "ratio"}))
                     : movement("the worst ratio", lookup(before, {"worst", "ratio"}),
                                lookup(after, {"worst", "ratio"})),
        is_resampled ? std::nullopt : slack_movement("worst", before["worst"], after["worst"]),
        slack_movement("last", lookup(before, {"last"}), lookup(after, {"last"}))}) {
    if (change) return change;
  }
  // For all t, the count is of samples, and says nothing of the reach.
  if (before.contains("all_t") || steps_checked(after) >= steps_checked(before)) return {};
  return MovedNumber{
      fmt::format("it applies at {} steps, where it did at {}", steps_checked(after), steps_checked(before))};
}

std::string shortening(const Json& before, const Json& after) {
  const Json& old_steps = lookup(before, {"final", "t"});
  const Json& new_steps = lookup(after, {"final", "t"});
  if (before.contains("all_t") && !after.contains("all_t"))
    return fmt::format("the run was cut from all t to {} steps", shown(new_steps));
  const auto count = [](const Json& steps) { return Rational::try_parse(shown(steps)).value_or(0); };
  if (after.contains("all_t") || count(new_steps) >= count(old_steps)) return {};
  return fmt::format("the run was cut from {} steps to {}", shown(old_steps), shown(new_steps));
}

// Other data or another start may leave every slack as it was.
Moved orbit_change(const Json& before, const Json& after) {
  for (const char* group : {"constants", "final"}) {
    if (!lookup(before, {group}).is_object() || lookup(before, {group, "t"}) != lookup(after, {group, "t"}))
      continue;
    for (const auto& item : before[group].items()) {
      const std::string what =
          (group == std::string_view("final") ? "the final " : "") + printable(item.key());
      if (Moved change = movement(what, item.value(), lookup(after, {group, item.key().c_str()})))
        return change;
    }
  }
  return {};
}

Moved state_change(const Json& before, const Json& after) {
  if (lookup(before, {"final", "t"}) != lookup(after, {"final", "t"})) return {};
  for (const auto& item : lookup(before, {"state"}).items()) {
    const Json& now = lookup(after, {"state", item.key().c_str()});
    for (std::size_t k = 0;
         item.value().is_array() && now.is_array() && k < std::min(item.value().size(), now.size()); ++k) {
      const std::string what = fmt::format("entry {} of the final {}", k, printable(item.key()));
      if (Moved change = movement(what, item.value()[k], now[k])) return change;
    }
  }
  return {};
}

// What an array or a formula changes may die out before the last step, and miss the worst.
std::string array_change(const Json& before, const Json& after) {
  for (const char* field : {"arrays", "array_digests"}) {
    for (const auto& item : lookup(before, {field}).items()) {
      if (const Json& now = lookup(after, {field, item.key().c_str()}); !now.is_null() && now != item.value())
        return "the parameter " + printable(item.key()) + " changed";
    }
  }
  return {};
}

// For all t, where the steps that are sampled say little. The instances of a claim may each have a time of
// one name, so those are paired in order.
Moved time_change(const Json& before, const Json& after, const std::set<std::string>& revised) {
  if (!before.contains("all_t") || !before.contains("times") || !after.contains("times")) return {};
  std::vector<Json> unpaired(after["times"].begin(), after["times"].end());
  for (const Json& old_time : before["times"]) {
    const Json& name = lookup(old_time, {"name"});
    const Json& claim = lookup(old_time, {"claim"});
    const auto time = std::ranges::find_if(unpaired, [&](const Json& other) {
      return lookup(other, {"name"}) == name && lookup(other, {"claim"}) == claim;
    });
    if (time == unpaired.end()) continue;
    const Json& range = lookup(old_time, {"range"});
    Moved change = movement(shown(name), range, lookup(*time, {"range"}));
    if (change && parse_enclosure(range) && !revised.contains(shown(claim))) return change;
    unpaired.erase(time);
  }
  return {};
}

// The claims whose `revision` has risen. Their authors changed them on purpose, so only a new refutation
// fails.
std::set<std::string> revised_claims(const Json& baseline, const JsonIndex& current) {
  const auto revision = [](const Json& claim) {
    return claim.contains("revision") ? claim["revision"] : Json(1);
  };
  std::set<std::string> revised;
  for (const Json& before : baseline["claims"]) {
    const auto after = current.find(before["id"]);
    if (after != current.end() && revision(before) < revision(*after->second)) revised.insert(after->first);
  }
  return revised;
}

// A witness that a bundled claim gains is no finding about the user's scenarios.
bool has_new_witness(const Json& before, const Json& after) {
  return before["verdict"] != "refuted" && lookup(before, {"counterexample"}).is_null() &&
         !lookup(after, {"counterexample"}).is_null() && !lookup(after, {"file"}).is_null();
}

bool is_newly_refuted(const Json& before, const Json& after) {
  return (after["verdict"] == "refuted" && before["verdict"] != "refuted") || has_new_witness(before, after);
}

// Its verdict is the same whatever the user's scenarios are.
bool is_bundled_fact(const Json& claim) {
  return lookup(claim, {"file"}).is_null() && !lookup(claim, {"proof"}).is_null() &&
         lookup(claim, {"steps_checked"}) == 0 && claim["expect"] == claim["verdict"];
}

void compare_scenario(const Json& before, const Json& after, const JsonIndex& current_claims,
                      const std::set<std::string>& revised, Differences& differences) {
  const std::string cut = shortening(before, after);
  const auto form_of = [](const Json& check) { return check.contains("form") ? check["form"].dump() : ""; };
  std::map<std::pair<std::string, std::string>, const Json*> checks;
  for (const Json& check : after["checks"]) {
    checks.try_emplace({check["claim"], form_of(check)}, &check);
    checks.try_emplace({check["claim"], ""}, &check);  // a check that names no form is of the first
  }
  for (const Json& old_check : before["checks"]) {
    const std::string instance =
        lookup(old_check, {"form"}) > 0 ? " (instance " + form_of(old_check) + ")" : "";
    const std::string subject = fmt::format("claim {}{} in scenario {}: ", shown(old_check["claim"]),
                                            instance, shown(before["name"]));
    const auto found = checks.find({old_check["claim"], form_of(old_check)});
    if (revised.contains(old_check["claim"]) &&
        (found == checks.end() || !is_newly_refuted(old_check, *found->second)))
      continue;
    if (found == checks.end()) {
      if (current_claims.contains(old_check["claim"]))
        differences.inputs.push_back(subject + "it is no longer checked");
    } else if (old_check["verdict"] != (*found->second)["verdict"] &&
               !is_now_proved(old_check, *found->second)) {
      differences.verdicts.push_back(subject + verdict_change(old_check, *found->second));
    } else if (const Moved change = cut.empty() ? check_change(old_check, *found->second) : std::nullopt) {
      differences.numbers.push_back({subject + change->text, change->share});
    } else if (cut.empty() &&
               (lookup(old_check, {"first_violation"}) != lookup(*found->second, {"first_violation"}) ||
                lookup(old_check, {"steps", "skipped"}) != lookup(*found->second, {"steps", "skipped"}))) {
      differences.notes.push_back(subject + "it applies or fails at other steps than before");
    }
  }
  const std::string subject = fmt::format("scenario {}: ", shown(before["name"]));
  for (const std::string& change : {cut, array_change(before, after)}) {
    if (!change.empty()) differences.inputs.push_back(subject + change);
  }
  for (const Moved& change :
       {orbit_change(before, after), state_change(before, after), time_change(before, after, revised)}) {
    if (change) differences.numbers.push_back({subject + change->text, change->share});
  }
}

// The claims whose verdict may have changed through runs that the program adds, and the baseline lacks. Their
// verdicts in the baseline's own runs are compared run by run.
std::set<Json> claims_of_new_added_runs(const Json& baseline, const Json& current) {
  const JsonIndex known = index_by(baseline["scenarios"], "name");
  std::set<Json> claims;
  for (const Json& scenario : current["scenarios"]) {
    if (lookup(scenario, {"added"}) != true || known.contains(scenario["name"])) continue;
    for (const Json& check : scenario["checks"]) claims.insert(check["claim"]);
  }
  return claims;
}

// Without the value that `find` gave its constant.
Json as_typed(const Json& claim) {
  Json typed = claim;
  if (const Json& name = lookup(claim, {"constant", "name"}); name.is_string()) {
    typed["definitions"].erase(name.get<std::string>());
    if (typed.contains("forms")) {
      for (Json& form : typed["forms"]) form["definitions"].erase(name.get<std::string>());
    }
  }
  return typed;
}

void compare_claim(const Json& before, const Json& after, bool has_more_runs, Differences& differences) {
  const std::string subject = fmt::format("claim {}: ", shown(before["id"]));
  if (before["verdict"] != after["verdict"])
    (is_now_proved(before, after) || has_more_runs ? differences.notes : differences.verdicts)
        .push_back(subject + verdict_change(before, after) + (has_more_runs ? ", with the added runs" : ""));
  if (!lookup(before, {"witness"}).is_null() && lookup(after, {"counterexample"}).is_null())
    differences.verdicts.push_back(subject + "its witness " + shown(before["witness"]) +
                                   " no longer refutes it");
  if (has_new_witness(before, after) && after["verdict"] != "refuted")
    differences.verdicts.push_back(subject + "a witness now refutes it");
  if (const Moved change = movement("the constant that it needs", lookup(before, {"constant", "needed"}),
                                    lookup(after, {"constant", "needed"})))
    differences.numbers.push_back({subject + change->text, change->share});
  if (lookup(before, {"constant", "goal"}) != lookup(after, {"constant", "goal"}))
    differences.inputs.push_back("A formula changed in " + subject + "it has another \"find\"");
  if (const std::optional<ClaimChange> edit = change_of_statement(as_typed(before), as_typed(after))) {
    (edit->may_weaken ? differences.inputs : differences.notes)
        .push_back(edit->may_weaken ? "A formula changed in " + subject + printable(edit->text)
                                    : subject + printable(edit->text) + "; that alone fails nothing");
  }
}

// One that cannot be read may be complete.
bool holds_complete_report(const std::filesystem::path& directory) {
  std::error_code missing;
  if (!std::filesystem::exists(directory / "report.json", missing)) return false;
  try {
    return is_complete(read_report(directory / "report.json"));
  } catch (const InputError&) {
    return true;
  }
}

}  // namespace

const Json& lookup(const Json& object, std::initializer_list<const char*> path) {
  static const Json missing;
  const Json* here = &object;
  for (const char* key : path) here = here->contains(key) ? &(*here)[key] : &missing;
  return *here;
}

JsonIndex index_by(const Json& list, const char* key) {
  JsonIndex index;
  for (const Json& entry : list) index.try_emplace(entry[key].get<std::string>(), &entry);
  return index;
}

Json read_complete_report(const std::filesystem::path& path) {
  Json report = read_report(path);
  if (is_complete(report)) return report;
  throw InputError({path.string()},
                   "this report is incomplete, because its run was interrupted; run it again to the end");
}

std::filesystem::path directory_for(const Json& report, std::filesystem::path wanted) {
  while (!is_complete(report) && holds_complete_report(wanted)) wanted /= "incomplete";
  return wanted;
}

Differences compare_reports(const Json& baseline, const Json& current) {
  Differences differences;
  const JsonIndex claims = index_by(current["claims"], "id");
  const JsonIndex scenarios = index_by(current["scenarios"], "name");
  const std::set<std::string> revised = revised_claims(baseline, claims);
  const std::set<Json> with_more_runs = claims_of_new_added_runs(baseline, current);
  for (const Json& before : baseline["claims"]) {
    const auto after = claims.find(before["id"]);
    if (revised.contains(before["id"]) &&
        (is_bundled_fact(*after->second) || !is_newly_refuted(before, *after->second))) {
      if (!lookup(*after->second, {"file"}).is_null()) differences.revised.push_back(shown(before["id"]));
      differences.notes.push_back(
          fmt::format("claim {}: it has a new revision, and is not compared", shown(before["id"])));
    } else if (after != claims.end()) {
      compare_claim(before, *after->second, with_more_runs.contains(before["id"]), differences);
    } else {
      differences.inputs.push_back(fmt::format("claim {}: it vanished", shown(before["id"])));
    }
  }
  for (const Json& before : baseline["scenarios"]) {
    if (const auto after = scenarios.find(before["name"]); after != scenarios.end()) {
      compare_scenario(before, *after->second, claims, revised, differences);
    } else if (!before["checks"].empty() || lookup(baseline, {"bundled"}) != true) {
      // A bundled scenario is run only if some claim is about it.
      differences.inputs.push_back(fmt::format("scenario {}: it vanished", shown(before["name"])));
    }
  }
  for (const std::string& change : changes_of_model(lookup(baseline, {"model"}), lookup(current, {"model"})))
    differences.inputs.push_back("A formula changed: " + printable(change));
  if (const std::optional<std::string> change = change_of_pi(baseline, current))
    differences.inputs.push_back(*change);
  const Json& old_digits = lookup(baseline, {"settings", "digits"});
  if (const Json& digits = lookup(current, {"settings", "digits"}); digits < old_digits)
    differences.inputs.push_back(
        fmt::format("a tie now takes {} digits, where it took {}", shown(digits), shown(old_digits)));
  for (const auto& [list, key, noun] :
       {std::tuple("claims", "id", "claim"), std::tuple("scenarios", "name", "scenario")}) {
    const JsonIndex known = index_by(baseline[list], key);
    for (const Json& entry : current[list]) {
      if (!known.contains(entry[key]))
        differences.notes.push_back(fmt::format("{} {}: new", noun, shown(entry[key])));
    }
  }
  find_causes(baseline, current, differences);
  return differences;
}

}  // namespace bnv
