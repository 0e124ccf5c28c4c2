#include "models/paper/all_time/range_evaluator.hpp"

#include <algorithm>

#include "kernel/judge.hpp"
#include "kernel/language/operations.hpp"

namespace bnv {
namespace {

Truth compare(Relation relation, const Interval& a, const Interval& b) {
  switch (relation) {
    case Relation::less: return less(a, b);
    case Relation::less_equal: return less_equal(a, b);
    case Relation::equal: return both(less_equal(a, b), less_equal(b, a));
    default: return compare(mirrored(relation), b, a);
  }
}

bool is_pointwise(Op op) {
  using enum Op;
  return is_function(op) ||
         std::ranges::count(
             std::array{negate, add, subtract, multiply, divide, power, min, max, sqrt_nonnegative}, op) > 0;
}

}  // namespace

Relation mirrored(Relation relation) { return static_cast<Relation>(4 - static_cast<int>(relation)); }

Relation relation_to_time(const Program& program, const Comparison& comparison) {
  return program.node(comparison.lhs.node).op == Op::now ? comparison.relation()
                                                         : mirrored(comparison.relation());
}

Truth RangeContext::fixed_truth(const Comparison& comparison) const {
  Truth truth = Truth::yes;
  constants.for_each(
      comparison, [&](const Sides& sides) { truth = both(truth, truth_of(comparison.relation(), sides)); });
  return truth;
}

RangeEvaluator::RangeEvaluator(const RangeContext& context, const StateBounds& enclosure)
    : context_(context), state_(&enclosure) {}

RangeEvaluator::RangeEvaluator(const RangeContext& context, const Region& region,
                               std::optional<TimeId> entered_at)
    : context_(context), region_(&region), entered_at_(entered_at) {}

const ExpPolynomial& RangeEvaluator::value(NodeId id) {
  const auto found = values_.find(id);
  return found != values_.end() ? found->second : values_.emplace(id, compute(id)).first->second;
}

ExpPolynomial RangeEvaluator::compute(NodeId id) {
  const Program& program = context_.program;
  const Node& node = program.node(id);
  if (program.is_fixed(id) && node.free.empty()) return Interval(context_.constants.value({id}).ball());
  switch (node.op) {
    case Op::quantity: return quantity(node.symbol);
    case Op::now:
      if (state_ != nullptr) return steps(state_->first, state_->last);
      return ExpPolynomial(steps(region_->first, region_->last)) + region_->elapsed;
    case Op::time: return steps(state_at(node.symbol).first, state_at(node.symbol).last);
    case Op::at: return RangeEvaluator(context_, state_at(node.symbol)).value(operand(id, 0));
    case Op::either: return value(operand(id, 1));
    case Op::next: throw OutOfReach("it names the next step");
    case Op::subtract:
      if (is_gamma_rise(id)) return region_->gamma_rise;
      if (std::optional<ExpPolynomial> known = difference(operand(id, 0), operand(id, 1))) return *known;
      break;
    case Op::multiply:  // x itself, which P * (x / P) would only enclose
      for (std::size_t k = 0; k < 2; ++k) {
        if (is(operand(id, k), quantity::patches) && is_gamma_rise(operand(id, 1 - k)))
          return ExpPolynomial::exponential({0, 1}, {});
      }
      break;
    default: break;
  }
  if (!node.bound.empty())
    return node.free.empty() && node.filter == Filter::none && has_entries(node.bound) ? reduce_entries(node)
                                                                                       : reduce(node);
  if (is_so_far(node.op)) throw OutOfReach("it runs over the steps so far");
  if (!is_pointwise(node.op)) throw OutOfReach("it uses a function that has no bound over all t");
  const ExpPolynomial& first = value(operand(id, 0));
  return node.operands.size() == 1 ? apply(node.op, first) : apply(node.op, first, value(operand(id, 1)));
}

ExpPolynomial RangeEvaluator::quantity(QuantityId which) const {
  if (state_ != nullptr && state_->values.contains(which)) return (*state_)[which];
  if (region_ != nullptr && region_->curves.contains(which)) return region_->curves.at(which);
  throw OutOfReach(context_.program.vocabulary()[which].written_name() + " has no bound over all t");
}

// One curve holds every term, so at each x it holds their least, their greatest and their mean.
ExpPolynomial RangeEvaluator::reduce(const Node& node) {
  if (node.filter != Filter::none) throw OutOfReach("it reduces over some pairs of indices only");
  ExpPolynomial result = value(node.operands[0].node);
  if (node.op == Op::mean || node.op == Op::least || node.op == Op::greatest) return result;
  if (node.op != Op::sum) throw OutOfReach("it uses a reduction that has no bound over all t");
  for (const Range range : node.bound)
    result = result * ExpPolynomial(static_cast<long>(context_.extents.of(range)));
  return result;
}

bool RangeEvaluator::has_entries(const std::vector<Range>& ranges) const {
  constexpr std::size_t most_entries = 10'000;
  std::size_t count = 1;
  for (const Range range : ranges) count = std::min(count * context_.extents.of(range), most_entries + 1);
  return state_ != nullptr && !state_->entries.empty() && !ranges.empty() && count <= most_entries;
}

// The value for one choice of the indices. Wherever that is not known, the bound for all of them serves.
ExpPolynomial RangeEvaluator::entry(const Operand& operand, const Indices& outer) {
  const Node& node = context_.program.node(operand.node);
  if (node.free.empty()) return value(operand.node);
  Indices indices{};
  std::size_t position = 0;
  for (std::size_t k = 0; k < node.free.size(); ++k) {
    indices[k] = outer[operand.slots[k]];
    position = position * context_.extents.of(node.free[k]) + indices[k];
  }
  if (node.op == Op::quantity && state_->entries.contains(node.symbol))
    return state_->entries.at(node.symbol).at(position);
  if (!is_pointwise(node.op)) return value(operand.node);
  const ExpPolynomial first = entry(node.operands[0], indices);
  return node.operands.size() == 1 ? apply(node.op, first)
                                   : apply(node.op, first, entry(node.operands[1], indices));
}

ExpPolynomial RangeEvaluator::reduce_entries(const Node& node) {
  ExpPolynomial result;
  long count = 0;
  for_each_index(node.bound, Filter::none, context_.extents, {}, 0, [&](const Indices& indices) {
    const ExpPolynomial term = entry(node.operands[0], indices);
    result = count++ == 0 ? term : apply(node.op, result, term);
  });
  return node.op == Op::mean ? result / ExpPolynomial(steps(count, count)) : result;
}

// At a precision that holds both numbers exactly.
Interval RangeEvaluator::steps(const Rational& first, const Rational& last) const {
  const Bits precision = std::max(context_.constants.precision(), last.bits());
  return {Ball(first, precision), Ball(last, precision)};
}

const StateBounds& RangeEvaluator::state_at(TimeId id) const {
  const HittingTimeRange& hit = context_.hitting_times[id];
  if (!hit.reached) throw OutOfReach(context_.program.times()[id].name + " was not located");
  return hit.state.value();
}

bool RangeEvaluator::is(NodeId id, QuantityId which) const {
  return op(id) == Op::quantity && context_.program.node(id).symbol == which;
}

bool RangeEvaluator::is_at_entry(NodeId id, QuantityId which) const {
  return op(id) == Op::at && entered_at_ == context_.program.node(id).symbol && is(operand(id, 0), which);
}

bool RangeEvaluator::is_gamma_rise(NodeId id) const {
  return op(id) == Op::subtract && is(operand(id, 0), quantity::gamma) &&
         is_at_entry(operand(id, 1), quantity::gamma);
}

// The differences that are known better than by subtracting two enclosures.
std::optional<ExpPolynomial> RangeEvaluator::difference(NodeId a, NodeId b) {
  if (is(a, quantity::w_norm) && is(b, quantity::w0_norm))  // the norm of w never falls
    return max(value(a) - value(b), ExpPolynomial(0));
  if (region_ == nullptr) return std::nullopt;

  if (op(a) == Op::now && op(b) == Op::time && entered_at_ == context_.program.node(b).symbol)
    return region_->elapsed;

  if (op(a) != Op::divide || op(b) != Op::divide) return std::nullopt;
  const bool one_margin = is(operand(a, 0), quantity::u_patch) || (is(operand(a, 0), quantity::u_sample) &&
                                                                   context_.extents.of(patch_set.range) == 1);
  if (one_margin && is(operand(a, 1), quantity::w_norm) && is(operand(b, 1), quantity::w_star_norm) &&
      op(operand(b, 0)) == Op::number && value(operand(b, 0)).factor[0].is_exactly(1))
    return region_->margin_gap;
  return std::nullopt;
}

Ordered RangeEvaluator::ordered(const Comparison& comparison) {
  if (comparison.source.binder.filter != Filter::none)
    throw OutOfReach("it ranges over some pairs of indices only");
  const bool strict = is_strict(comparison.relation());
  const bool reversed = says_greater(comparison.relation());
  const Operand& smaller = reversed ? comparison.rhs : comparison.lhs;
  const Operand& larger = reversed ? comparison.lhs : comparison.rhs;
  std::optional<Ordered> failing;
  if (has_entries(comparison.ranges)) {
    for_each_index(comparison.ranges, Filter::none, context_.extents, {}, 0, [&](const Indices& indices) {
      if (failing) return;
      Ordered sides{entry(smaller, indices), entry(larger, indices), strict};
      if (stays_below(sides.larger, sides.smaller, !strict)) failing = std::move(sides);
    });
  }
  return failing ? *std::move(failing) : Ordered{value(smaller.node), value(larger.node), strict};
}

// If the entry time is defined by residual <= B for a fixed B, then residual <= B f follows from
// shrinkage <= f. The two sides may be too close at the entry for enclosures to part them.
bool RangeEvaluator::follows_from_entry(const Comparison& comparison) {
  const auto bound_on_residual = [&](const Comparison& c) -> std::optional<NodeId> {
    if (c.relation() == Relation::less_equal && is(c.lhs.node, quantity::residual)) return c.rhs.node;
    if (c.relation() == Relation::greater_equal && is(c.rhs.node, quantity::residual)) return c.lhs.node;
    return std::nullopt;
  };
  const std::optional<NodeId> claimed = bound_on_residual(comparison);
  if (!entered_at_ || !claimed) return false;
  std::vector<NodeId> bounds;
  for (const Comparison& condition : context_.program.times()[*entered_at_].conditions) {
    const std::optional<NodeId> bound = bound_on_residual(condition);
    if (bound && context_.program.is_fixed(*bound) && condition.ranges.empty()) bounds.push_back(*bound);
  }
  const auto is_bound = [&](NodeId id) {
    return std::ranges::count(bounds, id) > 0 || is_at_entry(id, quantity::residual);
  };
  if (is_bound(*claimed)) return stays_below(region_->shrinkage, ExpPolynomial(1), false);
  if (op(*claimed) != Op::multiply) return false;
  return std::ranges::any_of(std::array<std::size_t, 2>{0, 1}, [&](std::size_t k) {
    return is_bound(operand(*claimed, k)) &&
           stays_below(region_->shrinkage, value(operand(*claimed, 1 - k)), false);
  });
}

Truth RangeEvaluator::truth_against_time(const Comparison& comparison) const {
  const HittingTimeRange& hit = context_.hitting_times[comparison.time.value()];
  const Relation relation = relation_to_time(context_.program, comparison);
  if (hit.never) return known(relation == Relation::less || relation == Relation::less_equal);
  if (state_ == nullptr || !hit.reached) return Truth::unknown;
  return compare(relation, steps(state_->first, state_->last), steps(hit.state->first, hit.state->last));
}

Truth RangeEvaluator::truth(const Comparison& comparison) {
  if (comparison.time) return truth_against_time(comparison);
  if (context_.program.is_fixed(comparison)) return context_.fixed_truth(comparison);
  const Ordered sides = ordered(comparison);
  if (comparison.relation() == Relation::equal) {
    if (!sides.smaller.is_flat() || !sides.larger.is_flat()) throw OutOfReach("it is an identity");
    return compare(Relation::equal, sides.smaller.factor[0], sides.larger.factor[0]);
  }
  const auto [low, high] = says_greater(comparison.relation())
                               ? std::pair(comparison.rhs.node, comparison.lhs.node)
                               : std::pair(comparison.lhs.node, comparison.rhs.node);
  const bool says_norm_never_falls =
      !sides.strict && is(low, quantity::w0_norm) && is(high, quantity::w_norm);
  if (says_norm_never_falls || stays_below(sides.smaller, sides.larger, sides.strict) ||
      follows_from_entry(comparison))
    return Truth::yes;
  return stays_below(sides.larger, sides.smaller, !sides.strict) ? Truth::no : Truth::unknown;
}

Truth RangeEvaluator::truth(const std::vector<Comparison>& comparisons) {
  Truth all = Truth::yes;
  for (const Comparison& comparison : comparisons) {
    if (all != Truth::no) all = both(all, truth(comparison));
  }
  return all;
}

}  // namespace bnv
