#include "prove/scalar_claim.hpp"

#include <set>

namespace bnv {
namespace {

long cost_of(const Circuit& circuit, GateId id) {
  const Gate& gate = circuit[id];
  const Rational* exact = circuit.literal(gate.op == Op::power ? gate.operands[1] : id);
  if (gate.op == Op::power) return exact != nullptr && exact->is_integer() ? 2 + exact->bits() / 4 : 8;
  if (gate.op == Op::divide || gate.op == Op::sqrt) return 2;
  if (gate.op == Op::erf) return 40;
  return is_function(gate.op) && gate.op != Op::abs ? 4 : 1 + (exact != nullptr ? exact->bits() / 2000 : 0);
}

}  // namespace

ScalarClaim ScalarClaim::of(const Form& form) {
  std::vector<Comparison> comparisons(form.hypotheses.begin() + static_cast<long>(form.domain_conditions),
                                      form.hypotheses.end());
  comparisons.insert(comparisons.end(), form.checks.begin(), form.checks.end());
  std::vector<Formula> sides;
  for (const Comparison& each : comparisons) sides.insert(sides.end(), {each.source.lhs, each.source.rhs});
  const std::shared_ptr<const UnrolledSystem> system = unroll({.place = sides.front().place}, sides, {});
  std::vector<GateComparison> gates;
  for (std::size_t k = 0; k < comparisons.size(); ++k)
    gates.push_back(
        {system->terms[2 * k].front(), comparisons[k].relation(), system->terms[2 * k + 1].front()});
  const auto first_check = gates.end() - std::ssize(form.checks);
  return {
      {system, &system->circuit}, form.variables, {gates.begin(), first_check}, {first_check, gates.end()}};
}

ScalarClaim::ScalarClaim(std::shared_ptr<const Circuit> of, Box domain,
                         const std::vector<GateComparison>& hypotheses,
                         const std::vector<GateComparison>& checks)
    : circuit_(std::move(of)), domain_(std::move(domain)) {
  std::set<GateId, std::greater<>> used;
  for (const auto& [comparisons, into] :
       {std::pair(&hypotheses, &hypotheses_), std::pair(&checks, &checks_)}) {
    for (const auto& [lhs, relation, rhs] : *comparisons) {
      const bool is_equation = relation == Relation::equal;
      if (!says_greater(relation)) into->push_back({lhs, rhs, is_strict(relation), is_equation, false});
      if (says_greater(relation) || is_equation)
        into->push_back({rhs, lhs, is_strict(relation), is_equation, true});
      used.insert({lhs, rhs});
    }
  }
  for (const GateId id : used) {  // which reaches the operands too, as they come later in this order
    used.insert(circuit()[id].operands.begin(), circuit()[id].operands.end());
    cost_ += cost_of(circuit(), id);
  }
  used_.assign(used.rbegin(), used.rend());
}

bool ScalarClaim::has_variable_exponent() const {
  return std::ranges::any_of(used_, [&](GateId id) {
    return circuit()[id].op == Op::power && circuit().literal(circuit()[id].operands[1]) == nullptr;
  });
}

std::vector<Interval> ScalarClaim::enclose(const std::vector<Interval>& variables, Bits precision) const {
  return evaluate(variables, precision, [](const Ball& value, const Rational*) { return Interval(value); });
}

std::vector<Real> ScalarClaim::at(const RationalVector& point, Bits precision) const {
  return evaluate(reals(point, precision), precision, [&](const Ball& value, const Rational* exact) {
    return exact != nullptr ? Real(*exact, precision) : Real(value);
  });
}

std::string ScalarClaim::first_undefined(GateId root, const std::function<bool(GateId)>& is_defined) const {
  const Gate& gate = circuit()[root];
  const auto below = std::ranges::find_if_not(gate.operands, is_defined);
  if (below != gate.operands.end()) return first_undefined(*below, is_defined);
  if (is_function(gate.op)) return std::string(function_of(gate.op).name);
  return gate.op == Op::divide ? "a division" : "a power";
}

}  // namespace bnv
