#include "prove/symbolic.hpp"

#include "claims/indices.hpp"

namespace bnv {
namespace {

class Translator {
 public:
  Translator(const Program& program, Algebra& algebra, const SymbolicRules& rules)
      : program_(program), algebra_(algebra), rules_(rules) {}

  Polynomial translate(const Operand& operand, const Indices& outer) {
    constexpr long most_visits = 200'000;
    if (++visits_ > most_visits) throw Intractable("too many operations");
    const Node& node = program_.node(operand.node);
    Indices indices{};
    for (std::size_t k = 0; k < node.free.size(); ++k) indices[k] = outer[operand.slots[k]];
    switch (node.op) {
      case Op::number: return constant(program_.number(node));
      case Op::variable: return algebra_.variable(node.symbol);
      case Op::quantity: return rules_.quantity(node.symbol, indices);
      case Op::either: return translate(node.operands[1], indices);
      case Op::sum:
      case Op::mean: return summed(node, indices);
      default: break;
    }
    if (node.operands.empty() || !node.bound.empty())
      throw Intractable("a time, or an extremum over indices");
    const Polynomial first = translate(node.operands[0], indices);
    return node.operands.size() == 1 ? unary(node.op, first)
                                     : binary(node.op, first, translate(node.operands[1], indices));
  }

 private:
  Polynomial summed(const Node& node, const Indices& indices) {
    Polynomial total;
    long count = 0;
    for_each_index(node.bound, node.filter, rules_.extents, indices, node.free.size(),
                   [&](const Indices& inner) {
                     total = std::move(total) + translate(node.operands[0], inner);
                     ++count;
                   });
    return node.op == Op::sum ? total : algebra_.product(total, algebra_.power(constant(count), -1));
  }

  const Polynomial& with(Need need, const Polynomial& argument) const {
    rules_.require(argument, need);
    return argument;
  }

  Polynomial unary(Op op, const Polynomial& x) {
    switch (op) {
      case Op::negate: return scaled(x, -1);
      case Op::abs: return rules_.take_as_nonnegative(x) ? x : scaled(x, -1);
      case Op::sqrt: return power(x, constant(Rational(1, 2)));
      case Op::exp: return algebra_.exp(x);
      case Op::expm1: return algebra_.exp(x) - constant(1);
      case Op::log: return algebra_.log(with(Need::positive, x));
      case Op::log1p: return unary(Op::log, x + constant(1));
      default: throw Intractable("a time or a vector");
    }
  }

  Polynomial binary(Op op, const Polynomial& a, const Polynomial& b) {
    switch (op) {
      case Op::add: return a + b;
      case Op::subtract: return a - b;
      case Op::multiply: return algebra_.product(a, b);
      case Op::divide: return algebra_.product(a, power(b, constant(-1)));
      case Op::power: return power(a, b);
      case Op::min: return rules_.take_as_nonnegative(a - b) ? b : a;
      case Op::max: return rules_.take_as_nonnegative(a - b) ? a : b;
      default: throw Intractable("an unknown function");
    }
  }

  Polynomial power(const Polynomial& base, const Polynomial& exponent) {
    const std::optional<Rational> fixed = constant_value(exponent);
    if (!fixed) return algebra_.exp(algebra_.product(exponent, unary(Op::log, base)));
    if (!fixed->is_integer()) rules_.require(base, Need::nonnegative);
    if (fixed->sign() < 0) rules_.require(base, Need::nonzero);
    return algebra_.power(base, *fixed);
  }

  const Program& program_;
  Algebra& algebra_;
  const SymbolicRules& rules_;
  long visits_ = 0;
};

}  // namespace

Polynomial to_polynomial(const Program& program, Algebra& algebra, const SymbolicRules& rules,
                         const Operand& operand, const Indices& indices) {
  return Translator(program, algebra, rules).translate(operand, indices);
}

}  // namespace bnv
