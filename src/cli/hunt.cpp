#include "search/hunt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "arith/decimal.hpp"
#include "cli/chosen_suite.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "diagnostics/text.hpp"
#include "output/output_files.hpp"
#include "suite/evidence.hpp"
#include "suite/suite.hpp"

namespace bnv {
namespace {

// An id may hold any character; a file name may not.
std::string file_name(std::string id) {
  std::ranges::replace_if(
      id, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '.'; }, '_');
  return "witness-" + id + ".toml";
}

std::string describe(const HuntResult& result) {
  if (!result.searchable) return "untested: the search does not cover this claim's model";
  std::string effort = fmt::format("{} trials, {} inside the hypotheses", result.trials, result.inside);
  if (result.has_one_point) {
    effort = fmt::format("one run of {} steps, as [hunt] leaves no parameter to draw", result.verified.steps);
  } else if (result.trials == 0) {
    effort = "a run at the model's defaults";
  } else if (result.runs > 0) {
    effort += fmt::format(", and {} runs of up to {} steps, {} inside", result.runs, result.steps,
                          result.runs_inside);
  } else if (!result.refuted()) {
    effort += result.steps == 1 ? ", each of one step" : fmt::format(", each of {} steps", result.steps);
  }
  if (!result.sizes.empty() && !result.refuted()) effort += ", at " + result.sizes;
  if (!result.best) return "untested: nothing was certified in " + effort;
  const Observation& seen = result.best->observation;
  if (result.refuted())
    return fmt::format("refuted after {}: at t = {} it reads {} {} {}", effort, seen.t,
                       approximate_text(seen.lhs.ball(), 7), symbol(seen.relation),
                       approximate_text(seen.rhs.ball(), 7));
  return fmt::format("not refuted in {}; the largest certified ratio is {}", effort,
                     seen.ratio ? outward(*seen.ratio, 8).lower : "undefined");
}

void print_verified_runs(const HuntResult& result) {
  const VerifiedRuns& runs = result.verified;
  if (runs.total() > 0 && !result.has_one_point) {
    fmt::print(
        "  Those counts are from floating point, which cannot follow a run that has converged or "
        "overflowed.\n");
    fmt::print(
        "  The verifier followed {} runs of {} steps: {} held, {} never met the hypotheses, {} undecided.\n",
        runs.total(), runs.steps, runs.decided, runs.vacuous, runs.undecided);
  }
  if (runs.undecided > 0) fmt::print("  One run is undecided: {}\n", printable(runs.undecided_because));
}

// Each form in turn, until one falls. `holds` if some form was tested and none is left open.
Verdict hunt_claim(const Suite& suite, const Claim& claim, const SearchOptions& options, bool is_alone) {
  const char* alarm = claim.expect == Verdict::refuted ? "" : "SURPRISE ";
  Verdict verdict = Verdict::untested;
  for (const Form& form : claim.forms) {
    const std::string name =
        printable(claim.id) + (form.instance == 0 ? "" : fmt::format(" (instance {})", form.instance));
    Progress progress("trials");
    const HuntResult result =
        hunt(suite.models(), suite.catalogue().program(), claim, form,
             {.seed = options.seed,
              .trials = options.trials,
              .jobs = options.jobs,
              .steps = options.steps,
              .folder = options.out,
              .on_status = [&](const std::string& status) { progress.show(name + ": " + status); }});
    progress.hide();
    fmt::print("{}{}: {}\n", result.refuted() ? alarm : "", name, describe(result));
    std::fflush(stdout);
    if (result.refuted()) {
      const std::string file = is_alone ? "witness.toml" : file_name(claim.id);
      replace_files(options.out, {{file, result.best->scenario}});
      if (is_alone) fmt::print("\n{}\n", result.best->scenario);
      fmt::print("  written to {}\n", printable((options.out / file).string()));
      return Verdict::refuted;
    }
    print_verified_runs(result);
    if (result.verified.is_undecided()) {
      verdict = std::max(verdict, Verdict::undecided);
    } else if (result.best || result.inside + result.runs_inside > 0) {
      verdict = std::max(verdict, result.best ? Verdict::holds : Verdict::undecided);
    }
  }
  if (replay_witness(suite, {&claim}).empty()) return verdict;
  fmt::print("{}{}: refuted by its own witness, {}\n", alarm, printable(claim.id), printable(claim.witness));
  return Verdict::refuted;
}

}  // namespace

ExitStatus hunt_command(const SearchOptions& options) {
  const ChosenSuite chosen(options.claims);
  const Suite& suite = chosen.suite();
  const std::vector<const Claim*> claims = suite.catalogue().select({options.id}, "hunt");
  prepare_directory(options.out);
  bool surprise = false;
  bool open = false;
  bool has_users = false;
  bool tested_users = false;
  for (const Claim* claim : claims) {
    const Verdict verdict = hunt_claim(suite, *claim, options, claims.size() == 1);
    const bool is_users = !suite.is_bundled(*claim);
    has_users = has_users || is_users;
    tested_users = tested_users || (is_users && verdict != Verdict::untested);
    if (claim->expect == Verdict::refuted) {
      open = open || (is_users && verdict != Verdict::refuted);
    } else {
      surprise = surprise || verdict == Verdict::refuted;
      open = open || verdict == Verdict::undecided ||
             (is_users && claim->states_expect && verdict == Verdict::untested);
    }
  }
  if (surprise) return ExitStatus::unexpected;
  return open || (has_users && !tested_users) ? ExitStatus::undecided : ExitStatus::ok;
}

}  // namespace bnv
