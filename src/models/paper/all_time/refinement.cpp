
#include <algorithm>
#include <deque>

#include "kernel/judge.hpp"
#include "models/paper/all_time/all_time_prover.hpp"

namespace bnv {
namespace {

constexpr long further_leaps = 600;
constexpr long splits_in_one_range = 300;
constexpr long splits_in_all_leaps = 6000;
constexpr long last_power_searched = 10'000;

// One claim, followed from t = 0.
class RangeSearch {
 public:
  RangeSearch(const RangeContext& context, const OpenClaim& claim)
      : context_(context), form_(*claim.form), certificate_(*claim.certificate) {}

  bool is_open() const { return certificate_.verdict == Verdict::undecided; }

  // The first violation is by a hair. The search goes on while later ones are worse, to show how bad it gets.
  bool is_worsening() const { return worsening_; }

  void find_worse(const TaylorSegment& segment) {
    constexpr long samples = 4;
    for (long k = 1; worsening_ && k <= samples; ++k) {
      const Rational t = segment.first() + floor((segment.last() - segment.first()) * k / samples);
      if (t <= certificate_.samples.back().step()) continue;
      std::optional<Observation> violation = violation_at(segment, t);
      worsening_ = violation && is_worse(*violation, certificate_.samples.back());
      if (worsening_) certificate_.samples.push_back(*std::move(violation));
    }
  }

  // Whether any check has a bound at all; `next` and `gain` have none.
  bool is_readable(const StateBounds& step) const {
    RangeEvaluator evaluator(context_, step);
    const auto has_bound = [&](const Comparison& comparison) {
      try {
        evaluator.truth(comparison);
        return true;
      } catch (const OutOfReach&) {
        return false;
      }
    };
    return std::ranges::any_of(form_.checks, has_bound);
  }

  void follow(const TaylorSegment& segment, const StateBounds& whole) {
    long splits = std::min(splits_left_, splits_in_one_range);
    splits_left_ -= splits;
    covered_ = holds_on(segment, whole, splits) && covered_;
    splits_left_ += splits;
  }

  // Every step before the region's entry must have been followed.
  void try_whole_region(const Region& region) {
    if (is_open() && covered_ && certificate_.applied && holds_for_ever(region)) {
      certificate_.verdict = Verdict::proved;
      certificate_.because.clear();
    }
  }

  // Each part ends at a power of ten, where the region is entered anew with narrower bounds.
  void follow(const RegionConstants& constants, const Region& region) {
    Rational from = region.last;
    for (long power = 1; is_open() && power < 2 * last_power_searched; power *= 2) {
      const Rational to = pow(Rational(10), std::min(power, last_power_searched));
      if (to <= from) continue;
      long splits = splits_in_one_range;
      covered_ = holds_on(region, region.over(from, to), splits) && covered_;
      from = to;
      try {
        try_whole_region(enter_region(constants, region.at(to)));
      } catch (const OutOfReach&) {
        continue;
      }
    }
  }

 private:
  bool holds_for_ever(const Region& region) const {
    // "t <= T" stays false once it is.
    const auto has_ended = [&](const Comparison& hypothesis) {
      if (!hypothesis.time || says_greater(relation_to_time(context_.program, hypothesis))) return false;
      const HittingTimeRange& hit = context_.hitting_times[*hypothesis.time];
      return hit.reached && hit.state->last < region.last;
    };
    RangeEvaluator evaluator(context_, region, std::nullopt);
    return std::ranges::any_of(form_.hypotheses, has_ended) ||
           truth_or_unknown(evaluator, form_.hypotheses) == Truth::no ||
           certainly(truth_or_unknown(evaluator, form_.checks));
  }

  template <class Steps>
  std::optional<Observation> violation_at(const Steps& steps, const Rational& t) {
    const StateBounds step = steps.at(t);
    RangeEvaluator evaluator(context_, step);
    if (!certainly(truth_or_unknown(evaluator, form_.hypotheses))) return std::nullopt;
    certificate_.applied = true;
    std::vector<PartReading> parts;
    std::optional<Observation> worst = worst_observation(evaluator, t, form_, parts);
    return worst && worst->outcome == Outcome::violated ? worst : std::nullopt;
  }

