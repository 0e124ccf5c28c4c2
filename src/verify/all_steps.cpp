#include "verify/all_steps.hpp"

#include <algorithm>
#include <utility>

#include "horizon/prover.hpp"
#include "model/batch_norm.hpp"

namespace bnv {
namespace {

// Enough for the threshold of t0 to single out a step up to about 1e70.
constexpr Bits precision_of_constants = 256;

bool may_apply(const Setting& setting, const Check& check) {
  return check.runs && std::ranges::none_of(check.form->hypotheses, [&](const Comparison& hypothesis) {
           return setting.is_fixed(hypothesis) && setting.fixed_truth(hypothesis) == Truth::no;
         });
}

// Stepping and leaping share no formula for the step, so they check each other where they meet.
void compare_engines(const ScenarioResult& result, const Journey& journey) {
  const auto sample = std::ranges::find(journey.samples, Rational(result.scenario.steps), &Snapshot::first);
  if (sample == journey.samples.end()) return;
  for (const auto& [quantity, stepped] : result.values) {
    if (!sample->values.contains(quantity) || overlaps((*sample)[quantity].ball(), stepped.ball())) continue;
    throw EngineDisagreement("in " + result.scenario.name + ", leaping and stepping disagree on " +
                             std::string(vocabulary()[id_of(quantity)].name));
  }
}

// The steps taken one by one came before t0, which is no reason for the claim to be untested.
void forget_waiting(Check& check) {
  std::erase_if(check.unmet,
                [&](const auto& entry) { return check.form->hypotheses[entry.first].time.has_value(); });
}

}  // namespace

void certify_all_steps(const Plan& plan, const Timeline& stepped, ScenarioResult& result) {
  const auto& model = dynamic_cast<const BatchNorm&>(*result.scenario.model);
  if (!model.problem().geometry->w_star()) {
    for (Check& check : result.checks) {
      if (check.runs) check.add({.because = "the method for all t needs w*"}, result.scenario.steps);
    }
    return;
  }
  const Bits precision =
      std::min(std::max(plan.settings.precision, precision_of_constants), plan.settings.max_precision);
  Evaluator constants(plan.program, stepped, model.extents(), model.trajectory(precision), precision);
  Setting setting{plan.program, constants, model.extents()};

  std::vector<Check*> open;
  std::set<TimeId> wanted;
  if (plan.t0) wanted.insert(*plan.t0);
  for (Check& check : result.checks) {
    if (may_apply(setting, check)) {
      open.push_back(&check);
      wanted.merge(times_of(plan.program, *check.form));
    } else {
      forget_waiting(check);
    }
  }
  Journey journey = travel(model.problem(), setting, wanted, stepped, plan.settings.max_precision);
  compare_engines(result, journey);

  setting.passages = journey.passages;
  Prover prover(setting, journey);
  for (Check* check : open) {
    const Tally& within = check->within;
    check->add(prover.certify(*check->form, within.held + within.tight > 0), result.scenario.steps);
  }
  result.course.extend(setting, journey, result.checks);
  journey.stretches = {journey.stretches.back()};
  result.precision = std::max(result.precision, journey.effort.precision);
  result.t0_id = plan.t0;
  result.journey = std::make_shared<const Journey>(std::move(journey));
}

}  // namespace bnv
