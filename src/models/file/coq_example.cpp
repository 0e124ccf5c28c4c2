// Proposes a lemma for each named value at each step. An enclosure is worked out from those stated before it,
// by the very formula that Coq reads but with fewer bits, so that Coq's own lies inside.
#include <fmt/format.h>

#include <algorithm>

#include "circuit/certified_rules.hpp"
#include "coq/operations.hpp"
#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"
#include "kernel/judge.hpp"
#include "kernel/language/operations.hpp"
#include "models/file/coq_model.hpp"

namespace bnv {
namespace {

constexpr std::size_t most_lemmas = 2000;
constexpr long longest_exact = 600;  // in bits
constexpr Bits most_proposed_bits = 4096;

struct Proposed {
  Ball ball;
  std::optional<Rational> exact;  // if Coq's field operations can show it
  std::string first_step;         // a tactic that takes the precision, for the gate's own function

  Real real() const { return exact ? Real(*exact, ball.precision()) : Real(ball); }
};

struct Fact {
  Proposed value;
  std::string lemma;  // empty if the value has no enclosure
};

class LemmaWriter {
 public:
  LemmaWriter(const CoqModel& model, Bits precision)
      : model_(model), circuit_(model.circuit()), precision_(precision) {}

  const std::string& text() const { return text_; }

  // Null if the gate is a number or a parameter.
  const Fact* fact(GateId id, Step t) {
    id = model_.plain(id);
    const Gate& gate = circuit_[id];
    const std::string* name = model_.name(id);
    if (name == nullptr && gate.kind != GateKind::state) return nullptr;
    const std::pair key(id, circuit_.traits(id).constant ? 0 : t);
    if (facts_.contains(key)) return &facts_.at(key);
    std::set<std::string> uses;
    if (name != nullptr) {
      const Proposed value = body(id, t, uses);
      return &(facts_[key] =
                   stated(circuit_.traits(id).constant ? *name : fmt::format("{} (orbit {})", *name, t),
                          "unfold " + *name, value, uses));
    }
    const UnrolledSystem& system = *model_.model().unrolled();
    const Proposed value = term(t == 0 ? system.start[gate.symbol] : system.update[gate.symbol], t - 1, uses);
    const std::string rule = model_.rule(gate.symbol, t == 0);
    const std::string opening = t == 0 ? fmt::format("rewrite {0}_is; unfold {0}", rule)
                                       : fmt::format("rewrite ({0}_is {1}); unfold {0}", rule, t - 1);
    return &(facts_[key] =
                 stated(fmt::format("{} (orbit {})", model_.entry(gate.symbol), t), opening, value, uses));
  }

  Proposed number(const Rational& value) const {
    const Ball ball(value, precision_);
    return {value.is_integer() ? ball : ball.widened(ldexp(ball, -precision_)), value};
  }

 private:
  Fact stated(const std::string& subject, const std::string& opening, const Proposed& value,
              const std::set<std::string>& uses) {
    const Ball size = abs(value.ball).upper();
    const Ball huge = ldexp(1, most_proposed_bits);
    if (!value.ball.is_finite() || uses.contains("")) return {{Ball::indeterminate()}};
    if (possibly(less(huge, size)) || (!size.is_zero() && possibly(less(size * huge * huge, 1))))
      throw BeyondCoq("its run has numbers of thousands of digits");
    if (++count_ > most_lemmas)
      throw BeyondCoq(
          fmt::format("its run up to the violation has more than {} values to check", most_lemmas));
    Fact fact{.lemma = fmt::format("value'{}", count_)};
    std::string statement;
    if (value.exact && value.exact->bits() <= longest_exact) {
      fact.value = number(*value.exact);
      statement = subject + " = " + coq_number(*value.exact).text;
    } else {
      const DecimalEnclosure ends =
          outward(value.ball.widened(ldexp(size, -precision_)), precision_ * 3 / 10);
      const Rational lower = Rational::parse(ends.lower);
      const Rational upper = Rational::parse(ends.upper);
      fact.value = {hull(number(lower).ball, number(upper).ball)};
      statement = fmt::format("{} <= {} <= {}", coq_number(lower).text, subject, coq_number(upper).text);
    }
    std::string steps = opening;
    for (const std::string& used : uses) steps += "; use " + used;
    if (!value.first_step.empty())
      steps += fmt::format("; write_out_parameters; {} {}%positive", value.first_step, precision_ + 32);
    text_ += coq_lines(fmt::format("Lemma {} : {}.", fact.lemma, statement), "  ") +
             coq_lines(fmt::format("Proof. {}; write_out_parameters; conclude {}%positive. Qed.", steps,
                                   precision_ + 32),
                       "  ");
    return fact;
  }

