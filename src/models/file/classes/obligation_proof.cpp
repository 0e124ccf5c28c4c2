// Coq retraces the lifting: each state and each call is shown to equal its linear form in some named vectors
// and values, each fact follows from a lemma of ClassCertificate.v, and the certificate is then one identity.
#include "models/file/classes/obligation_proof.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "coq/dialect.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

using classes::Evaluation;
using classes::Fact;
using classes::Fraction;
using classes::Is;
using classes::Linear;
using classes::Moment;
using classes::none;
using classes::Obligation;
using classes::Summand;

class ObligationProof {
 public:
  ObligationProof(const classes::Method& method, const Form& form, const classes::Plan& plan,
                  const ClassStatement& statement, const Obligation& obligation)
      : method_(method),
        form_(form),
        plan_(plan),
        statement_(statement),
        obligation_(obligation),
        run_(obligation.lifted),
        facts_(run_.facts) {
    if (run_.averaged_step)
      manner_ = {false, Moment{obligation.goal.origin.moment.is_any, *run_.averaged_step}, true};
    if (obligation.goal.origin.is_squared) throw BeyondCoq("it compares norms that are not squared");
    if (run_.averaged_step && obligation.goal.is == Is::positive)
      throw BeyondCoq("it has a strict inequality of means");
  }

  std::string script() && {
    std::vector<const Evaluation*> drawn;
    for (const Evaluation& each : run_.evaluations) {
      add_plain_facts(each.facts_before);
      const bool waits =
          !each.is_divisor && typed(*each.formula, each.moment).find("draw") != std::string::npos;
      waits ? drawn.push_back(&each) : retrace(each);
    }
    add_plain_facts(facts_.facts.size());
    const classes::Origin& goal = obligation_.goal.origin;
    const bool is_left = says_greater(goal.stated->relation) != obligation_.is_reversed;
    const std::string gap =
        fmt::format("{} - {}", typed(is_left ? goal.stated->lhs : goal.stated->rhs, goal.moment),
                    typed(is_left ? goal.stated->rhs : goal.stated->lhs, goal.moment));
    classes::Certificate rest = obligation_.certificate;
    if (run_.averaged_step) take_the_mean(gap, rest);
    for (const Evaluation* each : drawn) retrace(*each);
    for (const Summand& summand : rest.right) {
      for (const std::size_t fact : summand.facts) add_fact(fact);
    }
    if (run_.averaged_step) rest.left = {Summand()};
    say(conclusion(rest, obligation_.goal.is, gap));
    return std::move(text_);
  }

 private:
  void say(const std::string& line) { text_ += coq_lines("    " + line, "      "); }
  std::string typed(const Formula& formula, Moment moment) const {
    return statement_.term(formula, moment, manner_).as_argument();
  }
  std::string about(const std::string& word, std::size_t member) const {
    return ClassStatement::hypothesis(word + " " + method_.members[member].name);
  }
  const std::string& function(std::size_t sample, const std::string& word = "") const {
    return statement_.name(word + method_.members[run_.samples[sample].member].name);
  }

  std::string symbol(std::size_t position) const {
    const classes::Symbol& each = facts_.symbols[position];
    if (each.square || each.is_root) throw BeyondCoq("it has a root");
    if (each.power_of) return "(" + number(*each.power_of) + " ^ t)";
    if (each.name == "t") return "(INR t)";
    return method_.state(quantity_id(each.name, "")) != nullptr ? "(" + statement_.name(each.name) + " t)"
                                                                : statement_.name(each.name);
  }

  // As a product in which each factor whose sign is known is positive.
  std::string number(const Fraction& x) const {
    Rational scale = x.scale();
    std::string factors;
    for (const auto& [factor, power] : facts_.factors_of(x)) {
      const int sign = facts_.evident_sign(factor) < 0 ? -1 : 1;
      std::vector<std::string> terms;
      for (const auto& [exponents, coefficient] : (factor * sign).terms()) {
        std::vector<std::string> parts(coefficient == 1 && std::ranges::max(exponents) > 0 ? 0 : 1,
                                       coq_number(coefficient).as_argument());
        for (std::size_t k = 0; k < classes::most_symbols; ++k) {
          if (exponents.at(k) > 0)
            parts.insert(parts.end(), static_cast<std::size_t>(exponents.at(k)), symbol(k));
        }
        terms.push_back(joined(parts, " * "));
      }
      for (long k = 0; k < std::abs(power); ++k, scale = scale * sign)
        factors += (power < 0 ? " * / (" : " * (") + joined(terms, " + ") + ")";
    }
    return "(" + coq_number(scale).as_argument() + factors + ")";
  }

