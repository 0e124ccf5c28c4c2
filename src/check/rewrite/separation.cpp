// Rewrites a sum over pairs of samples by the distributive law, so that it costs n operations, not n^2:
//
//   sum(i, j: (u[j] - u[i])^2)   becomes   sum(j: u[j]*u[j]) * sum(i: 1) - sum(j: u[j]) * sum(i: u[i]) - ...
//
// It knows nothing of what the terms mean, so it cannot assume an identity that is being checked.
#include "check/rewrite/rewriting.hpp"

#include <algorithm>
#include <set>

namespace bnv {
namespace {

constexpr std::size_t most_monomials = 32;

struct Monomial {
  bool negative = false;
  std::vector<Term> factors;
};

using Polynomial = std::vector<Monomial>;

Polynomial negated(Polynomial polynomial) {
  for (Monomial& monomial : polynomial) monomial.negative = !monomial.negative;
  return polynomial;
}

Polynomial product(const Polynomial& a, const Polynomial& b) {
  Polynomial result;
  for (const Monomial& left : a) {
    for (const Monomial& right : b) {
      Monomial& both = result.emplace_back(Monomial{left.negative != right.negative, left.factors});
      both.factors.insert(both.factors.end(), right.factors.begin(), right.factors.end());
    }
  }
  return result;
}

class Separator {
 public:
  Separator(Program& program, const Place& place, Op op, const Binder& binder)
      : program_(program), place_(place), op_(op), binder_(binder) {}

  std::optional<Term> separate(const Term& body) {
    if (binder_.filter != Filter::none || bound_samples(body) < 2 ||
        program_.traits(body.node).depth > max_formula_depth / 2)
      return std::nullopt;
    const std::optional<Polynomial> polynomial = expand(body);
    if (!polynomial) return std::nullopt;
    if (std::ranges::any_of(binder_.indices, [&](const std::string& name) {
          return std::ranges::count(body.indices, name) == 0;
        }))
      return std::nullopt;
    for (std::size_t k = 0; k < binder_.indices.size(); ++k) ranges_[binder_.indices[k]] = binder_.ranges[k];

    Term total{program_.add_number(0)};
    for (const Monomial& monomial : *polynomial)
      total = apply(monomial.negative ? Op::subtract : Op::add, {total, summed(monomial.factors)});
    return total;
  }

 private:
  Term apply(Op op, const std::vector<Term>& operands) {
    return TermBuilder(program_, place_).apply(op, operands);
  }
  bool is_bound(const std::string& name) const { return std::ranges::count(binder_.indices, name) > 0; }

  bool is_nested(Range range) const { return program_.vocabulary().index_set(range).nested; }

  std::size_t bound_samples(const Term& term) const {
    std::set<std::string> names;
    for (std::size_t k = 0; k < term.indices.size(); ++k) {
      if (is_bound(term.indices[k]) && !is_nested(program_.node(term.node).free[k]))
        names.insert(term.indices[k]);
    }
    return names.size();
  }

  static Term operand_of(const Term& term, const Operand& operand) {
    Term result{operand.node};
    for (const std::size_t slot : operand.slots) result.indices.push_back(term.indices[slot]);
    return result;
  }

  std::optional<Polynomial> expand(const Term& term) {
    if (bound_samples(term) < 2) return Polynomial{{false, {term}}};
    const Node node = program_.node(term.node);  // a copy: adding nodes moves them
    const bool square = node.op == Op::power && node.operands[1].node == program_.add_number(2);
    const bool ring =
        node.op == Op::add || node.op == Op::subtract || node.op == Op::multiply || node.op == Op::negate;
    if (!square && !ring && node.op != Op::divide) return std::nullopt;

    std::optional<Polynomial> left = expand(operand_of(term, node.operands[0]));
    if (!left || node.op == Op::negate) return left ? std::optional(negated(*left)) : left;
    Term second = operand_of(term, node.operands[square ? 0 : 1]);
    if (node.op == Op::divide) {
      if (bound_samples(second) > 1) return std::nullopt;
      second = apply(Op::divide, {{program_.add_number(1)}, second});
    }
    std::optional<Polynomial> right = square ? left : expand(second);
    if (!right) return std::nullopt;
    if (node.op == Op::subtract) right = negated(*right);
    if (node.op == Op::add || node.op == Op::subtract) {
      left->insert(left->end(), right->begin(), right->end());
    } else {
      left = product(*left, *right);
    }
    return left->size() <= most_monomials && left->back().factors.size() <= most_monomials ? left
                                                                                           : std::nullopt;
  }

  // Sums out one index at a time, over just the factors that mention it.
  Term summed(std::vector<Term> factors) {
    std::vector<std::string> order = binder_.indices;
    // Clang 14 cannot compile the subrange that the ranges version returns.
    std::stable_partition(order.begin(), order.end(),
                          [&](const std::string& name) { return is_nested(ranges_[name]); });
    for (const std::string& name : order) {
      const auto with_index = std::stable_partition(factors.begin(), factors.end(), [&](const Term& f) {
        return std::ranges::count(f.indices, name) == 0;
      });
      const Term body = multiplied({with_index, factors.end()});
      factors.erase(with_index, factors.end());
      factors.push_back(
          TermBuilder(program_, place_).reduce(op_, {{name}, Filter::none, {ranges_[name]}}, body));
    }
    return multiplied(factors);
  }

  Term multiplied(const std::vector<Term>& factors) {
    if (factors.empty()) return {program_.add_number(1)};
    Term result = factors.front();
    for (std::size_t k = 1; k < factors.size(); ++k) result = apply(Op::multiply, {result, factors[k]});
    return result;
  }

  Program& program_;
  const Place& place_;
  Op op_;
  const Binder& binder_;
  std::map<std::string, Range> ranges_;
};

}  // namespace

Term reduced(Program& program, const Place& place, Op op, const Binder& binder, const Term& body) {
  Term plain = TermBuilder(program, place).reduce(op, binder, body);
  if (op != Op::sum && op != Op::mean) return plain;
  const std::optional<Term> cheap = Separator(program, place, op, binder).separate(body);
  return cheap ? TermBuilder(program, place).apply(Op::either, {*cheap, plain}) : plain;
}

}  // namespace bnv
