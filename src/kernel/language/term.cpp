#include "kernel/language/term.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bnv {

std::size_t TermBuilder::slot(const std::string& name, Range range) {
  const auto position = static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
  if (position == max_indices)
    throw InputError(place_, fmt::format("more than {} indices at once", max_indices));
  if (position == names_.size()) {
    names_.push_back(name);
    ranges_.push_back(range);
  }
  return position;
}

Operand TermBuilder::operand(const Term& term) {
  Operand result{term.node};
  for (std::size_t k = 0; k < term.indices.size(); ++k)
    result.slots.push_back(slot(term.indices[k], program_.node(term.node).free[k]));
  return result;
}

void TermBuilder::bind(const Binder& binder) {
  for (std::size_t k = 0; k < binder.indices.size(); ++k) slot(binder.indices[k], binder.ranges[k]);
}

Term TermBuilder::finish(const Node& node, std::size_t free_count) {
  Node complete = node;
  const auto split = ranges_.begin() + static_cast<std::ptrdiff_t>(free_count);
  complete.free.assign(ranges_.begin(), split);
  complete.bound.assign(split, ranges_.end());
  names_.resize(free_count);
  const NodeId id = program_.add(complete);
  if (program_.traits(id).depth > max_formula_depth)
    throw InputError(place_, fmt::format("with its definitions, the formula is more than {} operations deep",
                                         max_formula_depth));
  constexpr std::size_t most_work = 100'000;
  if (program_.traits(id).work > most_work)
    throw InputError(place_,
                     fmt::format("with its definitions, a term takes more than {} operations", most_work));
  return {id, names_};
}

Term TermBuilder::apply(Op op, const std::vector<Term>& operands, std::size_t symbol) {
  Node node{op, symbol};
  for (const Term& term : operands) node.operands.push_back(operand(term));
  return finish(node, names_.size());
}

Term TermBuilder::reduce(Op op, const Binder& binder, const Term& body) {
  for (std::size_t k = 0; k < body.indices.size(); ++k) {
    if (std::ranges::count(binder.indices, body.indices[k]) == 0)
      slot(body.indices[k], program_.node(body.node).free[k]);
  }
  const std::size_t free_count = names_.size();
  bind(binder);
  return finish({.op = op, .operands = {operand(body)}, .filter = binder.filter}, free_count);
}

Comparison TermBuilder::compare(const Proposition& proposition, const Term& lhs, const Term& rhs) {
  bind(proposition.binder);
  Comparison comparison{proposition, operand(lhs), operand(rhs)};
  comparison.ranges = ranges_;
  return comparison;
}

}  // namespace bnv
