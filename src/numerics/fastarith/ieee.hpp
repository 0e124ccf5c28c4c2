// The arithmetic that bounds in doubles assume: IEEE 754, rounded to nearest, with infinities and subnormal
// numbers, and with no operation fused, reordered or done in a wider type.
#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

// CMakeLists.txt overrules such flags; this catches a build that goes round it.
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || (defined(__GCC_IEC_559) && __GCC_IEC_559 == 0)
#error "The error bounds need IEEE arithmetic, and a compiler flag such as -ffast-math switches it off"
#endif

namespace bnv {

static_assert(std::numeric_limits<double>::is_iec559);
static_assert(std::is_same_v<std::double_t, double>, "doubles must not be computed in the x87's wider type");

// Whether sample operations give IEEE's results on this thread. This shows the processor's rounding mode,
// and the flags that a compiler announces by no macro.
bool has_ieee_arithmetic();

// Undoes any mode that was set before main, as linking with -Ofast does, and throws unless the arithmetic is
// then IEEE's. Threads that start later inherit the mode.
void require_ieee_arithmetic();

}  // namespace bnv
