#include "search/hunt.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "claims/term_count.hpp"
#include "search/shrink.hpp"
#include "verify/evidence.hpp"
#include "verify/parallel.hpp"
#include "verify/scenario_file.hpp"

namespace bnv {
namespace {

constexpr long chain_length = 500;
constexpr long chains_per_round = 8;
constexpr long chains_of_runs = 4;

// What one hunt holds fixed.
class Quarry {
 public:
  Quarry(const Program& program, Claim claim, const Form& own, const HuntOptions& options)
      : program_(program), claim_(std::move(claim)), family_(family_for(program, own, options.pin)) {
    claim_.forms = {own};
    has_many_indices_ = term_count(program, own, {10, 10, 1}) > 20'000;
    // A claim about one state is tried at t = 0, where any state can be put. Others get a few steps.
    std::set<NodeId> seen;
    for (const auto* list : {&form().hypotheses, &form().checks}) {
      for (const Comparison& comparison : *list) {
        for (const NodeId side : {comparison.lhs.node, comparison.rhs.node}) {
          if (looks_at_the_clock(side, seen)) steps_ = 3;
          lookahead_ = std::max(lookahead_, program.traits(side).lookahead);
        }
      }
    }
  }

  const Form& form() const { return claim_.forms.front(); }
  const Family* family() const { return family_.get(); }
  RoughEvaluator evaluator() const { return {program_, form()}; }

  Step short_steps() const { return steps_; }

  // A claim with many indices gets only the shapes on which a step is quick.
  Score score(const Candidate& candidate, Step steps, RoughEvaluator& evaluator, RoughRun& run) const {
    constexpr double most_terms = 100'000;
    const bool is_quick =
        !has_many_indices_ ||
        term_count(program_, form(), candidate.shape) * static_cast<double>(steps) <= most_terms;
    if (!is_quick || !family_->simulate(candidate, steps + lookahead_, run))
      return {std::numeric_limits<Float>::max()};
    return evaluator.score(run, steps);
  }

  // Up to the step that was scored.
  std::optional<Finding> certify(const Candidate& candidate, Step t) const {
    Draft draft = family_->draft(candidate);
    draft.steps = std::max(steps_, t + 1);
    return certify(draft);
  }

  // Empty unless the hypotheses are certified at some step and the conclusion is decided there.
  std::optional<Finding> certify(const Draft& draft) const {
    const std::string text = family_->scenario_text(draft);
    try {
      const Scenario scenario = make_scenarios(parse_document(text, "witness.toml"), "witness.toml").at(0);
      if (!scenario.model->absence().empty()) return std::nullopt;  // the paper assumes that w* exists
      const Tally tally =
          check_alone(program_, claim_, scenario, {.precision = 256, .max_precision = 2048}).at(0).within;
      if (!tally.worst || tally.worst->outcome == Outcome::undecided) return std::nullopt;
      return Finding{draft, text, tally.first_violation.value_or(*tally.worst)};
    } catch (const InputError&) {
      return std::nullopt;  // simplified into something that is no scenario, such as eta = 0
    }
  }

 private:
  bool looks_at_the_clock(NodeId id, std::set<NodeId>& seen) const {
    const Node& node = program_.node(id);
    if (node.op == Op::now || node.op == Op::time || node.op == Op::at) return true;
    return seen.insert(id).second && std::ranges::any_of(node.operands, [&](const Operand& o) {
             return looks_at_the_clock(o.node, seen);
           });
  }

  const Program& program_;
  Claim claim_;  // with the one form
  std::unique_ptr<Family> family_;
  Step steps_ = 1;
  Step lookahead_ = 0;
  bool has_many_indices_ = false;
};

bool is_violation(const std::optional<Finding>& finding) {
  return finding && finding->observation.outcome == Outcome::violated;
}

void keep_better(std::optional<Finding>& best, std::optional<Finding> other) {
  if (other && (!best || is_worse(other->observation, best->observation))) best = std::move(other);
}

// Explores, then climbs from the best point seen. Each trial is first pushed inside the hypotheses.
class Chain {
 public:
  Chain(const Quarry& quarry, const HuntOptions& options, long index)
      : quarry_(quarry),
        family_(*quarry.family()),
        sweeping_(options.pin.has_value()),
        random_(options.seed, static_cast<std::uint64_t>(index)),
        evaluator_(quarry.evaluator()),
        best_{family_.draw(random_), {std::numeric_limits<Float>::max()}} {}

