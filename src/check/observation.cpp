#include "check/observation.hpp"

#include <fmt/format.h>

#include <array>
#include <limits>

#include "kernel/arith/decimal.hpp"

namespace bnv {
namespace {

constexpr long ranking_digits = 10;
constexpr Bits reported_bits = 72;

// A stepped value is ranked by its midpoint, to 10 digits, and a sampled one by its upper end.
struct Midpoint {
  Ball value;
};

struct UpperEnd {
  Ball value;
};

bool visibly_greater(const Midpoint& a, const Midpoint& b) { return exceeds_visibly(a.value, b.value); }
bool visibly_greater(const UpperEnd& a, const UpperEnd& b) { return certainly(less(b.value, a.value)); }

Severity<Midpoint> stepped_severity(const Observation& seen) {
  if (seen.ratio) return {seen.outcome, Midpoint{seen.ratio->ball().midpoint()}};
  const Ball slack = seen.slack.ball().midpoint();
  return {seen.outcome, std::nullopt, {seen.relation == Relation::equal ? -abs(slack) : slack}};
}

Severity<UpperEnd> sampled_severity(const Observation& seen) {
  return {seen.outcome,
          seen.sampled->ratio ? std::optional(UpperEnd{seen.sampled->ratio->upper()}) : std::nullopt};
}

}  // namespace

Observation::Observation(const Rational& step, Relation how, const Interval& smaller, const Interval& larger)
    : Observation(
          step.to_long().value_or(std::numeric_limits<Step>::max()), how,
          {(says_greater(how) ? larger : smaller).ball(), (says_greater(how) ? smaller : larger).ball()}) {
  SampledStep bounds{step, says_greater(how) ? larger : smaller, says_greater(how) ? smaller : larger,
                     how == Relation::equal ? smaller - larger : larger - smaller};
  if (certainly(less(Interval(0), larger))) ratio = Real(bounds.ratio.emplace(smaller / larger).ball());
  sampled = std::make_shared<const SampledStep>(std::move(bounds));
}

Observation::Observation(Step step, Relation how, const Sides& sides)
    : t(step), relation(how), lhs(sides.lhs), rhs(sides.rhs) {
  const bool reversed = says_greater(relation);
  const Real& smaller = reversed ? rhs : lhs;
  const Real& larger = reversed ? lhs : rhs;
  const Sides& apart = sides.rests != nullptr ? *sides.rests : sides;
  if (!apart.identical())
    slack = reversed || relation == Relation::equal ? apart.lhs - apart.rhs : apart.rhs - apart.lhs;
  if (certainly(less(Real(), larger)) && smaller.ball().is_finite()) ratio = smaller / larger;
}

std::string_view name_of(Outcome outcome) {
  return std::array{"held", "tight", "undecided", "violated"}.at(static_cast<std::size_t>(outcome));
}

bool exceeds_visibly(const Ball& a, const Ball& b) {
  if (!certainly(less(b, a))) return false;
  return !agree_to(a, b, ranking_digits - 2) ||
         approximate_text(a, ranking_digits) != approximate_text(b, ranking_digits);
}

bool is_sharp(const Real& lhs, const Real& rhs) {
  return lhs.ball().accuracy() >= reported_bits && rhs.ball().accuracy() >= reported_bits;
}

bool is_worse(const Observation& candidate, const Observation& incumbent) {
  return candidate.sampled && incumbent.sampled
             ? is_worse(sampled_severity(candidate), sampled_severity(incumbent))
             : is_worse(stepped_severity(candidate), stepped_severity(incumbent));
}

void keep_worse(std::optional<Observation>& incumbent, const Observation& candidate) {
  if (!incumbent || is_worse(candidate, *incumbent)) incumbent = candidate;
}

std::string reading_of(const Observation& seen) {
  return fmt::format("{} {} {}", approximate_text(seen.lhs.ball(), 7), symbol(seen.relation),
                     approximate_text(seen.rhs.ball(), 7));
}

}  // namespace bnv
