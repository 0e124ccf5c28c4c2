// Exact symbolic arithmetic: sums of rational multiples of products of powers of atoms. Every rewriting
// rule preserves the value wherever the original expression is defined.
#pragma once

#include <cstdint>
#include <map>
#include <stdexcept>
#include <vector>

#include "arith/rational.hpp"

namespace bnv {

using AtomId = std::size_t;
using Monomial = std::map<AtomId, Rational>;      // exponents, none zero
using Polynomial = std::map<Monomial, Rational>;  // coefficients, none zero

struct Atom {
  // A variable's or a logarithm's exponent is an integer. A base's is negative or fractional, and if
  // fractional its argument is nonnegative.
  enum class Kind : std::uint8_t { variable, exp, log, base };

  Kind kind = Kind::variable;
  std::size_t variable = 0;
  Polynomial argument;

  auto operator<=>(const Atom&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

// The expression is too large, or divides by an exact zero. Nothing is proved then.
class Intractable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

Polynomial constant(const Rational& value);
Polynomial operator+(Polynomial a, const Polynomial& b);
Polynomial operator-(const Polynomial& a, const Polynomial& b);
Polynomial scaled(const Polynomial& p, const Rational& factor);
std::optional<Rational> constant_value(const Polynomial& p);

class Algebra {
 public:
  const Atom& atom(AtomId id) const { return atoms_[id]; }

  Polynomial variable(std::size_t position) { return single({Atom::Kind::variable, position}, 1); }
  Polynomial product(const Polynomial& a, const Polynomial& b);
  Polynomial power(const Polynomial& base, const Rational& exponent);
  Polynomial exp(const Polynomial& argument);
  Polynomial log(const Polynomial& argument);

  // p times atom^exponent, with the exponents added before anything is multiplied out.
  Polynomial times_power(const Polynomial& p, AtomId id, const Rational& exponent);

  Polynomial derivative(const Polynomial& p, std::size_t position);
  Polynomial substituted(const Polynomial& p, std::size_t position, const Rational& value);

 private:
  Polynomial single(const Atom& atom, const Rational& exponent);
  Polynomial term(Monomial monomial, const Rational& coefficient);

  std::vector<Atom> atoms_;
  std::map<Atom, AtomId> ids_;
};

// The least exponent of each atom that has a negative one.
Monomial denominators(const Polynomial& p);

}  // namespace bnv
