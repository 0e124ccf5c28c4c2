// The summary that a run prints.
#include "report/render.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "diagnostics/text.hpp"
#include "report/text/summary_table.hpp"

namespace bnv {
namespace {

constexpr std::size_t most_runs_described = 3;
constexpr std::size_t most_cautions = 14;
constexpr std::size_t room_for_hypotheses = 30;

std::string repairs_text(const Json& report) {
  std::vector<std::string> lines = repair_lines(report, room_for_hypotheses);
  lines.resize(std::min(lines.size(), most_cautions));
  std::string text = lines.empty() ? "" : "The repairs, which report.md has in full:\n";
  for (const std::string& line : lines) text += wrapped("  " + line, "    ");
  return text.empty() ? text : text + "\n";
}

std::string model_run_text(const Json& scenario, const ScenarioText& words) {
  const std::string name = text_of(scenario["name"]);
  std::vector<std::string> setting{scenario["setup"].value("data", ""), words.size,
                                   shortened(scenario["setup"].value("parameters", ""), 300)};
  std::erase(setting, "");
  const std::string unstable = instability_text(scenario);
  return (setting.empty() ? "" : wrapped(fmt::format("{}: {}.", name, joined(setting, "; ")))) +
         wrapped(fmt::format("{}: at t = {}, {}.", name, text_of(scenario["final"]["t"]),
                             shortened(final_text(scenario), 300))) +
         (unstable.empty() ? "" : wrapped(fmt::format("{}: {}.", name, unstable)));
}

std::string runs_text(const Json& scenarios, const ModelRegistry& models) {
  std::string text;
  std::string previous_data;
  for (const Json& scenario : scenarios) {
    const ScenarioText words = scenario_text(models, scenario);
    if (scenario.contains("state")) text += model_run_text(scenario, words);
    if (words.health.empty()) continue;
    const std::string data = text_of(scenario["setup"]["data"]) + "; " + words.size;
    if (data != std::exchange(previous_data, data)) text += wrapped("Data: " + data + ".");
    text += wrapped(fmt::format("{}: {}.", text_of(scenario["name"]), words.health));
    if (const std::string unstable = instability_text(scenario); !unstable.empty())
      text += wrapped(fmt::format("{}: {}.", text_of(scenario["name"]), unstable));
  }
  return text.empty() ? text : text + "\n";
}

}  // namespace

std::string terminal_summary(const Json& report, const ModelRegistry& models) {
  std::string text = wrapped(headline(report)) + "\n" +
                     aligned(summary_table(report), {28, 70, 50, 24, 24, 12, 10, 44}) + "\n" +
                     wrapped(summary_key(report), "") + "\n" + repairs_text(report);
  if (report["scenarios"].size() <= most_runs_described) text += runs_text(report["scenarios"], models);
  std::vector<std::string> lines = cautions(report);
  for (std::size_t k = 0; k < std::min(lines.size(), most_cautions); ++k) text += wrapped(lines[k]);
  if (lines.size() > most_cautions)
    text += fmt::format("... and {} more in report.md.\n", lines.size() - most_cautions);
  if (report["causes"].empty()) return text;
  return text + "errata.md and corrigendum.tex trace each refuted formula to its root cause.\n";
}

}  // namespace bnv
