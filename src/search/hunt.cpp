#include "search/hunt.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "search/shrink.hpp"
#include "verify/evidence.hpp"
#include "verify/parallel.hpp"
#include "verify/scenario_file.hpp"

namespace bnv {
namespace {

constexpr long chain_length = 500;
constexpr long chains_per_round = 8;

// What one hunt holds fixed.
class Quarry {
 public:
  Quarry(const Program& program, const Claim& claim, const HuntOptions& options)
      : program_(program), claim_(claim), family_(family_for(claim.forms.front(), options.pin)) {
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

  Score score(const Candidate& candidate, RoughEvaluator& evaluator, RoughRun& run) const {
    if (!family_->simulate(candidate, steps_ + lookahead_, run)) return {std::numeric_limits<Float>::max()};
    return evaluator.score(run, steps_);
  }

  std::optional<Finding> certify(const Candidate& candidate) const {
    Draft draft = family_->draft(candidate);
    draft.steps = steps_;
    return certify(draft);
  }

  // Empty unless the hypotheses are certified at some step and the conclusion is decided there.
  std::optional<Finding> certify(const Draft& draft) const {
    const std::string text = family_->scenario_text(draft);
    try {
      const Scenario scenario = make_scenarios(parse_document(text, "witness.toml"), "witness.toml").at(0);
      if (!scenario.model->absence().empty()) return std::nullopt;  // the paper assumes that w* exists
      const Tally tally =
          check_alone(program_, claim_, scenario, {.precision = 256, .max_precision = 2048}).value().within;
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
  const Claim& claim_;
  std::unique_ptr<Family> family_;
  Step steps_ = 1;
  Step lookahead_ = 0;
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
        evaluator_(quarry.evaluator()) {}

  HuntResult run(long trials) {
    constexpr Float suspicious = 1e-9L;
    int certifications_left = sweeping_ ? 0 : 4;
    HuntResult result;
    Trial best{family_.draw(random_), {std::numeric_limits<Float>::max()}};
    while (result.trials < trials) {
      const bool exploring = 4 * result.trials++ < trials;
      Trial trial = settled(exploring && (!best.score.inside() || random_.sign() > 0)
                                ? family_.draw(random_)
                                : varied(best.candidate, exploring));
      if (!trial.score.inside() && best.score.inside()) trial = settled(varied(best.candidate, false));
      if (trial.score.inside()) ++result.inside;
      if (!trial.score.beats(best.score)) continue;
      if (trial.score.inside() && trial.score.pressure > suspicious && !sweeping_) {
        if (certifications_left-- > 0) keep_better(result.best, quarry_.certify(trial.candidate));
        if (is_violation(result.best)) return result;
        continue;  // rounding noise: climbing it would lead nowhere
      }
      best = std::move(trial);
    }
    if (best.score.inside()) keep_better(result.best, quarry_.certify(best.candidate));
    return result;
  }

 private:
  struct Trial {
    Candidate candidate;
    Score score;
  };

  Trial scored(Candidate candidate) {
    const Score score = quarry_.score(candidate, evaluator_, run_);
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
    Trial trial = scored(std::move(candidate));
    for (int idle = 0, turns = 0; !trial.score.inside() && idle < patience && turns < 10 * patience;
         ++idle, ++turns) {
      Candidate turned = trial.candidate;
      family_.turn_knob(turned, random_, std::clamp<Float>(2 * trial.score.miss, 3, 40), true);
      Trial other = scored(std::move(turned));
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
};

std::size_t size_of(const Finding& finding) {
  return finding.draft.shape.samples * finding.draft.shape.patches * 1000 + finding.scenario.size();
}

Finding shrunk(const Quarry& quarry, Finding finding) {
  finding.draft.steps = finding.observation.t + 1;
  return quarry
      .certify(shrink(*quarry.family(), finding.draft,
                      [&](const Draft& draft) { return is_violation(quarry.certify(draft)); }))
      .value();
}

}  // namespace

HuntResult hunt(const Program& program, const Claim& claim, const HuntOptions& options) {
  const Quarry quarry(program, claim, options);
  HuntResult total{.searchable = quarry.family() != nullptr};
  std::vector<Finding> violations;
  for (long first = 0; total.searchable && first * chain_length < options.trials && violations.empty();
       first += chains_per_round) {
    std::vector<HuntResult> results(chains_per_round);
    run_in_parallel(results.size(), options.jobs, [&](std::size_t k) {
      const long index = first + static_cast<long>(k);
      const long trials = std::min(chain_length, options.trials - index * chain_length);
      if (trials > 0) results[k] = Chain(quarry, options, index).run(trials);
    });
    for (HuntResult& result : results) {
      total.trials += result.trials;
      total.inside += result.inside;
      if (result.refuted() && !options.pin) violations.push_back(*result.best);
      keep_better(total.best, std::move(result.best));
    }
  }
  if (violations.empty()) return total;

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
