#include "prove/classes/lifting.hpp"

#include <algorithm>

#include "kernel/diagnostics/text.hpp"
#include "prove/classes/certificate_search.hpp"

namespace bnv::classes {
namespace {

constexpr long latest_step = 200;
constexpr const char* not_linear = "is not linear in function values and dot products";

bool is_solution(const Formula& formula) {
  return formula.op == Op::oracle &&
         (formula.text == "argmin" || formula.text == "zero_of" || formula.text == "fixed_point");
}

bool is_same_formula(const Formula& a, const Formula& b, Work& work) {
  work.spend(1);
  const auto same = [&](const Formula& x, const Formula& y) { return is_same_formula(x, y, work); };
  return a.op == b.op && a.text == b.text && a.relation == b.relation &&
         std::ranges::equal(a.arguments, b.arguments, same) &&
         (a.definition == b.definition || same(a.definition->body, b.definition->body));
}

}  // namespace

std::vector<const Formula*> solutions_assumed(const Method& method, const Form& form) {
  std::vector<const Formula*> calls;
  std::set<const DefinedName*> seen;
  const std::function<void(const Formula&)> visit = [&](const Formula& formula) {
    if (is_solution(formula)) calls.push_back(&formula);
    if (formula.definition && seen.insert(formula.definition.get()).second) visit(formula.definition->body);
    std::ranges::for_each(formula.arguments, visit);
  };
  for (const auto* comparisons : {&form.checks, &form.hypotheses}) {
    for (const Comparison& each : *comparisons) visit(each.source.lhs), visit(each.source.rhs);
  }
  for (const StateVariable& state : method.system->state) visit(state.start.value), visit(state.update.value);
  for (const Noise& noise : method.noises) visit(noise.variance);
  for (const Member& member : method.members) {
    if (member.minimiser) visit(*member.minimiser);
  }
  return calls;
}

std::vector<std::size_t> members_in(const Formula& sum) {
  std::vector<std::size_t> members(sum.op == Op::oracle ? 1 : 0, sum.symbol);
  for (const Formula& part : sum.arguments) std::ranges::copy(members_in(part), std::back_inserter(members));
  std::ranges::sort(members);
  return members;
}

Lifting::Lifting(const Method& method, const Form& form, Setting given, Work& work)
    : Lifted{std::move(given)},
      oracle_(method, facts, samples, hints),
      method_(method),
      form_(form),
      work_(work),
      squared_(setting.squared) {}

// A hypothesis may divide by what a later one shows to be positive, so each waits until it can be read. Cases
// are split only once all else is known.
void Lifting::assume(std::vector<Origin> hypotheses) {
  for (const Formula* solution : solutions_assumed(method_, form_)) call(*solution, {});
  has_its_solutions_ = true;
  if (setting.narrowed != nullptr) {
    const Fraction apart = curvatures_apart(*setting.narrowed);
    facts.facts.push_back({apart, setting.is_a_parabola ? Is::zero : Is::positive, {"case"}});
  }
  for (may_branch_ = false; !hypotheses.empty();) {
    std::optional<std::string> obstacle;
    std::vector<Origin> waiting;
    for (const Origin& origin : hypotheses) {
      try {
        Fact fact = comparison(*origin.stated, origin.moment);
        fact.origin.rule = origin.rule;
        facts.facts.push_back(std::move(fact));
      } catch (const Intractable& reason) {
        obstacle = obstacle.value_or(reason.what());
        waiting.push_back(origin);
        continue;
      }
      seek_factors(facts, facts.facts.size() - 1, work_);
    }
    if (obstacle && waiting.size() == hypotheses.size() && std::exchange(may_branch_, true))
      throw Intractable(*obstacle);
    hypotheses = std::move(waiting);
  }
  may_branch_ = true;
  if (averaged_step) throw Intractable("expected(...) can stand only in its check");
}

Fact Lifting::comparison(const Proposition& proposition, Moment moment) {
  if (!proposition.binder.indices.empty())
    throw Intractable("all(...) is about entries, which vectors have not here");
  const Value left = value(proposition.lhs, moment);
  const Value right = value(proposition.rhs, moment);
  last_draw_stated_ = std::max({last_draw_stated_, left.last_draw, right.last_draw});
  const bool is_squared = left.shape == Value::Shape::root || right.shape == Value::Shape::root;
  sides = {left.terms, right.terms};
  if (is_squared) sides = {squared(proposition.lhs, left), squared(proposition.rhs, right)};
  const Linear gap = sides[1] - sides[0];
  const Is is = is_strict(proposition.relation) ? Is::positive : Is::nonnegative;
  return {facts.simplified(says_greater(proposition.relation) ? Linear() - gap : gap),
          proposition.relation == Relation::equal ? Is::zero : is,
          {.stated = &proposition, .moment = moment, .is_squared = is_squared}};
}

void Lifting::follow_every_state(Moment moment) {
  for (Moment each{moment.is_any, 0}; each <= moment; each = each.after(1)) {
    for (const StateVariable& variable : method_.system->state) value(variable.start.state, each);
  }
}

void Lifting::assume_that_noise_exists(Moment moment) {
  for (const Noise& noise : method_.noises) facts.facts.push_back({value(noise.variance, moment).terms});
}

// Each inequality holds for every draw, and so for the means. The draw has the mean 0 given all before it.
Lifted Lifting::finish() {
  const auto constant_of = [&](const Formula& formula) {
    Fraction constant = plain(formula, {});
    require(constant, Is::nonnegative, quoted(formula) + ", a constant of a class, is not negative");
    return constant;
  };
  std::vector<Fact> on_noise;
  for (const Noise& noise : method_.noises) {
    facts.are_sufficient = false;
    const Moment moment{is_from_any_step_, averaged_step.value_or(0)};
    if (!averaged_step || !known_.contains({&noise, moment})) continue;
    const Linear draw = known_.at({&noise, moment}).terms;
    const Value variance = value(noise.variance, moment);
    if (variance.shape != Value::Shape::number || variance.is_mean) refuse(noise.variance, not_linear);
    if (variance.is_plain())
      require(variance.terms.plain(), Is::nonnegative,
              "the variance " + quoted(noise.variance) + " is not negative");
    last_draw_stated_ = std::max(last_draw_stated_, variance.last_draw);
    const std::size_t id = draw.terms.begin()->first.first;
    on_noise.push_back({variance.terms - draw * draw, Is::nonnegative, {"variance", id}});
  }
  oracle_.state_classes(constant_of,
                        [&](const Fraction& x, Is is, const std::string& what) { require(x, is, what); });
  if (averaged_step && last_draw_stated_ >= *averaged_step)
    throw Intractable("beside expected(...), all that depends on this step's noise must be inside it");
  for (const Fact& variance : on_noise) {
    facts.facts.push_back(variance);
    for (std::size_t id = 0; id < facts.unknowns.size(); ++id) {
      const std::size_t draw = variance.origin.first;
      if (facts.unknowns[id].is_vector && facts.unknowns[id].last_draw < facts.unknowns[draw].last_draw)
        facts.facts.push_back({Linear::of(std::minmax(id, draw)), Is::zero, {"unbiased", draw, id}});
    }
  }
  return *this;
}

// An entry such as w[k] stands for its vector. That is sound while a formula has one index, and while vectors
// are only added and scaled.
Lifting::Value Lifting::value(const Formula& formula, Moment moment) {
  if (moment.step > latest_step) throw Intractable("it is about a step after 200");
  if (formula.free.size() > 1 || (!formula.free.empty() && formula.free.front().range != coordinate_range))
    refuse(formula, "has an index; only numbers and whole vectors can stand here");
  is_from_any_step_ = is_from_any_step_ || moment.is_any;
  Value result = operation(formula, moment);
  work_.spend(result.terms.size());
  if (!formula.free.empty() && result.terms.is_zero()) result.shape = Value::Shape::vector;
  if (formula.free.empty() == (result.shape == Value::Shape::vector))
    refuse(formula, "mixes numbers and vectors");
  return result;
}

Linear Lifting::squared(const Formula& formula, const Value& side) {
  if (side.shape == Value::Shape::root) return side.terms;
  if (!side.is_plain()) refuse(formula, "is compared with a norm; square both sides");
  require(side.terms.plain(), Is::nonnegative,
          quoted(formula) + ", which stands beside a norm, is not negative");
  return side.terms * side.terms;
}

Lifting::Value Lifting::operation(const Formula& formula, Moment moment) {
  const auto operand = [&](std::size_t k) { return value(formula.arguments[k], moment); };
  const auto number = [&](std::size_t k) { return plain(formula.arguments[k], moment); };
  const Op op = formula.op;
  switch (op) {
    case Op::number: return {Fraction(Rational::parse(formula.text))};
    case Op::now: return {step_at(moment)};
    case Op::variable: return {parameter(formula.text)};
    case Op::quantity: return quantity(formula, moment);
    case Op::oracle: return formula.text == "expected" ? mean(formula, moment) : call(formula, moment);
    case Op::power: return power(formula, moment);
    case Op::selection: return entry(formula, moment);
    case Op::next: return value(formula.arguments[0], moment.after(1));
    case Op::negate: return product(formula, operand(0), {Fraction(-1)});
    case Op::divide: return product(formula, operand(0), {inverse(formula.arguments[1], number(1))});
    case Op::sqrt: return {root(formula, number(0))};
    case Op::defined: {
      if (setting.constants.contains(formula.text)) return {Fraction(setting.constants.at(formula.text))};
      const std::pair key(formula.definition.get(), formula.constant ? Moment() : moment);
      if (!known_.contains(key)) known_.emplace(key, value(formula.definition->body, moment));
      return known_.at(key);
    }
    case Op::at: {
      const std::optional<long> step =
          Rational::try_parse(formula.time->name).value_or(Rational(1, 2)).to_long();
      if (!step) refuse(formula, "is at a named time");
      Value then = value(formula.arguments[1], {false, *step});
      if (then.last_draw >= 0 || then.is_mean) refuse(formula, "depends on the noise of another step");
      return then;
    }
    case Op::norm: {
      const Value inner = operand(0);
      hints.push_back(inner.terms);
      return {facts.simplified(inner.terms * inner.terms), Value::Shape::root, inner.last_draw};
    }
    case Op::abs: {
      const Value x = operand(0);
      if (x.shape != Value::Shape::number || x.last_draw >= 0 || x.is_mean)
        refuse(formula, "is the size of a norm, a vector or a random number");
      const bool is_negative =
          (x.is_plain() && shows(-x.terms.plain(), Is::nonnegative)) || !is_true(x.terms, Is::nonnegative);
      return {is_negative ? Linear() - x.terms : x.terms};
    }
    case Op::conditional: {
      const Fraction right = number(1);
      const Fraction gap = (right - number(0)) * (says_greater(formula.relation) ? -1 : 1);
      const bool holds = formula.relation == Relation::equal
                             ? !is_true(gap, Is::positive) && !is_true(-gap, Is::positive)
                             : is_true(gap, is_strict(formula.relation) ? Is::positive : Is::nonnegative);
      return operand(holds ? 2 : 3);
    }
    default: break;
  }
  if (is_so_far(op)) return so_far(formula, moment);
  const bool is_whole = formula.text == "floor" || formula.text == "mod";
  if (!is_whole && op != Op::add && op != Op::subtract && op != Op::multiply && op != Op::dot &&
      op != Op::min && op != Op::max)
    refuse(formula, "is beyond the prover for classes of functions");
  std::vector<Value> operands;
  for (std::size_t k = 0; k < formula.arguments.size(); ++k) operands.push_back(operand(k));
  if (op == Op::min || op == Op::max) return extreme(formula, moment, operands, op == Op::min);
  const Value& a = operands.front();
  const Value& b = operands.back();
  if (is_whole) {
    if (!number(0).is_rational() || !number(operands.size() - 1).is_rational())
      refuse(formula, "needs a fixed step, as in t == 3");
    const Fraction unit = formula.text == "mod" ? b.terms.plain() : 1;
    const Fraction whole = floor((a.terms.plain() / unit).scale());
    return {formula.text == "mod" ? a.terms.plain() - unit * whole : whole};
  }
  if (op == Op::multiply) return product(formula, a, b);
  Value result{{},
               op == Op::dot ? Value::Shape::number : std::max(a.shape, b.shape),
               std::max(a.last_draw, b.last_draw),
               a.is_mean || b.is_mean};
  if (result.shape == Value::Shape::root) refuse(formula, "adds a norm that is not squared");
  if (a.shape != b.shape && !(a.shape == Value::Shape::number ? a : b).terms.is_zero())
    refuse(formula, "mixes numbers and vectors");
  work_.spend(op == Op::dot ? a.terms.size() * b.terms.size() / 8 : 0);
  result.terms = op == Op::dot ? facts.simplified(a.terms * b.terms)
                               : (op == Op::add ? a.terms + b.terms : a.terms - b.terms);
  return result;
}

Lifting::Value Lifting::product(const Formula& formula, Value a, Value b) {
  if (!b.is_plain()) std::swap(a, b);
  const bool is_square = a.shape == Value::Shape::root && b.shape == a.shape && a.terms == b.terms;
  if (!b.is_plain() && !is_square) refuse(formula, not_linear);
  if (!is_square)
    a.terms = facts.simplified(a.terms * (a.shape == Value::Shape::root ? squared(formula, b) : b.terms));
  return {a.terms, is_square ? Value::Shape::number : a.shape, std::max(a.last_draw, b.last_draw), a.is_mean};
}

Lifting::Value Lifting::power(const Formula& formula, Moment moment) {
  const Value base = value(formula.arguments[0], moment);
  const Fraction exponent = plain(formula.arguments[1], moment);
  if (base.is_plain()) {
    const Fraction result = raised(formula, base.terms.plain(), exponent);
    if (!exponent.is_rational()) note(formula, moment, result);
    return {result};
  }
  if (exponent != 2) refuse(formula, not_linear);
  return product(formula, base, base);
}

Lifting::Value Lifting::entry(const Formula& selection, Moment moment) {
  const Formula& name = selection.arguments[0];
  const bool is_table = name.op == Op::quantity && method_.defaults.contains(name.symbol) &&
                        name.free.size() == 1 && name.free.front().range != coordinate_range;
  if (!is_table) refuse(selection, "is an entry of something other than a table of parameters");
  const RationalVector& entries = method_.defaults.at(name.symbol);
  const Fraction subscript = plain(selection.arguments[1], moment);
  long position = subscript.is_rational() ? subscript.scale().to_long().value_or(-1) : -1;
  if (position >= 0 && goes_round(selection.arguments[1], name.free.front().range))
    position %= std::ssize(entries);
  if (position < 0 || position >= std::ssize(entries))
    refuse(selection, "needs a fixed step, as in t == 3, for which the table has an entry");
  return {Fraction(entries[static_cast<std::size_t>(position)])};
}

Lifting::Value Lifting::quantity(const Formula& formula, Moment moment) {
  if (method_.defaults.contains(formula.symbol)) {
    if (formula.free.empty()) return {parameter(formula.text)};
    const auto [entry, is_new] = vector_parameters_.try_emplace(formula.symbol);
    if (is_new) entry->second = oracle_.fresh(formula.text, true);
    return {entry->second, Value::Shape::vector};
  }
  for (const Noise& noise : method_.noises) {
    if (noise.spec.id != formula.symbol) continue;
    const auto [entry, is_new] = known_.try_emplace({&noise, moment});
    if (is_new)
      entry->second = {oracle_.fresh(formula.text, true, moment.step), Value::Shape::vector, moment.step};
    if (is_new) note(formula, moment, entry->second.terms);
    return entry->second;
  }
  const StateVariable* variable = method_.state(formula.symbol);
  if (variable == nullptr) refuse(formula, "is a size, and these claims are about every dimension");
  const std::pair key(variable, moment);
  if (!known_.contains(key)) {
    if (!being_evaluated_.insert(key).second) refuse(formula, "is given in terms of itself");
    const std::shared_ptr<void> done(nullptr, [&](void*) { being_evaluated_.erase(key); });
    note(formula, moment, known_.emplace(key, state(*variable, moment)).first->second.terms);
  }
  return known_.at(key);
}

// At any step a state is unknown. One that never meets a vector, such as a weight that grows, is a symbol.
Lifting::Value Lifting::state(const StateVariable& variable, Moment moment) {
  const std::string name(variable.spec.name);
  const bool is_vector = !variable.spec.ranges.empty();
  if (moment == Moment{true, 0}) {
    std::set<const void*> seen;
    if (!is_vector && !is_about_vectors(variable.start.state, seen))
      return {new_symbol({name}, std::nullopt, "")};
    return {oracle_.fresh(name, is_vector), is_vector ? Value::Shape::vector : Value::Shape::number};
  }
  const Formula& rule = moment.step == 0 ? variable.start.value : variable.update.value;
  Value found = value(rule, moment.after(moment.step == 0 ? 0 : -1));
  if (found.shape == Value::Shape::root || found.is_mean) refuse(rule, "is a state, and is a norm or a mean");
  // So the state at any step t is independent of that step's draws.
  if (found.last_draw >= moment.step) refuse(rule, "depends on the noise of a later step");
  if (is_vector && found.shape == Value::Shape::number && !found.terms.is_zero())
    refuse(rule, "is a number in each entry; a vector can be 0, or be made of parameters such as w0");
  if (is_vector) found.shape = Value::Shape::vector;
  return found;
}

void Lifting::require_a_meaning(const Formula& call, const std::vector<std::size_t>& members) const {
  const Member& first = method_.members[members.front()];
  const auto sets =
      std::ranges::count(members, Member::Kind::set, [&](std::size_t k) { return method_.members[k].kind; });
  if (call.text == "prox" && !first.is_monotone())
    refuse(call, "needs a convex function or a monotone operator");
  if (call.text == "lmo" && !first.has("diameter")) refuse(call, "needs a set with a diameter");
  if (std::adjacent_find(members.begin(), members.end()) != members.end())
    refuse(call, "names one part twice");
  if (call.text == "argmin" && sets > 1 && sets < std::ssize(members))
    refuse(call, "has several sets, which may only touch; use zero_of, which assumes that the slopes cancel");
}

Lifting::Value Lifting::call(const Formula& formula, Moment moment) {
  const std::string& word = formula.text;
  const Member& member = method_.members[formula.symbol];
  Value result{.shape = Value::Shape::vector};
  std::size_t sample = none;
  if (is_solution(formula)) {
    const std::size_t known = samples.size();
    const std::vector<std::size_t> members = members_in(formula.arguments[0]);
    require_a_meaning(formula, members);
    sample = oracle_.solution(word, members);
    if (has_its_solutions_ && samples.size() > known)
      refuse(formula, "is named only by an invariant, so the claim does not assume that it exists");
  } else {
    const Value input = value(formula.arguments.back(), moment);
    result.last_draw = input.last_draw;
    require_a_meaning(formula, {formula.symbol});
    if (word == "prox" || word == "project") {
      const Fraction size = word == "prox" ? plain(formula.arguments[1], moment) : 1;
      require(size, Is::positive, "the step of " + quoted(formula) + " is positive");
      sample = oracle_.prox(formula.symbol, size, input.terms);
    } else if (word == "lmo") {
      sample = oracle_.linear_minimiser(formula.symbol, input.terms);
    } else {
      result.shape =
          word == "grad" || member.kind == Member::Kind::map ? Value::Shape::vector : Value::Shape::number;
      sample = result.shape == Value::Shape::vector ? oracle_.slope_at(formula.symbol, input.terms)
                                                    : oracle_.value_at(formula.symbol, input.terms);
    }
  }
  const Sample& found = samples[sample];
  const bool is_slope = word == "grad" || word == member.name;
  result.terms = result.shape == Value::Shape::number ? found.value : (is_slope ? found.slope : found.point);
  note(formula, moment, result.terms, sample);
  return result;
}

Lifting::Value Lifting::mean(const Formula& formula, Moment moment) {
  const Value inner = value(formula.arguments[0], moment);
  if (inner.shape != Value::Shape::number) refuse(formula, not_linear);
  if (inner.last_draw > moment.step || averaged_step.value_or(moment.step) != moment.step)
    refuse(formula, "is a mean over this step's noise, and the claim also has that of a later step");
  averaged_step = moment.step;
  return {inner.terms, Value::Shape::number, -1, true};
}

// Of numbers that depend on the state, the least is known only to be at most each.
Lifting::Value Lifting::extreme(const Formula& formula, Moment moment, const std::vector<Value>& operands,
                                bool is_least) {
  const Fraction sign = is_least ? 1 : -1;
  Value result = operands.front();
  if (std::ranges::all_of(operands, &Value::is_plain)) {
    for (const Value& other : operands) {
      const Fraction gap = (result.terms - other.terms).plain() * sign;
      if (!shows(-gap, Is::nonnegative) && is_true(gap, Is::nonnegative)) result = other;
    }
    return result;
  }
  for (const Value& operand : operands) {
    if (operand.shape != Value::Shape::number || operand.is_mean)
      refuse(formula, "has a norm or a mean; square the norm");
    result.last_draw = std::max(result.last_draw, operand.last_draw);
  }
  result.terms = oracle_.fresh(formula.text, false, result.last_draw);
  note(formula, moment, result.terms);
  std::vector<std::size_t>& group = facts.tight_groups.emplace_back();
  for (const Value& operand : operands) {
    group.push_back(facts.facts.size());
    facts.facts.push_back(
        {sign * (operand.terms - result.terms), Is::nonnegative, {"extreme", facts.unknowns.size() - 1}});
  }
  return result;
}

// At any step t, what came before that step is unknown.
Lifting::Value Lifting::so_far(const Formula& formula, Moment moment) {
  if (moment.is_any && !method_.noises.empty()) refuse(formula, "gathers noise from all earlier steps");
  const bool is_sum = formula.op == Op::sum_so_far || formula.op == Op::mean_so_far;
  const auto is_this = [&](const auto& total) {
    const Op op = total.first->op;
    return (is_sum ? op == Op::sum_so_far || op == Op::mean_so_far : op == formula.op) &&
           is_same_formula(total.first->arguments[0], formula.arguments[0], work_);
  };
  const auto which = static_cast<std::size_t>(std::ranges::find_if(totals_, is_this) - totals_.begin());
  if (which == totals_.size()) totals_.emplace_back(&formula, std::map<Moment, Value>());
  for (Moment step{moment.is_any, 0}; step <= moment; step = step.after(1)) {
    if (totals_[which].second.contains(step)) continue;
    Value total = value(formula.arguments[0], step);
    if (total.shape == Value::Shape::root || total.is_mean)
      refuse(formula, "has a norm or a mean; square the norm");
    if (step != Moment()) {
      Value before{{}, total.shape};
      if (step.step > 0) before = totals_[which].second.at(step.after(-1));
      if (step.step == 0) {
        std::set<const void*> seen;
        const bool is_symbol = is_sum && !is_about_vectors(formula.arguments[0], seen);
        before.terms = is_symbol ? new_symbol({"at(t-1, sum_so_far(" + as_typed(formula.arguments[0]) + "))"},
                                              std::nullopt, "")
                                 : oracle_.fresh(formula.text, total.shape == Value::Shape::vector);
        note(formula, step.after(-1), before.terms);
      }
      if (before.shape != total.shape || (!is_sum && total.shape == Value::Shape::vector))
        refuse(formula, not_linear);
      total =
          is_sum ? Value{before.terms + total.terms, total.shape, std::max(before.last_draw, total.last_draw)}
                 : extreme(formula, step, {before, total}, formula.op == Op::least_so_far);
    }
    totals_[which].second.emplace(step, std::move(total));
  }
  const Value total = totals_[which].second.at(moment);
  return formula.op == Op::mean_so_far ? product(formula, total, {inverse(formula, step_at(moment) + 1)})
                                       : total;
}

}  // namespace bnv::classes
