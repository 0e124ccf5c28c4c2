#include "report/baseline.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "arith/decimal.hpp"
#include "io/text.hpp"
#include "report/json_values.hpp"

namespace bnv {
namespace {

std::string text_of(const Json& value) { return printable(value.get<std::string>()); }

const Json* counterpart(const Json& entry, const Json& list, const char* key) {
  const auto found =
      std::find_if(list.begin(), list.end(), [&](const Json& other) { return other[key] == entry[key]; });
  return found == list.end() ? nullptr : &*found;
}

Json worst_ratio(const Json& check) { return check["worst"].is_null() ? Json() : check["worst"]["ratio"]; }

Json skipped_steps(const Json& check) {
  return check.contains("steps") && check["steps"].contains("skipped") ? check["steps"]["skipped"] : Json();
}

bool has_moved(const Json& before, const Json& after) {
  if (before.is_null() || after.is_null()) return before != after;
  // Endpoint by endpoint, since a ball around the whole interval would be a little wider than it.
  const auto is_below = [](const Json& a, const Json& b) {
    return certainly(less(parse_endpoint(a[1].get<std::string>()).value(),
                          parse_endpoint(b[0].get<std::string>()).value()));
  };
  return is_below(before, after) || is_below(after, before);
}

std::string ratio_text(const Json& ratio) {
  return ratio.is_null() ? "none" : fmt::format("[{}, {}]", text_of(ratio[0]), text_of(ratio[1]));
}

std::string verdict_change(const Json& before, const Json& after) {
  return fmt::format("the verdict changed from {} to {}", text_of(before["verdict"]),
                     text_of(after["verdict"]));
}

void compare_checks(const Json& before, const Json& after, const Json& current_claims,
                    Differences& differences) {
  for (const Json& old_check : before["checks"]) {
    const std::string subject =
        fmt::format("claim {} in scenario {}: ", text_of(old_check["claim"]), text_of(before["name"]));
    const Json* new_check = counterpart(old_check, after["checks"], "claim");
    if (new_check == nullptr) {
      const bool already_said =
          counterpart(Json{{"id", old_check["claim"]}}, current_claims, "id") == nullptr;
      if (!already_said) differences.regressions.push_back(subject + "it is no longer checked");
    } else if (old_check["verdict"] != (*new_check)["verdict"]) {
      differences.regressions.push_back(subject + verdict_change(old_check, *new_check));
    } else if (has_moved(worst_ratio(old_check), worst_ratio(*new_check))) {
      differences.regressions.push_back(subject + fmt::format("the worst ratio moved from {} to {}",
                                                              ratio_text(worst_ratio(old_check)),
                                                              ratio_text(worst_ratio(*new_check))));
    } else if (old_check.value("first_violation", Json()) != new_check->value("first_violation", Json()) ||
               skipped_steps(old_check) != skipped_steps(*new_check)) {
      differences.notes.push_back(subject + "it applies or fails at other steps than before");
    }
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
  for (const Json& before : baseline["claims"]) {
    const Json* after = counterpart(before, current["claims"], "id");
    if (after != nullptr && before["verdict"] == (*after)["verdict"]) continue;
    differences.regressions.push_back(
        fmt::format("claim {}: {}", text_of(before["id"]),
                    after != nullptr ? verdict_change(before, *after) : "it vanished"));
  }
  for (const Json& before : baseline["scenarios"]) {
    if (const Json* after = counterpart(before, current["scenarios"], "name")) {
      compare_checks(before, *after, current["claims"], differences);
    } else {
      differences.regressions.push_back(fmt::format("scenario {}: it vanished", text_of(before["name"])));
    }
  }
  for (const auto& [list, key, noun] :
       {std::tuple("claims", "id", "claim"), std::tuple("scenarios", "name", "scenario")}) {
    for (const Json& entry : current[list]) {
      if (counterpart(entry, baseline[list], key) == nullptr)
        differences.notes.push_back(fmt::format("{} {}: new", noun, text_of(entry[key])));
    }
  }
  return differences;
}

}  // namespace bnv
