#pragma once

#include <vector>

#include "prove/algebra.hpp"

namespace bnv {

struct Factor {
  Polynomial base;
  long multiplicity = 1;
};

// Factors whose product is a positive multiple of p, with its atoms taken as independent. Each is defined
// wherever p is. Empty if p does not split, has a negative exponent or is too large to try.
std::vector<Factor> factors_of(Algebra& algebra, const Polynomial& p);

}  // namespace bnv
