#include "prove/classes/decision.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "prove/classes/certificate_search.hpp"
#include "prove/classes/example_search.hpp"
#include "prove/classes/invariants.hpp"
#include "prove/classes/sample_points.hpp"
#include "prove/classes/units.hpp"

namespace bnv::classes {
namespace {

constexpr long most_steps_written_out = 60;
constexpr long few_steps = 12;
constexpr long work_on_counterexamples = 2'000'000;
constexpr long work_on_a_small_example = 500'000;

// A claim's hypotheses about the state may fail at earlier steps, so they hold only where it is checked.
std::vector<Origin> hypotheses_of(const Form& form, std::optional<Moment> checked) {
  std::vector<Origin> hypotheses;
  for (const Comparison& given : form.hypotheses) {
    if (checked || is_constant(given.source))
      hypotheses.push_back({.rule = "given", .stated = &given.source, .moment = checked.value_or(Moment())});
  }
  return hypotheses;
}

// One lifting, with the goal as an inequality; without a goal, of the whole state. It begins again if it
// finds that a parameter should be a square.
Obligation lifted_goal(const Method& method, const Form& form, const Setting& setting,
                       const std::vector<Origin>& hypotheses, const Proposition* goal, Moment moment,
                       bool is_reversed, Work& work) {
  Lifting lifting(method, form, setting, work);
  Obligation obligation{.is_reversed = is_reversed};
  try {
    lifting.assume(hypotheses);
    if (goal != nullptr) obligation.goal = lifting.comparison(*goal, moment);
    if (goal == nullptr) lifting.follow_every_state(moment);
    obligation.lifted = lifting.finish();
  } catch (const Intractable&) {
    if (lifting.setting.squared == setting.squared) throw;
  }
  if (lifting.setting.squared != setting.squared) {
    Setting with_squares = setting;
    with_squares.squared = lifting.setting.squared;
    return lifted_goal(method, form, with_squares, hypotheses, goal, moment, is_reversed, work);
  }
  if (obligation.goal.is == Is::zero) obligation.goal.is = Is::nonnegative;
  if (is_reversed) obligation.goal.form = Linear() - obligation.goal.form;
  return obligation;
}

class Decider {
 public:
  Decider(const Method& method, const Form& form, const std::map<std::string, Rational>& constants,
          Work& work)
      : method_(method), form_(form), setting_{.constants = constants}, work_(work) {}

  Decision run(Aim aim) {
    for (const Comparison& given : form_.hypotheses)
      attempt(work_on_a_small_example, [&] { return narrow_steps(given.source); });
    const bool has_parameters = attempt(work_on_a_small_example, [&] { return choose_parameters(); });
    obstacle_.clear();
    // A table that is found at once also tests the proof, if there is one.
    if (first_ <= 4) attempt(work_on_a_small_example, [&] { return refute(1, 0, 1); });
    const std::vector<Plan> tried = plans();
    const long kept = std::min(work_on_counterexamples, work_.left() / 3);
    const auto is_refuted = [&] {
      return result_.refutation && result_.refutation->broken.lifted.facts.are_sufficient;
    };
    const auto works = [&](const Plan& plan) {
      return attempt(is_refuted() ? work_on_a_small_example / 10 : work_.left() - kept,
                     [&] { return prove(plan); });
    };
    obstacle_.clear();
    const bool is_proved = std::ranges::any_of(tried, works);
    if (is_proved && is_refuted())
      throw std::logic_error("a claim about a class was both proved and refuted");
    result_.obstacle = obstacle_;
    has_failed_ = !is_proved;
    if (is_proved) result_.refutation.reset();
    if (!is_proved) result_.proof.clear();
    if (!is_proved && aim == Aim::verdict)
      attempt(kept * 3 / 4, [&] { return result_.refutation || refute(30, 0, 2) || refute(3, 3, 16); });
    if (is_refuted()) {
      result_.verdict = Verdict::refuted;
    } else if (result_.refutation) {
      result_.obstacle =
          "it does not follow from the inequalities of its classes. With noise, pl or such a mix of "
          "properties these are only necessary, so that is no counterexample";
      if (!method_.noises.empty())
        result_.obstacle += ". Note that expected(...) is the mean over one step's noise, not over all steps";
    } else {
      bool seems_empty = false;
      const bool applies = attempt(kept, [&] { return can_apply(seems_empty); });
      if (is_proved && applies) result_.verdict = Verdict::proved;
      if (!applies && (is_proved || (seems_empty && has_parameters))) {
        result_.verdict = Verdict::untested;
        result_.obstacle = "no parameters, step and run were found that meet all its hypotheses";
      }
    }
    return std::move(result_);
  }

