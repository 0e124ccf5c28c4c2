#include "verify/tally.hpp"

namespace bnv {
namespace {

std::string why_undecided(const Assessment& assessment) {
  if (!certainly(assessment.hypotheses.truth)) return "a hypothesis could not be certified either way";
  return assessment.conclusion->hopeless ? "a function left its domain" : "the precision cap was reached";
}

}  // namespace

void Tally::add(Outcome outcome, const Conclusion& conclusion) {
  switch (outcome) {
    case Outcome::held: ++held; break;
    case Outcome::tight: ++tight; break;
    case Outcome::violated: ++violated; break;
    case Outcome::undecided: ++undecided; break;
  }
  if (conclusion.vacuous) ++vacuous;
  last = conclusion.shown;
  if (outcome == Outcome::undecided)
    last->outcome = outcome;  // no violation counts while a hypothesis is unknown
  if (outcome == Outcome::violated && !first_violation) first_violation = last;
  keep_worse(worst, *last);
}

void Check::add(Step t, const Assessment& assessment) {
  if (assessment.applies()) {
    const bool decided = assessment.is_decided();
    within.add(decided ? assessment.conclusion->outcome : Outcome::undecided, *assessment.conclusion);
    if (decided || first_undecided) return;
    first_undecided = t;
    undecided_because = why_undecided(assessment);
    return;
  }
  ++skipped;
  if (assessment.conclusion) beyond.add(assessment.conclusion->outcome, *assessment.conclusion);
  for (const Miss& miss : assessment.hypotheses.misses) {
    UnmetHypothesis& entry = unmet[miss.hypothesis];
    ++entry.steps;
    if (!entry.nearest || is_worse(*entry.nearest, miss.observation)) entry.nearest = miss.observation;
  }
}

Verdict Check::verdict() const {
  if (within.violated > 0) return Verdict::refuted;
  if (within.undecided > 0) return Verdict::undecided;
  return within.total() > 0 ? Verdict::holds : Verdict::untested;
}

}  // namespace bnv
