// One comparison at one step, as the report shows it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "kernel/judge.hpp"
#include "numerics/interval/interval.hpp"

namespace bnv {

// What a certificate for all t knows of one step. It may be too distant for a Step, and too wide for a ball.
struct SampledStep {
  Rational t;
  Interval lhs;
  Interval rhs;
  Interval slack;
  std::optional<Interval> ratio;
};

struct Observation {
  Observation(Step step, Relation how, const Sides& sides);
  Observation(const Rational& step, Relation how, const Interval& smaller, const Interval& larger);

  Rational step() const { return sampled ? sampled->t : Rational(t); }
  bool is_before(const Observation& other) const {
    return t != other.t ? t < other.t : step() < other.step();
  }

  Step t;  // at most the largest Step
  Relation relation;
  Real lhs;
  Real rhs;
  Real slack;                 // larger side minus smaller, as claimed; lhs - rhs for an identity
  std::optional<Real> ratio;  // smaller side over larger, if the larger is certainly positive
  Outcome outcome = Outcome::undecided;
  std::size_t part = 0;     // which of the claim's checks
  std::size_t element = 0;  // which value of its indices
  Bits precision = 0;
  std::shared_ptr<const SampledStep> sampled;
  std::optional<Ball> unmoved;    // the value of Comparison::unmoved
  std::optional<Interval> share;  // of its allowance; see room.hpp
};

// A check with more values of its indices than this has its room measured by its largest ratio alone.
constexpr std::size_t most_elements_measured = 10'000;

// One of a claim's checks at one step, over all the values of its indices.
struct PartReading {
  Observation worst;
  std::optional<Observation> narrowest;  // with the least slack, if that is another element
  std::vector<Observation> elements;     // all, of an inequality with indices and within that limit
  bool is_past_the_limit = false;

  const Observation& least() const { return narrowest ? *narrowest : worst; }
};

// Of two exact numbers: whether the first is greater once both are rounded to 10 digits.
bool exceeds_visibly(const Ball& a, const Ball& b);

std::string_view name_of(Outcome outcome);
std::string reading_of(const Observation& seen);  // "2.0455 <= 1.8456"

// Whether the sides are known well enough for the report's digits.
bool is_sharp(const Real& lhs, const Real& rhs);

bool is_worse(const Observation& candidate, const Observation& incumbent);
void keep_worse(std::optional<Observation>& incumbent, const Observation& candidate);

// The one order of "worse" among steps: violated; then the larger ratio, or without ratios the lesser slack.
// It only chooses what the report shows.
template <class Number>
struct Severity {
  Outcome outcome = Outcome::undecided;
  std::optional<Number> ratio;
  Number slack;  // for an identity, minus the distance between its sides
};

// Each number type has its `visibly_greater`, which ignores what is rounding noise in that type.
template <class Number>
bool is_worse(const Severity<Number>& candidate, const Severity<Number>& incumbent) {
  const bool violated = candidate.outcome == Outcome::violated;
  if (violated != (incumbent.outcome == Outcome::violated)) return violated;
  if (candidate.ratio && incumbent.ratio) return visibly_greater(*candidate.ratio, *incumbent.ratio);
  if (candidate.ratio || incumbent.ratio) return candidate.ratio.has_value();
  if (candidate.outcome == Outcome::tight)
    return incumbent.outcome == Outcome::held;  // a tie's slack is noise
  return visibly_greater(incumbent.slack, candidate.slack);
}

}  // namespace bnv
