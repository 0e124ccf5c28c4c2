#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/data_flags.hpp"
#include "cli/diff.hpp"
#include "cli/progress.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "report/render.hpp"
#include "report/terminal.hpp"
#include "verify/scenario_file.hpp"
#include "verify/trace.hpp"

namespace bnv {
namespace {

namespace fs = std::filesystem;

const fs::path scratch_directory = "bnverify-out";

bool is_bundled(const VerifyOptions& options) { return options.scenarios.empty() && options.data.empty(); }

void check_options(const VerifyOptions& options) {
  if (!options.data.empty() && !options.data.contains("data")) {
    throw InputError({flag_name(options.data.begin()->first)},
                     "this flag needs --data; a scenario file has its own keys");
  }
  if (!options.data.empty() && !options.scenarios.empty())
    throw InputError({"--data"}, "give scenario files or --data, not both");
}

// reports/ holds the findings of the whole suite. Unasked, a run never overwrites its own baseline.
fs::path output_directory(const VerifyOptions& options) {
  if (options.out) return *options.out;
  std::error_code missing;
  const bool whole = is_bundled(options) && options.only.empty() && options.claims.empty();
  return whole && !(options.baseline && fs::equivalent(*options.baseline, "reports/report.json", missing))
             ? "reports"
             : scratch_directory;
}

Verification run(const Suite& suite, const VerifyOptions& options, std::optional<Trace>& trace) {
  Progress progress("steps");
  Request request{.claims = suite.catalogue().select(options.only, "--only"),
                  .bundled = is_bundled(options),
                  .chosen = !options.only.empty(),
                  .settings = options.settings,
                  .jobs = options.jobs,
                  .on_progress = [&](Step done, Step total) { progress.show(done, total); }};
  if (!options.data.empty() && !request.chosen) {
    std::erase_if(request.claims, [](const Claim* claim) { return !claim->step_of.empty(); });
  }
  if (request.bundled) {
    request.scenarios = suite.scenarios();
  } else {
    request.scenarios =
        options.data.empty() ? load_scenarios(options.scenarios) : data_scenarios(options.data);
  }
  prepare_directory(output_directory(options));
  if (!options.trace.empty()) {
    request.trace = &trace.emplace(traced_claims(suite.catalogue(), options.trace, request.claims),
                                   output_directory(options));
  }
  return verify(suite, request);
}

ExitStatus status_of(const Verification& verification) {
  if (std::ranges::any_of(verification.claims, &ClaimResult::surprise)) return ExitStatus::unexpected;
  const bool open = std::ranges::any_of(verification.claims, [](const ClaimResult& result) {
    return result.verdict == Verdict::undecided && result.claim->expect != Verdict::refuted;
  });
  return open ? ExitStatus::undecided : ExitStatus::ok;
}

}  // namespace

ExitStatus verify_command(const VerifyOptions& options) {
  check_options(options);
  const Json baseline = options.baseline ? read_report(*options.baseline) : Json();
  const Suite suite(options.claims);
  std::optional<Trace> trace;
  const Verification verification = run(suite, options, trace);

  const Json report = make_report(verification);
  const fs::path out = output_directory(options);
  if (trace) trace->save(out / "trace.csv");
  replace_files(out, report_files(report));
  fmt::print("{}Details: {}, with report.md and report.json beside it.\n", terminal_summary(report),
             printable((out / "report.html").string()));

  if (!options.baseline) return status_of(verification);
  const Differences differences = compare_reports(baseline, report);
  print_differences(differences);
  return differences.regressions.empty() ? status_of(verification) : ExitStatus::unexpected;
}

}  // namespace bnv
