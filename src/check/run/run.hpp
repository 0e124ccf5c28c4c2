// One scenario against a list of claims.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "check/dynamics/model_kind.hpp"
#include "check/precision_ladder.hpp"
#include "check/reference/cross_check.hpp"
#include "check/run/quantity_curves.hpp"
#include "check/tally.hpp"

namespace bnv {

class TraceRows;

// One first time is reported for each run, even if no claim names it.
struct FeaturedTime {
  std::vector<TimeId> if_named;  // the first of these that the claims name
  std::optional<TimeId> otherwise;
};

struct Plan {
  const Program& program;
  std::vector<const Claim*> claims;
  FeaturedTime featured;
  Settings settings;
  std::function<void(const std::vector<ClaimTally>&)> watch;  // if set, it sees the counts after each step
  TraceRows* trace = nullptr;
  bool replays = true;   // each refutation, in the kernel
  std::stop_token stop;  // ends the run early, as if its scenario had asked for fewer steps

  // With steps = "all", whether `holds` is no answer for a check.
  std::function<bool(const ClaimTally&)> asks_every_t = [](const ClaimTally& check) {
    return check.form->names_t;
  };
  std::function<TieEffort(const Claim&)> tie_effort = [](const Claim&) { return TieEffort::most; };
  std::function<void(const std::string&)> on_status = [](const std::string&) {};  // of work other than steps
};

// A first time that the claims of a run name.
struct NamedTime {
  TimeId id = 0;
  std::string name;
  const Claim* claim = nullptr;  // the first that names it
  HittingTime arrival;           // as stepping found it
  std::optional<Rational> earliest;
  std::optional<Rational> latest;
  bool never = false;
  std::optional<Observation> nearest;  // to meeting its conditions, while they failed
  std::string missed;                  // the condition that failed there
};

// The state of step t was of no use, and no later one was checked.
struct Breakdown {
  Step t = 0;
  std::string because;
};

struct ScenarioResult {
  Scenario scenario;
  std::map<QuantityId, Real> values;    // those that the model's kind reports
  std::shared_ptr<ModelRecord> record;  // may be null
  std::vector<NamedTime> times;
  std::optional<NamedTime> featured;
  Bits precision = 0;        // the highest that any comparison took
  Bits state_precision = 0;  // of the last step's state
  std::optional<Instability> instability;
  std::optional<Step>
      capped_at;  // of a model that may break down: where the highest precision first fell short
  std::optional<Breakdown> breakdown;
  std::optional<Agreement> agreement;
  FilterCounts filtered;
  std::vector<ClaimTally> checks;  // one for each form of a claim about this scenario's model
  QuantityCurves course;
};

// The forms of the claim whose quantities belong to the model.
std::vector<const Form*> forms_for(const Claim& claim, const Model& model);

// Refuses a claim that would take too long for even one step of the scenario.
void check_term_limit(const Program& program, const Claim& claim, const Scenario& scenario);

// The same for a scenario that is still being read, as far as its sizes alone can tell.
SizeCheck term_limit_of(const Program& program, std::vector<const Claim*> claims);

// `on_step` is called once for each step done.
ScenarioResult run_scenario(
    const Scenario& scenario, const Plan& plan, const std::function<void()>& on_step = [] {});

// Tells each check of the first gradient without a derivative on which it rests. An undecided one is told of
// the first kink that could not be decided.
void name_kinks(const Program& program, const std::vector<KinkMet>& kinks, ScenarioResult& result);
std::string rule_text(const KinkMet& kink);  // a clause, for one of the first two kinds

// Stepping reads every formula, so it may refute what has no bound over a range of steps.
void search_by_stepping(const Plan& plan, ScenarioResult& result);

// Sets `replayed` where the kernel confirms a first violation. A denial is an internal error.
void replay_refutations(const Plan& plan, ScenarioResult& result);

// What a model keeps of one run besides the claims' results, and its method for all t if it has one.
class ModelRecord {
 public:
  virtual ~ModelRecord() = default;

  virtual void observe(Step t, const State& state) = 0;

  // Adds a Certificate to each check that may apply. `stepped` has the times that the first steps found.
  virtual void certify_all_steps(const Plan& /*plan*/, const Timeline& /*stepped*/,
                                 ScenarioResult& /*result*/) {}

  // Adds its fields to the scenario's entry in report.json.
  virtual void write(const ScenarioResult& result, Json& entry) const = 0;
};

}  // namespace bnv
