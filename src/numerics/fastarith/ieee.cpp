#include "numerics/fastarith/ieee.hpp"

#include <cfenv>
#include <stdexcept>

namespace bnv {
namespace {

// Keeps the compiler from working out a result in advance.
double at_run_time(double value) {
  const volatile double stored = value;
  return stored;
}

}  // namespace

bool has_ieee_arithmetic() {
  const double one = at_run_time(1);
  const double root = at_run_time(1 + 0x1p-30);  // its square is 1 + 2^-29 + 2^-60
  const bool to_nearest = at_run_time(one + 0x1p-54) == 1 && at_run_time(one - 0x1p-55) == 1;
  const bool in_order = (one + at_run_time(0x1p-60)) - one == 0;
  const bool unfused = root * root - at_run_time(1 + 0x1p-29) == 0;
  const bool has_subnormals = at_run_time(at_run_time(0x1p-1022) / 4) * 0x1p1000 == 0x1p-24;
  const bool has_infinity = std::isinf(at_run_time(0x1p1023) * 2);
  return to_nearest && in_order && unfused && has_subnormals && has_infinity;
}

void require_ieee_arithmetic() {
  if (std::fesetenv(FE_DFL_ENV) != 0 || !has_ieee_arithmetic())
    throw std::runtime_error("doubles do not follow IEEE 754 in this build or on this processor");
}

}  // namespace bnv