  // A later call goes on from the best trial of the one before.
  HuntResult run(long trials, Step steps) {
    const bool is_long = steps > quarry_.short_steps();
    int certifications_left = sweeping_ ? 0 : (is_long ? 2 : 4);
    HuntResult result{.steps = steps};
    const auto followed = [&](Trial trial) {
      return is_long ? scored(std::move(trial.candidate), steps) : trial;
    };
    const bool resumes = std::exchange(best_.score, {std::numeric_limits<Float>::max()}).miss <
                         std::numeric_limits<Float>::max();
    while (result.trials < trials) {
      const bool exploring = 4 * result.trials++ < trials;
      Trial trial = followed(resumes && result.trials == 1
                                 ? best_
                                 : settled(exploring && (!best_.score.inside() || random_.sign() > 0)
                                               ? family_.draw(random_)
                                               : varied(best_.candidate, exploring)));
      if (!trial.score.inside() && best_.score.inside())
        trial = followed(settled(varied(best_.candidate, false)));
      if (trial.score.inside()) ++result.inside;
      if (!trial.score.beats(best_.score)) continue;
      if (trial.score.suggests_violation() && !sweeping_) {
        if (certifications_left-- > 0)
          keep_better(result.best, quarry_.certify(trial.candidate, trial.score.t));
        if (is_violation(result.best)) return result;
        continue;  // rounding noise: climbing it would lead nowhere
      }
      best_ = std::move(trial);
    }
    // The largest ratio is only for the record, and is not worth certifying thousands of steps for.
    constexpr Step latest_certified = 300;
    if (best_.score.inside() && (best_.score.t < latest_certified || !has_certified_))
      keep_better(result.best, quarry_.certify(best_.candidate, best_.score.t));
    has_certified_ = has_certified_ || result.best;
    return result;
  }

 private:
  struct Trial {
    Candidate candidate;
    Score score;
  };

  Trial scored(Candidate candidate, Step steps) {
    const Score score = quarry_.score(candidate, steps, evaluator_, run_);
    return {std::move(candidate), score};
  }

  Candidate varied(Candidate candidate, bool boldly) {
    const Float size = std::exp(boldly ? uniform(random_, 0, 3) : uniform(random_, -7, 2.5));
    const long kind = random_.between(0, 3);
    for (long k = 0; k < (kind == 0 ? 3 : 1) && (kind < 2 || candidate.entries.empty()); ++k)
      family_.turn_knob(candidate, random_, size, false);
    const long chosen = random_.between(0, std::ssize(candidate.entries));
    for (long k = 0; k < std::ssize(candidate.entries) && kind >= 2; ++k) {
      Float& entry = candidate.entries[static_cast<std::size_t>(k)];
      if (kind == 3 || k == chosen)
        entry = std::clamp<Float>(entry + uniform(random_, -1, 1) * std::min<Float>(size, 2), -4, 4);
    }
    return candidate;
  }

  // Turns one knob at a time, keeping each turn that comes nearer to the hypotheses.
  Trial settled(Candidate candidate) {
    constexpr int patience = 24;
    Trial trial = scored(std::move(candidate), quarry_.short_steps());
    for (int idle = 0, turns = 0; !trial.score.inside() && idle < patience && turns < 10 * patience;
         ++idle, ++turns) {
      Candidate turned = trial.candidate;
      family_.turn_knob(turned, random_, std::clamp<Float>(2 * trial.score.miss, 3, 40), true);
      Trial other = scored(std::move(turned), quarry_.short_steps());
      if (other.score.miss >= trial.score.miss) continue;
      trial = std::move(other);
      idle = 0;
    }
    return trial;
  }

