// Extends the result of a scenario's first steps to every t.
#include "models/paper/record/training_record.hpp"

#include <algorithm>
#include <utility>

#include "models/paper/all_time/all_time_prover.hpp"
#include "models/paper/batch_norm.hpp"

namespace bnv {
namespace {

// Enough for the threshold of t0 to single out a step up to about 1e70.
constexpr Bits precision_of_constants = 256;

bool may_apply(const RangeContext& context, const ClaimTally& check) {
  return check.runs && std::ranges::none_of(check.form->hypotheses, [&](const Comparison& hypothesis) {
           return context.program.is_fixed(hypothesis) && context.fixed_truth(hypothesis) == Truth::no;
         });
}

// Stepping and leaping advance the state by different code, so they check each other where they meet.
void compare_engines(const Vocabulary& vocabulary, const ScenarioResult& result,
                     const OrbitEnclosure& orbit) {
  const auto sample = std::ranges::find(orbit.samples, Rational(result.scenario.steps), &StateBounds::first);
  if (sample == orbit.samples.end()) return;
  for (const auto& [quantity, stepped] : result.values) {
    if (!sample->values.contains(quantity) || overlaps((*sample)[quantity].ball(), stepped.ball())) continue;
    throw EngineDisagreement("in " + result.scenario.name + ", leaping and stepping disagree on " +
                             std::string(vocabulary[quantity].name));
  }
}

// The steps taken one by one came before t0, which is no reason for the claim to be untested.
void forget_waiting(ClaimTally& check) {
  std::erase_if(check.unmet,
                [&](const auto& entry) { return check.form->hypotheses[entry.first].time.has_value(); });
}

// With w = a w*/|w*| + r and a > 0, a margin is within R rho + rho^2/|w*| of the uniform one, where rho is
// |r|/|w|. Near w* that is far sharper than the difference of enclosed margins.
Ball deviation_ceiling(const StateBounds& sample, const Interval& margins, const State& constants) {
  const Ball uniform = 1 / scalar(constants, quantity::w_star_norm).ball();
  Ball direct = abs(margins - Interval(uniform)).upper();
  if (!certainly(less(Interval(0), sample[quantity::align]))) return direct;
  const Ball rho = (sample[quantity::residual] / sample[quantity::w_norm]).upper();
  return min(direct, (rho * (scalar(constants, quantity::radius).ball() + rho * uniform)).upper());
}

// Distant steps are known only within wide intervals, of which the outer ends are drawn.
void extend_curves(const RangeContext& context, const OrbitEnclosure& orbit, ScenarioResult& result) {
  for (const StateBounds& sample : orbit.samples) {
    if (sample.first <= result.scenario.steps) continue;
    const Interval margins = sample[quantity::u_patch] / sample[quantity::w_norm];
    const TrackValues values{{"least_margin", margins.lower()},
                             {"largest_margin", margins.upper()},
                             {"deviation", deviation_ceiling(sample, margins, context.constants.state())},
                             {"loss", sample[quantity::loss].upper()},
                             {"gamma", sample[quantity::gamma].upper()},
                             {"D", sample[quantity::discrepancy].upper()}};
    RangeEvaluator evaluator(context, sample);
    result.course.add(
        plain_height(Ball(sample.first, 64)), values,
        [&](const TrackBound& bound) -> std::optional<std::pair<Ball, Ball>> {
          // A certificate has a sample only where the hypotheses hold.
          const ClaimTally& check = result.checks[bound.check];
          if (!check.all_t || std::ranges::count(check.all_t->samples, sample.first, &Observation::step) == 0)
            return std::nullopt;
          try {
            const Ordered sides = evaluator.ordered(check.form->checks[bound.part]);
            return std::pair((bound.upper ? sides.smaller : sides.larger).factor[0].upper(),
                             (bound.upper ? sides.larger : sides.smaller).factor[0].upper());
          } catch (const OutOfReach&) {
            return std::nullopt;  // that sample was of another part of the check
          }
        });
  }
}

void locate(NamedTime& time, const OrbitEnclosure& orbit) {
  const HittingTimeRange& range = orbit.hitting_times[time.id];
  time.never = range.never;
  time.nearest.reset();
  if (!range.state) return;
  time.earliest = range.state->first;
  time.latest = range.reached ? std::optional(range.state->last) : std::nullopt;
}

OrbitEnclosure certify_by_leaps(const Plan& plan, const Timeline& stepped, const BatchNorm& model,
                                ScenarioResult& result) {
  const Bits precision =
      std::min(std::max(plan.settings.precision, precision_of_constants), plan.settings.max_precision);
  Evaluator constants(plan.program, stepped, model.extents(), model.trajectory(precision), precision);
  RangeContext context{plan.program, constants, model.extents()};

  std::vector<ClaimTally*> open;
  std::set<TimeId> wanted;
  if (result.featured) wanted.insert(result.featured->id);
  for (ClaimTally& check : result.checks) {
    if (may_apply(context, check)) {
      open.push_back(&check);
      wanted.merge(times_needed(plan.program, *check.form));
    } else {
      forget_waiting(check);
    }
  }
  OrbitEnclosure orbit =
      enclose_orbit(model.problem(), context, wanted, stepped, plan.settings.max_precision, plan.on_status);
  compare_engines(plan.program.vocabulary(), result, orbit);
  std::erase_if(result.times, [&](const NamedTime& time) { return !wanted.contains(time.id); });

  context.hitting_times = orbit.hitting_times;
  AllTimeProver prover(context, orbit);
  std::deque<Certificate> certificates;
  std::vector<OpenClaim> undecided;
  for (const ClaimTally* check : open) {
    Certificate& certificate =
        certificates.emplace_back(prover.certify(*check->form, check->within.held + check->within.tight > 0));
    if (certificate.verdict == Verdict::undecided && check->within.violated == 0 && plan.asks_every_t(*check))
      undecided.push_back({check->form, &certificate});
  }
  refine(model.problem(), context, orbit, undecided, plan.on_status);
  for (std::size_t k = 0; k < open.size(); ++k)
    open[k]->add(std::move(certificates[k]), result.scenario.steps, plan.asks_every_t(*open[k]));

  extend_curves(context, orbit, result);
  for (NamedTime& time : result.times) locate(time, orbit);
  if (result.featured) locate(*result.featured, orbit);
  orbit.stretches = {orbit.stretches.back()};
  result.precision = std::max(result.precision, orbit.effort.precision);
  return orbit;
}

}  // namespace

void TrainingRecord::certify_all_steps(const Plan& plan, const Timeline& stepped, ScenarioResult& result) {
  const auto& model = dynamic_cast<const BatchNorm&>(*result.scenario.model);
  if (model.problem().geometry->w_star()) {
    orbit = std::make_shared<const OrbitEnclosure>(certify_by_leaps(plan, stepped, model, result));
  } else {
    for (ClaimTally& check : result.checks) {
      if (check.runs)
        check.add({.because = "the method for all t needs w*"}, result.scenario.steps,
                  plan.asks_every_t(check));
    }
  }
}

}  // namespace bnv
