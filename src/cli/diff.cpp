#include "cli/diff.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"

namespace bnv {

void print_differences(const Differences& differences) {
  for (const std::string& line : differences.notes) fmt::print("{}\n", line);
  for (const std::string& line : differences.regressions) fmt::print("{}\n", line);
  if (differences.regressions.empty()) {
    fmt::print("Every finding of the baseline stands.\n");
  } else {
    fmt::print("Differences from the baseline: {}. To accept them, replace it with the new report.json.\n",
               differences.regressions.size());
  }
}

ExitStatus diff_command(const std::filesystem::path& before, const std::filesystem::path& after) {
  const Json baseline = read_complete_report(before);
  const Differences differences = compare_reports(baseline, read_complete_report(after));
  print_differences(differences);
  return differences.regressions.empty() ? ExitStatus::ok : ExitStatus::unexpected;
}

}  // namespace bnv
