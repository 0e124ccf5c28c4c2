// The commands that read a saved report.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "diagnostics/text.hpp"
#include "models/builtin.hpp"
#include "report/baseline/baseline.hpp"
#include "report/render.hpp"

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

ExitStatus render_command(const std::filesystem::path& file,
                          const std::optional<std::filesystem::path>& out) {
  const std::vector<OutputFile> files = rendered_files(file, builtin_models());
  const std::filesystem::path directory =
      directory_for(read_report(file), out.value_or(file.has_parent_path() ? file.parent_path() : "."));
  replace_files(directory, files);
  for (const OutputFile& written : files) fmt::print("{}\n", printable((directory / written.name).string()));
  return ExitStatus::ok;
}

}  // namespace bnv
