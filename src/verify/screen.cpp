#include "verify/screen.hpp"

#include <algorithm>
#include <limits>

namespace bnv {
namespace {

// Calls `read` with a function from an operand to its position, for each element, and joins the results.
template <class Read>
Glance over_elements(const Instruction& layout, Read read) {
  Glance all;
  for (std::size_t row = 0; row < layout.rows(); ++row) {
    for (std::size_t k = 0; k < layout.width; ++k) {
      const Glance one = read([&](const Access& access) { return access.starts[row] + k * access.stride; });
      if (one.outcome == Outcome::undecided || layout.size == 1) return one;
      if (!one.rank.sharp) return {};
      if (row + k == 0) all = one;
      all.outcome = std::max(all.outcome, one.outcome);
      all.vacuous = all.vacuous && one.vacuous;
      all.inexact_tie = all.inexact_tie || one.inexact_tie;
      if (is_worse(one.rank, all.rank)) all.rank = one.rank;
    }
  }
  return all;
}

// Only sides that are certainly apart are decided here.
Outcome outcome_of(Relation relation, const Estimate& lhs_less_rhs) {
  if (!lhs_less_rhs.is_positive() && !lhs_less_rhs.is_negative()) return Outcome::undecided;
  if (relation == Relation::equal) return Outcome::violated;
  return says_greater(relation) == lhs_less_rhs.is_positive() ? Outcome::held : Outcome::violated;
}

// The sides are not separated, and their gap times 10^digits is certainly smaller than each.
bool is_clear_tie(const Ball& gap, const Estimate& magnified, const Estimate& lhs, const Estimate& rhs) {
  return arb_contains_zero(gap.raw()) != 0 && (abs(lhs) - abs(magnified)).is_positive() &&
         (abs(rhs) - abs(magnified)).is_positive();
}

Outcome outcome_of(Truth truth) {
  if (truth == Truth::unknown) return Outcome::undecided;
  return certainly(truth) ? Outcome::held : Outcome::violated;
}

}  // namespace

Screen::Entry Screen::add(const Comparison& comparison, bool is_hypothesis) {
  const auto [position, is_new] =
      positions_.try_emplace({is_hypothesis, key_of(comparison)}, entries_.size());
  if (!is_new) return position->second;
  Screened& screened = entries_.emplace_back(Screened{&comparison, is_hypothesis});
  screened.plain = lay_out(comparison, {comparison.lhs, comparison.rhs}, {});
  if (const std::optional<Recentred>& other = comparison.recentred) {
    std::vector<Operand> operands{other->lhs, other->rhs};
    if (other->rests) operands.insert(operands.end(), {other->rests->first, other->rests->second});
    screened.recentred = lay_out(comparison, operands, other->guards);
  }
  return entries_.size() - 1;
}

std::optional<Screen::Layout> Screen::lay_out(const Comparison& comparison,
                                              const std::vector<Operand>& operands,
                                              const std::vector<NodeId>& guards) {
  const std::optional<Instruction> aligned =
      tape_.align(operands, comparison.ranges, comparison.ranges.size());
  if (!aligned || comparison.source.binder.filter != Filter::none) return std::nullopt;
  Layout layout{*aligned};
  for (const NodeId guard : guards) {
    const std::optional<Slot> slot = tape_.add(guard);
    if (!slot) return std::nullopt;
    layout.guards.push_back(*slot);
  }
  return layout;
}

void Screen::move_to(Ladder& ladder, Step t) {
  ladder_ = &ladder;
  evaluator_ = &ladder.lowest();
  now_ = t;
  deviations_ = evaluator_->state().has_deviations();
  if (!reader_) reader_.emplace(tape_, *evaluator_);
  reader_->forget();
}

const Screen::Layout* Screen::layout_of(const Screened& screened) const {
  const std::optional<Layout>& layout =
      deviations_ && screened.comparison->recentred ? screened.recentred : screened.plain;
  return layout ? &*layout : nullptr;
}

const Glance& Screen::read(Entry entry) {
  Screened& screened = entries_[entry];
  const Comparison& comparison = *screened.comparison;
  screened.valid_until = now_;
  if (!screened.has_begun && !evaluator_->is_due(comparison)) return screened.glance = {.due = false};
  screened.has_begun = true;
  if (screened.is_hypothesis && program_.traits(comparison.lhs.node).constant &&
      program_.traits(comparison.rhs.node).constant) {
    screened.valid_until = std::numeric_limits<Step>::max();
    return screened.glance = read_constant(comparison);
  }
  // An identity that was tied at the last step will be again, which doubles cannot show.
  const bool tied = screened.glance.outcome == Outcome::tight;
  screened.glance = tied ? Glance() : read_in_doubles(screened);
  if (screened.glance.outcome == Outcome::undecided) return glance_in_arb(entry);
  ++counts_.by_filter;
  return screened.glance;
}

const Glance& Screen::glance_in_arb(Entry entry) {
  Screened& screened = entries_[entry];
  if (screened.glance.in_arb) return screened.glance;
  screened.glance = read_in_arb(screened);
  screened.glance.in_arb = true;
  ++(screened.glance.outcome == Outcome::undecided ? counts_.deferred : counts_.by_arb);
  return screened.glance;
}

Glance Screen::read_constant(const Comparison& hypothesis) {
  const Conditions conditions = assessor_.decide({hypothesis}, *ladder_, now_);
  return {.outcome = outcome_of(conditions.truth),
          .in_arb = true,
          .constant = true,
          .rank = conditions.misses.empty() ? Rank() : Rank(conditions.misses.front().observation)};
}

Glance Screen::read_in_doubles(const Screened& screened) {
  const Layout* layout = layout_of(screened);
  if (layout == nullptr ||
      !std::ranges::all_of(layout->guards, [&](Slot slot) { return reader_->estimates(slot).is_finite(); }))
    return {};
  const Comparison& comparison = *screened.comparison;
  const std::vector<Access>& operands = layout->operands.operands;
  const bool has_limit = !screened.is_hypothesis && assessor_.may_be_vacuous(comparison);
  return over_elements(layout->operands, [&](auto position) -> Glance {
    const auto entry = [&](std::size_t k) {
      return reader_->estimates(operands[k].slot)[position(operands[k])];
    };
    const Estimate lhs = entry(0);
    const Estimate rhs = entry(1);
    const Estimate gap = operands.size() == 2 ? lhs - rhs : entry(2) - entry(3);
    const Outcome outcome = outcome_of(comparison.relation(), gap);
    if (outcome == Outcome::undecided || !lhs.is_finite() || !rhs.is_finite()) return {};
    const Truth vacuous = has_limit ? assessor_.is_vacuous(comparison, {lhs.ball(), rhs.ball()}) : Truth::no;
    if (vacuous == Truth::unknown) return {};
    return {.outcome = outcome,
            .vacuous = certainly(vacuous),
            .rank = {comparison.relation(), outcome, lhs, rhs, gap}};
  });
}

Glance Screen::read_in_arb(const Screened& screened) {
  const Layout* layout = layout_of(screened);
  if (layout == nullptr ||
      !std::ranges::all_of(layout->guards, [&](Slot slot) { return reader_->balls(slot).is_finite(); }))
    return {};
  const Comparison& comparison = *screened.comparison;
  const Relation relation = comparison.relation();
  const std::vector<Access>& operands = layout->operands.operands;
  const bool inexact =
      !reader_->balls(operands[0].slot).may_be_exact() || !reader_->balls(operands[1].slot).may_be_exact();
  return over_elements(layout->operands, [&](auto position) -> Glance {
    const auto entry = [&](std::size_t k) -> Real {
      return k < operands.size() ? reader_->balls(operands[k].slot)[position(operands[k])] : Ball();
    };
    const std::array<Real, 4> values{entry(0), entry(1), entry(2), entry(3)};
    if (!values[0].ball().is_finite() || !values[1].ball().is_finite()) return {};
    const Sides rests{values[2], values[3]};
    const Sides sides{values[0], values[1], operands.size() == 2 ? nullptr : &rests};

    const Sides& apart = sides.rests != nullptr ? rests : sides;
    const Ball gap = apart.lhs.ball() - apart.rhs.ball();
    const std::array<Estimate, 3> rough{Estimate(sides.lhs.ball()), Estimate(sides.rhs.ball()),
                                        Estimate(gap)};

    // Only an identity may tie on its digits here, and not one whose sides the Assessor may know exactly.
    Outcome outcome = Outcome::tight;
    if (screened.is_hypothesis) {
      outcome = outcome_of(truth_of(relation, sides));
    } else if (relation != Relation::equal || !inexact) {
      outcome = truth_of(relation, sides) == Truth::unknown ? Outcome::undecided : judge(relation, sides, 0);
    } else if (!is_clear_tie(gap, rough[2] * tie_factor_, rough[0], rough[1])) {
      outcome = judge(relation, sides, assessor_.settings().digits);
    }
    Rank rank(relation, outcome, rough[0], rough[1], rough[2]);
    rank.sharp = !is_worth_more_digits(evaluator_->state(), now_) || is_sharp(sides.lhs, sides.rhs);
    return {.outcome = outcome,
            .vacuous = certainly(assessor_.is_vacuous(comparison, sides)),
            .inexact_tie = outcome == Outcome::tight && !gap.is_zero() && comparison.lhs != comparison.rhs,
            .rank = rank};
  });
}

}  // namespace bnv
