#include "prove/classes/units.hpp"

#include <set>

#include "prove/semidefinite/echelon.hpp"

namespace bnv::classes {
namespace {

using Powers = std::map<std::size_t, Rational>;

Powers powers_in(const Exponents& exponents, Key key = key_of_one) {
  Powers powers;
  for (std::size_t k = 0; k < most_symbols; ++k) {
    if (exponents.at(k) != 0) powers[k] = exponents.at(k);
  }
  for (const std::size_t id : {key.first, key.second}) {
    if (id != none) powers[most_symbols + id] = powers[most_symbols + id] + 1;
  }
  return powers;
}

Powers over(Powers a, const Powers& b) {
  for (const auto& [k, power] : b) a[k] = a[k] - power;
  std::erase_if(a, [](const auto& entry) { return entry.second.is_zero(); });
  return a;
}

Powers leading_powers(Key key, const Fraction& x) {
  return over(powers_in(x.above().terms().front().first, key), powers_in(x.below().terms().front().first));
}

// Each quotient of two terms of the form must be free of the unit.
void add_quotients(const Linear& form, std::set<Powers>& quotients) {
  std::optional<Powers> first;
  for (const auto& [key, coefficient] : form.terms) {
    const Powers leading = leading_powers(key, coefficient);
    first = first.value_or(leading);
    quotients.insert(over(leading, *first));
    for (const Fraction& part : {coefficient.above(), coefficient.below()}) {
      const Fraction::Terms terms = part.terms();
      for (std::size_t k = 1; k < terms.size(); ++k)
        quotients.insert(over(powers_in(terms[k].first), powers_in(terms[0].first)));
    }
  }
}

}  // namespace

// The grades must be whole numbers. They are fixed only up to a common grade of all vectors, which is chosen
// by making some vector free of the unit.
Units::Units(const Facts& facts, const Linear& goal, Work& work) : facts_(facts), goal_(goal) {
  if (facts.numeric_roots().count() == facts.symbols.size()) return;
  std::set<Powers> quotients;
  add_quotients(goal, quotients);
  for (const Fact& fact : facts.facts) add_quotients(fact.form, quotients);
  for (std::size_t k = 0; k < facts.symbols.size(); ++k) {
    if (facts.symbols[k].square)
      add_quotients(pow(Fraction::symbol(k), 2) - *facts.symbols[k].square, quotients);
  }
  std::vector<Powers> equations;
  for (auto& each :
       Echelon<std::size_t, Rational>({quotients.begin(), quotients.end()}, work, std::negate()).rows)
    equations.push_back(std::move(each.row));
  for (std::size_t unit = 0; unit < facts.symbols.size(); ++unit) {
    if (facts.symbols[unit].square || facts.evident_sign(Fraction::symbol(unit)) <= 0) continue;
    for (std::size_t pinned = 0; pinned <= facts.unknowns.size(); ++pinned) {
      equations.push_back({{most_symbols + pinned, 1}});
      const Echelon<std::size_t, Rational> echelon(equations, work, [&](std::size_t k) { return k == unit; });
      equations.pop_back();
      grades_ = echelon.solved({{unit, 1}});
      if (grades_[unit] != 1 ||
          !std::ranges::all_of(grades_, [](const auto& grade) { return grade.second.is_integer(); }))
        continue;
      unit_ = unit;
      return;
    }
  }
}

long Units::power_of(const Powers& product) const {
  Rational sum;
  for (const auto& [k, power] : product) sum = sum + (grades_.contains(k) ? grades_.at(k) * power : 0);
  return sum.to_long().value_or(0);
}

long Units::power_of(const Linear& form) const {
  return form.is_zero() ? 0 : power_of(leading_powers(form.terms.begin()->first, form.terms.begin()->second));
}

Linear Units::without_unit(const Linear& x) const {
  return unit_ == none ? x : x.changed([&](const Fraction& coefficient) { return coefficient.at(unit_, 1); });
}

Facts Units::without_unit(Facts facts) const {
  for (Fact& fact : facts.facts) fact.form = without_unit(fact.form);
  for (Symbol& symbol : facts.symbols) {
    if (symbol.square) symbol.square = without_unit(*symbol.square).plain();
  }
  if (unit_ != none) facts.symbols[unit_].square = 1;  // so that it is no longer free
  return facts;
}

// Each term is divided by the power of the unit that it scales as.
Fraction Units::with_unit(const Fraction& x, Key key) const {
  const auto polynomial = [&](const Fraction& p, Key of) {
    Fraction sum;
    for (auto [exponents, coefficient] : p.terms()) {
      exponents.at(unit_) = static_cast<short>(-power_of(powers_in(exponents, of)));
      sum = sum + monomial(exponents) * coefficient;
    }
    return sum;
  };
  return polynomial(x.above(), key) / polynomial(x.below(), key_of_one) * x.scale();
}

Certificate Units::with_unit(Certificate certificate) const {
  if (unit_ == none) return certificate;
  for (std::vector<Summand>* side : {&certificate.left, &certificate.right}) {
    for (Summand& summand : *side) {
      long power = side == &certificate.right ? power_of(goal_) : 0;
      for (const std::size_t fact : summand.facts) power -= power_of(facts_.facts[fact].form);
      summand.weight = with_unit(summand.weight) * pow(Fraction::symbol(unit_), power);
      summand.scalar = with_unit(summand.scalar);
      for (auto& [key, coefficient] : summand.vector.terms) coefficient = with_unit(coefficient, key);
    }
  }
  return certificate;
}

}  // namespace bnv::classes
