// Exact fractions of any size.
#pragma once

#include <compare>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/arith/flint.hpp"

namespace bnv {

// An exact fraction in lowest terms. Every input of a run is one.
class Rational {
 public:
  static constexpr long max_digits = 10'000;
  static constexpr long max_exponent = 10'000;

  Rational(long value = 0);
  Rational(long numerator, long denominator);
  Rational(const fmpz* numerator, const fmpz* denominator);

  Rational(const Rational& other);
  Rational(Rational&& other) noexcept;
  Rational& operator=(Rational other) noexcept;
  ~Rational();

  static Rational from_integer(const fmpz* integer);

  // Reads "-12", "0.1", "1e-28" or "1/3" exactly. Throws std::invalid_argument with a phrase that
  // completes "..., which": "is not a number".
  static Rational parse(std::string_view text);
  static std::optional<Rational> try_parse(std::string_view text);

  int sign() const { return fmpq_sgn(&value_); }
  bool is_zero() const { return sign() == 0; }
  bool is_integer() const { return fmpz_is_one(denominator()) != 0; }
  std::optional<long> to_long() const;
  long bits() const;  // of numerator and denominator together

  const fmpz* numerator() const { return fmpq_numref(&value_); }
  const fmpz* denominator() const { return fmpq_denref(&value_); }
  const fmpq* raw() const { return &value_; }
  fmpq* raw() { return &value_; }

 private:
  fmpq value_;
};

using RationalVector = std::vector<Rational>;

Rational operator-(const Rational& x);
Rational operator+(const Rational& a, const Rational& b);
Rational operator-(const Rational& a, const Rational& b);
Rational operator*(const Rational& a, const Rational& b);
Rational operator/(const Rational& a, const Rational& b);  // throws std::domain_error if b is zero
bool operator==(const Rational& a, const Rational& b);
std::strong_ordering operator<=>(const Rational& a, const Rational& b);

Rational abs(const Rational& x);
Rational pow(const Rational& base, long exponent);
Rational floor(const Rational& x);
Rational ceil(const Rational& x);
std::optional<Rational> rational_sqrt(const Rational& x);
Rational dot(std::span<const Rational> a, std::span<const Rational> b);

// "p" or "p/q".
std::string fraction_text(const Rational& x);

}  // namespace bnv
