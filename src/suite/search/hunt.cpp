#include "suite/search/hunt.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "suite/evidence.hpp"
#include "suite/search/chain.hpp"
#include "support/threads/parallel.hpp"

namespace bnv {
namespace {

constexpr long chain_length = 500;
constexpr long chains_per_round = 8;
constexpr long chains_of_runs = 4;

std::size_t size_of(const Finding& finding) {
  return finding.exact.shape.points() * 1000 + finding.scenario.size();
}

// A simpler scenario may fail somewhat later.
Finding shrunk(const HuntTarget& target, Finding finding) {
  const Step t = finding.observation.t;
  finding.exact.steps = t < target.short_steps() && !target.from_start() ? t + 1 : t + t / 2 + 5;
  if (target.from_start())
    finding.exact.steps = std::clamp(target.longest_steps(), t + 1, finding.exact.steps);
  const auto refutes = [&](const ExactCandidate& exact) { return is_violation(target.certify(exact)); };
  ExactCandidate exact = shrink(*target.space(), finding.exact, refutes);
  exact.steps = target.certify(exact).value().observation.t + 1;
  return target.certify(exact).value();
}

// Runs of 32 steps, then eight times as many, and so on. Each length gets about the same number of steps.
HuntResult follow_runs(const HuntTarget& target, const HuntOptions& options, long index) {
  Chain chain(target, options, -1 - index);
  HuntResult total;
  const Step longest = target.longest_steps();
  for (Step steps = target.short_steps() < 32 ? 32 : 256; !total.refuted() && total.steps < longest;
       steps *= 8) {
    steps = steps * 2 > longest ? longest : steps;
    options.on_status("runs of " + std::to_string(steps) + " steps");
    HuntResult result =
        chain.run(std::clamp(3 * options.trials / steps, 2L, std::max(2L, options.trials / 40)), steps);
    result.runs = std::exchange(result.trials, 0);
    result.runs_inside = std::exchange(result.inside, 0);
    total.add(std::move(result));
  }
  return total;
}

// The trials that floating point singled out, and then new draws: about two steps for each trial.
std::vector<HuntResult> verify_runs(const HuntTarget& target, const HuntOptions& options,
                                    const HuntResult& so_far) {
  constexpr long most_in_a_chain = 25;
  const long runs = std::clamp(options.trials / (2 * target.longest_steps()), 1L, most_in_a_chain);
  constexpr std::size_t most_undefined = 4;
  std::vector<ExactCandidate> singled_out = so_far.undefined;
  singled_out.resize(std::min(singled_out.size(), most_undefined));
  if (so_far.best && so_far.best->exact.numbers != target.from_start()->own.numbers)
    singled_out.push_back(so_far.best->exact);
  const std::size_t chains = options.fixed ? 1 : chains_of_runs;
  options.on_status("verifying runs of " + std::to_string(target.longest_steps()) + " steps");
  return map_in_parallel(chains + singled_out.size(), options.jobs, [&](std::size_t k) {
    if (k >= chains) return target.verify_run(singled_out[k - chains]);
    return Chain(target, options, -1 - chains_of_runs - static_cast<long>(k)).verify_runs(runs);
  });
}

// About one step for each trial, shared among the points.
std::vector<HuntResult> verify_special_points(const HuntTarget& target, const HuntOptions& options) {
  Random random(options.seed, std::numeric_limits<std::uint32_t>::max());
  std::vector<ExactCandidate> points =
      target.space()->special_points(random, static_cast<std::size_t>(options.trials / 200));
  options.on_status("verifying " + std::to_string(points.size()) + " special points");
  return map_in_parallel(points.size(), options.jobs, [&](std::size_t k) {
    points[k].steps =
        std::clamp(options.trials / std::ssize(points), target.short_steps(), target.longest_steps());
    return target.verify_special_point(points[k]);
  });
}

// Where states are drawn, these are short trials. Most were undefined only because floating point overflowed.
std::vector<HuntResult> verify_undefined(const HuntTarget& target, const HuntOptions& options,
                                         const HuntResult& so_far) {
  return map_in_parallel(so_far.undefined.size(), options.jobs,
                         [&](std::size_t k) { return target.examine(so_far.undefined[k]); });
}

}  // namespace

Verdict HuntResult::verdict() const {
  if (refuted()) return Verdict::refuted;
  if (proof) return proof->verdict;
  if (verified.undecided > 0) return Verdict::undecided;
  if (best) return Verdict::holds;
  // Floating point met the hypotheses, and the verifier has neither confirmed nor denied that.
  return inside + runs_inside > 0 && verified.vacuous == 0 ? Verdict::undecided : Verdict::untested;
}

HuntResult verify_defaults(const ModelRegistry& models, const Program& program, const Claim& claim,
                           const Form& form, const HuntOptions& options) {
  const HuntTarget target(models, program, claim, form, options);
  return target.from_start() ? target.verify_defaults() : HuntResult();
}

void HuntResult::add(HuntResult part) {
  trials += part.trials;
  inside += part.inside;
  runs += part.runs;
  runs_inside += part.runs_inside;
  steps = std::max(steps, part.steps);
  keep_better(best, std::move(part.best));
  verified.steps = std::max(verified.steps, part.verified.steps);
  verified.decided += part.verified.decided;
  verified.vacuous += part.verified.vacuous;
  verified.undecided += part.verified.undecided;
  if (verified.undecided_because.empty())
    verified.undecided_because = std::move(part.verified.undecided_because);
  std::ranges::move(part.undefined, std::back_inserter(undefined));
}

HuntResult hunt(const ModelRegistry& models, const Program& program, const Claim& claim, const Form& form,
                const HuntOptions& options) {
  const HuntTarget target(models, program, claim, form, options);
  HuntResult total{.searchable = target.space() != nullptr};
  if (!total.searchable) return total;
  std::vector<Finding> violations;
  const auto add = [&](std::vector<HuntResult> results) {
    for (HuntResult& result : results) {
      if (result.refuted() && !options.fixed) violations.push_back(*result.best);
      total.add(std::move(result));
    }
  };
  const std::optional<RunsFromStart>& from_start = target.from_start();
  total.has_one_point = from_start && from_start->has_one_point;
  if (from_start) total.sizes = from_start->sizes;
  if (from_start) add({target.verify_defaults()});
  for (long first = 0; first * chain_length < options.trials && violations.empty() && !total.has_one_point;
       first += chains_per_round) {
    options.on_status(std::to_string(first * chain_length) + " of " + std::to_string(options.trials) +
                      " trials");
    add(map_in_parallel(chains_per_round, options.jobs, [&](std::size_t k) {
      const long index = first + static_cast<long>(k);
      const long trials = std::min(chain_length, options.trials - index * chain_length);
      return trials > 0 ? Chain(target, options, index).run(trials, target.short_steps()) : HuntResult();
    }));
  }
  if (violations.empty() && !options.fixed && target.space()->has_dynamics() && !total.has_one_point &&
      target.longest_steps() > target.short_steps())
    add(map_in_parallel(chains_of_runs, options.jobs,
                        [&](std::size_t k) { return follow_runs(target, options, static_cast<long>(k)); }));
  if (violations.empty() && form.about_numbers) {
    // The prover tries points beyond the range of floating point.
    total.proof = prove_claim(program, claim);
    if (total.proof->verdict == Verdict::refuted)
      keep_better(total.best, target.certify({{}, total.proof->counterexample}));
  }
  if (violations.empty() && !from_start && !form.about_numbers) add(verify_undefined(target, options, total));
  if (violations.empty() && from_start && !total.has_one_point) add(verify_runs(target, options, total));
  if (violations.empty() && from_start && !total.has_one_point) add(verify_special_points(target, options));
  if (violations.empty()) return total;

  options.on_status("simplifying a counterexample");
  // Shrinking is greedy, so the smallest few are each given a chance.
  std::ranges::stable_sort(violations, {}, size_of);
  violations.erase(violations.begin() + std::min<std::ptrdiff_t>(2, std::ssize(violations)),
                   violations.end());
  run_in_parallel(violations.size(), options.jobs,
                  [&](std::size_t k) { violations[k] = shrunk(target, violations[k]); });
  total.best = std::ranges::min(violations, {}, size_of);
  return total;
}

}  // namespace bnv