  const Quarry& quarry_;
  const Family& family_;
  bool sweeping_;
  Random random_;
  RoughEvaluator evaluator_;
  RoughRun run_;
  Trial best_;
  bool has_certified_ = false;
};

std::size_t size_of(const Finding& finding) {
  return finding.draft.shape.samples * finding.draft.shape.patches * 1000 + finding.scenario.size();
}

// A simpler scenario may fail somewhat later. Each attempt repeats the run, so long runs get fewer.
Finding shrunk(const Quarry& quarry, Finding finding) {
  Step steps_left = 100'000;
  const Step t = finding.observation.t;
  finding.draft.steps = t < quarry.short_steps() ? t + 1 : t + t / 2 + 5;
  const auto refutes = [&](const Draft& draft) {
    return (steps_left -= draft.steps) >= 0 && is_violation(quarry.certify(draft));
  };
  Draft draft = shrink(*quarry.family(), finding.draft, refutes);
  draft.steps = quarry.certify(draft).value().observation.t + 1;
  return quarry.certify(draft).value();
}

// Runs of 32 steps, then eight times as many, and so on. Each length gets about the same number of steps.
HuntResult follow_runs(const Quarry& quarry, const HuntOptions& options, long index) {
  Chain chain(quarry, options, -1 - index);
  HuntResult total;
  for (Step steps = 32; !total.refuted() && total.steps < options.steps; steps *= 8) {
    steps = steps * 2 > options.steps ? options.steps : steps;
    options.on_status("runs of " + std::to_string(steps) + " steps");
    HuntResult result =
        chain.run(std::clamp(3 * options.trials / steps, 2L, std::max(2L, options.trials / 40)), steps);
    total.runs += result.trials;
    total.runs_inside += result.inside;
    total.steps = steps;
    keep_better(total.best, std::move(result.best));
  }
  return total;
}

}  // namespace

HuntResult hunt(const Program& program, const Claim& claim, const Form& form, const HuntOptions& options) {
  const Quarry quarry(program, claim, form, options);
  HuntResult total{.searchable = quarry.family() != nullptr};
  if (!total.searchable) return total;
  std::vector<Finding> violations;
  const auto add = [&](std::vector<HuntResult> results) {
    for (HuntResult& result : results) {
      total.trials += result.trials;
      total.inside += result.inside;
      total.runs += result.runs;
      total.runs_inside += result.runs_inside;
      total.steps = std::max(total.steps, result.steps);
      if (result.refuted() && !options.pin) violations.push_back(*result.best);
      keep_better(total.best, std::move(result.best));
    }
  };
  for (long first = 0; first * chain_length < options.trials && violations.empty();
       first += chains_per_round) {
    options.on_status(std::to_string(total.trials) + " of " + std::to_string(options.trials) + " trials");
    add(map_in_parallel(chains_per_round, options.jobs, [&](std::size_t k) {
      const long index = first + static_cast<long>(k);
      const long trials = std::min(chain_length, options.trials - index * chain_length);
      return trials > 0 ? Chain(quarry, options, index).run(trials, quarry.short_steps()) : HuntResult();
    }));
  }
  if (violations.empty() && !options.pin && quarry.family()->has_dynamics() &&
      options.steps > quarry.short_steps())
    add(map_in_parallel(chains_of_runs, options.jobs,
                        [&](std::size_t k) { return follow_runs(quarry, options, static_cast<long>(k)); }));
  if (violations.empty() && form.about_numbers) {
    // The prover tries points beyond the range of floating point.
    const ScalarProof proof = prove_claim(program, claim);
    if (proof.verdict == Verdict::refuted)
      keep_better(total.best, quarry.certify({{}, proof.counterexample}));
  }
  if (violations.empty()) return total;

  options.on_status("simplifying a counterexample");
  // Shrinking is greedy, so the smallest few are each given a chance.
  std::ranges::stable_sort(violations, {}, size_of);
  violations.erase(violations.begin() + std::min<std::ptrdiff_t>(2, std::ssize(violations)),
                   violations.end());
  run_in_parallel(violations.size(), options.jobs,
                  [&](std::size_t k) { violations[k] = shrunk(quarry, violations[k]); });
  total.best = std::ranges::min(violations, {}, size_of);
  return total;
}

}  // namespace bnv
