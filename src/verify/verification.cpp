#include "verify/verification.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "prove/identities.hpp"
#include "verify/parallel.hpp"
#include "verify/trace.hpp"

namespace bnv {
namespace {

// A step of a proof is a fact about one state, for which small data serve as well as large, and some steps
// cost n d or n^2 operations. In the bundled suite, a step's witness is there for that step alone.
bool is_due(const Claim& claim, const Scenario& scenario, const Request& request,
            const Catalogue& catalogue) {
  constexpr std::size_t small_data = 100;
  if (!concerns(claim, scenario)) return false;
  const auto owns = [&](const Claim* owner) { return owner != nullptr && owner->witness == scenario.name; };
  const auto owner = std::ranges::find(catalogue.claims(), scenario.name, &Claim::witness);
  if (request.bundled && owner != catalogue.claims().end() &&
      !(claim.step_of.empty() && owner->step_of.empty())) {
    return owns(&claim) || owns(catalogue.find(claim.repairs));
  }
  if (scenario.all_steps && !claim.step_of.empty()) return request.chosen && !request.bundled;
  const Extents extents = scenario.model->extents();
  return claim.step_of.empty() || (request.chosen && !request.bundled) ||
         scenario.model->kind() != "batch_norm" ||
         extents.samples * extents.patches * extents.coordinates <= small_data;
}

// The leaps for all t cost about as much as some thousands of steps.
double rough_cost(const Scenario& scenario) {
  const Extents extents = scenario.model->extents();
  const auto patches = static_cast<double>(extents.samples * extents.patches);
  return static_cast<double>(scenario.steps + (scenario.all_steps ? 5000 : 0)) * (patches * patches + 100);
}

Verdict combined_verdict(const Claim& claim, const std::vector<ScenarioResult>& results) {
  Verdict verdict = Verdict::untested;
  for (const ScenarioResult& result : results) {
    const auto check = std::ranges::find(result.checks, &claim, &Check::claim);
    if (check == result.checks.end()) continue;
    verdict = std::max(verdict, check->verdict() == Verdict::proved ? Verdict::holds : check->verdict());
  }
  return verdict;
}

ClaimResult examine(const Suite& suite, const Claim& claim) {
  const Program& program = suite.catalogue().program();
  ClaimResult result{.claim = &claim, .counterexample = replay_witness(suite, claim)};
  if (!suite.is_bundled(claim)) result.file = std::filesystem::path(claim.place.source).filename().string();
  if (!claim.about_numbers()) {
    result.identity_patches = identity_patches;
    for (const Form& form : claim.forms)
      result.identity_patches = std::min(result.identity_patches, prove_identity(program, form));
    return result;
  }
  result.proof = prove_claim(program, claim);
  if (result.proof->verdict == Verdict::refuted && !result.counterexample) {
    result.counterexample = counterexample_at(program, claim, result.proof->counterexample);
  }
  return result;
}

// A certified point outranks a proof that fell short. Against a whole proof it would be our defect.
Verdict overall_verdict(const ClaimResult& entry, const std::vector<ScenarioResult>& results) {
  const Verdict stepped = combined_verdict(*entry.claim, results);
  if (!entry.proof) return stepped;
  if (stepped != Verdict::refuted && !entry.counterexample) return entry.proof->verdict;
  if (entry.proof->verdict == Verdict::proved)
    throw std::logic_error(entry.claim->id + " was both proved and refuted");
  return Verdict::refuted;
}

bool is_surprise(const Claim& claim, Verdict verdict, bool bundled) {
  if (bundled)
    return verdict != claim.expect && !(verdict == Verdict::proved && claim.expect == Verdict::holds);
  return verdict == Verdict::refuted && claim.expect != Verdict::refuted;
}

}  // namespace

Findings::Findings(const Suite& suite, const Request& request)
    : suite_(suite),
      draft_{.settings = request.settings,
             .bundled = request.bundled,
             .unchecked = suite.catalogue().unchecked(),
             .complete = false} {
  for (const Claim* claim : request.claims) draft_.claims.push_back({.claim = claim});
  for (const Claim& claim : suite.catalogue().claims()) {
    if (std::ranges::count(request.claims, &claim) == 0) draft_.omitted.push_back(&claim);
  }
}

void Findings::run(const Request& request, std::size_t position, const std::function<void()>& on_step) {
  const Scenario& scenario = request.scenarios[position];
  Plan plan{.program = suite_.catalogue().program(),
            .t0 = suite_.t0(),
            .settings = request.settings,
            .stop = request.stop};
  std::ranges::copy_if(request.claims, std::back_inserter(plan.claims), [&](const Claim* claim) {
    return is_due(*claim, scenario, request, suite_.catalogue());
  });
  std::optional<TraceRows> rows;
  if (request.trace != nullptr) plan.trace = &rows.emplace(*request.trace, position, scenario.name);

  std::unique_lock lock(mutex_);
  if (!scenario.all_steps) ++stepping_;
  lock.unlock();
  ScenarioResult result = run_scenario(scenario, plan, on_step);
  if (rows) rows->finish(result.checks, scenario.steps);
  if (result.scenario.steps != scenario.steps || result.scenario.all_steps != scenario.all_steps) {
    result.scenario.title += fmt::format("{}(interrupted after {} steps)", scenario.title.empty() ? "" : " ",
                                         result.scenario.steps);
  }
  lock.lock();
  scenarios_.emplace(position, std::move(result));
  if (!scenario.all_steps) --stepping_;
}

// One queue, so that no thread waits: the claims' own proofs and witnesses, then the scenarios, longest
// first.
void Findings::collect(const Request& request) {
  const std::vector<Scenario>& scenarios = request.scenarios;
  std::vector<std::size_t> order(scenarios.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t k) { return rough_cost(scenarios[k]); });

  Step total = 0;
  for (const Scenario& scenario : scenarios) total += scenario.steps;
  std::atomic<Step> done = 0;
  const std::size_t claims = request.claims.size();
  run_in_parallel(claims + order.size(), request.jobs, [&](std::size_t k) {
    if (request.stop.stop_requested()) return;
    if (k >= claims) return run(request, order[k - claims], [&] { request.on_progress(++done, total); });
    ClaimResult result = examine(suite_, *request.claims[k]);
    const std::lock_guard lock(mutex_);
    draft_.claims[k] = std::move(result);
  });
  const std::lock_guard lock(mutex_);
  draft_.complete = !request.stop.stop_requested();
}

bool Findings::is_stepping() const {
  const std::lock_guard lock(mutex_);
  return stepping_ > 0;
}

Verification Findings::so_far() const {
  const std::lock_guard lock(mutex_);
  Verification result = draft_;
  for (const auto& entry : scenarios_) result.scenarios.push_back(entry.second);
  for (ClaimResult& entry : result.claims) {
    entry.verdict = overall_verdict(entry, result.scenarios);
    if (!result.complete && entry.verdict == Verdict::holds) entry.verdict = Verdict::undecided;
    entry.surprise = is_surprise(*entry.claim, entry.verdict, result.bundled && result.complete);
  }
  return result;
}

Verification verify(const Suite& suite, const Request& request) {
  Findings findings(suite, request);
  findings.collect(request);
  return findings.so_far();
}

}  // namespace bnv
