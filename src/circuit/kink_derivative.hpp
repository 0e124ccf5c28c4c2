// Derivatives at a point where some gate is exactly at its kink. The derivatives of the branches taken may
// then be wrong although the function is smooth: relu(z) + log1p(exp(-abs(z))) has the slope 1/2 at 0, and
// both of its kinks give 0. So the function is expanded to each side of the point, one entry at a time. If it
// is continuous and the two slopes are equal, that is the partial derivative. If it certainly has none, the
// branches taken stand, as the rule for kinks.
#pragma once

#include <functional>
#include <vector>

#include "circuit/circuit_values.hpp"

namespace bnv {

// The values of a circuit at that point.
struct KinkPoint {
  const Circuit& circuit;
  std::function<Real(GateId)> value;
  std::function<const void*(GateId)> identity;    // the same for gates that have one and the same number
  std::function<bool(GateId, GateId)> are_equal;  // certainly
  std::function<bool(GateId)> is_at_kink;
};

template <class Rules, class ToReal>
KinkPoint point_of(CircuitValues<Rules>& values, ToReal to_real) {
  return {values.system().circuit, [&values, to_real](GateId id) -> Real { return to_real(values[id]); },
          [&values](GateId id) -> const void* { return &values[id]; },
          [&values](GateId a, GateId b) { return certainly(values.compare_at_kink(Relation::equal, a, b)); },
          [&values](GateId id) { return values.is_at_kink(id); }};
}

// Where the kind is `undecided`, the value is the derivative if there is one, and that is not known.
std::vector<Slope<Real>> slopes_at_kinks(const KinkPoint& point, const Differentiation& gradient,
                                         Bits precision);

// The same, but an undecided value encloses that of the rule for kinks too.
std::vector<Slope<Real>> certified_slopes(const KinkPoint& point, const Differentiation& gradient,
                                          Bits precision);

}  // namespace bnv
