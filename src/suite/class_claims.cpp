#include "suite/class_claims.hpp"

#include "prove/classes/example_search.hpp"

namespace bnv {
namespace {

using classes::Decision;
using classes::Refutation;

Rational simplest_fraction(const Rational& a, const Rational& b) {
  Rational simplest;
  fmpq_simplest_between(simplest.raw(), a.raw(), b.raw());
  return simplest;
}

class ConstantSearch {
 public:
  ConstantSearch(const classes::Method& method, const Claim& claim)
      : method_(method),
        form_(claim.forms.front()),
        sought_(claim.sought.value()),
        sign_(sought_.is_least ? 1 : -1) {}

  FoundConstant run() {
    const Rational gap(1, 5'000'000);
    FoundConstant found = search_constant(
        sought_, [&](const Rational& value) { return trial_at(value); }, gap);
    if (!found.needed || !strongest_) return found;
    auto [refuted, allowed] =
        sought_.is_least ? *found.needed : std::pair(found.needed->second, found.needed->first);
    const auto proves = [&](const Rational& value) {
      const bool is_proved = (!found.enough || value * sign_ < *found.enough * sign_) &&
                             trial_at(value, classes::Aim::only_a_proof).verdict == Verdict::proved;
      if (is_proved) found.enough = value;
      return is_proved;
    };
    // The best value is often a simple fraction. Failing that, the weakest that has no proof is narrowed
    // down.
    const Rational size = std::max(abs(refuted), gap);
    proves(simplest_fraction(refuted + size * gap * sign_ / 1000, allowed + size * gap * sign_));
    for (const long distance : {1, 100})
      proves(simplest_fraction(refuted + size * distance * sign_, refuted + size * distance * sign_ * 2));
    Rational open = allowed;
    for (int round = 0; round < 8 && found.enough && abs(*found.enough - open) > size * gap * 4; ++round) {
      const Rational step = (*found.enough - open) / (round < 3 ? 1000 : 3);
      const Rational value = simplest_fraction(open + step, open + step * 2);
      if (!proves(value)) open = value;
    }
    // So near the best value the solver may miss a counterexample, but the last one found is known exactly.
    Work unlimited(classes::class_work);
    while (refuted_again(method_, form_, strongest_->second, {{sought_.name, allowed}}, true, unlimited))
      allowed = allowed + (allowed - refuted);
    if (found.enough && *found.enough * sign_ < allowed * sign_) allowed = *found.enough;
    found.value = found.enough.value_or(allowed);
    found.needed = std::minmax(refuted, allowed);
    if (strongest_->second.broken.lifted.facts.are_sufficient) return found;
    return {.value = found.value, .enough = found.enough, .is_ever_true = found.enough.has_value()};
  }

 private:
  void note(const Rational& value, const Refutation& refutation) {
    if (!strongest_ || value * sign_ > strongest_->first * sign_) strongest_ = {value, refutation};
  }

  SearchTrial trial_at(const Rational& value, classes::Aim aim = classes::Aim::verdict) {
    Decision decision;
    work_.attempt(std::min(classes::class_work, work_.left() / 2), [&] {
      decision = decide(method_, form_, {{sought_.name, value}}, work_, aim);
      return true;
    });
    if (!decision.refutation) return {decision.verdict};
    note(value, *decision.refutation);
    return {Verdict::refuted, [this, value, first = *decision.refutation](const Rational& other) {
              const std::optional<Refutation> again =
                  other == value
                      ? first
                      : refuted_again(method_, form_, first, {{sought_.name, other}}, false, work_);
              if (again) note(other, *again);
              return ConstantTrial{.verdict = again ? Verdict::refuted : Verdict::holds,
                                   .t = first.broken.goal.origin.moment.step};
            }};
  }

  const classes::Method& method_;
  const Form& form_;
  const Sought& sought_;
  long sign_;
  Work work_{2 * classes::class_work};
  std::optional<std::pair<Rational, Refutation>> strongest_;
};

}  // namespace

Decision decision_on(const classes::Method& method, const Claim& claim) {
  Work work(classes::class_work);
  Decision decision = decide(method, claim.forms.front(), {}, work);
  Work on_shrinking(classes::class_work / 10);
  if (std::optional<Refutation>& found = decision.refutation; found && decision.verdict == Verdict::refuted)
    found->example =
        smaller_example(found->example, found->broken.lifted.facts, found->broken.goal, on_shrinking);
  return decision;
}

FoundConstant constant_of_classes(const classes::Method& method, const Claim& claim) {
  return ConstantSearch(method, claim).run();
}

}  // namespace bnv
