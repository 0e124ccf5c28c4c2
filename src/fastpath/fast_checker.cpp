#include "fastpath/fast_checker.hpp"

#include <algorithm>
#include <numbers>
#include <stdexcept>
#include <utility>

namespace bnv {
namespace {

double log_height(const DoubleBall& x) {
  if (!x.is_positive()) return no_height;
  return (std::log(x.value()) + static_cast<double>(x.envelope().exponent) * std::numbers::ln2) *
         std::numbers::log10e;
}

// Of two that rank alike, the earlier stays.
template <class Before>
void keep_first(std::optional<Observation>& kept, const std::optional<Observation>& other, Before before) {
  if (!other) return;
  if (!kept || (kept->t < other->t ? before(*other, *kept) : !before(*kept, *other))) kept = other;
}

}  // namespace

FastChecker::FastChecker(const Program& program, const Extents& extents, const StepChecker& checker,
                         std::vector<ClaimTally>& checks)
    : filter_(program, extents, checker), checker_(checker), checks_(checks) {
  for (const ClaimTally& check : checks) {
    ClaimState& claim = states_.emplace_back();
    for (const Comparison& hypothesis : check.form->hypotheses)
      claim.hypotheses.push_back(filter_.add(hypothesis, true));
    for (const Comparison& conclusion : check.form->checks)
      claim.conclusions.push_back(filter_.add(conclusion, false));
    claim.nearest.resize(claim.hypotheses.size());
    claim.unmet.resize(claim.hypotheses.size());
    claim.lookahead =
        std::max(lookahead_of(program, check.form->hypotheses), lookahead_of(program, check.form->checks));
  }
}

void FastChecker::move_to(PrecisionLadder& ladder, Step t) {
  filter_.move_to(ladder, t);
  evaluator_ = &ladder.lowest();
  now_ = evaluator_->moment();
}

KeptState FastChecker::moment(const ClaimState& claim) const {
  return claim.lookahead == 0 ? now_ : evaluator_->moment(claim.lookahead);
}

bool FastChecker::settle(std::size_t k) {
  ClaimState& claim = states_[k];
  ClaimTally& check = checks_[k];
  bool applies = true;
  for (const ComparisonFilter::Entry entry : claim.hypotheses) {
    const FilterResult& hypothesis = filter_.result(entry);
    if (hypothesis.due && hypothesis.outcome == Outcome::undecided) return false;
    applies = applies && hypothesis.due && hypothesis.outcome == Outcome::held;
  }
  const bool due = std::ranges::all_of(
      claim.conclusions, [&](ComparisonFilter::Entry entry) { return filter_.result(entry).due; });
  if (due && !count_conclusion(claim, check, applies)) return false;
  if (!due || !applies) count_misses(claim, check);
  return true;
}

bool FastChecker::count_conclusion(ClaimState& claim, ClaimTally& check, bool applies) {
  KeptStep& kept_step = applies ? claim.worst : claim.worst_beyond;
  Tally& tally = applies ? check.within : check.beyond;
  Outcome outcome = Outcome::held;
  bool vacuous = true;
  bool inexact_tie = false;
  const FilterSeverity* best = kept_step.severity ? &*kept_step.severity : nullptr;
  std::optional<FilterSeverity> contender;
  const FilterSeverity* shown = nullptr;
  for (const ComparisonFilter::Entry entry : claim.conclusions) {
    const FilterResult* part = &filter_.result(entry);
    // The filter has only the working precision, at which a tie has not been tried in earnest.
    const auto is_untried_tie = [&] { return part->inexact_tie && check.tie_effort != TieEffort::least; };
    if (applies && (part->outcome == Outcome::undecided || is_untried_tie()))
      part = &filter_.decide_if_constant(entry);
    const auto is_rankable = [&] {
      return part->severity.rankable || (best != nullptr && is_clearly_better(part->severity, *best));
    };
    if (part->outcome != Outcome::undecided && !is_rankable()) part = &filter_.read_again_in_arb(entry);
    if (part->outcome == Outcome::undecided || !is_rankable()) return false;
    if (applies && is_untried_tie() && !part->constant) return false;
    if (part->severity.rankable && (best == nullptr || is_worse(part->severity, *best)))
      best = &contender.emplace(part->severity);
    if (shown == nullptr || is_worse(part->severity, *shown)) shown = &part->severity;
    outcome = std::max(outcome, part->outcome);
    vacuous = vacuous && part->vacuous;
    inexact_tie = inexact_tie || part->inexact_tie;
  }
  // The first violation is the witness, so the plain path must find it too.
  if (outcome == Outcome::violated && !tally.first_violation) return false;

  tally.count(outcome, vacuous, inexact_tie);
  const bool has_ratio = shown->ratio && shown->ratio->is_positive();
  check.history.add(static_cast<double>(now_.t), outcome, applies,
                    has_ratio ? log_height(*shown->ratio) : no_height,
                    has_ratio ? no_height : log_height(abs(shown->slack)));
  if (contender) kept_step = {contender, moment(claim), outcome};
  if (applies) claim.last = {std::nullopt, moment(claim), outcome};
  return true;
}

// How near a hypothesis came matters only while the claim has never applied.
void FastChecker::count_misses(ClaimState& claim, ClaimTally& check) {
  ++check.skipped;
  const bool has_applied = check.within.total() > 0;
  for (std::size_t k = 0; k < claim.hypotheses.size(); ++k) {
    const FilterResult& hypothesis = filter_.result(claim.hypotheses[k]);
    if (!hypothesis.due || hypothesis.outcome != Outcome::violated) continue;
    const bool is_first = claim.unmet[k] == nullptr;
    if (is_first) claim.unmet[k] = &check.unmet[k];
    ++claim.unmet[k]->steps;
    if (has_applied || (hypothesis.constant && !is_first)) continue;
    KeptStep& nearest = claim.nearest[k];
    FilterSeverity severity = hypothesis.severity;
    severity.outcome = Outcome::violated;
    if (!nearest.severity || is_worse(*nearest.severity, severity)) nearest = {severity, moment(claim)};
  }
}

void FastChecker::note(std::size_t k) {
  const auto update = [&](KeptStep& kept_step, const Tally& tally) {
    if (!tally.worst || tally.worst->t != now_.t) return;
    const FilterSeverity severity(*tally.worst);
    if (!kept_step.severity || is_worse(severity, *kept_step.severity)) kept_step = {severity};
  };
  update(states_[k].worst, checks_[k].within);
  update(states_[k].worst_beyond, checks_[k].beyond);
}

std::optional<Observation> FastChecker::recall(KeptStep& kept_step, const ClaimTally& check, Tally& tally,
                                               Evaluator& evaluator) const {
  const KeptState moment = std::exchange(kept_step.moment, {});
  if (!moment.state) return std::nullopt;
  std::optional<Conclusion> conclusion;
  evaluator.revisit(moment, [&] {
    conclusion = checker_.read_conclusion(*check.form, evaluator, moment.t, checker_.settings().digits);
  });
  const Outcome outcome = conclusion.value().outcome;
  const bool violated = outcome == Outcome::violated;
  Observation shown = conclusion->shown.value();
  if (violated && kept_step.outcome == Outcome::tight) {
    // Exact arithmetic has told apart what agreed to all the digits asked for.
    --tally.tight;
    ++tally.violated;
    keep_first(tally.first_violation, shown, [](const Observation&, const Observation&) { return false; });
    keep_worse(tally.worst, shown);
    return shown;
  }
  if (violated ? kept_step.outcome == Outcome::held
               : outcome == Outcome::held && kept_step.outcome == Outcome::violated)
    throw std::logic_error("the fast and the plain path disagree on " + check.claim->id);
  if (outcome != kept_step.outcome) shown.outcome = kept_step.outcome;
  return shown;
}

void FastChecker::flush(Evaluator& evaluator) {
  const auto worse = [](const Observation& a, const Observation& b) { return is_worse(a, b); };
  for (std::size_t k = 0; k < checks_.size(); ++k) {
    ClaimState& claim = states_[k];
    ClaimTally& check = checks_[k];
    const std::optional<Observation> worst = recall(claim.worst, check, check.within, evaluator);
    keep_first(check.within.worst, worst, worse);
    keep_first(check.beyond.worst, recall(claim.worst_beyond, check, check.beyond, evaluator), worse);
    const Step last = claim.last.moment.t;
    if (claim.last.moment.state && (!check.within.last || check.within.last->t < last))
      check.within.last =
          worst && worst->t == last ? worst : recall(claim.last, check, check.within, evaluator);
    claim.last = {};

    for (std::size_t index = 0; index < claim.nearest.size(); ++index) {
      const KeptState moment = std::exchange(claim.nearest[index].moment, {});
      if (!moment.state || check.within.total() > 0) continue;
      evaluator.revisit(moment, [&] {
        for (const Miss& miss :
             checker_.read_conditions({check.form->hypotheses[index]}, evaluator, moment.t).misses)
          keep_first(check.unmet[index].nearest, miss.observation,
                     [](const Observation& a, const Observation& b) { return is_worse(b, a); });
      });
    }
  }
  now_ = {};
  filter_.forget_evaluator();
}

}  // namespace bnv
