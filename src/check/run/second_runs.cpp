// The runs that follow a scenario's own: a longer one for what stays undecided for all t, and the kernel's
// for what is refuted.
#include "check/run/run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/step_checker.hpp"
#include "kernel/replay.hpp"

namespace bnv {
namespace {

constexpr Bits cheap_precision = 1024;

// The steps that take a few seconds at that precision.
Step affordable_steps(const Model& model) {
  const std::size_t points = model.extents().points();
  return static_cast<Step>(2'000'000 / (96 + points * points));
}

}  // namespace

void search_by_stepping(const Plan& plan, ScenarioResult& result) {
  std::map<const Form*, ClaimTally*> open;
  Plan longer{.program = plan.program, .settings = plan.settings, .replays = false};
  for (ClaimTally& check : result.checks) {
    if (check.verdict() != Verdict::undecided) continue;
    open[check.form] = &check;
    if (longer.claims.empty() || longer.claims.back() != check.claim) longer.claims.push_back(check.claim);
  }
  if (open.empty()) return;

  Scenario scenario = result.scenario;
  scenario.all_steps = false;
  scenario.steps = std::max(scenario.steps, affordable_steps(*scenario.model));
  longer.settings.max_precision =
      std::min(plan.settings.max_precision, std::max(cheap_precision, plan.settings.precision));
  std::stop_source stop;
  longer.stop = stop.get_token();
  Step t = 0;
  longer.watch = [&](const std::vector<ClaimTally>& checks) {
    if (++t % 100 == 0) plan.on_status("a search step by step, at t = " + std::to_string(t));
    if (std::ranges::all_of(checks, [&](const ClaimTally& check) {
          return check.within.violated > 0 || !open.contains(check.form);
        }))
      stop.request_stop();
  };
  for (const ClaimTally& found : run_scenario(scenario, longer).checks) {
    if (!open.contains(found.form)) continue;
    ClaimTally& check = *open.at(found.form);
    check.searched_to = scenario.steps;
    if (!found.within.first_violation) continue;
    ++check.within.violated;
    check.within.first_violation = check.within.worst = found.within.first_violation;
    check.first_undecided.reset();
    check.room.rank({*found.within.first_violation});
  }
}

// A step that the run reached gets the cheap precision at least. Beyond that, the later it is, the less it
// gets.
void replay_refutations(const Plan& plan, ScenarioResult& result) {
  const Model& model = *result.scenario.model;
  const Step affordable = affordable_steps(model);
  const Bits cap = 2 * plan.settings.max_precision;  // the fast path's state has guard bits
  const auto is_due = [&](const ClaimTally& check, Bits precision) {
    const std::optional<Observation>& seen = check.within.first_violation;
    if (!seen || check.replayed || seen->t > std::max(result.scenario.steps, affordable)) return false;
    const Bits in_time = cap / (1 + 8 * seen->t / (affordable + 1));
    return precision <= std::max({std::min(cheap_precision, cap), in_time, 2 * seen->precision}) &&
           is_quick_as_typed(plan.program, *check.form, model.extents());
  };
  for (Bits precision = plan.settings.precision;; precision *= 2) {
    std::vector<ClaimTally*> due;
    std::vector<Violation> violations;
    for (ClaimTally& check : result.checks) {
      if (!is_due(check, precision)) continue;
      due.push_back(&check);
      violations.push_back({check.form, check.within.first_violation->t});
    }
    if (due.empty()) return;
    const std::vector<Truth> answers =
        replay(plan.program.vocabulary(), model, violations, precision, [&](Step t) {
          if (t % 100 == 99)
            plan.on_status(fmt::format("replaying a refutation at {} bits, at t = {}", precision, t));
          return !plan.stop.stop_requested();
        });
    for (std::size_t k = 0; k < due.size(); ++k) {
      if (!possibly(answers[k]))
        throw EngineDisagreement("the kernel denies that " + in_quotes(result.scenario.name) + " refutes " +
                                 due[k]->claim->id);
      due[k]->replayed = certainly(answers[k]);
    }
  }
}

}  // namespace bnv
