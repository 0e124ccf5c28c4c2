// Why a run differs from its baseline, and by how much.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"
#include "report/baseline/baseline.hpp"
#include "report/json/json_values.hpp"
#include "report/text/wording.hpp"

namespace bnv {
namespace {

bool has_moved(const Json& before, const Json& after) {
  if (!parse_enclosure(before) || !parse_enclosure(after)) return before != after;
  // Endpoint by endpoint, since a ball around the whole interval would be a little wider than it.
  return certainly(less(end_of(before, 1), end_of(after, 0))) ||
         certainly(less(end_of(after, 1), end_of(before, 0)));
}

// A report without a hash of its data has the eigenvalues of their covariance.
bool has_other_data(const Json& before, const Json& after) {
  if (!lookup(before, {"data_digest"}).is_null())
    return before["data_digest"] != lookup(after, {"data_digest"});
  const Json& largest = lookup(before, {"constants", "lambda_max"});
  return !largest.is_null() && has_moved(largest, lookup(after, {"constants", "lambda_max"}));
}

// The program chooses a step size and a start to suit the data, so with other data those are no cause of
// their own.
std::vector<std::string> changed_settings(const Json& before, const Json& after, bool same_data) {
  std::vector<std::string> changes;
  const auto compare = [&](const std::string& name, const Json& old_value, const Json& value) {
    if (!old_value.is_null() && old_value != value)
      changes.push_back(fmt::format("{} was {} and is {}", name, shortened(text_of(old_value), 100),
                                    value.is_null() ? "not set" : shortened(text_of(value), 100)));
  };
  if (before.contains("all_t") != after.contains("all_t")) {
    changes.emplace_back(after.contains("all_t") ? "steps is now all" : "steps is no longer all");
  } else {
    compare("steps", lookup(before, {"final", "t"}), lookup(after, {"final", "t"}));
  }
  for (const auto& item : lookup(before, {"setup"}).items()) {
    const bool is_size = item.key() == "n" || item.key() == "d" || item.key() == "P";
    if (item.key() != "data" && (same_data || is_size) && lookup(after, {"setup"}).is_object())
      compare(item.key(), item.value(), after["setup"].value(item.key(), Json()));
  }
  const Json& norm = lookup(before, {"constants", "w0_norm"});
  if (same_data && !norm.is_null() && has_moved(norm, lookup(after, {"constants", "w0_norm"})))
    compare("w0_norm", number_text(norm, 6), number_text(lookup(after, {"constants", "w0_norm"}), 6));
  return changes;
}

// Empty if the flags are the same, or the baseline does not have them.
std::string changed_flags(const Json& before, const Json& after) {
  if (lookup(before, {"arguments"}).empty() || lookup(after, {"arguments"}).empty()) return {};
  const std::string old_flags = flags_text(before);
  const std::string flags = flags_text(after);
  if (old_flags == flags) return {};
  return fmt::format("The flags changed from {} to {}", old_flags.empty() ? "none" : old_flags,
                     flags.empty() ? "none" : flags);
}

// Runs that changed in the same way share a line. An added run follows from the others.
std::vector<std::string> causes_in_runs(const Json& baseline, const Json& current) {
  JsonIndex now = index_by(current["scenarios"], "name");
  std::map<std::string, std::vector<std::string>> runs;
  for (const Json& before : baseline["scenarios"]) {
    const std::string name = text_of(before["name"]);
    if (!now.contains(name) || lookup(before, {"added"}) == true) continue;
    const bool same_data = !has_other_data(before, *now.at(name));
    const std::vector<std::string> changes = changed_settings(before, *now.at(name), same_data);
    if (const std::string flags = changed_flags(before, *now.at(name)); !flags.empty()) {
      runs[flags + (same_data ? "" : ", and with them or besides the numbers that the run reads")].push_back(
          name);
    } else if (!same_data) {
      runs[(before.contains("arrays") ? "The data or an array parameter changed" : "The data changed") +
           (changes.empty() ? "" : " (" + joined(changes, "; ") + ")")]
          .push_back(name);
    } else if (!changes.empty()) {
      runs["A flag or a scenario's key changed: " + joined(changes, "; ")].push_back(name);
    }
  }
  std::vector<std::string> causes;
  for (const auto& [cause, names] : runs)
    causes.push_back(printable(fmt::format("{}, in {}.", cause, shortened(joined(names, ", "), 200))));
  const auto has_added = [](const Json& report) {
    const Json& all = report["scenarios"];
    return std::any_of(all.begin(), all.end(),
                       [](const Json& run) { return lookup(run, {"added"}) == true; });
  };
  if (has_added(baseline) && !has_added(current))
    causes.emplace_back(
        "The added runs are missing, as a flag chooses the run. --add-runs brings them back.");
  for (const Json& before : baseline["scenarios"]) now.erase(text_of(before["name"]));
  std::vector<std::string> new_runs;
  for (const auto& entry : now) new_runs.push_back(entry.first);
  if (!new_runs.empty())
    causes.push_back(printable("There are new runs: " + shortened(joined(new_runs, ", "), 200) + "."));
  return causes;
}

}  // namespace

// A file is named as ./NAME, and what it holds is compared elsewhere.
std::string flags_text(const Json& scenario) {
  std::vector<std::string> words;
  for (const Json& argument : scenario.value("arguments", Json::array())) {
    const std::string word = text_of(argument);
    if (!word.starts_with("./") && word != "--data" && word != "--labels") words.push_back(word);
  }
  return joined(words, " ");
}

std::optional<MovedNumber> movement(const std::string& what, const Json& before, const Json& after) {
  constexpr long most_digits = 20;
  if (!has_moved(before, after)) return std::nullopt;
  long digits = 3;
  while (digits < most_digits && number_text(before, digits - 1) == number_text(after, digits - 1)) ++digits;
  const auto text = [&](const Json& ends) {
    return parse_enclosure(ends) ? number_text(ends, digits) : "none";
  };
  MovedNumber moved{fmt::format("{} moved from {} to {}", what, text(before), text(after))};
  const Ball old_value = parse_enclosure(before).value_or(0).midpoint();
  const Ball change = (parse_enclosure(after).value_or(0).midpoint() - old_value) / abs(old_value);
  if (!change.is_finite() || !parse_enclosure(after)) return moved;
  moved.share = std::abs(plain_height(change));
  moved.text +=
      fmt::format(" ({}{}%)", certainly(less(0, change)) ? "+" : "", approximate_text(100 * change, 2));
  return moved;
}

void find_causes(const Json& baseline, const Json& current, Differences& differences) {
  if (!differences.fail()) return;
  std::vector<std::string>& causes = differences.causes = causes_in_runs(baseline, current);
  causes.insert(causes.end(), differences.inputs.begin(), differences.inputs.end());
  for (const std::string& id : differences.revised)
    causes.push_back("A formula may have changed in claim " + id + ", which has a new revision.");
  for (const char* setting : {"digits", "precision", "max_precision", "plain"}) {
    const Json& before = lookup(baseline, {"settings", setting});
    const Json& after = lookup(current, {"settings", setting});
    if (!before.is_null() && before != after)
      causes.push_back(printable(
          fmt::format("A flag changed: {} was {} and is {}.", setting, text_of(before), text_of(after))));
  }
  const Json& version = lookup(baseline, {"version"});
  if (!version.is_null() && version != lookup(current, {"version"}))
    causes.push_back(printable(fmt::format("The program changed, from version {} to {}.", text_of(version),
                                           text_of(lookup(current, {"version"})))));
  if (causes.empty())
    causes.emplace_back(
        "The program, or an input that the baseline does not record: no data, flag or formula in it "
        "differs.");
}

std::vector<DifferenceGroup> Differences::groups() const {
  std::vector<MovedNumber> largest_first = numbers;
  std::ranges::stable_sort(largest_first, std::greater(), &MovedNumber::share);
  DifferenceGroup moved{numbers.empty()
                            ? "No number moved."
                            : fmt::format("Numbers that moved: {}, the largest first.", numbers.size())};
  for (const MovedNumber& number : largest_first) moved.lines.push_back(number.text);
  return {
      {"The cause:", causes},
      {verdicts.empty() ? "No verdict changed." : fmt::format("Verdicts that changed: {}.", verdicts.size()),
       verdicts},
      moved};
}

}  // namespace bnv
