// The formulas of a claim about plain numbers as they were typed, in a list that any number type can run.
#pragma once

#include <optional>
#include <vector>

#include "kernel/arith/real.hpp"
#include "kernel/language/claim.hpp"
#include "kernel/language/operations.hpp"
#include "prove/box.hpp"
#include "prove/work.hpp"

namespace bnv {

template <class Number>
Number rational_power(const Number& base, const Rational& exponent) {
  return pow(base, exponent);
}

inline Real rational_power(const Real& base, const Rational& exponent) {
  return pow(base, Real(exponent, base.ball().precision()));
}

class ScalarFormula {
 public:
  // Operands come before their users.
  struct Operation {
    Op op = Op::number;
    std::size_t first = 0;  // of a variable, its position in the box
    std::optional<std::size_t> second;
    std::optional<Rational> value;  // if it is a rational constant, or a power with a rational exponent
  };

  // larger > smaller, or larger >= smaller. An equation is two of these.
  struct Ordering {
    std::size_t smaller = 0;
    std::size_t larger = 0;
    bool strict = false;
    const Comparison* source = nullptr;
    bool reversed = false;  // the larger side is the source's left
  };

  ScalarFormula(const Program& program, const Form& form);

  ScalarFormula restricted_to(Box part) const {
    ScalarFormula result = *this;
    result.domain_ = std::move(part);
    return result;
  }

  const Program& program() const { return program_; }
  const Box& domain() const { return domain_; }
  const std::vector<Operation>& operations() const { return operations_; }
  const std::vector<Ordering>& hypotheses() const { return hypotheses_; }  // without the domain
  const std::vector<Ordering>& checks() const { return checks_; }

  // The work of one evaluation in intervals of 128 bits.
  long cost() const { return cost_; }

  // The value of every operation. `constant` makes a Number from an enclosure and, if known, the exact value.
  template <class Number, class Constant>
  std::vector<Number> evaluate(const std::vector<Number>& variables, Bits precision,
                               Constant constant) const {
    std::vector<Number> values;
    values.reserve(operations_.size());
    for (const Operation& operation : operations_) {
      if (operation.op == Op::variable) {
        values.push_back(variables[operation.first]);
      } else if (operation.op == Op::number || operation.op == Op::pi) {
        values.push_back(constant(operation.value ? Ball(*operation.value, precision) : Ball::pi(precision),
                                  operation.value));
      } else if (operation.value) {
        values.push_back(rational_power(values[operation.first], *operation.value));
      } else {
        values.push_back(operation.second
                             ? apply(operation.op, values[operation.first], values[*operation.second])
                             : apply(operation.op, values[operation.first]));
      }
    }
    return values;
  }

  std::vector<Interval> enclose(const std::vector<Interval>& variables, Bits precision) const;
  std::vector<Real> at(const RationalVector& point, Bits precision) const;

  // The innermost operation below `root` whose value fails the test, as in "log" or "a division".
  template <class IsDefined>
  std::string first_undefined(std::size_t root, IsDefined is_defined) const {
    const Operation& operation = operations_[root];
    if (!is_defined(operation.first)) return first_undefined(operation.first, is_defined);
    if (operation.second && !is_defined(*operation.second))
      return first_undefined(*operation.second, is_defined);
    return name_of_partial_function(operation.op);
  }

 private:
  static std::string name_of_partial_function(Op op);
  std::size_t add(NodeId id);
  void add(const Comparison& comparison, std::vector<Ordering>& into);

  const Program& program_;
  Box domain_;
  std::vector<Operation> operations_;
  std::map<NodeId, std::size_t> positions_;
  std::vector<std::optional<Real>> constants_;  // by operation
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
IntervalTest test_by_intervals(const ScalarFormula& formula, const ScalarFormula::Ordering* check, Box box,
                               Bits precision, Work& work);

}  // namespace bnv