  Proposed term(GateId id, Step t, std::set<std::string>& uses) {
    const Fact* known = fact(id, t);
    if (known == nullptr) return body(model_.plain(id), t, uses);
    uses.insert(known->lemma);
    return known->value;
  }

  Proposed body(GateId id, Step t, std::set<std::string>& uses) {
    const Gate& gate = circuit_[id];
    const auto operand = [&](std::size_t k) { return term(gate.operands[k], t, uses); };
    if (gate.kind == GateKind::step) uses.insert(fmt::format("(now_of_orbit {})", t));
    switch (gate.kind) {
      case GateKind::number: return number(*circuit_.literal(id));
      case GateKind::pi: return {Ball::pi(precision_)};
      case GateKind::parameter: return number(model_.model().parameters()[gate.symbol]);
      case GateKind::step: return number(t + static_cast<Step>(gate.symbol));
      case GateKind::row: {
        const long position = operand(0).exact.value_or(-1).to_long().value_or(-1);
        return position >= 0 && position + 1 < std::ssize(gate.operands)
                   ? operand(static_cast<std::size_t>(position) + 1)
                   : Proposed{Ball::indeterminate()};
      }
      case GateKind::branch: {
        const Proposed left = operand(0);
        return chosen(
            left, gate.relation, operand(1), [&] { return operand(2); }, [&] { return operand(3); });
      }
      case GateKind::dot: {
        Proposed total = number(0);
        for (std::size_t k = 0; k < gate.operands.size(); k += 2) {
          const Proposed first = operand(k);
          total = arithmetic(Op::add, total, arithmetic(Op::multiply, first, operand(k + 1)));
        }
        return total;
      }
      default: break;
    }
    const Proposed a = operand(0);
    if (gate.operands.size() == 1) return apply(gate.op, a);
    const Proposed b = operand(1);
    if (gate.op == Op::power) return power(a, b, model_.whole_exponent(gate));
    if (gate.op != Op::min && gate.op != Op::max) return arithmetic(gate.op, a, b);
    return chosen(
        a, Relation::less_equal, b, [&] { return gate.op == Op::min ? a : b; },
        [&] { return gate.op == Op::min ? b : a; });
  }

  static Proposed chosen(const Proposed& a, Relation relation, const Proposed& b,
                         const std::function<Proposed()>& if_so, const std::function<Proposed()>& if_not) {
    const Truth truth =
        a.exact && b.exact ? truth_of(relation, {a.real(), b.real()}) : truth_of(relation, {a.ball, b.ball});
    if (!a.ball.is_finite() || !b.ball.is_finite()) return {Ball::indeterminate()};
    if (truth != Truth::unknown) return certainly(truth) ? if_so() : if_not();
    const Ball first = if_so().ball;
    return {hull(first, if_not().ball)};
  }

  static Proposed arithmetic(Op op, const Proposed& a, const Proposed& b) {
    Proposed result{bnv::apply(op, Real(a.ball), Real(b.ball)).ball()};
    if (!result.ball.is_finite()) return result;
    if (op == Op::multiply && (a.exact == 0 || b.exact == 0)) result.exact = 0;
    if (!a.exact || !b.exact) return result;
    if (const Real value = bnv::apply(op, a.real(), b.real()); value.rational() != nullptr)
      result.exact = *value.rational();
    return result;
  }

