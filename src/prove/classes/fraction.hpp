// Exact quotients of polynomials in a few symbols, in lowest terms. FLINT does the arithmetic.
#pragma once

#include <array>
#include <bitset>
#include <memory>

#include "kernel/arith/rational.hpp"

namespace bnv::classes {

constexpr std::size_t most_symbols = 16;
using Symbols = std::bitset<most_symbols>;
using Exponents = std::array<short, most_symbols>;

class FlintPolynomial;

// An operation throws Intractable if its result would be very large, or if it divides by zero.
class Fraction {
 public:
  using Terms = std::vector<std::pair<Exponents, Rational>>;
  using Factors = std::vector<std::pair<Fraction, long>>;  // each with its power

  Fraction(Rational value = 0) : scale_(std::move(value)) {}
  Fraction(long value) : scale_(value) {}
  static Fraction symbol(std::size_t position);

  bool is_zero() const { return scale_.is_zero(); }
  bool is_rational() const { return !above_ && !below_; }
  Symbols symbols() const;
  long size() const;  // a measure of what it costs to compute with

  // The fraction is scale * above / below, where the last two have the leading coefficient 1.
  const Rational& scale() const { return scale_; }
  Fraction above() const { return {1, above_, nullptr}; }
  Fraction below() const { return {1, below_, nullptr}; }

  // The fraction is its scale times these. They are irreducible, except that what is left of a polynomial
  // beside its powers of symbols stays whole if it has only the symbols `unsplit`.
  Factors factors(Symbols unsplit = {}) const;

  Terms terms() const;                                   // of a polynomial
  Fraction remainder(const Fraction& polynomial) const;  // of the numerator; the last symbol leads
  Fraction at(std::size_t position, const Rational& value) const;

  friend Fraction operator+(const Fraction& a, const Fraction& b);
  friend Fraction operator*(const Fraction& a, const Fraction& b);
  friend Fraction operator/(const Fraction& a, const Fraction& b);
  friend bool operator==(const Fraction& a, const Fraction& b);

 private:
  using Monic = std::shared_ptr<const FlintPolynomial>;  // null for 1

  Fraction(Rational scale, Monic above, Monic below)
      : scale_(std::move(scale)), above_(std::move(above)), below_(std::move(below)) {}
  static Fraction reduced(const Rational& scale, const FlintPolynomial& above, const Monic& below);

  Rational scale_;
  Monic above_;
  Monic below_;
};

inline Fraction operator-(const Fraction& x) { return x * -1; }
inline Fraction operator-(const Fraction& a, const Fraction& b) { return a + -b; }
Fraction pow(const Fraction& base, long exponent);
Fraction monomial(const Exponents& exponents);

}  // namespace bnv::classes