  std::string unknown(std::size_t id) const {
    const std::string& name = facts_.unknowns[id].name;
    return method_.defaults.contains(quantity_id(name, "#")) ? statement_.name(name)
                                                             : fmt::format("u'{}", id);
  }

  std::string form(const Linear& x, bool is_vector = false) const {
    std::vector<std::string> terms;
    for (const auto& [key, coefficient] : x.terms) {
      const std::string factor =
          key.second != none ? fmt::format(" * dot {} {}", unknown(key.first), unknown(key.second))
                             : (key.first == none ? "" : (is_vector ? " *' " : " * ") + unknown(key.first));
      terms.push_back(number(coefficient) + factor);
    }
    return terms.empty() ? (is_vector ? "origin" : "0")
                         : "(" + joined(terms, is_vector ? " +' " : " + ") + ")";
  }

  std::string basis() const {
    std::vector<std::string> vectors;
    for (std::size_t id = 0; id < facts_.unknowns.size(); ++id) {
      if (facts_.unknowns[id].is_vector && (named_.contains(id) || !unknown(id).starts_with("u'")))
        vectors.push_back(unknown(id));
    }
    return vectors.empty() ? "(@nil V)" : coq_list(vectors);
  }

  // Replaces what was typed by its linear forms, the outermost first, and then compares the two sides.
  std::string by_algebra(const std::string& source, bool is_vector = false) const {
    std::string tactic;
    for (auto each = equations_.rbegin(); each != equations_.rend(); ++each) {
      if (source.find(each->first) != std::string::npos) tactic += "rewrite ?" + each->second + "; ";
    }
    return tactic + (is_vector ? "same_vector" : "same_in " + basis());
  }

  // Gives the unknown that is all of `x` the value of the term, unless it has one.
  void name_it(const Linear& x, const std::string& term) {
    const std::size_t id = x.terms.size() == 1 ? x.terms.begin()->first.first : none;
    if (id != none && named_.insert(id).second)
      say(fmt::format("destruct (named ({})) as [u'{} U'{}].", term, id, id));
  }

  // `field` asks that each divisor is not zero, once it is multiplied out.
  void add_divisor(const Fraction& divisor) {
    const std::string above = number(divisor.above() * facts_.evident_sign(divisor.above()));
    if (!divisor.above().is_rational() && divisors_.insert(above).second)
      say(fmt::format("assert (0 < {}) by positive.", above));
  }

  void retrace(const Evaluation& each) {
    const Formula& formula = *each.formula;
    if (each.is_divisor) return add_divisor(each.value.plain());
    const std::string left = statement_.term(formula, each.moment, manner_).text;
    const bool is_vector = !formula.free.empty();
    if (std::ranges::count(equations_, left, &std::pair<std::string, std::string>::first) > 0) return;
    const StateVariable* state = formula.op == Op::quantity ? method_.state(formula.symbol) : nullptr;
    std::string proof;
    if (formula.op == Op::oracle) {
      proof = call_proof(each);
    } else if (formula.op == Op::power) {
      if (!each.moment.is_any) return;
      const auto is_its_power = [&](const classes::Symbol& s) {
        return s.power_of && each.value.symbols()[static_cast<std::size_t>(&s - facts_.symbols.data())];
      };
      const std::string step = ClassStatement::step(each.moment);
      proof = fmt::format(
          "transitivity ({} ^ {}); [apply (f_equal (fun x => x ^ {})); {} | cbn [pow]; same_number]",
          number(std::ranges::find_if(facts_.symbols, is_its_power)->power_of.value_or(0)), step, step,
          by_algebra(left));
    } else if (formula.constant) {  // a parameter that a hypothesis gives a value
      const auto given = std::ranges::find_if(form_.hypotheses,
                                              [&](const Comparison& c) { return &c.source.lhs == &formula; });
      proof = fmt::format("etransitivity; [exact {} | {}]", name_of_stated(form_, plan_, &given->source, {}),
                          by_algebra(typed(given->source.rhs, {})));
    } else if (state == nullptr || each.moment == Moment{true, 0}) {
      if (each.value.is_plain()) return;
      name_it(each.value, left);
      proof = fmt::format("rewrite U'{}; {}", each.value.terms.begin()->first.first,
                          is_vector ? "same_vector" : "ring");
    } else {
      const bool is_start = each.moment.step == 0;
      const std::string rule =
          typed(is_start ? state->start.value : state->update.value, each.moment.after(is_start ? 0 : -1));
      const std::string law = ClassStatement::hypothesis((is_start ? "start " : "update ") + formula.text) +
                              (is_start ? "" : " " + ClassStatement::step(each.moment.after(-1)));
      proof = left.find("draw") != std::string::npos
                  ? by_algebra(rule, is_vector)
                  : fmt::format("etransitivity; [exact ({}) | {}]", law, by_algebra(rule, is_vector));
    }
    const std::string name = fmt::format("E'{}", equations_.size());
    say(fmt::format("assert ({} : {} = {}) by ({}).", name, left, form(each.value, is_vector), proof));
    equations_.emplace_back(left, name);
  }

