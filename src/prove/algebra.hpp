// Exact symbolic arithmetic: sums of rational multiples of products of powers of atoms. Wherever an
// expression is defined, so is what it is rewritten to, and the two are equal.
#pragma once

#include <bitset>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>

#include "kernel/arith/rational.hpp"
#include "prove/work.hpp"

namespace bnv {

using AtomId = std::size_t;
using Monomial = std::map<AtomId, Rational>;      // exponents, none zero
using Polynomial = std::map<Monomial, Rational>;  // coefficients, none zero

constexpr std::size_t max_symbolic_variables = 64;
using VariableSet = std::bitset<max_symbolic_variables>;

// A `base` stands for its argument, and its exponent is below 1. An exponent is a fraction only if the atom
// is positive, or is a base whose argument is nonnegative.
struct Atom {
  enum class Kind : std::uint8_t { variable, pi, exp, log, erf, abs, base };

  Kind kind = Kind::variable;
  Polynomial argument;
  std::size_t variable = 0;
  bool positive = false;  // wherever it is defined: a variable by declaration, the others by their form

  auto operator<=>(const Atom&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

Polynomial constant(const Rational& value);
Polynomial operator+(Polynomial a, const Polynomial& b);
Polynomial operator-(Polynomial a, const Polynomial& b);
Polynomial operator-(const Polynomial& p);
Polynomial scaled(const Polynomial& p, const Rational& factor);
std::optional<Rational> constant_value(const Polynomial& p);

// Each atom's least exponent among the terms, unless that is 0, as it is in a term without the atom.
Monomial least_exponents(const Polynomial& p);

class Algebra {
 public:
  explicit Algebra(Work& work) : work_(work) {}

  Work& work() { return work_; }
  const Atom& atom(AtomId id) const { return atoms_[id]; }
  VariableSet variables_of(AtomId id) const { return variables_[id]; }
  VariableSet variables_of(const Monomial& monomial) const;
  VariableSet variables_of(const Polynomial& p) const;

  // The first atom, inner ones before outer, that passes the test.
  std::optional<AtomId> find_atom(const Polynomial& p,
                                  const std::function<bool(AtomId, const Rational& exponent)>& test);

  // What is made from a `positive` variable means nothing where that variable is not.
  Polynomial variable(std::size_t position, bool positive = false);
  Polynomial pi() { return single({Atom::Kind::pi}, 1); }
  Polynomial product(const Polynomial& a, const Polynomial& b);
  Polynomial quotient(const Polynomial& a, const Polynomial& b) { return product(a, power(b, -1)); }
  Polynomial power(const Polynomial& base, const Rational& exponent);
  Polynomial exp(const Polynomial& argument);
  Polynomial log(const Polynomial& argument);
  Polynomial erf(const Polynomial& argument);
  Polynomial abs(const Polynomial& argument);

  // p times the monomial to a power, with the exponents added before anything is multiplied out.
  Polynomial times_power(const Polynomial& p, const Monomial& monomial, const Rational& exponent);

  // The function of an atom that is no variable, applied to another argument and raised to a power.
  Polynomial applied(Atom::Kind kind, const Polynomial& argument, const Rational& exponent);

  // Valid where each atom that depends on the variable is differentiable. Throws at an `abs` of it.
  Polynomial derivative(const Polynomial& p, std::size_t position);

  Polynomial substituted(const Polynomial& p, std::size_t position, const Polynomial& value);
  Polynomial with_atom_replaced(const Polynomial& p, AtomId id, const Polynomial& value);

 private:
  // A polynomial as a positive rational, times a product of positive atoms, times the rest.
  struct Content {
    Rational number;
    Monomial monomial;
    Polynomial rest;
  };

  using Replacement = std::function<const Polynomial*(AtomId)>;
  using Powers = std::map<std::pair<AtomId, Rational>, Polynomial>;

  Polynomial single(Atom atom, const Rational& exponent);
  void add_term(Polynomial& sum, Monomial monomial, const Rational& coefficient);
  bool is_positive_by_form(const Polynomial& p) const;
  Content content_of(const Polynomial& p);
  Polynomial whole_power(const Polynomial& base, long exponent);
  Polynomial power_of_number(const Rational& number, const Rational& exponent);
  Polynomial log_of_atom(AtomId id);
  Polynomial derivative_of_atom(AtomId id, std::size_t position);
  Polynomial rebuilt(const Polynomial& p, const VariableSet& touched, const Replacement& replacement,
                     Powers& known);

  Work& work_;
  std::deque<Atom> atoms_;  // a deque, so that references survive additions
  std::deque<VariableSet> variables_;
  std::map<Atom, AtomId> ids_;
  std::map<std::pair<AtomId, std::size_t>, Polynomial> derivatives_;
};

}  // namespace bnv
