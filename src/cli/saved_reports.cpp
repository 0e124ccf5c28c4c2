// The commands that read a saved report.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "kernel/diagnostics/text.hpp"
#include "models/paper/builtin.hpp"
#include "report/render.hpp"

namespace bnv {

void print_differences(const Differences& differences, const std::string& new_file, std::size_t most_lines) {
  const auto print_group = [&](const DifferenceGroup& group, const char* rest) {
    fmt::print("{}", wrapped(group.heading));
    for (std::size_t k = 0; k < std::min(group.lines.size(), most_lines); ++k)
      fmt::print("{}", wrapped("  " + group.lines[k], "      "));
    if (group.lines.size() > most_lines)
      fmt::print("  ... and {} more{}.\n", group.lines.size() - most_lines, rest);
  };
  if (differences.fail()) {
    fmt::print("The baseline fails.\n");
    for (const DifferenceGroup& group : differences.groups()) print_group(group, " in report.md");
  }
  if (!differences.notes.empty()) print_group({"These differences fail nothing:", differences.notes}, "");
  fmt::print("{}",
             wrapped(differences.fail()
                         ? "To accept the differences, replace the baseline with the new " + new_file + "."
                         : "Every finding of the baseline stands."));
}

ExitStatus diff_command(const std::filesystem::path& before, const std::filesystem::path& after) {
  const Baseline baseline(before);
  const Differences differences = baseline.compare(Baseline(after));
  print_differences(differences, baseline.file_name(), std::numeric_limits<std::size_t>::max());
  return differences.fail() ? ExitStatus::unexpected : ExitStatus::ok;
}

ExitStatus render_command(const std::filesystem::path& file,
                          const std::optional<std::filesystem::path>& out) {
  const std::vector<OutputFile> files = rendered_files(file, builtin_models());
  const std::filesystem::path directory =
      directory_for(read_report(file), out.value_or(file.has_parent_path() ? file.parent_path() : "."));
  replace_files(directory, files);
  for (const OutputFile& written : files) {
    if (!written.is_absent) fmt::print("{}\n", printable((directory / written.name).string()));
  }
  return ExitStatus::ok;
}

}  // namespace bnv
