// A rate bounds the error by some energy E of the start, such as the squared distance to the minimiser. Its
// proof most often shows more: that only the energy spent so far is needed, which is E less its present
// value; or that the energy itself shrinks by a factor at each step.
#include "prove/classes/invariants.hpp"

#include <algorithm>

#include "prove/classes/lifting.hpp"

namespace bnv::classes {
namespace {

constexpr long most_nodes = 2000;  // of a check with its definitions written out

Formula joined_by(Op op, const char* sign, std::vector<Formula> operands) {
  return {.op = op, .text = sign, .arguments = std::move(operands), .constant = false};
}

class Guess {
 public:
  Guess(const Method& method, const StateVariable& state, bool looks_ahead)
      : method_(method), state_(state), looks_ahead_(looks_ahead) {}

  // With each energy less its present value.
  Formula spent(Formula formula) {
    if (--room_ < 0) return formula;
    if (formula.op == Op::power && formula.arguments[0].constant && !formula.constant) rate = formula;
    if (formula.constant && formula.free.empty()) {
      std::optional<Formula> now = at_present(formula);
      if (!now) return formula;
      energy = {formula, looks_ahead_ ? joined_by(Op::next, "next", {*now}) : *now};
      return joined_by(Op::subtract, "-", {energy->first, energy->second});
    }
    if (formula.definition && formula.free.empty()) {
      const bool had_energy = energy.has_value();
      Formula body = spent(formula.definition->body);
      return energy.has_value() != had_energy ? body : formula;
    }
    for (Formula& part : formula.arguments)
      part = is_so_far(formula.op) || formula.op == Op::at ? part : spent(part);
    return formula;
  }

  std::optional<std::pair<Formula, Formula>> energy;  // at the start, and at present
  std::optional<Formula> rate;                        // a power such as rho^t

 private:
  // Empty if the formula does not name the start.
  std::optional<Formula> at_present(Formula formula) {
    if (--room_ < 0) return std::nullopt;
    if (formula.definition) return at_present(formula.definition->body);
    if (formula.op == Op::at && formula.arguments[1].free.empty()) return formula.arguments[1];
    if (formula.op == Op::at ||
        (formula.op == Op::quantity && formula.is_vector() && method_.defaults.contains(formula.symbol)))
      return Formula{.op = Op::quantity,
                     .text = std::string(state_.spec.name),
                     .symbol = state_.spec.id,
                     .free = formula.free,
                     .constant = false};
    for (Formula& part : formula.arguments) {
      if (std::optional<Formula> changed = at_present(part)) part = *changed, formula.constant = false;
    }
    return formula.constant ? std::nullopt : std::optional(std::move(formula));
  }

  const Method& method_;
  const StateVariable& state_;
  bool looks_ahead_;
  long room_ = most_nodes;
};

}  // namespace

std::vector<Proposition> guessed_invariants(const Method& method, const Proposition& check) {
  std::vector<Proposition> guesses;
  for (const bool looks_ahead : {false, true}) {
    for (const StateVariable& state : method.system->state) {
      if (state.spec.ranges.empty() || check.relation == Relation::equal) continue;
      Guess guess(method, state, looks_ahead);
      Proposition stronger{"", {}, guess.spent(check.lhs), check.relation, guess.spent(check.rhs)};
      if (!guess.energy) return {};
      const auto& [first, present] = *guess.energy;
      const std::string now =
          "its value with the start replaced by " +
          (looks_ahead ? "next(" + std::string(state.spec.name) + ")" : std::string(state.spec.name));
      stronger.text = check.text + ", even if " + quoted(first) + " is lessened by " + now;
      if (guess.rate && !looks_ahead)
        guesses.push_back({quoted(*guess.rate) + " times " + quoted(first) + " is at least " + now,
                           {},
                           present,
                           Relation::less_equal,
                           joined_by(Op::multiply, "*", {*guess.rate, first})});
      guesses.push_back(std::move(stronger));
    }
  }
  return guesses;
}

}  // namespace bnv::classes
