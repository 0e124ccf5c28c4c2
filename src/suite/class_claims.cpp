#include "suite/class_claims.hpp"

#include "kernel/arith/decimal.hpp"
#include "prove/classes/example_search.hpp"
#include "prove/classes/multipliers.hpp"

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
    const Rational gap(6, 10'000'000);
    FoundConstant found = search_constant(
        sought_, [&](const Rational& value) { return trial_at(value); }, gap);
    if (!strongest_ || (!found.needed && !enough_)) return found;
    Rational refuted = strongest_->first;
    const Rational size = std::max(abs(refuted), gap) * sign_;
    // The best value is often a fraction too simple to lie so near by chance.
    const Rational simple = simplest_fraction(refuted + size * gap / 1000, refuted + size * gap);
    if (abs(size) * gap * pow(Rational::from_integer(simple.denominator()), 2) < Rational(1, 100))
      proves(simple);
    // Without an estimate, the weakest value that has no proof is narrowed down.
    for (const long distance : {1, 100})
      proves(simplest_fraction(refuted + size * distance, refuted + size * distance * 2));
    Rational open = refuted;
    for (int round = 0; round < 8 && enough_ && !is_closed_ && abs(*enough_ - open) > abs(size) * gap * 2;
         ++round) {
      const Rational step = (*enough_ - open) / (round < 1 ? 1000 : 3);
      const Rational value = simplest_fraction(open + step, open + step * 2);
      if (!proves(value)) open = value;
    }
    found.enough = enough_;
    // What the last counterexample forces is known exactly.
    refuted = strongest_->first;
    Rational allowed = approximate_value(Ball(refuted + size / 20'000'000, 128), 10);
    const auto is_proved_by_then = [&] { return enough_ && *enough_ * sign_ <= allowed * sign_; };
    for (int round = 0; !is_proved_by_then() && !withstands_the_last_table(allowed); ++round) {
      if (round == 100 && !enough_) return {.is_ever_refuted = true};
      allowed = round == 100 ? *enough_ : allowed + (allowed - refuted);
    }
    if (is_proved_by_then()) allowed = *enough_;
    found.value = found.enough.value_or(allowed);
    found.needed = std::minmax(refuted, allowed);
    found.is_ever_true = true;
    found.t = strongest_->second.broken.goal.origin.moment.step;
    if (strongest_->second.broken.lifted.facts.are_sufficient) return found;
    return {.value = found.value, .enough = found.enough, .is_ever_true = found.enough.has_value()};
  }

 private:
  void note(const Rational& value, const Refutation& refutation) {
    if (!strongest_ || value * sign_ > strongest_->first * sign_) strongest_ = {value, refutation};
  }

  bool proves(const Rational& value) {
    return (!enough_ || value * sign_ < *enough_ * sign_) &&
           decision_at(value, classes::Aim::only_a_proof).verdict == Verdict::proved;
  }

  Decision decision_at(const Rational& value, classes::Aim aim) {
    Decision decision;
    work_.attempt(std::min(classes::class_work, work_.left() / 3), [&] {
      decision = decide(method_, form_, {{sought_.name, value}}, work_, aim);
      return true;
    });
    if (decision.verdict == Verdict::proved && (!enough_ || value * sign_ < *enough_ * sign_))
      enough_ = value;
    if (decision.refutation) note(value, *decision.refutation);
    return decision;
  }

  // False also if the claim cannot be evaluated on that table.
  bool withstands_the_last_table(const Rational& value) const {
    Work work(classes::class_work);
    return work.attempt(work.left(), [&] {
      const Refutation& last = strongest_.value().second;
      const classes::Obligation again =
          lifted_again(method_, form_, last.broken, {{sought_.name, value}}, work);
      return !again.lifted.facts.admit(last.example, &again.goal);
    });
  }

  // At the same parameters and step, and in the same case.
  bool refuted_again(const Refutation& before, const Rational& value) {
    return work_.attempt(work_.left(), [&] {
      const classes::Obligation broken =
          lifted_again(method_, form_, before.broken, {{sought_.name, value}}, work_);
      const bool is_small = broken.lifted.facts.facts.size() < 100;
      std::optional<classes::Example> other =
          seek_example(broken.lifted.facts, &broken.goal,
                       is_small ? classes::Precision::doubled : classes::Precision::doubles, work_);
      if (other) note(value, {broken, *other});
      return other.has_value();
    });
  }

  // Most often the constant is a factor of one term of the check. One semidefinite program then estimates its
  // best value, which saves some thirty trials. Gives a value just short of that, if it is refuted.
  std::optional<Rational> refuted_near_the_best(const Refutation& first, const Rational& value,
                                                bool is_about_one_step) {
    std::optional<Rational> best;
    work_.attempt(work_.left() / 4, [&] {
      const auto at = [&](long offset) {
        return lifted_again(method_, form_, first.broken, {{sought_.name, value + offset}}, work_);
      };
      const classes::Obligation further = at(2);
      const classes::Linear term = at(1).goal.form - first.broken.goal.form;
      if (!term.is_zero() && further.goal.form == first.broken.goal.form + term + term &&
          std::ranges::equal(further.lifted.facts.facts, first.broken.lifted.facts.facts, {},
                             &classes::Fact::form, &classes::Fact::form))
        best = estimate_best_factor(further.lifted.facts,
                                    first.broken.goal.form - term * classes::Fraction(value), term,
                                    sought_.is_least, work_);
      return true;
    });
    if (!best || best->is_zero()) return std::nullopt;
    const auto beside = [&](long share) {
      return approximate_value(Ball(*best + abs(*best) * sign_ / share, 128), 9);
    };
    // Where the claim is about more steps or parameters than these, the first proof is the only one to try.
    const bool is_whole = form_.variables.size() <= 1 && is_about_one_step;
    for (long share = 5'000'000; !is_closed_ && share >= (is_whole ? 500 : 5'000'000); share /= 10)
      is_closed_ = proves(beside(share));
    for (long share = 5'000'000; share >= 500; share /= 10) {
      if (beside(-share) * sign_ <= value * sign_) return value;
      if (refuted_again(first, beside(-share))) return beside(-share);
    }
    return std::nullopt;
  }

  SearchTrial trial_at(const Rational& value) {
    // Half of the work is kept for the proofs.
    if (is_closed_ || (strongest_ && work_.left() < classes::class_work)) return {Verdict::holds};
    const Decision decision = decision_at(value, classes::Aim::verdict);
    if (!decision.refutation) return {decision.verdict};
    const std::optional<Rational> near =
        refuted_near_the_best(*decision.refutation, value, decision.plan.last == decision.plan.first);
    return {Verdict::refuted, [this, value, near, first = *decision.refutation](const Rational& other) {
              const bool fails =
                  near ? other * sign_ <= *near * sign_ : other == value || refuted_again(first, other);
              return ConstantTrial{.verdict = fails ? Verdict::refuted : Verdict::holds,
                                   .t = first.broken.goal.origin.moment.step};
            }};
  }

  const classes::Method& method_;
  const Form& form_;
  const Sought& sought_;
  long sign_;
  Work work_{2 * classes::class_work};
  std::optional<std::pair<Rational, Refutation>> strongest_;
  std::optional<Rational> enough_;
  bool is_closed_ = false;  // a value beside the estimate is proved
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