 public:
  // Each enclosure is as wide as Coq's will be, so a function is taken in the form that Coq sees.
  Proposed pi() const { return {Ball::pi(precision_)}; }
  Proposed apply(Op op, const Proposed& a, const Proposed& b) const {
    return op == Op::power ? power(a, b, b.exact ? b.exact->to_long() : std::nullopt) : arithmetic(op, a, b);
  }
  Proposed apply(Op op, const Proposed& a) const {
    const Ball& x = a.ball;
    switch (op) {
      case Op::negate: return arithmetic(Op::subtract, number(0), a);
      case Op::abs:
        return chosen(
            a, Relation::less, number(0), [&] { return apply(Op::negate, a); }, [&] { return a; });
      case Op::sqrt:
      case Op::sqrt_nonnegative: return {certainly(less(x, 0)) ? Ball::indeterminate() : sqrt_nonnegative(x)};
      case Op::floor: {
        const Real whole = bnv::apply(op, a.real());
        if (whole.rational() == nullptr) return {Ball::indeterminate()};
        Proposed result = number(*whole.rational());
        result.first_step = fmt::format("floor_is ({})%Z", fraction_text(*whole.rational()));
        return result;
      }
      default: break;
    }
    refuse_beyond_intervals(op, x);
    if (op == function_named("tanh")) return {(exp(x) - exp(-x)) / (exp(x) + exp(-x))};  // as Coq defines it
    const Primitive& function = primitive_of(op);
    if (!function.coq.empty() || !function.closed_form) return {value_of(function, x)};
    return {evaluate(*function.closed_form, std::vector<Proposed>{{x}}, *this).ball};
  }

 private:
  Proposed power(const Proposed& base, const Proposed& exponent, std::optional<long> whole) const {
    if (whole) {
      Proposed result{integer_power(base.ball, *whole)};
      if (base.exact && result.ball.is_finite() &&
          base.exact->bits() * std::abs(*whole) <= 10 * longest_exact)
        result.exact = pow(*base.exact, *whole);
      return result;
    }
    if (const long count = exponent.exact.value_or(-1).to_long().value_or(-1); count >= 0 && count <= 1000) {
      Proposed result = power(base, exponent, count);
      result.first_step = fmt::format("exponent_is {}%nat", count);
      return result;
    }
    if (base.exact == 0 && exponent.exact > 0) return number(0);
    return {exp(exponent.ball * log(base.ball))};
  }

  const CoqModel& model_;
  const Circuit& circuit_;
  Bits precision_;
  std::map<std::pair<GateId, Step>, Fact> facts_;
  std::size_t count_ = 0;
  std::string text_ = "#[local] Instance example : setting := {| only_one := tt |}.\n\n";
};

// Empty if some value that the claim reads is too wide.
std::optional<CoqExample> example_at(const CoqModel& model, const CoqExampleRequest& request, Bits needed,
                                     Bits precision) {
  LemmaWriter writer(model, precision);
  const std::unique_ptr<Trajectory> orbit = model.model().trajectory(precision);
  std::set<std::string> lemmas;
  for (Step t = 0; t <= request.last + model.lookahead(); ++t) {
    const std::unique_ptr<State> state = orbit->next();
    for (const QuantityId quantity :
         t >= request.last || model.looks_back() ? model.quantities() : std::set<QuantityId>()) {
      const Table values = state->quantity(quantity);
      for (std::size_t k = 0; k < values.size(); ++k) {
        if (values[k].is_undefined() && t >= request.last)
          throw BeyondCoq("a value that it names is undefined at its witness");
        const Fact* fact = values[k].is_undefined()
                               ? nullptr
                               : writer.fact(model.model().unrolled()->quantities.at(quantity)[k], t);
        if (fact == nullptr) continue;
        const Ball& ball = fact->value.ball;
        if (!fact->value.exact && t == request.last && request.tied.contains(quantity))
          throw BeyondCoq("two sides are exactly equal at its witness, which intervals cannot show");
        const bool is_tiny =
            possibly(equal(values[k], 0)) && certainly(less(ldexp(abs(ball), 2 * needed), 1));
        if (!fact->value.exact && ball.accuracy() < needed && !is_tiny) return std::nullopt;
        lemmas.insert(fact->lemma);
      }
    }
  }
  return CoqExample{writer.text() + "\n", {lemmas.begin(), lemmas.end()}};
}

}  // namespace

CoqExample file_example(const Model& model, const CoqExampleRequest& request) {
  const CoqModel printed(dynamic_cast<const FileModel&>(model), request.forms);
  const Bits needed = 100 + request.accuracy;
  for (Bits precision = needed + 50; precision <= most_proposed_bits; precision += precision / 2) {
    if (std::optional<CoqExample> example = example_at(printed, request, needed, precision))
      return *std::move(example);
  }
  throw BeyondCoq("intervals cannot follow its run, which meets a kink or loses too many digits");
}

}  // namespace bnv
