#include "prove/algebra.hpp"

#include <utility>

namespace bnv {
namespace {

constexpr std::size_t most_products = 20'000;
constexpr long largest_power = 64;

template <class Key>
void accumulate(std::map<Key, Rational>& into, const Key& key, const Rational& amount) {
  const auto entry = into.try_emplace(key).first;
  entry->second = entry->second + amount;
  if (entry->second.is_zero()) into.erase(entry);
}

}  // namespace

Polynomial constant(const Rational& value) {
  return value.is_zero() ? Polynomial() : Polynomial{{Monomial(), value}};
}

Polynomial operator+(Polynomial a, const Polynomial& b) {
  for (const auto& [monomial, coefficient] : b) accumulate(a, monomial, coefficient);
  return a;
}

Polynomial operator-(const Polynomial& a, const Polynomial& b) { return a + scaled(b, -1); }

Polynomial scaled(const Polynomial& p, const Rational& factor) {
  Polynomial result;
  for (const auto& [monomial, coefficient] : p) accumulate(result, monomial, coefficient * factor);
  return result;
}

std::optional<Rational> constant_value(const Polynomial& p) {
  if (p.empty()) return Rational();
  return p.size() == 1 && p.begin()->first.empty() ? std::optional(p.begin()->second) : std::nullopt;
}

Monomial denominators(const Polynomial& p) {
  Monomial least;
  for (const auto& entry : p) {
    for (const auto& [id, exponent] : entry.first) {
      if (exponent.sign() < 0 && exponent < least[id]) least[id] = exponent;
    }
  }
  return least;
}

Polynomial Algebra::single(const Atom& atom, const Rational& exponent) {
  const auto [entry, is_new] = ids_.try_emplace(atom, atoms_.size());
  if (is_new) atoms_.push_back(atom);
  return term({{entry->second, exponent}}, 1);
}

// Multiplies out the whole part of a base's exponent, so that sqrt(p)^2 is p.
Polynomial Algebra::term(Monomial monomial, const Rational& coefficient) {
  for (const auto& entry : monomial) {
    const AtomId id = entry.first;
    if (atoms_[id].kind != Atom::Kind::base || entry.second < 1) continue;
    const Rational whole = floor(entry.second);
    accumulate(monomial, id, -whole);
    const Polynomial expanded = power(Polynomial(atoms_[id].argument), whole);
    return product(expanded, term(std::move(monomial), coefficient));
  }
  return {{std::move(monomial), coefficient}};
}

Polynomial Algebra::product(const Polynomial& a, const Polynomial& b) {
  if (a.size() * b.size() > most_products) throw Intractable("too many terms");
  Polynomial result;
  for (const auto& [left, left_coefficient] : a) {
    for (const auto& [right, right_coefficient] : b) {
      Monomial both = left;
      for (const auto& [id, exponent] : right) accumulate(both, id, exponent);
      result = std::move(result) + term(std::move(both), left_coefficient * right_coefficient);
    }
  }
  return result;
}

Polynomial Algebra::times_power(const Polynomial& p, AtomId id, const Rational& exponent) {
  return product(p, {{Monomial{{id, exponent}}, 1}});
}

Polynomial Algebra::power(const Polynomial& base, const Rational& exponent) {
  if (exponent.is_zero() || base == constant(1)) return constant(1);
  if (base.empty() && exponent.sign() > 0) return {};
  if (base.empty() || abs(exponent) > largest_power) throw Intractable("a power out of range");
  if (exponent.is_integer() && base.size() == 1) {
    Monomial monomial = base.begin()->first;
    for (auto& entry : monomial) entry.second = entry.second * exponent;
    return term(std::move(monomial), pow(base.begin()->second, exponent.to_long().value()));
  }
  if (!exponent.is_integer() || exponent.sign() < 0) return single({Atom::Kind::base, 0, base}, exponent);
  return product(base, power(base, exponent - 1));
}

// exp(2z + 1) is exp(z)^2 exp(1), so that products of exponentials combine.
Polynomial Algebra::exp(const Polynomial& argument) {
  Polynomial result = constant(1);
  for (const auto& [monomial, coefficient] : argument) {
    result = product(result, single({Atom::Kind::exp, 0, {{monomial, 1}}}, coefficient));
  }
  return result;
}

Polynomial Algebra::log(const Polynomial& argument) {
  return argument == constant(1) ? Polynomial() : single({Atom::Kind::log, 0, argument}, 1);
}

Polynomial Algebra::derivative(const Polynomial& p, std::size_t position) {
  Polynomial result;
  for (const auto& [monomial, coefficient] : p) {
    for (const auto& [id, exponent] : monomial) {
      const Atom atom = atoms_[id];
      Polynomial inner = atom.kind == Atom::Kind::variable ? constant(atom.variable == position ? 1 : 0)
                                                           : derivative(atom.argument, position);
      if (inner.empty()) continue;
      if (atom.kind == Atom::Kind::log) inner = product(inner, power(atom.argument, -1));
      const Polynomial outer{{monomial, coefficient * exponent}};
      result = std::move(result) +
               product(inner, atom.kind == Atom::Kind::exp ? outer : times_power(outer, id, -1));
    }
  }
  return result;
}

Polynomial Algebra::substituted(const Polynomial& p, std::size_t position, const Rational& value) {
  Polynomial result;
  for (const auto& [monomial, coefficient] : p) {
    Polynomial whole = constant(coefficient);
    for (const auto& [id, exponent] : monomial) {
      const Atom atom = atoms_[id];
      Polynomial inner = substituted(atom.argument, position, value);
      if (atom.kind == Atom::Kind::variable)
        inner = atom.variable == position ? constant(value) : variable(atom.variable);
      if (atom.kind == Atom::Kind::log) inner = log(inner);
      whole = product(whole,
                      atom.kind == Atom::Kind::exp ? exp(scaled(inner, exponent)) : power(inner, exponent));
    }
    result = std::move(result) + whole;
  }
  return result;
}

}  // namespace bnv