  // Of sample k: S'k, that the function lies above its parabola; G'k, that the slope is its gradient; B'k,
  // that a smooth one lies below a parabola too; V'k, its value; and P'k, that prox or argmin gives the
  // point.
  std::string call_proof(const Evaluation& each) {
    const Formula& call = *each.formula;
    const std::size_t k = each.sample;
    const classes::Sample& sample = run_.samples[k];
    if (!sampled_.contains(k)) {
      if (sample.source == "argmin")
        add_minimum(statement_.term(call, {}, {}).text, classes::members_in(call.arguments[0]), k);
      if (sample.source == "prox") add_prox(k);
      if (sample.source == "grad") {
        name_it(sample.slope, function(k, "grad ") + " " + form(sample.point, true));
        say(fmt::format("assert (G'{} : {} {} = {}) by (rewrite U'{}; same_vector).", k, function(k, "grad "),
                        form(sample.point, true), form(sample.slope, true),
                        sample.slope.terms.begin()->first.first));
        say(fmt::format("pose proof ({} {}) as S'{}. rewrite G'{} in S'{}.", lower_bound(sample.member),
                        form(sample.point, true), k, k, k));
        complete_sample(k);
      }
    }
    if (call.text == "argmin") return fmt::format("exact P'{}", k);
    const std::string argument = by_algebra(typed(call.arguments.back(), each.moment), true);
    if (call.text == "prox")
      return fmt::format("etransitivity; [apply f_equal2 | exact P'{}]; [{} | {}]", k,
                         by_algebra(typed(call.arguments[1], each.moment)), argument);
    return fmt::format("etransitivity; [apply f_equal | exact {}'{}]; {}", call.text == "grad" ? 'G' : 'V', k,
                       argument);
  }

  std::string lower_bound(std::size_t member) const {
    const classes::Member& own = method_.members[member];
    if (own.is_monotone()) return about(own.has("strongly_convex") ? "strongly_convex" : "convex", member);
    return fmt::format("(fun x => proj1 ({} x))", about("smooth", member));
  }

  std::string upper_bound(std::size_t k) const {
    return fmt::format("(proj2 ({} {}))", about("smooth", run_.samples[k].member),
                       form(run_.samples[k].point, true));
  }

  void complete_sample(std::size_t k) {
    const classes::Sample& sample = run_.samples[k];
    const std::string value = function(k) + " " + form(sample.point, true);
    sampled_.insert(k);
    if (method_.members[sample.member].has("smooth")) {
      if (sample.source != "grad")
        say(fmt::format("pose proof (one_slope {} S'{}) as G'{}.", upper_bound(k), k, k));
      say(fmt::format("pose proof {} as B'{}. rewrite G'{} in B'{}.", upper_bound(k), k, k, k));
    }
    name_it(sample.value, value);
    say(fmt::format("assert (V'{} : {} = {}) by (rewrite U'{}; ring).", k, value, form(sample.value),
                    sample.value.terms.begin()->first.first));
  }

