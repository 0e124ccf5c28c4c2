// A claim is refuted by one sampled step at which its hypotheses certainly hold and a check certainly fails.
// It is proved if it applies at some step, and its checks hold on pieces that cover every step at which it
// may apply.
#pragma once

#include <deque>

#include "check/tally.hpp"
#include "models/paper/all_time/orbit_enclosure.hpp"

namespace bnv {

// Of all the comparisons; unknown if one of them has no bound there.
Truth truth_or_unknown(RangeEvaluator& evaluator, const std::vector<Comparison>& comparisons);

// The worst check that is decided at step t, where the hypotheses must be certain.
std::optional<Observation> worst_observation(RangeEvaluator& evaluator, const Rational& t, const Form& form,
                                             std::vector<PartReading>& parts);  // which gets each check

class AllTimeProver {
 public:
  // Both must outlive the prover, and `context` must hold the orbit's hitting times.
  AllTimeProver(const RangeContext& context, const OrbitEnclosure& orbit);

  // `applied` says that stepping has found a step at which the claim applies.
  Certificate certify(const Form& form, bool applied);

 private:
  // The claim applies at no step before `from`, nor after `until`.
  struct Window {
    std::optional<TimeId> from;
    std::optional<Rational> until;
  };

  Window window_of(const Form& form) const;
  void settle(const Form& form, bool applied, Certificate& result);
  bool sample(const Form& form, Certificate& result);
  std::optional<Ball> cover(const Form& form) const;
  std::optional<Rates> rates_of(const Form& form);

  const RangeContext& context_;
  const OrbitEnclosure& orbit_;
  std::deque<RangeEvaluator> samples_;  // shared by all claims, as their formulas are
};

// A second look at claims that whole leaps and the whole region leave undecided. It takes the leaps again and
// goes on past them, and splits every range of steps on which a claim is open.
struct OpenClaim {
  const Form* form = nullptr;
  Certificate* certificate = nullptr;  // undecided; it becomes proved or refuted if that is found
};

// `context` must hold the orbit's hitting times.
void refine(const Problem& problem, const RangeContext& context, const OrbitEnclosure& orbit,
            const std::vector<OpenClaim>& claims, const OnStatus& on_status);

}  // namespace bnv
