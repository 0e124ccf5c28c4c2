// One scenario against a list of claims.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "verify/course.hpp"
#include "verify/cross_check.hpp"
#include "verify/health.hpp"
#include "verify/scenario.hpp"
#include "verify/tally.hpp"

namespace bnv {

struct Journey;
class TraceRows;

struct Plan {
  const Program& program;
  std::vector<const Claim*> claims;
  std::optional<TimeId> t0;  // the time that the report calls t0
  Settings settings;
  std::function<void(const std::vector<Check>&)> watch;  // if set, it sees the counts after each step
  TraceRows* trace = nullptr;
  std::stop_token stop;  // ends the run early, as if its scenario had asked for fewer steps
};

struct ScenarioResult {
  Scenario scenario;
  std::map<Quantity, Real> values;  // the constants, and the state after the last step
  std::optional<Health> health;
  Arrival t0;
  std::optional<Observation> nearest_to_t0;
  Bits precision = 0;
  std::optional<Agreement> agreement;
  ScreenCounts screened;
  std::vector<Check> checks;               // one for each claim about this scenario's model
  std::shared_ptr<const Journey> journey;  // with steps = "all", if the data have w*
  std::optional<TimeId> t0_id;             // where t0 is among the journey's passages
  Course course;
};

// The first form of the claim whose quantities belong to the model, if any.
const Form* form_for(const Claim& claim, const Model& model);

// `on_step` is called once for each step done.
ScenarioResult run_scenario(
    const Scenario& scenario, const Plan& plan, const std::function<void()>& on_step = [] {});

}  // namespace bnv
