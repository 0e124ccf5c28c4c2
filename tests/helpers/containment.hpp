#pragma once

#include "kernel/arith/ball.hpp"

namespace bnv {

inline bool contains(const Ball& outer, const Ball& inner) {
  return arb_contains(outer.raw(), inner.raw()) != 0;
}
inline bool contains(const Ball& outer, const Rational& point) {
  return arb_contains_fmpq(outer.raw(), point.raw()) != 0;
}

}  // namespace bnv
