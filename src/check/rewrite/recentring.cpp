// Late in a run the margins agree to thousands of digits, so u[j] - u[i] cannot be had by subtracting them.
// This writes each subformula as a leading part plus a rest, starting from u[i] = common + deviation[i]:
//
//   rest(x y) = lead(x) rest(y) + rest(x) y,        rest(x / y) = (rest(x) - lead(x / y) rest(y)) / y,
//   rest(exp x) = exp(lead x) expm1(rest x),        rest(log x) = log1p(rest(x) / lead(x)),
//
// and cancels leading parts that are the same formula, in a difference or between the sides. Each rule is
// an identity wherever both parts are defined. None knows what the terms mean.

#include <algorithm>
#include <map>
#include <set>

#include "check/rewrite/rewriting.hpp"

namespace bnv {
namespace {

// value = lead + rest. Without a rest, the lead is the value.
struct Split {
  Term value;
  Term lead;
  std::optional<Term> rest;
};

Split whole(const Term& term) { return {term, term, std::nullopt}; }

// An index is named by its position in the node that is being split.
std::string index_name(std::size_t position) { return std::to_string(position); }
std::size_t position_of(const std::string& name) { return std::stoul(name); }

class Recentrer {
 public:
  Recentrer(Program& program, Place place) : program_(program), place_(std::move(place)) {}

  Split split(const Operand& operand) {
    auto known = splits_.find(operand.node);
    if (known == splits_.end()) known = splits_.emplace(operand.node, split_node(operand.node)).first;
    Split result = known->second;
    const auto rename = [&](Term& term) {
      for (std::string& name : term.indices) name = index_name(operand.slots[position_of(name)]);
    };
    rename(result.value);
    rename(result.lead);
    if (result.rest) rename(*result.rest);
    return result;
  }

  // If so, the lead drops out of what is evaluated, and a guard must see that it is defined.
  bool cancels(const Split& a, const Split& b) {
    if (a.lead.node != b.lead.node || !a.lead.indices.empty() || (!a.rest && !b.rest)) return false;
    guards_.insert(a.lead.node);
    return true;
  }

  Term rest_of(const Split& x) { return x.rest ? *x.rest : Term{program_.add_number(0)}; }
  std::vector<NodeId> guards() const { return {guards_.begin(), guards_.end()}; }

 private:
  Term apply(Op op, const std::vector<Term>& operands) {
    return TermBuilder(program_, place_).apply(op, operands);
  }

  Split split_node(NodeId id) {
    const Node node = program_.node(id);  // a copy: adding nodes moves them
    Term self{id};
    for (std::size_t k = 0; k < node.free.size(); ++k) self.indices.push_back(index_name(k));
    const bool clustered = std::ranges::any_of(program_.traits(id).quantities, [&](QuantityId quantity) {
      return program_.vocabulary()[quantity].clustered;
    });
    if (!clustered || node.op == Op::next || node.op == Op::at || is_so_far(node.op)) return whole(self);
    if (node.op == Op::quantity) {
      return {
          self,
          {program_.add({Op::common, node.symbol})},
          Term{program_.add({.op = Op::deviation, .symbol = node.symbol, .free = node.free}), self.indices}};
    }
    if (node.operands.empty()) return whole(self);
    if (node.op == Op::either) return split(node.operands[1]);

    const Split first = split(node.operands[0]);
    if (node.operands.size() == 2) return binary(node.op, first, split(node.operands[1]));
    if (node.bound.empty()) return unary(node.op, first);
    Binder binder{.filter = node.filter, .ranges = node.bound};
    for (std::size_t k = 0; k < node.bound.size(); ++k)
      binder.indices.push_back(index_name(node.free.size() + k));
    const bool over_coordinates = std::ranges::count(node.bound, coordinate_range) > 0;
    return reduction(node.op, binder, over_coordinates ? whole(first.value) : first);
  }

