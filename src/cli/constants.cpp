#include "cli/constants.hpp"

namespace bnv {
namespace {

ClaimSources with_constant(ClaimSources sources, const std::string& id, const Rational& value) {
  sources.constants[id] = value;
  return sources;
}

void add_check(const ClaimTally& check, const std::string& scenario, ConstantTrial& trial) {
  const std::optional<Observation>& violation = check.within.first_violation;
  if (!violation) return;
  if (!trial.t) {
    trial.scenario = scenario;
    trial.t = violation->step();
    trial.is_at_the_last_step = violation->t > 0 && violation->t + 1 == check.within.total() + check.skipped;
  }
  if (const Observation* least = check.room.least()) {
    const Ball slack = signed_slack(*least).ball();
    trial.slack = min(trial.slack.value_or(slack), slack);
  }
  if (const std::optional<Real>& ratio = check.within.worst.value().ratio)
    trial.ratio = max(trial.ratio.value_or(ratio->ball()), ratio->ball());
}

}  // namespace

SuiteAt::SuiteAt(const ClaimSources& sources, const std::string& id, const Rational& value, Sums sums)
    : chosen_(with_constant(sources, id, value), sums), id_(id) {}

ConstantTrial try_on_runs(const SuiteAt& at, Request request) {
  request.claims = {&at.claim()};
  const Verification found = verify(at.suite(), request);
  const ClaimResult& result = found.claims.front();
  ConstantTrial trial{result.verdict};
  for (const CheckPosition& position : result.checks)
    add_check(found[position], found.scenarios[position.scenario].scenario.name, trial);
  if (!trial.t && result.counterexample) {
    trial.scenario = result.counterexample->witness;
    trial.t = result.counterexample->violation.step();
  }
  return trial;
}

FoundConstant constant_of_fact(const ClaimSources& sources, const Claim& claim, const Settings& settings) {
  const auto prove = [&](const Rational& value, long work) {
    const SuiteAt at(sources, claim.id, value);
    return prove_claim(at.suite().catalogue().program(), at.claim(), settings, work);
  };
  // A refutation comes quickly if at all, so the search gives the prover a part of its usual work.
  const auto search = [&](const Rational& value) {
    const ScalarProof proof = prove(value, scalar_work / 10);
    SearchTrial trial{proof.verdict};
    if (proof.verdict != Verdict::refuted) return trial;
    trial.on_its_witness = [&, point = proof.counterexample](const Rational& other) {
      const SuiteAt at(sources, claim.id, other);
      const ClaimTally check = check_at(at.suite().catalogue().program(), at.claim(), point, settings);
      ConstantTrial there{check.verdict()};
      add_check(check, "", there);
      there.t.reset();
      return there;
    };
    return trial;
  };
  FoundConstant found = search_constant(*claim.sought, search, Rational(1, 1'000'000));
  seek_a_proof(
      *claim.sought,
      [&](const Rational& value) { return prove(value, scalar_work).verdict == Verdict::proved; }, found);
  if (found.needed && !found.enough && prove(found.value, scalar_work).fails_far_out)
    return {.is_ever_refuted = true};
  return found;
}

void refuse_find(const Claim& claim, const std::string& command) {
  if (!claim.sought) return;
  throw InputError(claim.place, command + " needs a value for " + in_quotes(claim.sought->name) +
                                    R"(; let verify or hunt find one, and put it in the place of "find")");
}

}  // namespace bnv
