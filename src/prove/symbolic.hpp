// A compiled formula as an exact expression.
#pragma once

#include <functional>

#include "kernel/language/program.hpp"
#include "prove/algebra.hpp"

namespace bnv {

// What the formula needs of an argument in order to be defined.
enum class Need : std::uint8_t { nonzero, nonnegative, positive };

struct SymbolicRules {
  Extents extents;
  std::function<Polynomial(const Node&, const Indices&)> leaf;  // a quantity or a variable
  std::function<void(const Polynomial&, Need)> require;         // inner arguments first
};

// Throws Intractable for a formula that looks at other times.
Polynomial to_polynomial(const Program& program, Algebra& algebra, const SymbolicRules& rules,
                         const Operand& operand, const Indices& indices = {});

}  // namespace bnv
