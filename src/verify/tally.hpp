// One claim over all the steps of one scenario.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "verify/assessment.hpp"

namespace bnv {

struct Tally {
  long held = 0;
  long tight = 0;
  long violated = 0;
  long undecided = 0;
  long vacuous = 0;
  std::optional<Observation> first_violation;
  std::optional<Observation> worst;
  std::optional<Observation> last;

  void add(Outcome outcome, const Conclusion& conclusion);
  long total() const { return held + tight + violated + undecided; }
};

struct UnmetHypothesis {
  long steps = 0;
  std::optional<Observation> nearest;
};

struct Check {
  const Claim* claim = nullptr;
  const Form* form = nullptr;
  bool runs = true;  // false if it names a quantity that these data lack
  Tally within;
  Tally beyond;  // the conclusion where a hypothesis is false: information, never a verdict
  long skipped = 0;
  std::map<std::size_t, UnmetHypothesis> unmet;
  std::optional<Step> first_undecided;
  std::string undecided_because;
  std::optional<long> reference_digits;  // to which the reference engine confirms the first violation

  void add(Step t, const Assessment& assessment);
  Verdict verdict() const;
};

}  // namespace bnv
