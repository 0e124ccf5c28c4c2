// The proof of a claim about classes of functions, or its counterexample, written out for a reader.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"
#include "report/json/class_notation.hpp"
#include "report/json/parts.hpp"

namespace bnv {
namespace {

using classes::Decision;
using classes::Fraction;
using classes::Linear;
using classes::Obligation;

constexpr std::size_t longest_passage = 12'000;  // in characters of its formulas

std::string step_words(classes::Moment moment) {
  if (!moment.is_any) return fmt::format("t = {}", moment.step);
  return moment.step == 0 ? "any step t" : fmt::format("step t + {}", moment.step);
}

// Those that are numbers in this run.
std::vector<std::string> values_of(const classes::Method& method, const classes::Lifted& run,
                                   const Form* without_ranges_of = nullptr) {
  std::vector<std::string> values;
  for (const auto& [name, value] : run.parameters) {
    if (run.facts.is_number(value) &&
        (without_ranges_of == nullptr ||
         std::ranges::count(without_ranges_of->variables, name, &Variable::name) == 0))
      values.push_back(name + " = " +
                       shortened(value.is_rational() ? exact_text(value.scale())
                                                     : ClassNotation(method, run, nullptr).number(value).text,
                                 60));
  }
  return values;
}

// Without it, the vector's coefficients are polynomials with no common divisor.
Fraction common_factor(const Linear& vector) {
  if (vector.is_zero()) return 1;
  const Fraction first =
      std::ranges::min_element(vector.terms, {}, [](const auto& term) { return term.second.size(); })->second;
  Fraction rest = 1;
  for (const auto& term : vector.terms) rest = rest * (term.second / first * rest).below();
  return first / rest;
}

// A list of sentences, each with the formulas that follow it.
class Passages {
 public:
  using Write = std::function<std::string(const ClassNotation&)>;

  Passages(const Suite& suite, const Obligation& obligation, Json& passages)
      : method_(*suite.method()),
        notation_(notation_of(suite)),
        obligation_(obligation),
        run_(obligation.lifted),
        plain_(method_, run_, nullptr),
        typeset_(method_, run_, &notation_),
        passages_(passages) {}

  void add_proof() {
    const classes::Origin& goal = obligation_.goal.origin;
    std::vector<std::pair<Fraction, classes::Summand>> terms = weighted_terms();
    say(fmt::format(
        "{} at {}{}:", obligation_.role == Obligation::Role::invariant ? "The invariant" : "The claim",
        step_words(goal.moment),
        goal.stated->relation != Relation::equal
            ? ""
            : (obligation_.is_reversed ? ", from above" : ", from below")));
    passages_.back()["formulas"].push_back(
        {{"text", goal.stated->text},
         {"latex", proposition_latex(*goal.stated, notation_,
                                     !goal.moment.is_any ? std::to_string(goal.moment.step) : "t",
                                     goal.moment.is_any ? goal.moment.step : 0)}});
    for (const classes::Fact& fact : run_.facts.facts) {
      if (fact.origin.rule != "case") continue;
      if (fact.is == classes::Is::zero) {
        say(fmt::format("Take the case that the two constants of {0} are equal, so that {0} is a parabola.",
                        run_.setting.narrowed->name));
        continue;
      }
      say("Take the case");
      show([&](const ClassNotation& n) {
        return n.sum(fact.form).text +
               (fact.is == classes::Is::positive ? " > 0" : n.word(" >= 0", " \\ge 0"));
      });
    }
    if (factor_.is_zero())
      return say("Here its hypotheses contradict each other, so there is nothing to show.");
    if (terms.empty()) return say("Its two sides are equal.");
    if (const auto& used = terms.front().second.facts;
        terms.size() == 1 && !used.empty() && run_.facts.facts[used[0]].origin.rule == "invariant")
      return say("This is the invariant.");
    if (std::ranges::any_of(terms, [&](const auto& term) { return uses_samples(term.second); }) ||
        uses_samples({.vector = obligation_.goal.form}))
      add_points();
    if (std::ranges::any_of(terms, [](const auto& term) { return !term.second.facts.empty(); }))
      say(run_.averaged_step
              ? "On average over this step's noise, these hold:"
              : "These hold, where (i, j) stands for the points whose slopes have those numbers:");
    for (const auto& term : terms) {
      for (const std::size_t fact : term.second.facts)
        show([&](const ClassNotation& n) { return n.name_of(fact) + " = " + n.meaning_of(fact); });
    }
    say(fmt::format("The larger side less the smaller{} is this sum, in which no term is negative{}:",
                    goal.is_squared ? ", once both are squared," : "",
                    obligation_.goal.is == classes::Is::positive ? " and some term is positive" : ""));
    for (const auto& term : terms) {
      show([&](const ClassNotation& n) {
        const auto& [weight, facts, scalar, vector] = term.second;
        const Piece factor = !facts.empty() ? Piece{n.name_of(facts[0])}
                                            : (vector.is_zero() ? Piece{"1"} : n.squared_norm(n.sum(vector)));
        const std::string text = n.times(term.first, factor).text;
        return &term == &terms.front() || text.starts_with('-') ? text : n.word("+ ", "{}+ ") + text;
      });
    }
  }

