// A gate of a circuit as an exact expression.
#pragma once

#include <functional>

#include "circuit/circuit.hpp"
#include "prove/algebra.hpp"

namespace bnv {

// What the formula needs of an argument in order to be defined.
enum class Need : std::uint8_t { nonzero, nonnegative, positive };

struct SymbolicRules {
  std::function<Polynomial(std::size_t)> parameter;
  std::function<void(const Polynomial&, Need)> require;  // inner arguments first
};

// Throws Intractable for a gate that is no function of the parameters, or a function that the algebra lacks.
Polynomial to_polynomial(const Circuit& circuit, Algebra& algebra, const SymbolicRules& rules, GateId id);

}  // namespace bnv
