#include "verify/run.hpp"

#include <algorithm>
#include <utility>

#include "verify/all_steps.hpp"
#include "verify/sieve.hpp"
#include "verify/trace.hpp"

namespace bnv {
namespace {

constexpr Step least_sieved_steps = 8;  // fewer do not repay laying out a tape

Support support_of(const std::set<QuantityId>& quantities, const Model& model) {
  Support support = Support::available;
  for (const QuantityId id : quantities)
    support = std::max(support, model.support(static_cast<Quantity>(id)));
  return support;
}

class Run {
 public:
  Run(const Scenario& scenario, const Plan& plan)
      : plan_(plan),
        model_(*scenario.model),
        timeline_(plan.program.times().size()),
        ladder_(plan.program, timeline_, model_, plan.settings),
        assessor_(plan.program, timeline_, plan.settings),
        cross_check_(scenario, plan.program, timeline_),
        result_{scenario} {
    for (const Claim* claim : plan.claims) {
      const Form* form = form_for(*claim, model_);
      if (form != nullptr)
        result_.checks.push_back({claim, form, support_of(form->quantities, model_) == Support::available});
    }
    for (TimeId id = 0; id < timeline_.size(); ++id) {
      if (support_of(plan.program.quantities(plan.program.times()[id].conditions), model_) ==
          Support::available)
        times_.push_back(id);
    }
    if (model_.support(Quantity::loss) == Support::available) result_.health.emplace();
    if (!plan.settings.plain && scenario.steps >= least_sieved_steps)
      sieve_.emplace(plan.program, model_.extents(), assessor_, result_.checks);
    result_.course = Course(model_, result_.checks, scenario.steps);
  }

  void arrive_at(Step t) {
    ladder_.advance_to(t, [&](Evaluator& dropped) {
      if (sieve_) sieve_->flush(dropped);
    });
    for (const TimeId id : times_) {
      if (!timeline_[id].latest) look_for(id, t);
    }
    if (result_.health) result_.health->observe(t, ladder_.lowest().state());
    if (result_.course.is_due(t)) result_.course.sample(t, ladder_.lowest(), result_.checks);
    cross_check_.record_state(ladder_.lowest(), t);
  }

  // The first step has exact inputs and a stricter rule for ties, and the last is always shown.
  void check_claims(Step t) {
    if (sieve_) sieve_->move_to(ladder_, t);
    const bool sieved = sieve_ && t > 0 && t + 1 < result_.scenario.steps;
    for (std::size_t k = 0; k < result_.checks.size(); ++k) {
      Check& check = result_.checks[k];
      const bool traced = plan_.trace != nullptr && plan_.trace->follows(check.claim);
      if (sieved && check.runs && !traced && sieve_->settle(k)) continue;
      const Assessment assessment = check.runs
                                        ? assessor_.assess(*check.form, ladder_, t, check.within.total() > 0)
                                        : Assessment{{Truth::no}};
      check.add(t, assessment);
      if (traced) plan_.trace->add(t, check, assessment);
      if (sieve_) sieve_->note(k);
    }
    if (plan_.watch) plan_.watch(result_.checks);
  }

  ScenarioResult finish() {
    if (sieve_) {
      sieve_->flush(ladder_.lowest());
      result_.screened = sieve_->counts();
    }
    using enum Quantity;
    for (const Quantity quantity :
         {lambda_min, lambda_max, radius, w_star_norm, w0_norm, gamma, loss, discrepancy, w_norm}) {
      if (model_.support(quantity) == Support::available)
        result_.values[quantity] = scalar(ladder_.lowest().state(), quantity);
    }
    if (plan_.t0) result_.t0 = timeline_[*plan_.t0];
    result_.precision = ladder_.highest_precision();
    if (!cut_short_) result_.agreement = cross_check_.finish(result_.checks);
    if (result_.scenario.all_steps) certify_all_steps(plan_, timeline_, result_);
    return std::move(result_);
  }

  Step steps() const { return result_.scenario.steps; }

  // The reference engine can take longer than anyone waits after Ctrl-C, and no verdict rests on it.
  void end_with(Step t) {
    result_.scenario.steps = t + 1;
    result_.scenario.all_steps = false;
    cut_short_ = true;
  }

 private:
  void look_for(TimeId id, Step t) {
    const Conditions conditions = assessor_.decide(plan_.program.times()[id].conditions, ladder_, t);
    timeline_[id].record(t, conditions.truth);
    if (id != plan_.t0 || conditions.misses.empty()) return;
    const Observation& miss = conditions.misses.front().observation;
    if (!result_.nearest_to_t0 || is_worse(*result_.nearest_to_t0, miss)) result_.nearest_to_t0 = miss;
  }

  const Plan& plan_;
  const Model& model_;
  Timeline timeline_;
  std::vector<TimeId> times_;  // those that this model can reach
  Ladder ladder_;
  Assessor assessor_;
  CrossCheck cross_check_;
  ScenarioResult result_;
  std::optional<Sieve> sieve_;
  bool cut_short_ = false;
};

}  // namespace

const Form* form_for(const Claim& claim, const Model& model) {
  const auto found = std::ranges::find_if(
      claim.forms, [&](const Form& form) { return support_of(form.quantities, model) != Support::foreign; });
  return found == claim.forms.end() ? nullptr : &*found;
}

ScenarioResult run_scenario(const Scenario& scenario, const Plan& plan,
                            const std::function<void()>& on_step) {
  Run run(scenario, plan);
  for (Step t = 0; t < run.steps(); ++t) {
    if (plan.stop.stop_requested()) run.end_with(t);
    run.arrive_at(t);
    run.check_claims(t);
    on_step();
  }
  run.arrive_at(run.steps());
  return run.finish();
}

}  // namespace bnv
