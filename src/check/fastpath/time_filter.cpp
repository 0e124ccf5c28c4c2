#include "check/fastpath/time_filter.hpp"

namespace bnv {

TimeFilter::TimeFilter(const Program& program, const FirstTime& time, ComparisonFilter& filter)
    : filter_(filter), lookahead_(lookahead_of(program, time.conditions)) {
  for (const Comparison& condition : time.conditions) conditions_.push_back(filter.add(condition, true));
}

// The miss of a step is that of its first false condition.
bool TimeFilter::rules_out(Evaluator& evaluator) {
  bool waits = false;
  for (const ComparisonFilter::Entry entry : conditions_) {
    const FilterResult& condition = filter_.result(entry);
    waits = waits || !condition.due;
    if (!condition.due || condition.outcome == Outcome::held) continue;
    if (condition.outcome != Outcome::violated) return false;
    FilterSeverity miss = condition.severity;
    miss.outcome = Outcome::violated;
    if (!least_miss_ || is_worse(*least_miss_, miss)) {
      least_miss_ = miss;
      nearest_ = evaluator.moment(lookahead_);
    }
    return true;
  }
  return waits;
}

}  // namespace bnv
