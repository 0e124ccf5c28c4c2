#include "verify/sieve.hpp"

#include <algorithm>
#include <numbers>
#include <stdexcept>
#include <utility>

namespace bnv {
namespace {

double log_height(const Estimate& x) {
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

Sieve::Sieve(const Program& program, Extents extents, const Assessor& assessor, std::vector<Check>& checks)
    : screen_(program, extents, assessor), assessor_(assessor), checks_(checks) {
  for (const Check& check : checks) {
    Standing& standing = standings_.emplace_back();
    for (const Comparison& hypothesis : check.form->hypotheses)
      standing.hypotheses.push_back(screen_.add(hypothesis, true));
    for (const Comparison& conclusion : check.form->checks)
      standing.conclusions.push_back(screen_.add(conclusion, false));
    standing.nearest.resize(standing.hypotheses.size());
  }
}

void Sieve::move_to(Ladder& ladder, Step t) {
  screen_.move_to(ladder, t);
  now_ = ladder.lowest().moment();
}

bool Sieve::settle(std::size_t k) {
  Standing& standing = standings_[k];
  Check& check = checks_[k];
  bool applies = true;
  for (const Screen::Entry entry : standing.hypotheses) {
    const Glance& hypothesis = screen_.glance(entry);
    if (hypothesis.due && hypothesis.outcome == Outcome::undecided) return false;
    applies = applies && hypothesis.due && hypothesis.outcome == Outcome::held;
  }
  const bool due = std::ranges::all_of(standing.conclusions,
                                       [&](Screen::Entry entry) { return screen_.glance(entry).due; });
  if (due && !count_conclusion(standing, check, applies)) return false;
  if (!due || !applies) count_misses(standing, check);
  return true;
}

bool Sieve::count_conclusion(Standing& standing, Check& check, bool applies) {
  Leader& leader = applies ? standing.worst : standing.worst_beyond;
  Tally& tally = applies ? check.within : check.beyond;
  Outcome outcome = Outcome::held;
  bool vacuous = true;
  bool inexact_tie = false;
  const Rank* best = leader.rank ? &*leader.rank : nullptr;
  std::optional<Rank> contender;
  const Rank* shown = nullptr;
  for (const Screen::Entry entry : standing.conclusions) {
    const Glance* part = &screen_.glance(entry);
    const auto is_rankable = [&] {
      return part->rank.sharp || (best != nullptr && is_clearly_better(part->rank, *best));
    };
    if (part->outcome != Outcome::undecided && !is_rankable()) part = &screen_.glance_in_arb(entry);
    if (part->outcome == Outcome::undecided || !is_rankable()) return false;
    if (part->rank.sharp && (best == nullptr || is_worse(part->rank, *best)))
      best = &contender.emplace(part->rank);
    if (shown == nullptr || is_worse(part->rank, *shown)) shown = &part->rank;
    outcome = std::max(outcome, part->outcome);
    vacuous = vacuous && part->vacuous;
    inexact_tie = inexact_tie || part->inexact_tie;
  }
  // The first violation is the witness, so the plain path must find it too; and a first tie gets more digits.
  if (outcome == Outcome::tight && applies && tally.total() == 0) return false;
  if (outcome == Outcome::violated && !tally.first_violation) return false;

  tally.count(outcome, vacuous, inexact_tie);
  const bool has_ratio = shown->ratio && shown->ratio->is_positive();
  check.history.add(static_cast<double>(now_.t), outcome, applies,
                    has_ratio ? log_height(*shown->ratio) : no_height,
                    has_ratio ? no_height : log_height(abs(shown->slack)));
  if (contender) leader = {contender, now_, outcome};
  if (applies) standing.last = {std::nullopt, now_, outcome};
  return true;
}

// How near a hypothesis came matters only while the claim has never applied.
void Sieve::count_misses(Standing& standing, Check& check) {
  ++check.skipped;
  for (std::size_t k = 0; k < standing.hypotheses.size(); ++k) {
    const Glance& hypothesis = screen_.glance(standing.hypotheses[k]);
    if (!hypothesis.due || hypothesis.outcome != Outcome::violated) continue;
    ++check.unmet[k].steps;
    Leader& nearest = standing.nearest[k];
    if (check.within.total() > 0 || (nearest.rank && hypothesis.constant)) continue;
    Rank rank = hypothesis.rank;
    rank.outcome = Outcome::violated;
    if (!nearest.rank || is_worse(*nearest.rank, rank)) nearest = {rank, now_};
  }
}

void Sieve::note(std::size_t k) {
  const auto update = [&](Leader& leader, const Tally& tally) {
    if (!tally.worst || tally.worst->t != now_.t) return;
    const Rank rank(*tally.worst);
    if (!leader.rank || is_worse(rank, *leader.rank)) leader = {rank};
  };
  update(standings_[k].worst, checks_[k].within);
  update(standings_[k].worst_beyond, checks_[k].beyond);
}

std::optional<Observation> Sieve::recall(Leader& leader, const Check& check, Tally& tally,
                                         Evaluator& evaluator) const {
  const Moment moment = std::exchange(leader.moment, {});
  if (!moment.state) return std::nullopt;
  std::optional<Conclusion> conclusion;
  evaluator.revisit(moment, [&] {
    conclusion = assessor_.read_conclusion(*check.form, evaluator, moment.t, assessor_.settings().digits);
  });
  const Outcome outcome = conclusion.value().outcome;
  const bool violated = outcome == Outcome::violated;
  Observation shown = conclusion->shown.value();
  if (violated && leader.outcome == Outcome::tight) {
    // Exact arithmetic has told apart what agreed to all the digits asked for.
    --tally.tight;
    ++tally.violated;
    keep_first(tally.first_violation, shown, [](const Observation&, const Observation&) { return false; });
    keep_worse(tally.worst, shown);
    return shown;
  }
  if (violated ? leader.outcome == Outcome::held
               : outcome == Outcome::held && leader.outcome == Outcome::violated)
    throw std::logic_error("the fast and the plain path disagree on " + check.claim->id);
  if (outcome != leader.outcome) shown.outcome = leader.outcome;
  return shown;
}

void Sieve::flush(Evaluator& evaluator) {
  const auto worse = [](const Observation& a, const Observation& b) { return is_worse(a, b); };
  for (std::size_t k = 0; k < checks_.size(); ++k) {
    Standing& standing = standings_[k];
    Check& check = checks_[k];
    const std::optional<Observation> worst = recall(standing.worst, check, check.within, evaluator);
    keep_first(check.within.worst, worst, worse);
    keep_first(check.beyond.worst, recall(standing.worst_beyond, check, check.beyond, evaluator), worse);
    const Step last = standing.last.moment.t;
    if (standing.last.moment.state && (!check.within.last || check.within.last->t < last))
      check.within.last =
          worst && worst->t == last ? worst : recall(standing.last, check, check.within, evaluator);
    standing.last = {};

    for (std::size_t index = 0; index < standing.nearest.size(); ++index) {
      const Moment moment = std::exchange(standing.nearest[index].moment, {});
      if (!moment.state || check.within.total() > 0) continue;
      evaluator.revisit(moment, [&] {
        for (const Miss& miss :
             assessor_.read_conditions({check.form->hypotheses[index]}, evaluator, moment.t).misses) {
          keep_first(check.unmet[index].nearest, miss.observation,
                     [](const Observation& a, const Observation& b) { return is_worse(b, a); });
        }
      });
    }
  }
  now_ = {};
  screen_.forget_evaluator();
}

}  // namespace bnv
