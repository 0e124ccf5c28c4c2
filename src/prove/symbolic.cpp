#include "prove/symbolic.hpp"

namespace bnv {
namespace {

class Translator {
 public:
  Translator(const Circuit& circuit, Algebra& algebra, const SymbolicRules& rules)
      : circuit_(circuit), algebra_(algebra), rules_(rules) {}

  const Polynomial& translate(GateId id) {
    const auto known = known_.find(id);
    return known != known_.end() ? known->second : known_.emplace(id, compute(id)).first->second;
  }

  static Polynomial number(const Rational& value) { return constant(value); }
  Polynomial pi() { return algebra_.pi(); }

  Polynomial apply(Op op, const Polynomial& x) {
    switch (op) {
      case Op::negate: return scaled(x, -1);
      case Op::abs: return algebra_.abs(x);
      case Op::sqrt: return power(x, constant(Rational(1, 2)));
      case Op::exp: return algebra_.exp(x);
      case Op::log: rules_.require(x, Need::positive); return algebra_.log(x);
      case Op::erf: return algebra_.erf(x);
      default: break;
    }
    const Primitive& function = primitive_of(op);
    if (!function.closed_form) throw Intractable("a function that the algebra lacks");
    if (is_partial(op)) return evaluate(*function.closed_form, std::vector{x}, *this);
    const SymbolicRules total{.require = [](const Polynomial&, Need) {}};  // and so is its closed form
    return evaluate(*function.closed_form, std::vector{x}, Translator(circuit_, algebra_, total));
  }

  Polynomial apply(Op op, const Polynomial& a, const Polynomial& b) {
    switch (op) {
      case Op::add: return a + b;
      case Op::subtract: return a - b;
      case Op::multiply: return algebra_.product(a, b);
      case Op::divide: return algebra_.product(a, power(b, constant(-1)));
      case Op::power: return power(a, b);
      case Op::min: return scaled(a + b - algebra_.abs(a - b), Rational(1, 2));
      case Op::max: return scaled(a + b + algebra_.abs(a - b), Rational(1, 2));
      default: throw Intractable("an unknown function");
    }
  }

 private:
  Polynomial compute(GateId id) {
    algebra_.work().spend(1);
    const Gate& gate = circuit_[id];
    if (gate.kind == GateKind::number) return constant(*circuit_.literal(id));
    if (gate.kind == GateKind::pi) return pi();
    if (gate.kind == GateKind::parameter) return rules_.parameter(gate.symbol);
    if (gate.kind != GateKind::function && gate.kind != GateKind::dot)
      throw Intractable("a time or a choice");
    const Polynomial& first = translate(gate.operands[0]);
    algebra_.work().spend(std::ssize(first));
    if (gate.kind == GateKind::function)
      return gate.operands.size() == 1 ? apply(gate.op, first)
                                       : apply(gate.op, first, translate(gate.operands[1]));
    Polynomial total;
    for (std::size_t k = 0; k < gate.operands.size(); k += 2)
      total =
          std::move(total) + algebra_.product(translate(gate.operands[k]), translate(gate.operands[k + 1]));
    return total;
  }

  Polynomial power(const Polynomial& base, const Polynomial& exponent) {
    const std::optional<Rational> fixed = constant_value(exponent);
    if (!fixed && base.empty()) {
      rules_.require(exponent, Need::positive);
      return {};
    }
    if (!fixed) return algebra_.exp(algebra_.product(exponent, apply(Op::log, base)));
    if (!fixed->is_integer()) rules_.require(base, Need::nonnegative);
    if (fixed->sign() < 0) rules_.require(base, Need::nonzero);
    return algebra_.power(base, *fixed);
  }

  const Circuit& circuit_;
  Algebra& algebra_;
  const SymbolicRules& rules_;
  std::map<GateId, Polynomial> known_;
};

}  // namespace

Polynomial to_polynomial(const Circuit& circuit, Algebra& algebra, const SymbolicRules& rules, GateId id) {
  return Translator(circuit, algebra, rules).translate(id);
}

}  // namespace bnv
