// The meaning of each function of the claim language, for any number type that has them.
#pragma once

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "kernel/language/functions.hpp"
#include "kernel/language/program.hpp"

namespace bnv {

// Each number type has the commonest functions by name, and a value_of for the rest.
template <class Number>
Number apply(Op op, const Number& x) {
  using std::abs, std::sqrt, std::exp, std::expm1, std::log, std::log1p;
  switch (op) {
    case Op::negate: return -x;
    case Op::abs: return abs(x);
    case Op::sqrt: return sqrt(x);
    case Op::sqrt_nonnegative:
      if constexpr (requires { sqrt_nonnegative(x); } && !std::is_floating_point_v<Number>)
        return sqrt_nonnegative(x);
      return sqrt(x);
    case Op::exp: return exp(x);
    case Op::expm1: return expm1(x);
    case Op::log: return log(x);
    case Op::log1p: return log1p(x);
    default: return value_of(primitive_of(op), x);
  }
}

// For a reduction, this combines the result so far with one more term.
template <class Number>
Number apply(Op op, const Number& a, const Number& b) {
  using std::pow, std::min, std::max, std::isnan;
  if constexpr (requires { isnan(a); }) {
    if (isnan(a) || isnan(b)) return a + b;  // which min and max would drop
  }
  switch (op) {
    case Op::add:
    case Op::sum:
    case Op::mean: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::power: return pow(a, b);
    case Op::min:
    case Op::least: return min(a, b);
    case Op::max:
    case Op::greatest: return max(a, b);
    default: throw std::logic_error("apply: not a function of two arguments");
  }
}

}  // namespace bnv
