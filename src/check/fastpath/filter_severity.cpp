#include "check/fastpath/comparison_filter.hpp"

#include <algorithm>
#include <charconv>

namespace bnv {
namespace {

bool is_sharp(const DoubleBall& x) { return x.envelope().error <= 0x1p-30 * x.envelope().bound; }

std::array<char, 24> ten_digits(const DoubleBall& x) {
  std::array<char, 24> text{};
  const double value = std::ldexp(x.value(), static_cast<int>(x.envelope().exponent));
  std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific, 9);
  return text;
}

}  // namespace

bool visibly_greater(const DoubleBall& a, const DoubleBall& b) {
  if (!a.is_finite() || !b.is_finite()) return false;
  const long exponent = std::max(a.envelope().exponent, b.envelope().exponent);
  const double value = a.value() * rounding::shift(a.envelope(), exponent);
  const double gap = value - b.value() * rounding::shift(b.envelope(), exponent);
  if (gap <= 1e-14 * std::abs(value)) return false;
  return gap > 1e-8 * std::abs(value) || std::abs(exponent) > 900 || ten_digits(a) != ten_digits(b);
}

FilterSeverity::FilterSeverity(Relation relation, Outcome how, const DoubleBall& lhs, const DoubleBall& rhs,
                               const DoubleBall& lhs_less_rhs)
    : Severity{how} {
  const bool reversed = says_greater(relation);
  const DoubleBall& larger = reversed ? lhs : rhs;
  slack = relation == Relation::equal ? -abs(lhs_less_rhs) : reversed ? lhs_less_rhs : -lhs_less_rhs;
  if (larger.is_positive()) ratio = (reversed ? rhs : lhs) / larger;
  rankable = ratio ? ratio->is_finite() && is_sharp(*ratio)
                   : (larger.is_negative() || larger.is_zero()) && slack.is_finite() && is_sharp(slack);
}

FilterSeverity::FilterSeverity(const Observation& observation)
    : Severity{observation.outcome, std::nullopt, DoubleBall(observation.slack.ball())} {
  if (observation.relation == Relation::equal) slack = -abs(slack);
  if (observation.ratio) ratio = DoubleBall(observation.ratio->ball());
}

bool is_clearly_better(const FilterSeverity& candidate, const FilterSeverity& incumbent) {
  const bool violated = candidate.outcome == Outcome::violated;
  if (violated != (incumbent.outcome == Outcome::violated)) return !violated;
  return candidate.ratio && incumbent.ratio && (*incumbent.ratio - *candidate.ratio).is_positive();
}

}  // namespace bnv
