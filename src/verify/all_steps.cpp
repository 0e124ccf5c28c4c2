#include "verify/all_steps.hpp"

#include <algorithm>
#include <utility>

#include "horizon/prover.hpp"
#include "horizon/refinement.hpp"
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

// Stepping and leaping advance the state by different code, so they check each other where they meet.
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

bool needs_every_t(const Plan& plan, const Check& check) {
  return check.form->names_t || plan.needs_every_t(*check.claim);
}

void certify_by_leaps(const Plan& plan, const Timeline& stepped, const BatchNorm& model,
                      ScenarioResult& result) {
  const Bits precision =
      std::min(std::max(plan.settings.precision, precision_of_constants), plan.settings.max_precision);
  Evaluator constants(plan.program, stepped, model.extents(), model.trajectory(precision), precision);
  Setting setting{plan.program, constants, model.extents()};

  std::vector<Check*> open;
  std::set<TimeId> wanted;
  if (result.t0) wanted.insert(result.t0->id);
  for (Check& check : result.checks) {
    if (may_apply(setting, check)) {
      open.push_back(&check);
      wanted.merge(times_needed(plan.program, *check.form));
    } else {
      forget_waiting(check);
    }
  }
  Journey journey =
      travel(model.problem(), setting, wanted, stepped, plan.settings.max_precision, plan.on_status);
  compare_engines(result, journey);
  std::erase_if(result.times, [&](const NamedTime& time) { return !wanted.contains(time.id); });

  setting.passages = journey.passages;
  Prover prover(setting, journey);
  std::deque<Certificate> certificates;
  std::vector<OpenClaim> undecided;
  for (const Check* check : open) {
    Certificate& certificate =
        certificates.emplace_back(prover.certify(*check->form, check->within.held + check->within.tight > 0));
    if (certificate.verdict == Verdict::undecided && check->within.violated == 0 &&
        needs_every_t(plan, *check))
      undecided.push_back({check->form, &certificate});
  }
  refine(model.problem(), setting, journey, undecided, plan.on_status);
  for (std::size_t k = 0; k < open.size(); ++k)
    open[k]->add(std::move(certificates[k]), result.scenario.steps, needs_every_t(plan, *open[k]));

  result.course.extend(setting, journey, result.checks);
  journey.stretches = {journey.stretches.back()};
  result.precision = std::max(result.precision, journey.effort.precision);
  result.journey = std::make_shared<const Journey>(std::move(journey));
}

// Stepping reads every formula, so it may refute what has no bound over a range of steps.
void search_by_stepping(const Plan& plan, ScenarioResult& result) {
  constexpr std::size_t most_steps = 20'000;
  constexpr Bits most_precision = 1024;
  std::map<const Form*, Check*> open;
  Plan longer{.program = plan.program, .settings = plan.settings};
  for (Check& check : result.checks) {
    if (check.verdict() != Verdict::undecided) continue;
    open[check.form] = &check;
    if (longer.claims.empty() || longer.claims.back() != check.claim) longer.claims.push_back(check.claim);
  }
  if (open.empty()) return;

  Scenario scenario = result.scenario;
  const Extents extents = scenario.model->extents();
  const std::size_t patches = extents.samples * extents.patches;
  scenario.all_steps = false;
  scenario.steps = std::max(scenario.steps, static_cast<Step>(most_steps * 100 / (96 + patches * patches)));
  longer.settings.max_precision =
      std::min(plan.settings.max_precision, std::max(most_precision, plan.settings.precision));
  std::stop_source stop;
  longer.stop = stop.get_token();
  Step t = 0;
  longer.watch = [&](const std::vector<Check>& checks) {
    if (++t % 100 == 0) plan.on_status("a search step by step, at t = " + std::to_string(t));
    if (std::ranges::all_of(checks, [&](const Check& check) {
          return check.within.violated > 0 || !open.contains(check.form);
        }))
      stop.request_stop();
  };
  for (const Check& found : run_scenario(scenario, longer).checks) {
    if (!open.contains(found.form)) continue;
    Check& check = *open.at(found.form);
    check.searched_to = scenario.steps;
    if (!found.within.first_violation) continue;
    ++check.within.violated;
    check.within.first_violation = check.within.worst = found.within.first_violation;
    check.sampled.worst.reset();
    check.first_undecided.reset();
  }
}

}  // namespace

void certify_all_steps(const Plan& plan, const Timeline& stepped, ScenarioResult& result) {
  const auto& model = dynamic_cast<const BatchNorm&>(*result.scenario.model);
  if (model.problem().geometry->w_star()) {
    certify_by_leaps(plan, stepped, model, result);
  } else {
    for (Check& check : result.checks) {
      if (check.runs)
        check.add({.because = "the method for all t needs w*"}, result.scenario.steps,
                  needs_every_t(plan, check));
    }
  }
  search_by_stepping(plan, result);
}

}  // namespace bnv
