// What can be established about one claim without the scenarios of a run.
#pragma once

#include <optional>
#include <string>

#include "prove/branch_and_bound.hpp"
#include "verify/run.hpp"
#include "verify/suite.hpp"

namespace bnv {

struct Counterexample {
  std::string witness;  // its name; empty if the prover found it
  std::string text;     // the scenario
  Observation violation;
};

// Whether the claim is about the scenario's model at all.
bool concerns(const Claim& claim, const Scenario& scenario);

// One claim on one scenario; empty unless it concerns it.
std::optional<Check> check_alone(const Program& program, const Claim& claim, const Scenario& scenario,
                                 const Settings& settings = {});

// The claim may have been edited since its witness was named, so the witness is replayed, not believed.
std::optional<Counterexample> replay_witness(const Suite& suite, const Claim& claim);

ScalarProof prove_claim(const Program& program, const Claim& claim);
Counterexample counterexample_at(const Program& program, const Claim& claim, const RationalVector& point);

}  // namespace bnv
