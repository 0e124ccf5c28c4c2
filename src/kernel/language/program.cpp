#include "kernel/language/program.hpp"

#include <algorithm>

#include "kernel/language/functions.hpp"

namespace bnv {

ComparisonKey key_of(const Comparison& comparison) {
  return {comparison.lhs, comparison.rhs, comparison.ranges, comparison.relation(),
          comparison.source.binder.filter};
}

NodeId Program::add(const Node& node) {
  const auto [entry, is_new] = node_ids_.try_emplace(node, nodes_.size());
  if (is_new) {
    traits_.push_back(derive_traits(node));
    nodes_.push_back(node);
    lookahead_ = std::max(lookahead_, traits_.back().lookahead);
  }
  return entry->second;
}

NodeId Program::add_number(const Rational& value) {
  const auto [entry, is_new] = number_ids_.try_emplace(value, numbers_.size());
  if (is_new) numbers_.push_back(value);
  return add({Op::number, entry->second});
}

TimeId Program::add_time(FirstTime time) {
  std::vector<ComparisonKey> conditions;
  for (const Comparison& condition : time.conditions) conditions.push_back(key_of(condition));
  const auto [entry, is_new] = time_ids_.try_emplace({time.name, std::move(conditions)}, times_.size());
  if (is_new) times_.push_back(std::move(time));
  return entry->second;
}

std::set<QuantityId> Program::quantities(const std::vector<Comparison>& comparisons) const {
  std::set<QuantityId> named;
  for (const Comparison& comparison : comparisons) {
    for (const NodeId side : {comparison.lhs.node, comparison.rhs.node})
      named.insert(traits_[side].quantities.begin(), traits_[side].quantities.end());
  }
  return named;
}

std::set<NodeId> Program::totals(const std::vector<Comparison>& comparisons) const {
  std::set<NodeId> needed;
  for (const Comparison& comparison : comparisons) {
    for (const NodeId side : {comparison.lhs.node, comparison.rhs.node})
      needed.merge(std::set(traits_[side].totals));
  }
  return needed;
}

NodeTraits Program::derive_traits(const Node& node) const {
  NodeTraits traits;
  const bool of_quantity = node.op == Op::quantity || node.op == Op::common || node.op == Op::deviation;
  traits.needs_model = !node.bound.empty() || of_quantity || node.op == Op::now || node.op == Op::time ||
                       node.op == Op::time_so_far || node.op == Op::next || node.op == Op::at;
  for (const Operand& operand : node.operands) {
    const NodeTraits& below = traits_[operand.node];
    traits.constant = traits.constant && below.constant;
    traits.needs_model = traits.needs_model || below.needs_model;
    traits.names_t = traits.names_t || below.names_t;
    traits.has_jumps =
        traits.has_jumps || below.has_jumps || (is_function(node.op) && has_jumps(function_of(node.op)));
    traits.depth = std::max(traits.depth, below.depth + 1);
    traits.work += operand.slots.empty() ? 1 : below.work;
    traits.lookahead = std::max(traits.lookahead, below.lookahead);
    traits.quantities.insert(below.quantities.begin(), below.quantities.end());
    traits.awaited.insert(below.awaited.begin(), below.awaited.end());
    traits.totals.insert(below.totals.begin(), below.totals.end());
  }
  const auto nested =
      std::ranges::count_if(node.free, [&](Range range) { return vocabulary_.index_set(range).nested; });
  traits.tabulated = node.op != Op::next && node.op != Op::at &&
                     (of_quantity || (nested <= 1 && std::ssize(node.free) - nested <= 1));
  if (of_quantity) {
    traits.constant = vocabulary_[node.symbol].varies == Varies::no;
    traits.quantities.insert(node.symbol);
  }
  if (node.op == Op::model_term || is_so_far(node.op)) {
    traits.needs_model = traits.tabulated = true;
    traits.constant = false;
  }
  if (is_so_far(node.op)) traits.totals.insert(nodes_.size());
  if (node.op == Op::now || node.op == Op::time_so_far) traits.constant = false;
  if (node.op == Op::now || is_so_far(node.op)) traits.names_t = true;
  if (node.op == Op::next) ++traits.lookahead;
  if (node.op == Op::time || node.op == Op::at) {
    traits.constant = true;
    traits.awaited.insert(node.symbol);
  }
  if (node.op == Op::time || node.op == Op::at || node.op == Op::time_so_far) {
    traits.quantities.merge(quantities(times_[node.symbol].conditions));
    traits.totals.merge(totals(times_[node.symbol].conditions));
  }
  return traits;
}

}  // namespace bnv