  void add_prox(std::size_t k) {
    const classes::Sample& sample = run_.samples[k];
    const std::size_t id = sample.slope.terms.begin()->first.first;
    const std::string size = number(sample.size);
    const std::string input = form(sample.point + sample.size * sample.slope, true);
    named_.insert(id);
    say(fmt::format("destruct (slope_at_prox {0} {1} {2} {3} ltac:(positive)) as [u'{4} [P'{5} A'{5}]].",
                    size, input, lower_bound(sample.member), about("prox", sample.member), id, k));
    say(fmt::format("replace ({} -' {} *' u'{}) with {} in P'{}, A'{} by same_vector.", input, size, id,
                    form(sample.point, true), k, k));
    say(fmt::format("assert (S'{0} := with_slope {1} A'{0} ltac:(same_vector)).", k,
                    form(sample.slope, true)));
    complete_sample(k);
  }

  // The parts that are smooth have their gradients, and the slope of the remaining one makes the sum zero.
  void add_minimum(const std::string& name, const std::vector<std::size_t>& members, std::size_t first) {
    const auto is_rough = [&](std::size_t member) { return !method_.members[member].has("smooth"); };
    if (std::ranges::count_if(members, is_rough) > 1)
      throw BeyondCoq("it minimises a sum of several functions that are not smooth");
    const std::size_t special =
        first + std::min<std::size_t>(
                    static_cast<std::size_t>(std::ranges::find_if(members, is_rough) - members.begin()),
                    members.size() - 1);
    const std::string point = form(run_.samples[first].point, true);
    name_it(run_.samples[first].point, name);
    say(fmt::format("assert (P'{} : {} = {}) by (rewrite U'{}; same_vector).", first, name, point,
                    run_.samples[first].point.terms.begin()->first.first));
    say(fmt::format("pose proof {0} as M'{1}. rewrite P'{1} in M'{1}.", ClassStatement::hypothesis(name),
                    first));
    std::string others = "(zero_lies_below " + point + ")";
    for (std::size_t k = first; k < first + members.size(); ++k) {
      if (k == special) continue;
      others = fmt::format("(sum_lies_below {} {})", others, upper_bound(k));
      say(fmt::format("pose proof ({} {}) as A'{}.", lower_bound(run_.samples[k].member), point, k));
    }
    say(
        fmt::format("pose proof (slope_at_minimum {} {} ltac:(intro y; specialize (M'{} y); cbv beta in *; "
                    "lra)) as A'{}.",
                    lower_bound(run_.samples[special].member), others, first, special));
    std::string unfolding;
    for (std::size_t k = first; k < first + members.size(); ++k) {
      if (k + 1 < first + members.size()) {
        name_it(run_.samples[k].slope, fmt::format("slope_of A'{}", k));
        unfolding += fmt::format("rewrite <- ?U'{}; ", run_.samples[k].slope.terms.begin()->first.first);
      }
      say(fmt::format("assert (S'{0} := with_slope {1} A'{0} ltac:({2}unfold slope_of; same_vector)).", k,
                      form(run_.samples[k].slope, true), unfolding));
      complete_sample(k);
    }
  }

  void add_plain_facts(std::size_t count) {
    for (std::size_t k = 0; k < count; ++k) {
      if (facts_.facts[k].form.is_plain()) add_fact(k);
    }
  }

  std::string constant_of(std::size_t sample, const char* property) const {
    const classes::Member& member = method_.members[run_.samples[sample].member];
    return member.has(property) ? typed(member.constant(property), {}) : "";
  }

