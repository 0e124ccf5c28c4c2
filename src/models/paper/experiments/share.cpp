#include "models/paper/experiments/trial.hpp"

#include <fmt/format.h>

#include "kernel/arith/decimal.hpp"
#include "models/paper/experiments/chances.hpp"

namespace bnv {

// Pr(at least k of n succeed) is the regularised beta function I_p(k, n - k + 1), which rises with p. So any
// p at which it is certainly at most 1/40 lies at or below the interval.
Rational Share::lower() const {
  if (successes == 0) return 0;
  constexpr long grid = 1000;
  const Bits precision = 128 + 4 * trials;  // the series may cancel by a few bits a trial
  long below = 0;
  for (long above = grid; above - below > 1;) {
    const long middle = (below + above) / 2;
    const Ball tail = binomial_at_least(successes, trials, Ball({middle, grid}, precision));
    (certainly(less_equal(40 * tail, 1)) ? below : above) = middle;
  }
  return {below, grid};
}

std::string Share::text() const {
  return fmt::format("{}/{} [{}, {}]", successes, trials, exact_text(lower()), exact_text(upper()));
}

}  // namespace bnv
