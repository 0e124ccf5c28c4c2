// An inequality between sums over indices, by way of the prover for plain numbers.
#pragma once

#include "prove/model/indexed_sum.hpp"

namespace bnv {

// sum > 0, or sum >= 0, for every value of `each`.
struct SumInequality {
  IndexedSum sum;
  bool is_strict = false;
  SumIndices each;
};

// Whether the goal follows from the facts, wherever all of them are defined. False if that was not shown.
// `budget` is the work for each try of the prover for plain numbers.
bool follows_from(SumAlgebra& algebra, const std::vector<SumInequality>& facts, const SumInequality& goal,
                  long budget);

}  // namespace bnv