  // The lemma that gives a fact of a class, in the terms of its samples.
  std::string instance_of(const classes::Origin& origin) const {
    const std::size_t i = origin.first;
    const std::size_t j = origin.second;
    const auto sign = [&](const Fraction& x, const char* relation) {
      return fmt::format("(rewritten (P := {} 0) _ (ltac:({}) : {} 0 {}) _)", relation,
                         relation[2] == 't' ? "positive" : "nra", relation, number(x));
    };
    const auto& [low, high] = origin.constants;
    if (origin.rule == "convex")
      return fmt::format("above_tangent {} S'{}", form(run_.samples[i].point, true), j);
    if (origin.rule == "smooth")
      return fmt::format("interpolation B'{} S'{} {}", i, j, sign(high - low, "Rlt"));
    if (origin.rule == "bounded")
      return fmt::format("bounded_slope {} S'{} {}", about("lipschitz", run_.samples[i].member), i,
                         sign(low, "Rle"));
    if (origin.rule == "minimum") return fmt::format("above_minimum B'{} M'{} {}", i, j, sign(low, "Rlt"));
    if (origin.rule == "pl")
      return fmt::format("steep_enough {} M'{} G'{}", about("pl", run_.samples[i].member), j, i);
    if (origin.rule == "least")
      return fmt::format("slack_le (M'{} {})", j, form(run_.samples[i].point, true));
    throw BeyondCoq("its proof has cases, or a least or greatest value");
  }

  std::string constants_of(std::size_t sample) const {
    return constant_of(sample, "smooth") + constant_of(sample, "strongly_convex") +
           constant_of(sample, "lipschitz") + constant_of(sample, "pl");
  }

  void add_fact(std::size_t k) {
    if (!proved_.insert(k).second) return;
    const auto& [value, is, origin] = facts_.facts[k];
    const char* relation = std::array{"<=", "<", "="}.at(static_cast<std::size_t>(is));
    const std::string from =
        fmt::format("refine (rewritten (P := fun x => 0 {} x) _ ({{}}) _); cbv beta; {{}}", relation);
    std::string proof;
    if (origin.is_squared) throw BeyondCoq("it compares norms that are not squared");
    if (origin.stated != nullptr) {
      const char* slack = std::array{"slack_lt", "slack_le", "slack_eq", "slack_ge", "slack_gt"}.at(
          static_cast<std::size_t>(origin.stated->relation));
      proof = fmt::format(fmt::runtime(from),
                          slack + (" " + name_of_stated(form_, plan_, origin.stated, origin.moment)),
                          by_algebra(statement_.comparison(*origin.stated, origin.moment, {})));
    } else if (origin.proof) {
      proof = conclusion(*origin.proof, is, "");
    } else if (origin.rule == "step") {
      proof = "pose proof (le_INR _ _ H'step) as x; revert x; rewrite ?S_INR; change (INR 0) with 0; lra";
    } else if (origin.rule == "power") {
      proof = is == Is::positive ? "positive" : "rewrite Rmult_1_l; apply pow_le; nra";
    } else if (origin.is_of_a_class()) {
      if (origin.rule == "smooth") add_divisor(origin.constants[1] - origin.constants[0]);
      std::string values;
      for (const std::size_t sample : sampled_)
        values += origin.rule == "least" || sample == origin.first || sample == origin.second
                      ? fmt::format("rewrite ?V'{}; ", sample)
                      : "";
      proof = fmt::format(fmt::runtime(from), instance_of(origin),
                          values + by_algebra(constants_of(origin.first)));
    } else {
      throw BeyondCoq(origin.rule == "root" ? "it has a root"
                                            : "its proof has cases, or a least or greatest value");
    }
    say(fmt::format("assert (F'{} : 0 {} {}) by ({}).", k, relation, form(value), proof));
  }

  // A proof that the summand is not negative, or is positive.
  std::string sign_proof(const Summand& summand, bool is_strict) const {
    std::string proof = fmt::format("(ltac:(positive) : 0 < {})", number(summand.weight));
    if (!is_strict) proof = "(Rlt_le _ _ " + proof + ")";
    for (const std::size_t k : summand.facts) {
      const Is is = facts_.facts[k].is;
      if (is == Is::zero) return fmt::format("(times_zero {} F'{})", number(summand.weight), k);
      const std::string fact =
          fmt::format(fmt::runtime(is == Is::positive && !is_strict ? "(Rlt_le _ _ F'{})" : "F'{}"), k);
      proof = fmt::format("({} _ _ {} {})", is_strict ? "Rmult_lt_0_compat" : "Rmult_le_pos", proof, fact);
    }
    if (summand.scalar != 1)
      proof = fmt::format("(Rmult_le_pos _ _ {} (pow2_ge_0 {}))", proof, number(summand.scalar));
    return summand.vector.is_zero()
               ? proof
               : fmt::format("(Rmult_le_pos _ _ {} (dot_square {}))", proof, form(summand.vector, true));
  }