 private:
  template <class Job>
  bool attempt(long allowance, Job job) {
    bool has_ended = false;
    const bool succeeded = work_.attempt(allowance, [&] {
      try {
        const bool result = job();
        has_ended = true;
        return result;
      } catch (const Intractable& reason) {
        has_ended = true;
        return note(reason.what());
      }
    });
    return succeeded ||
           (!has_ended &&
            note(
                "the search ran out of its budget; fewer steps or fewer parameters with a range would help"));
  }

  bool note(const std::string& obstacle) {
    if (obstacle_.empty()) obstacle_ = obstacle;
    return false;
  }

  // By a hypothesis such as t >= 1 or t == 3.
  bool narrow_steps(const Proposition& given) {
    if (is_constant(given)) return false;
    Lifting lifting(method_, form_, setting_, work_);
    const Fact fact = lifting.comparison(given, {true, 0});
    if (!fact.form.is_plain() || lifting.facts.symbols.size() != 1 || !lifting.any_step ||
        !lifting.setting.branches.empty())
      return false;
    const Fraction offset = fact.form.plain().at(0, 0);
    const Fraction slope = (fact.form.plain() - offset) / *lifting.any_step;
    if (!slope.is_rational() || slope.is_zero()) return false;
    const Rational end = -offset.scale() / slope.scale();
    const std::optional<long> above = (fact.is == Is::positive ? floor(end) + 1 : ceil(end)).to_long();
    const std::optional<long> below = (fact.is == Is::positive ? ceil(end) - 1 : floor(end)).to_long();
    if (!above || !below || abs(end) > 1'000'000'000) return false;
    if (slope.scale().sign() > 0 || fact.is == Is::zero) first_ = std::max(first_, *above);
    if (slope.scale().sign() < 0 || fact.is == Is::zero) last_ = std::min(last_.value_or(*below), *below);
    return true;
  }

  bool choose_parameters() {
    Lifting lifting(method_, form_, setting_, work_);
    lifting.assume(hypotheses_of(form_, std::nullopt));
    lifting.name_every_range();
    // A class whose lower curvature is above its upper one is empty, so two cases cover all.
    for (const Member& member : method_.members) {
      const Formula* low = member.has("smooth") && member.has("strongly_convex")
                               ? &member.constant("strongly_convex")
                               : nullptr;
      if (low != nullptr && low->op == Op::quantity &&
          std::ranges::count(form_.variables, low->text, &Variable::name) > 0 &&
          !lifting.shows(lifting.curvatures_apart(member), Is::positive))
        narrowed_ = &member;
    }
    if (narrowed_ != nullptr)
      lifting.facts.facts.push_back({lifting.curvatures_apart(*narrowed_), Is::nonnegative});
    std::erase_if(lifting.facts.facts,
                  [](const Fact& fact) { return fact.origin.rule == "case" || fact.origin.rule == "lemma"; });
    // Values that differ only by their scale would each give the same answer.
    work_.attempt(work_on_a_small_example / 5, [&] {
      const Moment early{false, std::min(first_ + 1, 2L)};
      const Obligation probe = lifted_goal(method_, form_, setting_, hypotheses_of(form_, early),
                                           &form_.checks.front().source, early, false, work_);
      const std::size_t unit = Units(probe.lifted.facts, probe.goal.form, work_).unit();
      const auto same = lifting.parameters.find(unit == none ? "" : probe.lifted.facts.symbols[unit].name);
      if (same != lifting.parameters.end() && form_.checks.size() == 1 &&
          probe.lifted.setting.branches.empty())
        lifting.facts.facts.push_back({same->second - 1, Is::zero});
      return true;
    });
    for (const SamplePoint& point : sample_points(lifting.facts, 30, work_)) {
      Setting& setting = points_.emplace_back(setting_);
      for (std::size_t k = 0; k < point.values.size(); ++k) {
        if (!lifting.facts.symbols[k].square) setting.fixed[lifting.facts.symbols[k].name] = point.values[k];
      }
    }
    return true;
  }

  std::vector<Plan> plans() const {
    std::vector<Plan> plans;
    const auto with = [](std::vector<Proposition> invariants) {
      return std::make_shared<const std::vector<Proposition>>(std::move(invariants));
    };
    if (form_.invariants.empty() && last_ && *last_ <= most_steps_written_out)
      plans.push_back({.first = first_, .last = last_});
    if (!plans.empty() && last_ <= few_steps) return plans;
    for (const long memory : {0, 1}) {
      if (!form_.invariants.empty()) {
        plans.push_back({with(form_.invariants), 0, memory});
        if (first_ > 0) plans.push_back({with(form_.invariants), first_, memory});
        continue;
      }
      plans.push_back({.first = first_, .memory = memory});
      std::vector<Proposition> checks;
      for (const Comparison& check : form_.checks) checks.push_back(check.source);
      plans.push_back({with(checks), first_, memory});
      for (Proposition& guess : guessed_invariants(method_, checks.front()))
        plans.push_back({with({std::move(guess)}), first_, memory});
    }
    return plans;
  }

  bool prove(const Plan& plan) {
    result_.proof.clear();
    result_.plan = plan;
    const auto invariants_up_to = [&](std::vector<Origin> hypotheses) {
      for (long step = 0; step <= plan.memory; ++step) {
        for (const Proposition& invariant : *plan.invariants)
          hypotheses.push_back({.rule = "invariant", .stated = &invariant, .moment = {true, step}});
      }
      return hypotheses;
    };
    const auto checks_hold = [&](Moment moment, const std::vector<Origin>& hypotheses) {
      return std::ranges::all_of(form_.checks, [&](const Comparison& check) {
        return shows(Obligation::Role::check, check.source, moment, hypotheses);
      });
    };
    const std::vector<Origin> always = hypotheses_of(form_, std::nullopt);
    // The run must exist, and no state may look ahead to its own noise, even where the claim does not name
    // it.
    const long first = plan.invariants->empty() ? 0 : plan.first;
    const auto has_a_meaning = [&](Moment moment, const std::vector<Origin>& hypotheses) {
      return in_each_case(from_step(first), nullptr, moment, hypotheses, false,
                          [](const Obligation&) { return true; });
    };
    has_a_meaning({false, plan.last.value_or(first + plan.memory)}, always);
    if (!plan.last) has_a_meaning({true, plan.memory + 1}, invariants_up_to(always));
    for (const Proposition& invariant : *plan.invariants) {
      for (long step = plan.first; step <= plan.first + plan.memory; ++step) {
        if (!shows(Obligation::Role::invariant, invariant, {false, step}, always))
          return note(fmt::format("no proof was found that its invariant {} holds at t = {}",
                                  in_quotes(invariant.text), step));
      }
      if (!shows(Obligation::Role::invariant, invariant, {true, plan.memory + 1}, invariants_up_to(always)))
        return note("no proof was found that each step keeps its invariant " + in_quotes(invariant.text));
    }
    for (long step = plan.first; step <= plan.last.value_or(plan.first + plan.memory - 1); ++step) {
      if (!checks_hold({false, step}, hypotheses_of(form_, Moment{false, step})))
        return note(
            fmt::format("neither a proof nor a counterexample was found for t = {}; a little more room in "
                        "the bound, or fewer parameters with a range, would help",
                        step));
    }
    const Moment any{true, plan.memory};
    return plan.last || checks_hold(any, invariants_up_to(hypotheses_of(form_, any))) ||
           note(method_.system->state.empty() ? "neither a proof nor a counterexample was found"
                : plan.invariants->empty()
                    ? "no proof was found from any state, nor an invariant from which it follows; give it an "
                      "\"invariant\", or a hypothesis that it lacks"
                    : "no proof was found that its check follows from its invariant");
  }

  Setting from_step(long first) const {
    return {.constants = setting_.constants, .narrowed = narrowed_, .first_step = first};
  }

  template <class Test>
  bool in_each_case(Setting setting, const Proposition* goal, Moment moment,
                    const std::vector<Origin>& hypotheses, bool is_reversed, Test test) {
    for (;;) {
      Obligation obligation =
          lifted_goal(method_, form_, setting, hypotheses, goal, moment, is_reversed, work_);
      setting = obligation.lifted.setting;
      if (!test(obligation)) return false;
      while (!setting.branches.empty() && !setting.branches.back().holds) setting.branches.pop_back();
      if (setting.branches.empty() &&
          (setting.narrowed == nullptr || std::exchange(setting.is_a_parabola, true)))
        return true;
      if (!setting.branches.empty()) setting.branches.back().holds = false;
    }
  }

  // An equation is shown in both directions.
  bool shows(Obligation::Role role, const Proposition& goal, Moment moment,
             const std::vector<Origin>& hypotheses) {
    const auto certifies = [&](Obligation& obligation) {
      Facts& facts = obligation.lifted.facts;
      const std::optional<Certificate> found =
          seek_certificate(facts, obligation.goal, &obligation.lifted, work_);
      if (!found && work_.left() <= 0) work_.spend(1);
      if (!found || !facts.prove(obligation.goal, *found)) return false;
      obligation.role = role;
      obligation.certificate = *found;
      result_.proof.push_back(std::move(obligation));
      return true;
    };
    return in_each_case(from_step(result_.plan.first), &goal, moment, hypotheses, false, certifies) &&
           (goal.relation != Relation::equal ||
            in_each_case(from_step(result_.plan.first), &goal, moment, hypotheses, true, certifies));
  }

  // Over the first so many of the chosen parameters, and these steps after the first that the hypotheses
  // allow.
  template <class Test>
  bool any_run(std::size_t points, long soonest, long latest, Test test) {
    for (long step = first_ + soonest; step <= std::min(first_ + latest, last_.value_or(first_ + latest));
         ++step) {
      for (std::size_t k = 0; k < std::min(points, points_.size()); ++k) {
        if (work_.attempt(work_.left(), [&] { return test(points_[k], Moment{false, step}); })) return true;
      }
    }
    return false;
  }

  bool refute(std::size_t points, long soonest, long latest) {
    bool has_many_roots = false;  // each further step would take several times as long
    const auto withstands = [&](Obligation& broken) {
      const Facts& facts = broken.lifted.facts;
      const bool is_worth_digits =
          broken.goal.origin.moment.step == first_ && (has_failed_ || facts.facts.size() < 32);
      has_many_roots = !last_ && facts.numeric_roots().count() > 3;
      std::optional<Example> example =
          seek_example(facts, &broken.goal, is_worth_digits ? Precision::doubled : Precision::doubles, work_);
      if (example) result_.refutation = {std::move(broken), *example};
      return !example;
    };
    return any_run(points, soonest, latest, [&](const Setting& point, Moment moment) {
      return !has_many_roots && std::ranges::any_of(form_.checks, [&](const Comparison& check) {
        const auto fails = [&](bool is_reversed) {
          return !in_each_case(point, &check.source, moment, hypotheses_of(form_, moment), is_reversed,
                               withstands);
        };
        return fails(false) || (check.source.relation == Relation::equal && fails(true));
      });
    });
  }

  // Hypotheses that contradict each other prove anything.
  bool can_apply(bool& seems_empty) {
    long unreadable = 0;
    seems_empty = points_.empty() || (last_ && *last_ < first_);
    return any_run(points_.size(), 0, 6, [&](const Setting& point, Moment moment) {
      ++unreadable;
      Lifting bare(method_, form_, point, work_);
      bare.assume(hypotheses_of(form_, moment));
      bare.assume_that_noise_exists(moment);
      const bool is_met = seek_example(bare.finish().facts, nullptr, Precision::doubled, work_).has_value();
      seems_empty = --unreadable == 0;
      return is_met;
    });
  }

  const Method& method_;
  const Form& form_;
  const Setting setting_;
  Work& work_;
  long first_ = 0;
  std::optional<long> last_;
  std::vector<Setting> points_;       // values for the parameters that have a range
  const Member* narrowed_ = nullptr;  // see Setting
  std::string obstacle_;
  bool has_failed_ = false;  // to find a proof, so a counterexample is worth more digits
  Decision result_;
};

}  // namespace

Decision decide(const Method& method, const Form& form, const std::map<std::string, Rational>& constants,
                Work& work, Aim aim) {
  return Decider(method, form, constants, work).run(aim);
}

Obligation lifted_again(const Method& method, const Form& form, const Obligation& before,
                        const std::map<std::string, Rational>& constants, Work& work) {
  const Origin& origin = before.goal.origin;
  return lifted_goal(method, form,
                     {.fixed = before.lifted.setting.fixed,
                      .constants = constants,
                      .branches = before.lifted.setting.branches},
                     hypotheses_of(form, origin.moment), origin.stated, origin.moment, before.is_reversed,
                     work);
}

}  // namespace bnv::classes
