#include "search/hunt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "arith/decimal.hpp"
#include "cli/chosen_suite.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/search_verdict.hpp"
#include "diagnostics/text.hpp"
#include "output/output_files.hpp"
#include "report/text/wording.hpp"
#include "run/run.hpp"
#include "suite/suite.hpp"

namespace bnv {
namespace {

// An id may hold any character, and a file name may not. Two ids may then come to one name, also where the
// file system ignores case, so the later gets a number.
class WitnessNames {
 public:
  std::string of(const std::string& id) {
    constexpr std::size_t longest = 50;  // characters, of up to four bytes each
    std::string stem = "witness-" + shortened(id, longest);
    std::ranges::replace_if(
        stem, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-' && c != '.'; }, '_');
    std::string name = stem;
    for (int number = 2; !taken_.insert(lowercase(name)).second; ++number)
      name = fmt::format("{}-{}", stem, number);
    return name + ".toml";
  }

 private:
  std::set<std::string> taken_;
};

std::string describe(const HuntResult& result) {
  if (!result.searchable) return "untested: the search does not cover this claim's model";
  std::string effort = fmt::format("{} trials, {} inside the hypotheses", result.trials, result.inside);
  if (result.has_one_point) {
    effort = fmt::format("one run of {}, as there is no parameter left to draw",
                         counted(static_cast<std::size_t>(result.verified.steps), "step"));
  } else if (result.trials == 0) {
    effort = "a run at the model's defaults";
  } else if (result.runs > 0) {
    effort += fmt::format(", and {} runs of up to {} steps, {} inside", result.runs, result.steps,
                          result.runs_inside);
  } else if (!result.refuted()) {
    effort += result.steps == 1 ? ", each of one step" : fmt::format(", each of {} steps", result.steps);
  }
  if (!result.sizes.empty() && !result.refuted()) effort += ", at " + result.sizes;
  if (!result.best) return fmt::format("{}: nothing was certified in {}", name_of(result.verdict()), effort);
  const Observation& seen = result.best->observation;
  if (result.refuted())
    return fmt::format("refuted after {}. In the witness, at t = {} it reads {} {} {}", effort, seen.t,
                       approximate_text(seen.lhs.ball(), 7), symbol(seen.relation),
                       approximate_text(seen.rhs.ball(), 7));
  if (!seen.ratio)
    return fmt::format("not refuted in {}; there is no ratio, as the side claimed larger is not positive",
                       effort);
  return fmt::format("not refuted in {}; the largest certified ratio is {}", effort,
                     outward(*seen.ratio, 8).lower);
}

void print_verified_runs(const HuntResult& result) {
  const VerifiedRuns& runs = result.verified;
  if (runs.total() > runs.undecided && !result.has_one_point) {
    fmt::print(
        "  Those counts are from floating point, which cannot follow a run that has converged or "
        "overflowed.\n");
    fmt::print(
        "  The verifier followed {} runs of up to {}: {} held, {} never met the hypotheses, {} undecided.\n",
        runs.total(), counted(static_cast<std::size_t>(runs.steps), "step"), runs.decided, runs.vacuous,
        runs.undecided);
  }
  if (runs.undecided > 0) fmt::print("  One run is undecided: {}\n", printable(runs.undecided_because));
}

void print_proof(const ScalarProof& proof) {
  if (proof.verdict == Verdict::proved) {
    fmt::print("  It is proved on its whole domain.\n");
  } else if (proof.verdict == Verdict::holds) {
    fmt::print("  It is proved only for {}.\n", box_text(proof.box));
  } else if (!proof.because.empty()) {
    fmt::print("  It is not proved: {}.\n", printable(proof.because));
  }
}

// The verdict of each form in turn, until one falls that should not. A counterexample is written to `file`.
std::vector<Verdict> hunt_claim(const Suite& suite, const Claim& claim, const SearchOptions& options,
                                const std::string& file, bool is_alone) {
  std::vector<Verdict> verdicts(claim.forms.size(), Verdict::untested);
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
    fmt::print("{}{}: {}\n", result.refuted() ? alarm_for(claim) : "", name, describe(result));
    if (result.best && result.best->by_rule)
      fmt::print("  That run may rest on a convention: {}.\n", rule_text(*result.best->by_rule));
    std::fflush(stdout);
    verdicts[form.instance] = result.verdict();
    if (result.refuted()) {
      if (std::ranges::count(verdicts, Verdict::refuted) > 1) continue;  // the file has the first
      replace_files(options.out, {{file, result.best->scenario}});
      if (is_alone) fmt::print("\n{}\n", result.best->scenario);
      fmt::print("  written to {}\n", printable((options.out / file).string()));
      if (claim.expect != Verdict::refuted || !suite.is_users(claim)) break;
    } else if (result.proof) {
      print_proof(*result.proof);
    } else {
      print_verified_runs(result);
    }
  }
  return verdicts;
}

}  // namespace

ExitStatus hunt_command(const SearchOptions& options) {
  const ChosenSuite chosen(options.claims);
  const Suite& suite = chosen.suite();
  const std::vector<const Claim*> claims = suite.catalogue().select({options.id}, "hunt");
  prepare_directory(options.out);
  const bool is_alone = claims.size() == 1;
  WitnessNames names;
  std::vector<Examination> examinations;
  for (const Claim* claim : claims) {
    const std::string file = is_alone ? "witness.toml" : names.of(claim->id);
    examinations.push_back(examination_of(suite, *claim, hunt_claim(suite, *claim, options, file, is_alone)));
  }
  return conclude(suite, examinations);
}

}  // namespace bnv
