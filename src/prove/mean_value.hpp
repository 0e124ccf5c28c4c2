// Interval tests of a scalar formula on a box: as it stands, by the signs of its partial derivatives, and by
// the mean value theorem, whose error falls with the square of the box's width.
#pragma once

#include "prove/scalar_formula.hpp"
#include "prove/work.hpp"

namespace bnv {

struct IntervalTest {
  bool holds = false;                   // the check is defined and true wherever the hypotheses are
  Box box;                              // otherwise it does if it holds on this part
  std::optional<std::size_t> steepest;  // the variable that adds most to the error, if that is known
};

// Without a check, it holds only if no point meets the hypotheses.
IntervalTest test_by_intervals(const ScalarFormula& formula, const ScalarFormula::Ordering* check, Box box,
                               Bits precision, Work& work);

}  // namespace bnv
