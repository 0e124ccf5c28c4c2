// The commands for the paper's experiments.
#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "kernel/diagnostics/text.hpp"
#include "models/paper/batch_norm.hpp"
#include "models/paper/builtin.hpp"
#include "models/paper/experiments/experiment_tables.hpp"
#include "models/paper/experiments/plain_descent.hpp"
#include "models/paper/experiments/training_curves.hpp"
#include "models/paper/setup/data_scenarios.hpp"
#include "models/paper/setup/problem_fields.hpp"
#include "support/output/output_files.hpp"

namespace bnv {
namespace {

struct Subject {
  Scenario scenario;
  std::optional<Example> example;
};

ConfigNode flag_field(const std::string& key, const std::string& text) {
  return {ConfigNode::Kind::text, key, Place{flag_name(key)}, text};
}

Subject from_data(DataFlags flags) {
  if (flags.contains("steps")) flag_field("steps", flags.at("steps")).integer(1, max_steps);  // refuses "all"
  flags["start"] = "cold";
  Scenario scenario = data_scenarios(builtin_models(), as_table(flags)).front();
  scenario.title = std::filesystem::path(flags.at("data")).filename().string();
  return {scenario};
}

Subject from_file(const CompareOptions& options) {
  for (const auto& flag : options.data) {
    if (flag.first != "steps")
      throw InputError({flag_name(flag.first)}, "this flag needs --data; a scenario file has its own keys");
  }
  const ConfigNode document = read_document(options.scenario);
  if (document.text_or("model", "batch_norm") != "batch_norm")
    document.get("model").fail("compare needs a batch_norm scenario; for an example, give it a [generator]");
  Subject subject{make_scenarios(builtin_models(), document, options.scenario).front(),
                  known_distribution(document)};
  if (options.data.contains("steps")) {
    subject.scenario.steps = flag_field("steps", options.data.at("steps")).integer(1, max_steps);
  } else {
    subject.scenario.steps = document.integer_or("steps", 1, max_steps, subject.scenario.steps);
  }
  if (subject.scenario.title.empty()) subject.scenario.title = subject.scenario.name;
  return subject;
}

}  // namespace

ExitStatus compare_command(const CompareOptions& options) {
  if (options.scenario.empty() != options.data.contains("data"))
    throw InputError({"compare"}, "give either one scenario file or --data");
  const Subject subject = options.scenario.empty() ? from_data(options.data) : from_file(options);
  const Problem& problem = dynamic_cast<const BatchNorm&>(*subject.scenario.model).problem();
  const Rational plain_eta = options.plain_eta ? flag_field("plain_eta", *options.plain_eta).positive_number()
                                               : std::min(problem.eta, safe_plain_step(*problem.geometry));
  prepare_directory(options.out);

  // The norm that --data picks suits normalization, which ignores the scale of w. Without it, that may be
  // huge.
  const bool is_norm_chosen = options.scenario.empty() && !options.data.contains("w0_norm");
  const Problem plain{problem.geometry, is_norm_chosen ? with_equal_outputs(problem) : problem.start,
                      plain_eta};
  const TrainingCurves curves = train_both(problem, plain, subject.scenario.steps, subject.example);
  replace_files(options.out, {{"compare.svg", curves_svg(curves, subject.scenario.title)},
                              {"compare.csv", curves_csv(curves)},
                              {"margins.csv", margins_csv(curves)}});
  fmt::print("{}Plot: {}, with compare.csv and margins.csv beside it.\n", curves_summary(curves),
             printable((options.out / "compare.svg").string()));
  return ExitStatus::ok;
}

ExitStatus examples_command(const ExamplesOptions& options) {
  Progress progress("samples");
  const std::string table =
      examples_table(options, [&](long done, long total) { progress.show(done, total); });
  progress.hide();
  fmt::print("{}", table);
  return ExitStatus::ok;
}

ExitStatus uniformity_command(const std::vector<std::string>& files, DataFlags flags) {
  std::string text;
  for (const std::string& file : files) {
    flags["data"] = file;
    text += uniformity_table(read_data_file(as_table(flags), {}, {.span = false}));
  }
  fmt::print("{}The last two columns are means over the live neurons. Smaller is more uniform.\n", text);
  return ExitStatus::ok;
}

}  // namespace bnv
