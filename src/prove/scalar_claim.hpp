// A claim about plain numbers as gates of a circuit, whose parameters are the variables of its domain.
#pragma once

#include <optional>
#include <vector>

#include "circuit/system.hpp"
#include "kernel/language/claim.hpp"
#include "kernel/language/operations.hpp"
#include "prove/box.hpp"
#include "prove/work.hpp"

namespace bnv {

inline Real pow(const Real& base, const Rational& exponent) {
  return pow(base, Real(exponent, base.ball().precision()));
}

struct GateComparison {
  GateId lhs = 0;
  Relation relation = Relation::equal;
  GateId rhs = 0;
};

class ScalarClaim {
 public:
  // larger > smaller, or larger >= smaller. An equation is two of these.
  struct Ordering {
    GateId smaller = 0;
    GateId larger = 0;
    bool strict = false;
    bool is_equation = false;
    bool reversed = false;  // the larger side is written on the left
  };

  ScalarClaim(std::shared_ptr<const Circuit> of, Box domain, const std::vector<GateComparison>& hypotheses,
              const std::vector<GateComparison>& checks);
  static ScalarClaim of(const Form& form);

  ScalarClaim restricted_to(Box part) const {
    ScalarClaim result = *this;
    result.domain_ = std::move(part);
    return result;
  }

  const Circuit& circuit() const { return *circuit_; }
  const Box& domain() const { return domain_; }
  const std::vector<Ordering>& hypotheses() const { return hypotheses_; }  // without the domain
  const std::vector<Ordering>& checks() const { return checks_; }
  bool has_variable_exponent() const;

  // The work of one evaluation in intervals of 128 bits.
  long cost() const { return cost_; }

  // The value of each gate that the claim uses. `constant` makes a Number from an enclosure and, if known,
  // the exact value.
  template <class Number, class Constant>
  std::vector<Number> evaluate(const std::vector<Number>& variables, Bits precision,
                               Constant constant) const {
    std::vector<Number> values(circuit().size());
    for (const GateId id : used_) {
      const Gate& gate = circuit()[id];
      const Rational* exact = circuit().literal(gate.op == Op::power ? gate.operands[1] : id);
      if (gate.kind == GateKind::parameter) {
        values[id] = variables[gate.symbol];
      } else if (gate.operands.empty()) {
        values[id] = constant(exact != nullptr ? Ball(*exact, precision) : Ball::pi(precision), exact);
      } else if (exact != nullptr) {
        values[id] = pow(values[gate.operands[0]], *exact);
      } else {
        values[id] = gate.operands.size() == 1
                         ? apply(gate.op, values[gate.operands[0]])
                         : apply(gate.op, values[gate.operands[0]], values[gate.operands[1]]);
      }
    }
    return values;
  }

  std::vector<Interval> enclose(const std::vector<Interval>& variables, Bits precision) const;
  std::vector<Real> at(const RationalVector& point, Bits precision) const;

  // The innermost operation below `root` whose value fails the test, as in "log" or "a division".
  std::string first_undefined(GateId root, const std::function<bool(GateId)>& is_defined) const;

 private:
  std::shared_ptr<const Circuit> circuit_;
  Box domain_;
  Gates used_;  // operands first
  std::vector<Ordering> hypotheses_;
  std::vector<Ordering> checks_;
  long cost_ = 1;
};

// Interval tests of a scalar formula on a box: as it stands, by the signs of its partial derivatives, and by
// the mean value theorem, whose error falls with the square of the box's width.
struct IntervalTest {
  bool holds = false;                   // the check is defined and true wherever the hypotheses are
  Box box;                              // otherwise it does if it holds on this part
  std::optional<std::size_t> steepest;  // the variable that adds most to the error, if that is known
};

// Without a check, it holds only if no point meets the hypotheses.
IntervalTest test_by_intervals(const ScalarClaim& formula, const ScalarClaim::Ordering* check, Box box,
                               Bits precision, Work& work);

}  // namespace bnv
