#include "search/hunt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "arith/decimal.hpp"
#include "cli/commands.hpp"
#include "io/files.hpp"
#include "io/text.hpp"
#include "verify/suite.hpp"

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
  const std::string effort = fmt::format("{} trials, {} inside the hypotheses", result.trials, result.inside);
  if (!result.best) return "untested: nothing was certified in " + effort;
  const Observation& seen = result.best->observation;
  if (result.refuted()) {
    return fmt::format("refuted after {}: at t = {} it reads {} {} {}", effort, seen.t,
                       approximate_text(seen.lhs.ball(), 7), symbol(seen.relation),
                       approximate_text(seen.rhs.ball(), 7));
  }
  return fmt::format("not refuted in {}; the largest certified ratio is {}", effort,
                     seen.ratio ? outward(*seen.ratio, 8).lower : "undefined");
}

}  // namespace

ExitStatus hunt_command(const SearchOptions& options) {
  const Suite suite(options.claims);
  const std::vector<const Claim*> claims = suite.catalogue().select({options.id}, "hunt");
  prepare_directory(options.out);
  ExitStatus status = ExitStatus::ok;
  for (const Claim* claim : claims) {
    const HuntResult result =
        hunt(suite.catalogue().program(), *claim, {options.seed, options.trials, options.jobs});
    const bool surprise = result.refuted() && claim->expect != Verdict::refuted;
    fmt::print("{}{}: {}\n", surprise ? "SURPRISE " : "", printable(claim->id), describe(result));
    if (result.refuted()) {
      const std::string name = claims.size() == 1 ? "witness.toml" : file_name(claim->id);
      replace_files(options.out, {{name, result.best->scenario}});
      if (claims.size() == 1) fmt::print("\n{}\n", result.best->scenario);
      fmt::print("  written to {}\n", printable((options.out / name).string()));
    }
    std::fflush(stdout);
    if (surprise) status = ExitStatus::unexpected;
    const bool open = result.inside > 0 && !result.best && claim->expect != Verdict::refuted;
    if (open && status == ExitStatus::ok) status = ExitStatus::undecided;
  }
  return status;
}

}  // namespace bnv
