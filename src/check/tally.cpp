#include "check/tally.hpp"

#include <stdexcept>
#include <utility>

namespace bnv {

std::vector<PartReading> Certificate::parts_at(const Observation& sample) const {
  const auto found = parts.find(sample.step());
  return found != parts.end() ? found->second : std::vector<PartReading>{{sample}};
}

void Tally::count(Outcome outcome, bool is_vacuous, bool is_inexact_tie) {
  switch (outcome) {
    case Outcome::held: ++held; break;
    case Outcome::tight: ++tight; break;
    case Outcome::violated: ++violated; break;
    case Outcome::undecided: ++undecided; break;
  }
  if (is_vacuous) ++vacuous;
  if (is_inexact_tie) ++inexact_ties;
}

void Tally::add(Outcome outcome, const Conclusion& conclusion) {
  count(outcome, conclusion.vacuous, conclusion.has_inexact_tie());
  last = conclusion.shown;
  if (outcome == Outcome::undecided)
    last->outcome = outcome;  // no violation counts while a hypothesis is unknown
  if (outcome == Outcome::violated && !first_violation) first_violation = last;
  if (!first) first = last;
  keep_worse(worst, *last);
}

void ClaimTally::add(Step t, const Assessment& assessment) {
  if (assessment.conclusion && assessment.is_decided())
    room.add(assessment.conclusion->parts, assessment.applies());
  if (assessment.applies()) {
    const bool decided = assessment.is_decided();
    within.add(decided ? assessment.conclusion->outcome : Outcome::undecided, *assessment.conclusion);
    if (!decided && !first_undecided) first_undecided = t;
    if (assessment.is_open_on_a_tie()) ++open_on_a_tie;
    if (assessment.is_open_on_a_tie() && certainly(assessment.hypotheses.truth)) ++tied_in_the_conclusion;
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

void ClaimTally::add(Certificate certificate, Step stepped, bool needs_every_t) {
  if (certificate.verdict == Verdict::proved && within.violated > 0)
    throw std::logic_error(claim->id + " was both proved for all t and violated at a step");
  for (const Observation& sample : certificate.samples) {
    // Those steps were counted, but stepping may have taken for a tie what the bounds for all t tell apart.
    const bool violated = sample.outcome == Outcome::violated;
    if (sample.t < stepped && (!violated || within.violated > 0)) continue;
    within.last = sample;
    room.add(certificate.parts_at(sample), true);
    ++(violated ? within.violated : within.held);
    if (violated && !within.first_violation) within.first_violation = sample;
    keep_worse(within.worst, sample);
  }
  if (certificate.unmet) unmet = {{*certificate.unmet, {skipped, std::nullopt}}};

  if (certificate.verdict == Verdict::undecided && needs_every_t && within.violated == 0 &&
      !first_undecided) {
    first_undecided = stepped;
    undecided_because = certificate.because;
  }
  all_t = std::move(certificate);
}

Verdict ClaimTally::verdict() const {
  if (within.violated > 0) return Verdict::refuted;
  if (all_t && (all_t->verdict == Verdict::proved || all_t->verdict == Verdict::refuted))
    return all_t->verdict;
  if (first_undecided) return Verdict::undecided;
  return within.total() > 0 ? Verdict::holds : Verdict::untested;
}

}  // namespace bnv
