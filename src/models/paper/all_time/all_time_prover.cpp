#include "models/paper/all_time/all_time_prover.hpp"

#include "kernel/judge.hpp"

#include <algorithm>
#include <utility>

namespace bnv {
namespace {

Observation observation_of(RangeEvaluator& evaluator, const Rational& t, const Form& form, std::size_t part) {
  const Comparison& check = form.checks[part];
  const Ordered sides = evaluator.ordered(check);
  Observation seen(t, check.relation(), sides.smaller.factor[0], sides.larger.factor[0]);
  seen.outcome = evaluator.truth(check) == Truth::no ? Outcome::violated : Outcome::held;
  seen.part = part;
  return seen;
}

// Bounds smaller / larger over a piece; not finite if no bound is found.
Ball ratio_ceiling(RangeEvaluator& evaluator, const Comparison& check) {
  try {
    const Ordered sides = evaluator.ordered(check);
    if (!stays_below(ExpPolynomial(), sides.larger, true)) return Ball::indeterminate();
    return ceiling_of(sides.smaller / sides.larger).value_or(Ball::indeterminate());
  } catch (const OutOfReach&) {
    return Ball::indeterminate();
  }
}

}  // namespace

Truth truth_or_unknown(RangeEvaluator& evaluator, const std::vector<Comparison>& comparisons) {
  Truth all = Truth::yes;
  for (const Comparison& comparison : comparisons) {
    try {
      if (all != Truth::no) all = both(all, evaluator.truth(comparison));
    } catch (const OutOfReach&) {
      all = Truth::unknown;
    }
  }
  return all;
}

std::optional<Observation> worst_observation(RangeEvaluator& evaluator, const Rational& t, const Form& form,
                                             std::vector<PartReading>& parts) {
  std::optional<Observation> worst;
  if (truth_or_unknown(evaluator, form.checks) == Truth::unknown) return worst;
  for (std::size_t part = 0; part < form.checks.size(); ++part) {
    if (truth_or_unknown(evaluator, {form.checks[part]}) == Truth::unknown) continue;
    try {
      parts.push_back({observation_of(evaluator, t, form, part)});
      keep_worse(worst, parts.back().worst);
    } catch (const OutOfReach&) {
      continue;  // it is a comparison of constants, which stepping has decided
    }
  }
  return worst;
}

AllTimeProver::AllTimeProver(const RangeContext& context, const OrbitEnclosure& orbit)
    : context_(context), orbit_(orbit) {
  for (const StateBounds& sample : orbit.samples) samples_.emplace_back(context, sample);
}

Certificate AllTimeProver::certify(const Form& form, bool applied) {
  Certificate result;
  try {
    settle(form, applied, result);
  } catch (const OutOfReach& reason) {
    result.because = reason.what();
  }
  return result;
}

void AllTimeProver::settle(const Form& form, bool applied, Certificate& result) {
  const Program& program = context_.program;
  for (std::size_t k = 0; k < form.hypotheses.size(); ++k) {
    const Comparison& hypothesis = form.hypotheses[k];
    const bool timeless = hypothesis.time ? context_.hitting_times[*hypothesis.time].never
                                          : program.traits(hypothesis.lhs.node).constant &&
                                                program.traits(hypothesis.rhs.node).constant;
    if (timeless && truth_or_unknown(samples_.front(), {hypothesis}) == Truth::no) {
      result = {.verdict = Verdict::untested, .because = hypothesis.source.text + " never holds", .unmet = k};
      return;
    }
  }
  applied = sample(form, result) || applied;
  result.applied = applied;
  if (std::ranges::count(result.samples, Outcome::violated, &Observation::outcome) > 0)
    result.verdict = Verdict::refuted;
  result.rates = rates_of(form);
  if (result.verdict == Verdict::refuted) return;
  const std::optional<Ball> ceiling = cover(form);
  if (!applied) throw OutOfReach("its hypotheses could not be certified at any step");
  result.verdict = Verdict::proved;

  std::optional<Ball> seen;
  for (const Observation& observation : result.samples) {
    if (const std::optional<Interval>& ratio = observation.sampled->ratio)
      seen = max(seen.value_or(ratio->lower()), ratio->lower());
  }
  if (seen && ceiling && ceiling->is_finite()) result.ratio = Interval(*seen, min(*ceiling, 1));
}

// Returns whether the claim certainly applies at some sample.
bool AllTimeProver::sample(const Form& form, Certificate& result) {
  bool applied = false;
  for (std::size_t k = 0; k < samples_.size(); ++k) {
    RangeEvaluator& evaluator = samples_[k];
    if (!certainly(truth_or_unknown(evaluator, form.hypotheses))) continue;
    applied = true;
    std::vector<PartReading> parts;
    if (std::optional<Observation> worst = worst_observation(evaluator, orbit_.samples[k].first, form, parts))
      result.samples.push_back(*std::move(worst));
    if (parts.size() > 1) result.parts[orbit_.samples[k].first] = std::move(parts);
  }
  return applied;
}

AllTimeProver::Window AllTimeProver::window_of(const Form& form) const {
  Window window;
  for (const Comparison& hypothesis : form.hypotheses) {
    if (!hypothesis.time) continue;
    const HittingTimeRange& hit = context_.hitting_times[*hypothesis.time];
    const Relation relation = relation_to_time(context_.program, hypothesis);
    const bool ends = relation == Relation::less || relation == Relation::less_equal;
    if (!hit.reached && !ends)
      throw OutOfReach(context_.program.times()[*hypothesis.time].name + " was not located: " + hit.obstacle);
    if (!hit.reached) continue;
    if (!ends) window.from = hypothesis.time;
    if (ends || relation == Relation::equal) window.until = hit.state->last;
  }
  return window;
}

// Throws unless every check holds on every piece. Returns a bound on the checks' ratios there.
std::optional<Ball> AllTimeProver::cover(const Form& form) const {
  std::optional<Ball> ceiling;
  const auto require = [&](RangeEvaluator evaluator, const std::string& where) {
    if (truth_or_unknown(evaluator, form.hypotheses) == Truth::no) return;
    for (const Comparison& check : form.checks) {
      if (!certainly(evaluator.truth(check)))
        throw OutOfReach("the bounds " + where + " do not decide " + check.source.text);
      const Ball ratio = ratio_ceiling(evaluator, check);
      ceiling = max(ceiling.value_or(ratio), ratio);
    }
  };

  const Window window = window_of(form);
  const HittingTimeRange* from = window.from ? &context_.hitting_times[*window.from] : nullptr;
  if (from != nullptr && from->region && !window.until) {
    require({context_, *from->region, window.from},
            "from " + context_.program.times()[*window.from].name + " on");
    return ceiling;
  }
  // The unbounded piece comes first, as it is the likeliest to fail.
  const bool ends_within_leaps = window.until && *window.until <= orbit_.stretches.back().last;
  if (!ends_within_leaps) {
    if (!orbit_.region) throw OutOfReach("no invariant region was reached: " + orbit_.obstacle);
    require({context_, *orbit_.region, std::nullopt},
            "from t = " + fraction_text(orbit_.region->last) + " on");
  }
  for (StateBounds stretch : orbit_.stretches) {
    if (from != nullptr) stretch.first = std::max(stretch.first, from->state->first);
    stretch.last = std::min(stretch.last, ends_within_leaps ? *window.until : orbit_.region->last);
    if (stretch.first > stretch.last) continue;
    require({context_, stretch},
            "for t from " + fraction_text(stretch.first) + " to " + fraction_text(stretch.last));
  }
  return ceiling;
}

// The paper's clock is at most c x, so exp(-k x^2) is at most exp(-(k / c^2) clock^2).
std::optional<Rates> AllTimeProver::rates_of(const Form& form) {
  const std::optional<TimeId> from = window_of(form).from;
  if (!from || !context_.hitting_times[*from].region || form.checks.size() != 1) return std::nullopt;
  const Region& region = *context_.hitting_times[*from].region;
  try {
    const Ordered sides = RangeEvaluator(context_, region, from).ordered(form.checks.front());
    const Coefficients& exponent = sides.smaller.exponent;
    const auto falls = [](const Interval& term) { return certainly(less_equal(term, Interval(0))); };
    if (exponent.size() < 3 || sides.larger.exponent.size() != 3 || sides.smaller.factor.size() > 1 ||
        !std::ranges::all_of(exponent, falls))
      return std::nullopt;
    const Interval unit = region.eta_patches * Interval(8) / Interval(Ball(9, region.precision));
    const Interval stretch = log1p(ExpPolynomial(unit) * region.elapsed).factor.at(1);
    const Rational& t = orbit_.samples.back().first;
    const Interval clock = log1p(
        unit * Interval(Ball(t - region.last, region.precision), Ball(t - region.first, region.precision)));
    const Interval late = samples_.back().ordered(form.checks.front()).larger.factor[0];
    return Rates{log(sides.larger.factor[0] / late) / (clock * clock),
                 (-exponent[2] / (stretch * stretch)).lower()};
  } catch (const OutOfReach&) {
    return std::nullopt;
  }
}

}  // namespace bnv
