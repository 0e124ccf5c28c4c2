// The operations and functions of a formula in Coq's notation, for a claim's text and a model's gates alike.
#pragma once

#include "coq/syntax.hpp"
#include "kernel/language/functions.hpp"

namespace bnv {

// It can be given to `evaluate`, and throws BeyondCoq for a function that Coq lacks.
struct CoqOperations {
  // If set, it gets what each operation needs in order to be defined, as Coq's own functions are total.
  std::vector<std::string>* conditions = nullptr;

  static CoqTerm number(const Rational& value) { return coq_number(value); }
  static CoqTerm pi() { return {"PI"}; }
  CoqTerm apply(Op op, const CoqTerm& x) const;
  CoqTerm apply(Op op, const CoqTerm& a, const CoqTerm& b) const;
};

CoqTerm coq_power(const CoqTerm& base, long exponent);

// Throws BeyondCoq where Coq's tactic for intervals cannot enclose the function at x.
void refuse_beyond_intervals(Op op, const Ball& x);

}  // namespace bnv
