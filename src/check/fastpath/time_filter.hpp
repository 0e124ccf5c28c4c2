// The search for a first time, on the fast path.
#pragma once

#include <optional>
#include <vector>

#include "check/fastpath/comparison_filter.hpp"

namespace bnv {

class TimeFilter {
 public:
  TimeFilter(const Program& program, const FirstTime& time, ComparisonFilter& filter);

  // Whether the filter shows that the time is not the present step of `evaluator`.
  bool rules_out(Evaluator& evaluator);

  // Of the steps ruled out since the last call, the one that came nearest; it may have no state.
  KeptState take_nearest() { return std::exchange(nearest_, {}); }

 private:
  ComparisonFilter& filter_;
  std::vector<ComparisonFilter::Entry> conditions_;
  Step lookahead_;
  std::optional<FilterSeverity> least_miss_;
  KeptState nearest_;
};

}  // namespace bnv
