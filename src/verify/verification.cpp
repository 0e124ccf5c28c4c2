#include "verify/verification.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "verify/parallel.hpp"
#include "verify/scenario_file.hpp"

namespace bnv {
namespace {

std::vector<ScenarioResult> run_all(const Request& request, const Plan& plan) {
  const std::vector<Scenario>& scenarios = request.scenarios;
  std::vector<std::size_t> order(scenarios.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t k) {
    const Extents extents = scenarios[k].model->extents();
    const std::size_t patches = extents.samples * extents.patches;
    return static_cast<std::size_t>(scenarios[k].steps) * (patches * patches + 100);
  });

  Step total = 0;
  for (const Scenario& scenario : scenarios) total += scenario.steps;
  std::atomic<Step> done = 0;
  std::vector<ScenarioResult> results(scenarios.size());
  run_in_parallel(order.size(), request.jobs, [&](std::size_t k) {
    results[order[k]] = run_scenario(scenarios[order[k]], plan, [&] { request.on_progress(++done, total); });
  });
  return results;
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

// The claim may have been edited since its witness was named, so the witness is replayed, not believed.
bool witness_refutes(const Suite& suite, const Claim& claim) {
  const std::optional<std::filesystem::path> file = suite.witness_file(claim);
  if (!file) return false;
  const Plan plan{suite.catalogue().program(), {&claim}};
  return std::ranges::any_of(load_scenarios({*file}), [&](const Scenario& witness) {
    return combined_verdict(claim, {run_scenario(witness, plan)}) == Verdict::refuted;
  });
}

bool is_surprise(const Claim& claim, Verdict verdict, bool bundled) {
  if (bundled)
    return verdict != claim.expect && !(verdict == Verdict::proved && claim.expect == Verdict::holds);
  return verdict == Verdict::refuted && claim.expect != Verdict::refuted;
}

}  // namespace

Verification verify(const Suite& suite, const Request& request) {
  Verification result{request.settings, request.bundled, std::vector<ClaimResult>(request.claims.size())};
  run_in_parallel(request.claims.size(), request.jobs, [&](std::size_t k) {
    result.claims[k] = {.claim = request.claims[k],
                        .witness_refutes = witness_refutes(suite, *request.claims[k])};
  });
  result.scenarios =
      run_all(request, {suite.catalogue().program(), request.claims, suite.t0(), request.settings});
  for (ClaimResult& entry : result.claims) {
    entry.verdict = combined_verdict(*entry.claim, result.scenarios);
    entry.surprise = is_surprise(*entry.claim, entry.verdict, request.bundled);
  }
  return result;
}

}  // namespace bnv