  // Bisects toward the start of the range, so that the witness is early.
  template <class Steps>
  void refute(const Steps& steps, Rational before, Observation violation) {
    for (long split = 0; split < splits_in_one_range && before + 1 < violation.step() &&
                         !steps.is_blurred(before, violation.step());
         ++split) {
      const Rational middle = Steps::middle(before, violation.step());
      if (std::optional<Observation> earlier = violation_at(steps, middle)) {
        violation = *std::move(earlier);
      } else {
        before = middle;
      }
    }
    std::erase_if(certificate_.samples,
                  [&](const Observation& seen) { return seen.step() >= violation.step(); });
    certificate_.samples.push_back(std::move(violation));
    certificate_.verdict = Verdict::refuted;
    worsening_ = true;
  }

  // Breadth first, so that a range where the sides cross cannot use up the splits before its neighbours are
  // seen. A range that holds is still split while the claim is not known to apply anywhere.
  template <class Steps>
  bool holds_on(const Steps& steps, const StateBounds& whole, long& splits) {
    bool holds = true;
    for (std::deque<StateBounds> ranges{whole}; !ranges.empty(); ranges.pop_front()) {
      const StateBounds& range = ranges.front();
      RangeEvaluator evaluator(context_, range);
      if (truth_or_unknown(evaluator, form_.hypotheses) == Truth::no) continue;
      const bool is_true = certainly(truth_or_unknown(evaluator, form_.checks));
      if (is_true && certificate_.applied) continue;
      const Rational middle = Steps::middle(range.first, range.last);
      if (std::optional<Observation> violation = violation_at(steps, middle)) {
        refute(steps, whole.first, *std::move(violation));
        return false;
      }
      if (splits == 0 || steps.is_blurred(range.first, range.last)) {
        holds = holds && is_true;
        continue;
      }
      --splits;
      ranges.push_back(steps.over(range.first, middle));
      ranges.push_back(steps.over(middle + 1, range.last));
    }
    return holds;
  }

  const RangeContext& context_;
  const Form& form_;
  Certificate& certificate_;
  bool covered_ = true;  // it holds at every step followed so far
  bool worsening_ = false;
  long splits_left_ = splits_in_all_leaps;
};

}  // namespace

void refine(const Problem& problem, const RangeContext& context, const OrbitEnclosure& orbit,
            const std::vector<OpenClaim>& claims, const OnStatus& on_status) {
  std::vector<RangeSearch> searches;
  for (const OpenClaim& claim : claims) {
    if (const RangeSearch search(context, claim); search.is_readable(orbit.samples.back()))
      searches.push_back(search);
  }
  // Where leaps are no longer than a few steps and lead to no region, stepping searches further for less.
  if (searches.empty() || (!orbit.region && orbit.stretches.back().last < 4 * orbit.leaps)) return;
  const ExactStart start(*problem.geometry, problem.start);
  const RegionConstants constants(problem, context.constants.precision());
  SegmentPlanner planner(problem, start, orbit.effort);
  std::optional<Region> region =
      start.is_stationary() ? orbit.region : std::nullopt;  // entered within the steps followed
  const long most_leaps =
      orbit.leaps + further_leaps / (1L << (2 * (orbit.attempts - 1)));  // as each attempt's cost more
  const auto goes_on = [](const RangeSearch& search) { return search.is_open() || search.is_worsening(); };
  for (long leaps = 1; leaps <= most_leaps && std::ranges::any_of(searches, goes_on); ++leaps) {
    on_status("a closer look, " + leap_status(leaps, planner.here().t));
    const std::optional<TaylorSegment> segment = planner.next();
    if (!segment || (leaps > orbit.leaps && (planner.has_lost_accuracy() || segment->last().bits() > 1000)))
      break;
    const StateBounds whole = segment->over(segment->first(), segment->last());
    for (RangeSearch& search : searches) {
      if (search.is_open()) search.follow(*segment, whole);
      search.find_worse(*segment);
    }
    if (leaps < orbit.leaps) continue;
    try {
      region = enter_region(constants, segment->over(segment->last(), segment->last()));
      for (RangeSearch& search : searches) search.try_whole_region(*region);
    } catch (const OutOfReach&) {
      continue;
    }
  }
  for (RangeSearch& search : searches) {
    if (region) search.follow(constants, *region);
  }
}

}  // namespace bnv