  void add_counterexample(const classes::Example& example) {
    const auto coordinates = [&](const ClassNotation& n, const Linear& vector) {
      std::vector<std::string> entries;
      for (std::size_t k = 0; k < example.axes.size(); ++k) {
        Fraction entry;
        for (const auto& [key, coefficient] : vector.terms)
          entry = entry +
                  (example.vectors.contains(key.first) ? coefficient * example.vectors.at(key.first)[k] : 0);
        entries.push_back(exactly(n, entry) + (example.axes[k] == 1
                                                   ? ""
                                                   : n.word("*sqrt(", "\\sqrt{") +
                                                         exactly(n, example.axes[k]) + n.word(")", "}")));
      }
      return "(" + (entries.empty() ? "0" : joined(entries, ", ")) + ")";
    };
    const auto shown = [&](const ClassNotation& n, const Linear& x, bool is_vector) {
      return is_vector ? coordinates(n, x) : exactly(n, example.value_of(x));
    };
    const std::string values = joined(values_of(method_, run_), ", ");
    say(values.empty() ? "Take this run:" : "Take " + values + ", and this run:");
    for (std::size_t id = 0; id < run_.facts.unknowns.size(); ++id) {
      if (std::ranges::count(method_.system->parameters, run_.facts.unknowns[id].name, &QuantitySpec::name) >
          0)
        show([&](const ClassNotation& n) {
          return n.unknown(id) + " = " + coordinates(n, Linear::of({id, classes::none}));
        });
    }
    for (const classes::Evaluation& each : run_.evaluations) {
      if (each.formula->op == Op::quantity && !each.formula->constant && !each.is_divisor)
        show([&](const ClassNotation& n) {
          return n.evaluated(each) + " = " + shown(n, each.value, !each.formula->free.empty());
        });
    }
    for (std::size_t k = 0; k < run_.samples.size(); ++k) {
      const classes::Sample& sample = run_.samples[k];
      if (k == 0)
        say("The table below meets every inequality of the classes, so some members of them pass through "
            "it. " +
            roles_text());
      show([&](const ClassNotation& n) {
        const std::string comma = n.word(", ", ",\\quad ");
        return n.point(k) + solution_at(n, k) + " = " + coordinates(n, sample.point) + comma + n.slope(k) +
               " = " + coordinates(n, sample.slope) +
               (sample.value.is_zero() ? "" : comma + n.value(k) + " = " + shown(n, sample.value, false));
      });
    }
    const classes::Origin& goal = obligation_.goal.origin;
    say(fmt::format("At {}, {} then reads{}", step_words(goal.moment), goal.stated->text,
                    goal.is_squared ? ", with both sides squared," : ""));
    show([&](const ClassNotation& n) {
      const char* relation = std::array{" < ", " \\le ", " = ", " \\ge ", " > "}.at(
          static_cast<std::size_t>(goal.stated->relation));
      return shown(n, run_.sides[0], false) +
             n.word(fmt::format(" {} ", symbol(goal.stated->relation)), relation) +
             shown(n, run_.sides[1], false);
    });
    say("That is false.");
  }

