// A state that a tape reads without allocating: quantities with indices are whole arrays.
#pragma once

#include <optional>

#include "kernel/dynamics.hpp"
#include "numerics/fastarith/fixed_vector.hpp"

namespace bnv {

class ArrayState : public State {
 public:
  // What `quantity` gives, without a table around it; empty for a constant, or a quantity with indices.
  virtual std::optional<Ball> number(QuantityId id) const = 0;

  // What `quantity` and `deviations` give; null for a quantity that is not held so.
  virtual const FixedVector* array(QuantityId id) const = 0;
  virtual const FixedVector* deviation_array(QuantityId id) const = 0;

  // One ball around all entries of a quantity, if they agree to that many bits.
  virtual std::optional<Ball> hull(QuantityId id, Bits accuracy) const = 0;
};

}  // namespace bnv
