// The search for a counterexample. Floating point proposes; the verifier decides, on the very text that
// is written as the witness.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/dynamics/model_kind.hpp"
#include "check/dynamics/search_space.hpp"
#include "check/tally.hpp"
#include "prove/branch_and_bound.hpp"

namespace bnv {

struct HuntOptions {
  std::uint64_t seed = 1;
  long trials = 20'000;
  int jobs = 0;
  std::optional<Step> steps;  // of the longest runs; by default those of the model's space, or else 10,000
  std::filesystem::path folder = ".";   // where the witness will lie
  std::optional<FixedParameter> fixed;  // for a sweep: no stop at a violation, no long trials, no shrinking
  std::function<void(const std::string&)> on_status = [](const std::string&) {};  // from any thread
};

struct Finding {
  ExactCandidate exact;
  std::string scenario;
  Observation observation;
  std::optional<KinkMet> by_rule;
};

inline bool is_violation(const std::optional<Finding>& found) {
  return found && found->observation.outcome == Outcome::violated;
}

// Runs that the verifier followed. Floating point can tell neither what a run does once it has converged or
// overflowed, nor whether it breaks down.
struct VerifiedRuns {
  Step steps = 0;
  long decided = 0;
  long vacuous = 0;  // the hypotheses held at no step
  long undecided = 0;
  std::string undecided_because;  // of the first

  long total() const { return decided + vacuous + undecided; }
};

struct HuntResult {
  bool searchable = true;
  bool has_one_point = false;  // there was nothing to vary
  std::string sizes;           // see RunsFromStart
  long trials = 0;
  long inside = 0;  // trials that met the hypotheses, in floating point
  long runs = 0;    // further trials that were followed for many steps
  long runs_inside = 0;
  Step steps = 0;               // the most that any trial took
  std::optional<Finding> best;  // certified: the violation, or else the largest ratio

  VerifiedRuns verified;
  std::vector<ExactCandidate> undefined;  // at some step, in floating point; one from each chain at most
  std::optional<ScalarProof> proof;       // of a fact about numbers

  void add(HuntResult part);
  bool refuted() const { return is_violation(best); }
  Verdict verdict() const;
};

// The result depends on the seed and the number of trials, and not on `jobs`.
HuntResult hunt(const ModelRegistry& models, const Program& program, const Claim& claim, const Form& form,
                const HuntOptions& options);

// The one run at a model's defaults, if it has any and they lie in the ranges.
HuntResult verify_defaults(const ModelRegistry& models, const Program& program, const Claim& claim,
                           const Form& form, const HuntOptions& options);

// Drops elements of each index set, and simplifies each number, for as long as `refutes` stays true. Each
// attempt repeats the run, so long and large runs get fewer.
ExactCandidate shrink(const SearchSpace& space, ExactCandidate exact,
                      const std::function<bool(const ExactCandidate&)>& refutes);

// A claim's largest ratio against one parameter of its model.
struct SweepPoint {
  LongDouble value = 0;
  std::optional<Ball> ratio;  // the largest certified one
  bool violated = false;
  bool is_off_the_scale = false;  // the claim applied, but a side was not positive
  VerifiedRuns verified;
  std::string remark;  // why there is no ratio

  bool is_undecided() const { return !violated && verified.undecided > 0 && verified.decided == 0; }
};

struct Sweep {
  std::vector<SweepPoint> points;
  Step steps = 0;                  // of each trial
  bool has_one_point = false;      // at each value, so the ratios owe nothing to a search
  std::optional<double> slope;     // of log ratio against log value, by least squares
  std::string remark;              // why there is no slope
  std::vector<Verdict> forms;      // of each form of the claim, over all the values and the defaults
  HuntResult at_defaults;          // which need not be among the values
  std::optional<KinkMet> by_rule;  // the first on which a ratio or a violation rests
};

std::vector<std::string> sweep_parameters(const ModelRegistry& models);

// Hunts for the largest ratio at each of a range of values, in each form of the claim whose model has that
// parameter; empty if none has. Every value gets the same seed, so where the claim scales exactly, so does
// the result.
std::optional<Sweep> sweep(const ModelRegistry& models, const Program& program, const Claim& claim,
                           const std::string& what, HuntOptions options);

}  // namespace bnv
