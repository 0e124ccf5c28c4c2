// The functions that a formula may call. One row of the table in functions.cpp says all that is known of a
// function, and the parser, every number type, the gradients, the prover, LaTeX and Coq read that row.
#pragma once

#include <mpfr.h>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "kernel/arith/real.hpp"
#include "kernel/language/formula.hpp"

namespace bnv {

// A formula in the arguments of a function, such as its derivative.
struct Rule {
  Op op = Op::number;  // Op::variable for an argument
  long value = 0;      // of a number; or which argument
  std::vector<Rule> operands;
  std::string_view function;  // if it calls one, in the place of `op`
};

// An interval of the real line. An empty end is infinite.
struct Bounds {
  std::optional<long> lower;
  std::optional<long> upper;
  bool is_open = false;
};

// What lets the values on an interval be told from those at its ends.
enum class Course : std::uint8_t {
  rising,
  falling,
  even,   // it rises with abs(x)
  steps,  // it rises by jumps, and is constant between them
  waves,  // none of these
};

// A function of one argument that the libraries compute.
struct Primitive {
  Bounds domain;
  Bounds values;
  Course course;
  void (*in_arb)(arb_ptr, arb_srcptr, slong);
  int (*in_mpfr)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  long double (*in_floats)(long double);
  Rule derivative;                  // away from kinks. The second argument is the function's own value
  std::optional<Rule> closed_form;  // in simpler functions, for algebra
  std::string_view coq;             // with # for the argument. If it is empty, Coq gets the closed form
};

// Either a primitive, or defined by a rule, from which its domain, its derivative and its Coq all follow.
struct Function {
  Function(std::string_view called, std::string_view typeset, Primitive computed)
      : name(called), latex(typeset), arity(1), primitive(std::move(computed)) {}
  Function(std::string_view called, std::string_view typeset, std::size_t arguments, Rule defined)
      : name(called), latex(typeset), arity(arguments), definition(std::move(defined)) {}

  std::string_view name;
  std::string_view latex;  // with # for the arguments
  std::size_t arity;
  std::optional<Primitive> primitive;
  std::optional<Rule> definition;
};

std::span<const Function> function_table();
std::optional<Op> function_named(std::string_view name);
const Function& function_of(Op op);        // for which is_function holds
const Primitive& primitive_of(Op op);      // a Node or a gate has no other functions
bool has_jumps(const Function& function);  // it, or a function that it is defined by

// Whether the operation may be undefined where its operands are defined.
bool is_partial(Op op);

// Like the other functions of these types, they have no finite value outside the domain.
Ball value_of(const Primitive& function, const Ball& x);
Real value_of(const Primitive& function, const Real& x);
inline long double value_of(const Primitive& function, long double x) { return function.in_floats(x); }

// These two work in any kind of number. `with` has number(Rational), pi(), apply(op, a) and apply(op, a, b),
// and is never asked for a function that has a definition.
template <class Number, class Operations>
Number evaluate(const Rule& rule, const std::vector<Number>& arguments, Operations&& with);

// An operation such as min takes any number of operands.
template <class Number, class Operations>
Number call(Op op, const std::vector<Number>& operands, Operations&& with) {
  if (is_function(op) && function_of(op).definition)
    return evaluate(*function_of(op).definition, operands, with);
  Number result =
      operands.size() == 1 ? with.apply(op, operands[0]) : with.apply(op, operands[0], operands[1]);
  for (std::size_t k = 2; k < operands.size(); ++k) result = with.apply(op, result, operands[k]);
  return result;
}

template <class Number, class Operations>
Number evaluate(const Rule& rule, const std::vector<Number>& arguments, Operations&& with) {
  std::vector<Number> operands;
  for (const Rule& operand : rule.operands) operands.push_back(evaluate(operand, arguments, with));
  if (!rule.function.empty()) return call(function_named(rule.function).value(), operands, with);
  if (rule.op == Op::variable) return arguments.at(static_cast<std::size_t>(rule.value));
  if (rule.op == Op::number) return with.number(Rational(rule.value));
  return rule.op == Op::pi ? with.pi() : call(rule.op, operands, with);
}

}  // namespace bnv
