#pragma once

#include "prove/range.hpp"

namespace bnv {

// Proves the sign of an expression in variable k alone, on a bounded range where it is analytic, by
// Taylor's theorem on ever smaller parts. A zero is allowed at a simple fraction, where the coefficients
// that vanish are shown to do so exactly.
bool is_above_zero_by_taylor(Algebra& algebra, const Polynomial& p, bool strictly, const Box& box,
                             std::size_t k);

}  // namespace bnv
