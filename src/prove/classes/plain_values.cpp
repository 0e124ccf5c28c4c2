// The part of the lifting that is about parameters and t. A division or a root is allowed only once the sign
// that it needs has been proved.
#include <algorithm>

#include "kernel/diagnostics/text.hpp"
#include "prove/classes/certificate_search.hpp"
#include "prove/classes/lifting.hpp"

namespace bnv::classes {
namespace {

constexpr std::size_t most_branches = 4;
constexpr std::size_t most_numeric_roots = 8;  // each may double the length of a number
constexpr long largest_power = 1000;

std::optional<long> whole_power(const Fraction& x) {
  return x.is_rational() && abs(x.scale()) <= largest_power ? x.scale().to_long() : std::nullopt;
}

}  // namespace

std::string as_typed(const Formula& formula) {
  const Excerpt& part = formula.excerpt;
  return part.source ? on_one_line(trimmed(part.source->text.substr(part.first, part.size))) : formula.text;
}

std::string quoted(const Formula& formula) { return in_quotes(as_typed(formula)); }

void refuse(const Formula& formula, const std::string& why) {
  throw Intractable(quoted(formula) + " " + why);
}

Fraction Lifting::plain(const Formula& formula, Moment moment) {
  const Value found = value(formula, moment);
  if (!found.is_plain())
    refuse(formula, "depends on vectors or function values, where only parameters and t can stand");
  return found.terms.plain();
}

Fraction Lifting::new_symbol(Symbol symbol, std::optional<Is> is, const char* rule) {
  Fraction x = Fraction::symbol(facts.symbols.size());
  facts.symbols.push_back(std::move(symbol));
  if (is) facts.facts.push_back({x, *is, {rule}});
  return x;
}

Fraction Lifting::step_at(Moment moment) {
  if (!moment.is_any) return moment.step;
  if (!any_step) {
    any_step = new_symbol({.name = "t", .usual = setting.first_step + 2}, std::nullopt, "");
    facts.facts.push_back({*any_step - setting.first_step, Is::nonnegative, {"step"}});
  }
  return *any_step + moment.step;
}

// A hypothesis such as "eta == 1/L" gives the parameter its value, so that it needs no symbol.
Fraction Lifting::parameter(const std::string& name) {
  if (parameters.contains(name)) return parameters.at(name);
  const auto range = std::ranges::find(form_.variables, name, &Variable::name);
  const auto typed = method_.defaults.find(quantity_id(name, ""));
  const Rational usual = typed != method_.defaults.end() ? typed->second.front() : 1;
  if (setting.fixed.contains(name)) return parameters[name] = setting.fixed.at(name);
  if (range == form_.variables.end()) return parameters[name] = usual;
  if (setting.is_a_parabola && setting.narrowed->constant("strongly_convex").text == name &&
      being_solved_.insert(name).second)
    return parameters.try_emplace(name, plain(setting.narrowed->constant("smooth"), {})).first->second;
  for (const Comparison& hypothesis : form_.hypotheses) {
    const Proposition& given = hypothesis.source;
    std::set<const void*> seen;
    if (given.relation != Relation::equal || given.lhs.text != name ||
        (given.lhs.op != Op::quantity && given.lhs.op != Op::variable) || !given.rhs.constant ||
        is_about_vectors(given.rhs, seen) || !being_solved_.insert(name).second)
      continue;
    const std::shared_ptr<void> done(nullptr, [&](void*) { being_solved_.erase(name); });
    const Fraction solved = plain(given.rhs, {});
    if (parameters.try_emplace(name, solved).second) note(given.lhs, {}, solved);
    return parameters.at(name);
  }
  if (!squared_.contains(name))
    return parameters[name] = new_symbol({.name = name, .usual = usual}, std::nullopt, "");
  const Is is = range->lower_open || range->lower > Rational() ? Is::positive : Is::nonnegative;
  const Rational near = rational_sqrt(abs(usual)).value_or(Rational(usual < 1 ? 1 : 4, 3));
  return parameters[name] = pow(new_symbol({.name = name, .usual = near, .is_root = true}, is, "root"), 2);
}

Fraction Lifting::curvatures_apart(const Member& member) {
  const Fraction high = plain(member.constant("smooth"), {});
  return high - plain(member.constant("strongly_convex"), {});
}

void Lifting::name_every_range() {
  for (const Variable& range : form_.variables) parameter(range.name);
}

bool Lifting::shows(const Fraction& x, Is is) {
  if (!facts.know(x, is)) seek_sign(facts, x, is, work_);
  return facts.know(x, is);
}

void Lifting::require(const Fraction& x, Is is, const std::string& hypothesis) {
  if (!shows(x, is)) throw Intractable("its ranges and hypotheses must show that " + hypothesis);
}

// Where the facts leave it open, this lifting is about one of the two cases.
bool Lifting::is_true(const Linear& x, Is is) {
  const Is opposite = is == Is::positive ? Is::nonnegative : Is::positive;
  if (x.is_plain() && shows(x.plain(), is)) return true;
  if (x.is_plain() && shows(-x.plain(), opposite)) return false;
  if (!may_branch_ || branches_taken_ == most_branches) throw Intractable("it has too many cases");
  if (branches_taken_ == setting.branches.size()) setting.branches.push_back({x, is});
  // The cases cover all only if each lifting asks the same questions as the one before it.
  const Branch branch = setting.branches[branches_taken_];
  if (branch.condition != x || branch.is != is)
    throw Intractable("its cases could not be told apart; a hypothesis that settles one would help");
  ++branches_taken_;
  const bool holds = branch.holds;
  facts.facts.push_back({holds ? x : Linear() - x, holds ? is : opposite, {"case"}});
  seek_factors(facts, facts.facts.size() - 1, work_);
  return holds;
}

Fraction Lifting::inverse(const Formula& formula, const Fraction& divisor) {
  if (facts.evident_sign(divisor) == 0) seek_signs_of_factors(facts, divisor, work_);
  if (facts.evident_sign(divisor) == 0)
    throw Intractable("its ranges and hypotheses must show that the divisor " + quoted(formula) +
                      " keeps one sign");
  note(formula, {}, divisor);
  evaluations.back().is_divisor = true;
  return facts.simplified(1 / divisor);
}

Fraction Lifting::root(const Formula& formula, const Fraction& radicand) {
  if (radicand.is_zero()) return radicand;
  seek_signs_of_factors(facts, radicand, work_);
  Fraction outside = rational_sqrt(abs(radicand.scale())).value_or(1);
  for (const auto& [factor, power] : facts.factors_of(radicand)) {
    const int sign = facts.know(factor, Is::nonnegative) ? 1 : facts.evident_sign(factor);
    if (sign != 0) outside = outside * pow(factor * sign, power >> 1);
    for (const Variable& range : form_.variables) {
      if (power % 2 != 0 && !factor.is_rational() && range.lower >= Rational() &&
          parameters.contains(range.name) && parameters.at(range.name) == factor &&
          factor.terms().size() == 1)
        setting.squared.insert(range.name);
    }
  }
  const Fraction inside = facts.simplified(radicand / outside / outside);
  require(inside, Is::nonnegative, "the root " + quoted(formula) + " is of a number that is not negative");
  outside = facts.simplified(outside);
  if (inside == 1) return outside;
  for (std::size_t k = 0; k < facts.symbols.size(); ++k) {
    const Fraction ratio = facts.symbols[k].square ? inside / *facts.symbols[k].square : -1;
    const std::optional<Rational> factor = ratio.is_rational() ? rational_sqrt(ratio.scale()) : std::nullopt;
    if (factor) return facts.simplified(outside * *factor * Fraction::symbol(k));
  }
  if (facts.numeric_roots().count() == most_numeric_roots)
    refuse(formula, "needs more than 8 different roots of numbers");
  const Is is = shows(inside, Is::positive) ? Is::positive : Is::nonnegative;
  return outside * new_symbol({"", inside}, is, "root");
}

// c^(a t + b) is P c^b, where the symbol P stands for (c^a)^t.
Fraction Lifting::raised(const Formula& formula, const Fraction& base, const Fraction& exponent) {
  const Formula& typed = formula.arguments[0];
  const auto to_the = [&](const Fraction& x, long power) {
    return facts.simplified(pow(power < 0 ? inverse(typed, x) : x, std::abs(power)));
  };
  if (const std::optional<long> whole = whole_power(exponent)) return to_the(base, *whole);
  if (const std::optional<long> twice = whole_power(exponent * 2)) return to_the(root(formula, base), *twice);
  std::size_t t = 0;
  while (t < facts.symbols.size() && Fraction::symbol(t) != any_step) ++t;
  const bool is_in_t = t < facts.symbols.size() && exponent.below().is_rational() && typed.constant;
  const std::optional<long> offset = is_in_t ? whole_power(exponent.at(t, 0)) : std::nullopt;
  const std::optional<long> rate = offset ? whole_power((exponent - *offset) / *any_step) : std::nullopt;
  if (!rate || !offset)
    refuse(formula,
           "is a power; its exponent must be a whole number or a half, or a*t + b on a constant base");
  const Fraction factor = to_the(base, *rate);
  require(factor, Is::nonnegative, "the base of " + quoted(formula) + " is not negative");
  if (std::ranges::count(powers_, factor, &std::pair<Fraction, Fraction>::first) == 0) {
    const Is is = shows(factor, Is::positive) ? Is::positive : Is::nonnegative;
    powers_.emplace_back(factor, new_symbol({.power_of = factor}, is, "power"));
  }
  return std::ranges::find(powers_, factor, &std::pair<Fraction, Fraction>::first)->second *
         to_the(base, *offset);
}

// Whether it names a vector or a function, directly or through a definition or a state.
bool Lifting::is_about_vectors(const Formula& formula, std::set<const void*>& seen) const {
  if (formula.op == Op::oracle || formula.is_vector() || formula.op == Op::dot || formula.op == Op::norm)
    return true;
  if (formula.definition)
    return seen.insert(formula.definition.get()).second && is_about_vectors(formula.definition->body, seen);
  if (const StateVariable* variable = formula.op == Op::quantity ? method_.state(formula.symbol) : nullptr)
    return seen.insert(variable).second &&
           (is_about_vectors(variable->start.value, seen) || is_about_vectors(variable->update.value, seen));
  return std::ranges::any_of(formula.arguments,
                             [&](const Formula& part) { return is_about_vectors(part, seen); });
}

}  // namespace bnv::classes
