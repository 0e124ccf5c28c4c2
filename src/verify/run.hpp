// One scenario against a list of claims.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "verify/cross_check.hpp"
#include "verify/health.hpp"
#include "verify/scenario.hpp"
#include "verify/tally.hpp"

namespace bnv {

struct Journey;

struct Plan {
  const Program& program;
  std::vector<const Claim*> claims;
  std::optional<TimeId> t0;  // the time that the report calls t0
  Settings settings;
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
  std::vector<Check> checks;               // one for each claim about this scenario's model
  std::shared_ptr<const Journey> journey;  // with steps = "all", if the data have w*
  std::optional<TimeId> t0_id;             // where t0 is among the journey's passages
};

// The first form of the claim whose quantities belong to the model, if any.
const Form* form_for(const Claim& claim, const Model& model);

// `on_step` is called once for each step done.
ScenarioResult run_scenario(
    const Scenario& scenario, const Plan& plan, const std::function<void()>& on_step = [] {});

}  // namespace bnv
