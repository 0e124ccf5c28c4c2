// What can be established about one claim without the scenarios of a run.
#pragma once

#include <optional>
#include <string>

#include "check/run/run.hpp"
#include "prove/branch_and_bound.hpp"
#include "prove/model/model_proof.hpp"
#include "suite/suite.hpp"

namespace bnv {

// A name in the claim, and its value at a violation.
struct NamedValue {
  Formula name;
  Table entries;
};

struct Counterexample {
  std::string witness;  // its name; empty if the prover found it
  std::string text;     // the scenario
  Observation violation;
  const Form* form = nullptr;
  bool replayed = false;  // by the kernel
  std::optional<KinkMet> by_rule;
  std::vector<NamedValue> values;
  std::shared_ptr<const Model> model;
};

// Whether the claim is about the scenario's model at all.
bool concerns(const Claim& claim, const Scenario& scenario);

// One claim on one scenario: a check for each of its forms that is about that model.
ScenarioResult run_alone(const Program& program, const Claim& claim, const Scenario& scenario,
                         const Settings& settings);

// A claim may have been edited since its witness was named, so the witness is replayed, not believed. The
// claims must all have the same witness file.
std::map<const Claim*, Counterexample> replay_witness(const Suite& suite,
                                                      const std::vector<const Claim*>& claims,
                                                      const Settings& settings = {});

// The same with any scenario file, and with a run that has been made already from a file of that text.
std::map<const Claim*, Counterexample> replay_file(const Suite& suite,
                                                   const std::vector<const Claim*>& claims,
                                                   const std::filesystem::path& file,
                                                   const Settings& settings = {});
std::map<const Claim*, Counterexample> counterexamples_in(const Suite& suite, const ScenarioResult& run,
                                                          const std::string& text);

std::optional<Counterexample> counterexample_in(const Suite& suite, const Claim& claim,
                                                const Scenario& scenario);

// What a reader needs to check the violation with a calculator. For a late one, only the constants.
std::vector<NamedValue> values_at(const Vocabulary& vocabulary, const ScenarioResult& run,
                                  const Counterexample& found);

// These three are about a fact about numbers.
ClaimTally check_at(const Program& program, const Claim& claim, const RationalVector& point,
                    Settings settings);
// Empty unless the claim is about a model file. One with `find` has no single statement to prove.
std::optional<ModelProof> model_proof_of(const Suite& suite, const Claim& claim);

ScalarProof prove_claim(const Program& program, const Claim& claim, const Settings& settings = {},
                        long most_work = scalar_work);
Counterexample counterexample_at(const Program& program, const Claim& claim, const RationalVector& point,
                                 const Settings& settings = {});

}  // namespace bnv