  Split unary(Op op, const Split& x) {
    const Term value = apply(op, {x.value});
    if (!x.rest || (op != Op::negate && op != Op::exp && op != Op::log)) return whole(value);
    const Term lead = apply(op, {x.lead});
    if (op == Op::negate) return {value, lead, apply(op, {*x.rest})};
    if (op == Op::exp) return {value, lead, apply(Op::multiply, {lead, apply(Op::expm1, {*x.rest})})};
    return {value, lead, apply(Op::log1p, {apply(Op::divide, {*x.rest, x.lead})})};
  }

  Split binary(Op op, const Split& a, const Split& b) {
    if (op == Op::subtract && cancels(a, b)) return whole(apply(op, {rest_of(a), rest_of(b)}));
    const Term value = apply(op, {a.value, b.value});
    if (!a.rest && !b.rest) return whole(value);
    if (op == Op::min || op == Op::max)
      return cancels(a, b) ? Split{value, a.lead, apply(op, {rest_of(a), rest_of(b)})} : whole(value);
    const Term lead = apply(op, {a.lead, b.lead});
    if (op == Op::power) {
      if (b.value.node != program_.add_number(2)) return whole(value);
      return {value, lead, apply(Op::multiply, {rest_of(a), apply(Op::add, {a.lead, a.value})})};
    }
    const auto times = [&](const Term& factor, const std::optional<Term>& rest) {
      return rest ? std::optional(apply(Op::multiply, {factor, *rest})) : std::nullopt;
    };
    if (op == Op::multiply)
      return {value, lead, joined(Op::add, times(a.lead, b.rest), times(b.value, a.rest))};
    if (op == Op::divide)
      return {value, lead, apply(op, {joined(Op::subtract, a.rest, times(lead, b.rest)), b.value})};
    return {value, lead, joined(op, a.rest, b.rest)};
  }

  // A sum or difference in which one term may be missing.
  Term joined(Op op, const std::optional<Term>& a, const std::optional<Term>& b) {
    if (!b) return a.value();
    if (a) return apply(op, {*a, *b});
    return op == Op::add ? *b : apply(Op::negate, {*b});
  }

  Split reduction(Op op, const Binder& binder, const Split& body) {
    const auto over = [&](const Term& term) { return reduced(program_, place_, op, binder, term); };
    const Term value = over(body.value);
    if (!body.rest) return whole(value);
    if (op != Op::sum && body.lead.indices.empty()) return {value, body.lead, over(*body.rest)};
    if (op != Op::sum && op != Op::mean) return whole(value);

    // A factor without indices comes out, so that the lead of sum(b[i] * x[i]) is that of mean(b) * sum(x).
    const Node lead = program_.node(body.lead.node);
    if (lead.op == Op::multiply && lead.operands[0].slots.empty()) {
      Term varying{lead.operands[1].node};
      for (const std::size_t slot : lead.operands[1].slots)
        varying.indices.push_back(body.lead.indices[slot]);
      return {value, apply(Op::multiply, {{lead.operands[0].node}, over(varying)}), over(*body.rest)};
    }
    return {value, over(body.lead), over(*body.rest)};
  }

  Program& program_;
  Place place_;
  std::map<NodeId, Split> splits_;
  std::set<NodeId> guards_;
};

Operand operand_of(const Term& term) {
  Operand operand{term.node};
  for (const std::string& name : term.indices) operand.slots.push_back(position_of(name));
  return operand;
}

}  // namespace

std::optional<Recentred> recentre(Program& program, const Comparison& comparison) {
  try {
    Recentrer recentrer(program, comparison.source.lhs.place);
    const Split lhs = recentrer.split(comparison.lhs);
    const Split rhs = recentrer.split(comparison.rhs);
    Recentred result{operand_of(lhs.value), operand_of(rhs.value)};
    if (recentrer.cancels(lhs, rhs))
      result.rests = {operand_of(recentrer.rest_of(lhs)), operand_of(recentrer.rest_of(rhs))};
    result.guards = recentrer.guards();
    return result.guards.empty() ? std::nullopt : std::optional(result);
  } catch (const InputError&) {
    return std::nullopt;  // the rewriting outgrew the limits on a formula, which the original keeps
  }
}

}  // namespace bnv
