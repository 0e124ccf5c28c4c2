#pragma once

#include "prove/range.hpp"

namespace bnv {

// The limit of p as variable k tends to `end` from inside the box, for every value of the other variables
// at which p is defined near that end. Empty if it is infinite or was not found.
std::optional<Polynomial> limit_at(Algebra& algebra, const Polynomial& p, const Box& box, std::size_t k,
                                   const Rational& end);

}  // namespace bnv