 private:
  std::string exactly(const ClassNotation& n, const Fraction& x) const {
    const std::string text = x.is_rational() ? exact_text(x.scale()) : "/";
    return text.find('/') == std::string::npos ? n.word(text, number_latex(text))
                                               : n.number(run_.facts.simplified(x)).text;
  }

  // One term for each fact that has unknowns, for each square, and for the rest.
  std::vector<std::pair<Fraction, classes::Summand>> weighted_terms() {
    for (const classes::Summand& summand : obligation_.certificate.left)
      factor_ = factor_ + run_.facts.value_of(summand).plain();
    factor_ = run_.facts.simplified(factor_);
    std::vector<std::pair<Fraction, classes::Summand>> terms;
    for (classes::Summand summand : obligation_.certificate.right) {
      const Fraction scale = common_factor(summand.vector);
      classes::Summand bare{.vector = std::exchange(summand.vector, {}) * (1 / scale)};
      std::erase_if(summand.facts, [&](std::size_t k) {
        return !run_.facts.facts[k].form.is_plain() && (bare.facts = {k}, true);
      });
      auto same = std::ranges::find_if(terms, [&](const auto& term) {
        return term.second.facts == bare.facts && term.second.vector == bare.vector;
      });
      if (same == terms.end()) same = terms.insert(same, {Fraction(), bare});
      if (!factor_.is_zero())
        same->first = run_.facts.simplified(same->first +
                                            run_.facts.value_of(summand).plain() * scale * scale / factor_);
    }
    std::erase_if(terms, [](const auto& term) { return term.first.is_zero(); });
    std::ranges::stable_sort(terms, {}, [](const auto& term) {
      return term.second.facts.empty() ? classes::none : term.second.facts[0];
    });
    return terms;
  }

  bool uses_samples(const classes::Summand& term) const {
    return (!term.facts.empty() && !run_.samples.empty()) ||
           std::ranges::any_of(term.vector.terms, [&](const auto& entry) {
             return entry.first.first != classes::none && run_.facts.unknowns[entry.first.first].name.empty();
           });
  }

  std::string roles_text() const {
    std::vector<std::string> roles;
    for (std::size_t m = 0; m < method_.members.size(); ++m) {
      const classes::Member& member = method_.members[m];
      std::vector<std::string> slopes;
      for (std::size_t k = 0; k < run_.samples.size(); ++k) {
        if (run_.samples[k].member == m) slopes.push_back(std::to_string(k));
      }
      const char* role =
          std::array{member.has_one_slope() ? "the gradient" : "a subgradient", "a value", "a normal"}.at(
              static_cast<std::size_t>(member.kind));
      if (!slopes.empty())
        roles.push_back(fmt::format("{} of {} (number {})", role, member.name, joined(slopes, ", ")));
    }
    return "The slope at each point is " + joined(roles, ", or ") + ".";
  }

  // " = argmin(f)", if the sample is at such a point.
  std::string solution_at(const ClassNotation& n, std::size_t sample) const {
    const auto found = std::ranges::find_if(run_.evaluations, [&](const classes::Evaluation& each) {
      return each.sample != classes::none && each.formula->constant &&
             each.value == run_.samples[sample].point && each.value.terms.size() == 1 &&
             run_.facts.unknowns[each.value.terms.begin()->first.first].is_solution;
    });
    return found == run_.evaluations.end() ? "" : " = " + n.evaluated({found->formula, {true, 0}});
  }

