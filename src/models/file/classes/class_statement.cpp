#include "models/file/classes/class_statement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "coq/dialect.hpp"
#include "kernel/diagnostics/text.hpp"
#include "prove/classes/lifting.hpp"

namespace bnv {
namespace {

using classes::Moment;

constexpr std::size_t longest_term = 200'000;

[[noreturn]] void refuse_in_coq(const Formula& formula) {
  throw BeyondCoq("it has " + classes::quoted(formula));
}

CoqTerm infix(const CoqTerm& a, const std::string& sign, const CoqTerm& b, CoqLevel level) {
  if (a.text.size() + b.text.size() > longest_term)
    throw BeyondCoq("a formula is too long once it is written out");
  return {a.at_most(level) + " " + sign + " " +
              b.at_most(level == CoqLevel::sum ? CoqLevel::product : CoqLevel::power),
          level};
}

std::string minimiser_of(const classes::Method& method, const Formula& call) {
  std::string name = "argmin";
  for (const std::size_t member : classes::members_in(call.arguments[0]))
    name += " " + method.members[member].name;
  return name;
}

}  // namespace

ClassStatement::ClassStatement(const classes::Method& method, const Form& form)
    : method_(method), form_(form) {
  fresh_.reserve_words_of(
      "E V space origin plus scale dot norm convex strongly_convex smooth lipschitz pl minimises is_prox "
      "is_noise draw x y named "
      "rewritten conclude interpolation gram linear nth pow conj");
  for (const Variable& range : form.variables) declare(range.name, "R");
  for (const classes::Member& member : method.members) {
    if (member.kind != classes::Member::Kind::function)
      throw BeyondCoq(in_quotes(member.name) + " is an operator or a set");
    declare(member.name, "V -> R");
    declare("grad " + member.name, "V -> V");
  }
  if (method.noises.size() > 1) throw BeyondCoq("it has more than one noise");
  for (const classes::Noise& noise : method.noises) {
    declare(std::string(noise.spec.name), "nat -> V");
    declare("mean " + std::string(noise.spec.name), "nat -> (V -> R) -> R");
  }
  for (const StateVariable& state : method.system->state)
    declare(std::string(state.spec.name), state.spec.ranges.empty() ? "nat -> R" : "nat -> V");
  for (const QuantitySpec& spec : method.system->parameters) {
    const std::string typed(spec.name);
    if (!spec.ranges.empty()) declare(typed, "V");
    if (names_.contains(typed)) continue;
    bindings_.push_back(fmt::format("let {} := {} in", names_[typed] = fresh_.fresh(typed),
                                    coq_number(method.defaults.at(spec).front()).text));
  }
  add_assumptions();
}

void ClassStatement::declare(const std::string& typed, const std::string& type) {
  if (!names_.contains(typed)) variables_.emplace_back(names_[typed] = fresh_.fresh(typed), type);
}

// No name of a file has a prime inside it.
std::string ClassStatement::hypothesis(std::string about) {
  std::ranges::replace(about, ' ', '\'');
  return "H'" + about;
}

void ClassStatement::gather(const Formula& formula) {
  for (const Formula& part : formula.arguments) gather(part);
  if (formula.op == Op::oracle && formula.text == "prox")
    declare("prox " + method_.members[formula.symbol].name, "R -> V -> V");
  if (formula.op == Op::oracle && formula.text == "argmin") {
    declare(minimiser_of(method_, formula), "V");
    minima_[name(minimiser_of(method_, formula))] = classes::members_in(formula.arguments[0]);
  }
  if (!formula.definition || definitions_.contains(formula.definition.get())) return;
  const Formula& body = formula.definition->body;
  gather(body);
  // A claim that has definitions of its own has its own copy of the file's.
  const std::string binding =
      fmt::format("{} := {} in", body.constant ? "" : " (t : nat)", term(body, {true, 0}, {true}).text);
  const auto [known, is_new] = names_.try_emplace(formula.text + binding);
  if (is_new) bindings_.push_back("let " + (known->second = fresh_.fresh(formula.text)) + binding);
  definitions_[formula.definition.get()] = known->second;
}

void ClassStatement::add_assumptions() {
  const auto said = [&](const Formula& formula, Moment moment = {true, 0}) {
    gather(formula);
    return term(formula, moment, {true});
  };
  const auto assume = [&](const std::string& about, const std::string& statement) {
    hypotheses_.emplace_back(hypothesis(about), statement);
  };
  for (const Proposition& invariant : form_.invariants) said(invariant.lhs), said(invariant.rhs);
  for (const Comparison& check : form_.checks) said(check.source.lhs), said(check.source.rhs);
  for (std::size_t k = 0; k < form_.hypotheses.size(); ++k) {
    const Proposition& given = form_.hypotheses[k].source;
    said(given.lhs), said(given.rhs);
    if (classes::is_constant(given)) assume(fmt::format("given {}", k), comparison(given, {}, {true}));
  }
  for (const StateVariable& state : method_.system->state) {
    const std::string typed(state.spec.name);
    const auto rule = [&](const Formula& value, Moment moment) {
      const CoqTerm right = said(value, moment);
      return value.free.empty() && !state.spec.ranges.empty() ? "origin" : right.text;
    };
    for (const Formula* value : {&state.start.value, &state.update.value}) {
      if (value->free.empty() && !state.spec.ranges.empty() &&
          (value->op != Op::number || !Rational::parse(value->text).is_zero()))
        refuse_in_coq(*value);
    }
    assume("start " + typed, fmt::format("{} 0%nat = {}", name(typed), rule(state.start.value, {})));
    assume("update " + typed,
           fmt::format("(forall t, {} (S t) = {})", name(typed), rule(state.update.value, {true, 0})));
  }
  for (const classes::Noise& noise : method_.noises) {
    const std::string mean = "mean " + std::string(noise.spec.name);
    assume(mean,
           fmt::format("(forall t, is_noise ({} t) {})", name(mean), said(noise.variance).as_argument()));
  }
  for (const classes::Member& member : method_.members) {
    if (member.minimiser) gather(*member.minimiser);
    for (const auto& [property, constant] : member.properties)
      assume(
          property + " " + member.name,
          fmt::format("{}{} {}{}", property, constant ? " " + said(*constant).as_argument() : "",
                      name(member.name), property == "lipschitz" ? "" : " " + name("grad " + member.name)));
  }
  for (const classes::Member& member : method_.members) {
    if (names_.contains("prox " + member.name))
      assume("prox " + member.name,
             fmt::format("is_prox {} {}", name(member.name), name("prox " + member.name)));
  }
  for (const auto& [point, members] : minima_) {
    std::vector<std::string> parts;
    for (const std::size_t k : members) parts.push_back(name(method_.members[k].name) + " x");
    assume(point, fmt::format("minimises (fun x => {}) {}", joined(parts, " + "), point));
  }
}

std::string ClassStatement::text() const {
  std::string binders = "  forall (E : space)";
  for (const auto& [variable, type] : variables_) binders += fmt::format(" ({} : {})", variable, type);
  std::string text = "Definition claim : Prop :=\n" + coq_lines(binders + ",", "      ");
  for (const std::string& binding : bindings_) text += coq_lines("  " + binding, "      ");
  for (const auto& each : hypotheses_) text += coq_lines("  " + each.second + " ->", "      ");
  text += "  forall t : nat,\n";
  std::vector<std::string> checks;
  for (const Comparison& given : form_.hypotheses) {
    if (!classes::is_constant(given.source))
      text += coq_lines("  " + comparison(given.source, {true, 0}, {true}) + " ->", "      ");
  }
  for (const Comparison& check : form_.checks) checks.push_back(comparison(check.source, {true, 0}, {true}));
  return text + coq_conjunction(checks) + ".\n";
}

std::string ClassStatement::introduction() const {
  std::string text = "  cbv beta zeta delta [Statement.claim]. intros E";
  for (const auto* named : {&variables_, &hypotheses_}) {
    for (const auto& each : *named) text += " " + each.first;
  }
  return coq_lines(text + ".", "    ");
}

std::string ClassStatement::step(Moment moment) {
  if (!moment.is_any) return fmt::format("{}%nat", moment.step);
  return moment.step == 0 ? "t" : "(S " + step(moment.after(-1)) + ")";
}

std::string ClassStatement::comparison(const Proposition& proposition, Moment moment,
                                       const Manner& manner) const {
  return fmt::format("{} {} {}", term(proposition.lhs, moment, manner).text,
                     proposition.relation == Relation::equal ? "=" : symbol(proposition.relation),
                     term(proposition.rhs, moment, manner).text);
}

CoqTerm ClassStatement::term(const Formula& formula, Moment moment, const Manner& manner) const {
  const auto part = [&](std::size_t k) { return term(formula.arguments[k], moment, manner); };
  const bool is_vector = !formula.free.empty();
  switch (formula.op) {
    case Op::number: return coq_number(Rational::parse(formula.text));
    case Op::now: return coq_application("INR", {step(moment)});
    case Op::variable: return {name(formula.text)};
    case Op::quantity: return quantity(formula, moment, manner);
    case Op::oracle: return call(formula, moment, manner);
    case Op::power: return power(formula, moment, manner);
    case Op::next: return term(formula.arguments[0], moment.after(1), manner);
    case Op::dot: return coq_application("dot", {part(0).as_argument(), part(1).as_argument()});
    case Op::norm: return coq_application("norm", {part(0).as_argument()});
    case Op::negate:
      return is_vector ? infix({"(-1)"}, "*'", part(0), CoqLevel::product)
                       : CoqTerm{"- " + part(0).at_most(CoqLevel::power), CoqLevel::sum};
    case Op::defined:
      if (!manner.names_definitions || manner.averaged) return term(formula.definition->body, moment, manner);
      return coq_application(definitions_.at(formula.definition.get()),
                             formula.constant ? std::vector<std::string>() : std::vector{step(moment)});
    case Op::at:
      if (formula.arguments[0].op != Op::number) break;
      return term(formula.arguments[1], {false, Rational::parse(formula.time->name).to_long().value_or(0)},
                  manner);
    case Op::add:
    case Op::subtract:
      if (formula.arguments[0].free.size() != formula.arguments[1].free.size()) break;
      return infix(part(0), formula.text + (is_vector ? "'" : ""), part(1), CoqLevel::sum);
    case Op::multiply:
    case Op::divide: {
      if (!is_vector) return infix(part(0), formula.text, part(1), CoqLevel::product);
      const std::size_t vector = formula.arguments[0].free.empty() ? 1 : 0;
      const CoqTerm factor =
          formula.op == Op::divide ? infix({"1"}, "/", part(1), CoqLevel::product) : part(1 - vector);
      return infix(factor, "*'", part(vector), CoqLevel::product);
    }
    default: break;
  }
  refuse_in_coq(formula);
}

// Under a mean, a later state is written as the function of the draw that it is.
CoqTerm ClassStatement::quantity(const Formula& formula, Moment moment, const Manner& manner) const {
  if (formula.constant) {
    const bool is_fixed =
        formula.free.empty() && std::ranges::count(form_.variables, formula.text, &Variable::name) == 0;
    if (!method_.defaults.contains(formula.symbol)) refuse_in_coq(formula);
    return is_fixed && !manner.names_definitions ? coq_number(method_.defaults.at(formula.symbol).front())
                                                 : CoqTerm{name(formula.text)};
  }
  const StateVariable* state = method_.state(formula.symbol);
  if (state == nullptr && moment == manner.averaged) return {"draw"};
  if (state != nullptr && manner.averaged && moment.is_any == manner.averaged->is_any &&
      moment.step > manner.averaged->step) {
    if (CoqTerm later = term(state->update.value, moment.after(-1), manner);
        later.text.find("draw") != std::string::npos)
      return later;
  }
  return coq_application(name(formula.text), {step(moment)});
}

CoqTerm ClassStatement::call(const Formula& formula, Moment moment, const Manner& manner) const {
  if (formula.text == "argmin") return {name(minimiser_of(method_, formula))};
  if (formula.text == "zero_of" || (formula.text == "expected" && method_.noises.empty()))
    refuse_in_coq(formula);
  if (formula.text == "expected") {
    CoqTerm inner = term(formula.arguments[0], moment, {manner.names_definitions, moment, true});
    if (manner.drops_means) return inner;
    return coq_application(name("mean " + std::string(method_.noises.front().spec.name)),
                           {step(moment), "(fun draw => " + inner.text + ")"});
  }
  const std::string& member = method_.members[formula.symbol].name;
  std::vector<std::string> arguments;
  for (const Formula& argument : std::span(formula.arguments).subspan(formula.text == member ? 0 : 1))
    arguments.push_back(term(argument, moment, manner).as_argument());
  return coq_application(name(formula.text == member ? member : formula.text + " " + member), arguments);
}

// The exponent is digits, t, or digits times t.
CoqTerm ClassStatement::power(const Formula& formula, Moment moment, const Manner& manner) const {
  CoqTerm result = term(formula.arguments[0], moment, manner);
  const Formula& exponent = formula.arguments[1];
  for (const Formula& factor :
       exponent.op == Op::multiply ? std::span(exponent.arguments) : std::span(&exponent, 1)) {
    const bool is_digits =
        factor.op == Op::number && factor.text.find_first_not_of("0123456789") == std::string::npos;
    if (!is_digits &&
        (factor.op != Op::now || (exponent.op == Op::multiply && &factor == exponent.arguments.data())))
      refuse_in_coq(formula);
    result = {result.at_most(CoqLevel::application) + " ^ " + (is_digits ? factor.text : step(moment)),
              CoqLevel::power};
  }
  return result;
}

}  // namespace bnv