  std::string sign_proof(const std::vector<Summand>& sum, bool is_strict) const {
    const auto is_positive = [&](const Summand& summand) {
      return is_strict && summand.vector.is_zero() && summand.scalar == 1 &&
             std::ranges::all_of(summand.facts,
                                 [&](std::size_t k) { return facts_.facts[k].is == Is::positive; });
    };
    const auto first = std::ranges::find_if(sum, is_positive);
    std::string proof = first != sum.end() ? sign_proof(*first, true) : "(Rle_refl 0)";
    for (auto each = sum.begin(); each != sum.end(); ++each) {
      if (each != first)
        proof = fmt::format("({} _ _ {} {})", is_strict ? "Rplus_lt_le_0_compat" : "Rplus_le_le_0_compat",
                            proof, sign_proof(*each, false));
    }
    return proof;
  }

  std::string conclusion(const classes::Certificate& certificate, Is is, const std::string& gap) const {
    const bool is_strict = is == Is::positive;
    return fmt::format("apply (conclude{} _ {} {}); {}{}", is_strict ? "_strictly" : "",
                       sign_proof(certificate.left, true), sign_proof(certificate.right, is_strict),
                       by_algebra(gap), gap.empty() ? "" : ".");
  }

  // The facts about the noise hold only on average. They are taken out of the certificate, and what is left
  // of it then holds for every draw.
  void take_the_mean(const std::string& gap, classes::Certificate& certificate) {
    const classes::Noise& noise = method_.noises.front();
    const Moment moment = manner_.averaged.value_or(Moment());
    const std::string law =
        fmt::format("({} {})", ClassStatement::hypothesis("mean " + std::string(noise.spec.name)),
                    ClassStatement::step(moment));
    std::string known = "(mean_of_nothing " + law + ")";
    std::erase_if(certificate.right, [&](Summand summand) {
      const auto fact = std::ranges::find_if(summand.facts, [&](std::size_t k) {
        return facts_.facts[k].origin.rule == "variance" || facts_.facts[k].origin.rule == "unbiased";
      });
      if (fact == summand.facts.end()) return false;
      const auto& [value, is, origin] = facts_.facts[*fact];
      summand.facts.erase(fact);
      known = is == Is::zero
                  ? fmt::format("(with_no_bias {} {} {} {})", law, number(summand.weight),
                                unknown(origin.second), known)
                  : fmt::format("(with_variance {} {} {} {} ltac:({}))", law,
                                form(value + Linear::of({origin.first, origin.first})), known,
                                sign_proof(summand, false), by_algebra(typed(noise.variance, moment)));
      return true;
    });
    say(
        fmt::format("refine (conclude_on_average {0} (fun draw => {1}) {2} {3} _ _); [average {0} | intro "
                    "draw; cbv beta].",
                    law, gap, sign_proof(certificate.left, true), known));
  }

  const classes::Method& method_;
  const Form& form_;
  const classes::Plan& plan_;
  const ClassStatement& statement_;
  const Obligation& obligation_;
  const classes::Lifted& run_;
  const classes::Facts& facts_;
  ClassStatement::Manner manner_;
  std::string text_;
  std::vector<std::pair<std::string, std::string>>
      equations_;                  // what was typed, and the name of its equation
  std::set<std::size_t> named_;    // unknowns,
  std::set<std::size_t> sampled_;  // samples
  std::set<std::size_t> proved_;   // and facts that Coq has been told of
  std::set<std::string> divisors_;
};

}  // namespace

std::string name_of_stated(const Form& form, const classes::Plan& plan, const Proposition* stated,
                           Moment moment) {
  for (std::size_t k = 0; k < form.hypotheses.size(); ++k) {
    if (&form.hypotheses[k].source == stated) return ClassStatement::hypothesis(fmt::format("given {}", k));
  }
  return ClassStatement::hypothesis(
      fmt::format("invariant {} {}", stated - plan.invariants->data(), moment.step));
}

std::string obligation_proof(const classes::Method& method, const Form& form, const classes::Plan& plan,
                             const ClassStatement& statement, const Obligation& obligation) {
  return ObligationProof(method, form, plan, statement, obligation).script();
}

}  // namespace bnv