  void add_points() {
    say("Name the points as follows. " + roles_text());
    for (std::size_t k = 0; k < run_.samples.size(); ++k) {
      show([&](const ClassNotation& n) {
        const auto line = [&](const std::string& name, const Linear& vector) {
          return n.sum(vector).text == name ? name : name + " = " + n.sum(vector).text;
        };
        return line(n.point(k), run_.samples[k].point) + solution_at(n, k) +
               n.word(" with slope ", " \\quad\\text{with slope}\\ ") +
               line(n.slope(k), run_.samples[k].slope);
      });
    }
  }

  void say(const std::string& sentence) {
    passages_.push_back({{"text", sentence}, {"formulas", Json::array()}});
    length_ = 0;
  }

  void show(const Write& write) {
    if (length_ > longest_passage) return;
    const std::string text = write(plain_);
    length_ += text.size();
    if (length_ <= longest_passage)
      return passages_.back()["formulas"].push_back({{"text", text}, {"latex", write(typeset_)}});
    passages_.back() = {
        {"text", passages_.back()["text"].get<std::string>() + " (The numbers are too long to print.)"},
        {"formulas", Json::array()}};
  }

  const classes::Method& method_;
  const Notation notation_;
  const Obligation& obligation_;
  const classes::Lifted& run_;
  const ClassNotation plain_;
  const ClassNotation typeset_;
  Json& passages_;
  Fraction factor_;  // of the goal, in the certificate
  std::size_t length_ = 0;
};

std::string method_text(const classes::Plan& plan, const Form& form) {
  if (plan.last)
    return plan.first == *plan.last ? fmt::format("by writing out the run up to t = {}", plan.first)
                                    : "by writing out each step";
  if (plan.invariants->empty()) return plan.memory == 0 ? "from any state" : "one step after any state";
  return form.invariants.empty() ? "by induction on t, with an invariant that was found"
                                 : "by induction on t";
}

}  // namespace

std::string fixed_parameters_text(const classes::Method& method, const ClaimResult& result) {
  std::set<std::string> used;
  for (const Obligation& each : result.decision->proof)
    std::ranges::move(values_of(method, each.lifted, &result.claim->forms.front()),
                      std::inserter(used, used.end()));
  for (const QuantitySpec& spec : method.system->parameters) {
    if (!spec.ranges.empty() && spec.ranges != "#") used.insert(fmt::format("the given {}", spec.name));
  }
  return joined({used.begin(), used.end()}, ", ");
}

std::string decision_text(const classes::Method& method, const ClaimResult& result) {
  const Decision& decision = *result.decision;
  if (decision.verdict == Verdict::proved)
    return method_text(decision.plan, result.claim->forms.front()) +
           ", for every member of its classes and in every dimension";
  if (decision.verdict != Verdict::refuted) return decision.obstacle;
  const auto& [broken, example] = decision.refutation.value();
  const std::string values = joined(values_of(method, broken.lifted), ", ");
  return fmt::format("it fails at {}{}, in dimension {}", step_words(broken.goal.origin.moment),
                     values.empty() ? "" : " with " + values, std::max<std::size_t>(example.axes.size(), 1));
}

Json argument_json(const Suite& suite, const Decision& decision) try {
  Json passages = Json::array();
  if (decision.verdict == Verdict::refuted && decision.refutation)
    Passages(suite, decision.refutation->broken, passages).add_counterexample(decision.refutation->example);
  if (decision.verdict != Verdict::proved) return passages;
  if (!decision.plan.invariants->empty())
    passages.push_back(
        {{"text",
          fmt::format("We use induction on t, from t = {}. Each step assumes the invariant at {}.",
                      decision.plan.first, decision.plan.memory == 0 ? "step t" : "the steps t and t + 1")},
         {"formulas", Json::array()}});
  for (const Obligation& obligation : decision.proof) Passages(suite, obligation, passages).add_proof();
  return passages;
} catch (const Intractable&) {
  return Json::array({{{"text", "The numbers are too long to print."}, {"formulas", Json::array()}}});
}

}  // namespace bnv
