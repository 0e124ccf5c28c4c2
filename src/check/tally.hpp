// One claim over all the steps of one scenario.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "check/observation.hpp"
#include "check/room.hpp"
#include "check/step_checker.hpp"
#include "kernel/language/claim.hpp"

namespace bnv {

// For a bound that falls with t: the constant in its rate. The model says which form that has.
struct Rates {
  Interval claimed;  // by the bound, over the steps sampled
  Ball certified;    // the bounded side falls at least this fast, at every step at which the claim applies
};

struct Certificate {
  Verdict verdict = Verdict::undecided;  // never `holds`
  std::string because;                   // why it is undecided or untested
  bool applied = false;                  // its hypotheses are certain at some step
  std::optional<std::size_t> unmet;      // a hypothesis that is false at every step
  std::vector<Observation> samples;      // the worst check at each sampled step that was decided
  std::map<Rational, std::vector<PartReading>> parts;  // every check, at some of those steps
  std::optional<Interval> ratio;  // encloses the supremum over all t, if the claim is proved
  std::optional<Rates> rates;

  std::vector<PartReading> parts_at(const Observation& sample) const;
};

struct Tally {
  long held = 0;
  long tight = 0;
  long violated = 0;
  long undecided = 0;
  long vacuous = 0;
  long inexact_ties = 0;  // steps at which two sides only agreed to the digits asked for
  std::optional<Observation> first;
  std::optional<Observation> first_violation;
  std::optional<Observation> worst;
  std::optional<Observation> last;

  void count(Outcome outcome, bool is_vacuous, bool is_inexact_tie);
  void add(Outcome outcome, const Conclusion& conclusion);
  long total() const { return held + tight + violated + undecided; }
};

struct UnmetHypothesis {
  long steps = 0;
  std::optional<Observation> nearest;
};

struct ClaimTally {
  const Claim* claim = nullptr;
  const Form* form = nullptr;
  bool runs = true;  // false if it names a quantity that these data lack
  TieEffort tie_effort = TieEffort::most;
  Tally within;
  Tally beyond;  // the conclusion where a hypothesis is false: information, never a verdict
  long skipped = 0;
  std::map<std::size_t, UnmetHypothesis> unmet;
  std::optional<Step> first_undecided;
  std::string undecided_because;
  long open_on_a_tie = 0;                // of the undecided steps; see Assessment
  long tied_in_the_conclusion = 0;       // of those, the steps whose hypotheses certainly hold
  std::optional<KinkMet> by_rule;        // the first gradient without a derivative on which its verdict rests
  std::optional<long> reference_digits;  // of agreement with the reference; see cross_check.hpp
  std::optional<Certificate> all_t;      // with steps = "all", unless the data or the start rule it out
  bool replayed = false;                 // the kernel confirms the first violation
  Step searched_to = 0;  // if it stayed undecided for all t, the steps that were searched one by one
  Room room;

  void add(Step t, const Assessment& assessment);

  // Adds what the method for all t found. Its samples before the step `stepped` were counted while stepping.
  // With `needs_every_t`, a claim that it leaves open is undecided, however many steps held.
  void add(Certificate certificate, Step stepped, bool needs_every_t);
  Verdict verdict() const;
};

}  // namespace bnv
