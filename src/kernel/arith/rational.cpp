#include "kernel/arith/rational.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace bnv {
namespace {

bool take(std::string_view& text, std::string_view any_of) {
  if (text.empty() || any_of.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

bool take_minus(std::string_view& text) { return !take(text, "+") && take(text, "-"); }

std::string take_digits(std::string_view& text) {
  std::string digits(text.substr(0, text.find_first_not_of("0123456789")));
  text.remove_prefix(digits.size());
  return digits;
}

Rational integer_from(const std::string& digits) {
  if (digits.empty()) throw std::invalid_argument("is not a number");
  if (std::ssize(digits) > Rational::max_digits)
    throw std::invalid_argument("has more than " + std::to_string(Rational::max_digits) + " digits");
  ScopedInteger value;
  fmpz_set_str(value, digits.c_str(), 10);
  return Rational::from_integer(value);
}

long take_exponent(std::string_view& text) {
  if (!take(text, "eE")) return 0;
  const bool negative = take_minus(text);
  const std::optional<long> size = integer_from(take_digits(text)).to_long();
  if (!size || *size > Rational::max_exponent)
    throw std::invalid_argument("has an exponent beyond " + std::to_string(Rational::max_exponent));
  return negative ? -*size : *size;
}

Rational parse_decimal(std::string_view text) {
  const bool negative = take_minus(text);
  const std::string whole = take_digits(text);
  const std::string fraction = take(text, ".") ? take_digits(text) : "";
  const Rational digits = integer_from(whole + fraction);
  const long exponent = take_exponent(text) - std::ssize(fraction);
  if (!text.empty()) throw std::invalid_argument("is not a number");
  return (negative ? -digits : digits) * pow(Rational(10), exponent);
}

Rational binary(void (*operation)(fmpq*, const fmpq*, const fmpq*), const Rational& a, const Rational& b) {
  Rational result;
  operation(result.raw(), a.raw(), b.raw());
  return result;
}

}  // namespace

Rational::Rational(long value) {
  fmpq_init(&value_);
  fmpz_set_si(fmpq_numref(&value_), value);
}

Rational::Rational(long numerator, long denominator) : Rational(Rational(numerator) / denominator) {}

Rational::Rational(const fmpz* numerator, const fmpz* denominator) : Rational() {
  if (fmpz_is_zero(denominator) != 0) throw std::domain_error("Rational: zero denominator");
  fmpq_set_fmpz_frac(&value_, numerator, denominator);
}

Rational::Rational(const Rational& other) : Rational() { fmpq_set(&value_, &other.value_); }

Rational::Rational(Rational&& other) noexcept {
  fmpq_init(&value_);
  fmpq_swap(&value_, &other.value_);
}

Rational& Rational::operator=(Rational other) noexcept {
  fmpq_swap(&value_, &other.value_);
  return *this;
}

Rational::~Rational() { fmpq_clear(&value_); }

Rational Rational::from_integer(const fmpz* integer) {
  Rational result;
  fmpz_set(fmpq_numref(&result.value_), integer);
  return result;
}

Rational Rational::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return parse_decimal(text);
  const Rational divisor = parse_decimal(text.substr(slash + 1));
  if (divisor.is_zero()) throw std::invalid_argument("divides by zero");
  return parse_decimal(text.substr(0, slash)) / divisor;
}

std::optional<Rational> Rational::try_parse(std::string_view text) {
  try {
    return parse(text);
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

std::optional<long> Rational::to_long() const {
  if (!is_integer() || fmpz_fits_si(numerator()) == 0) return std::nullopt;
  return fmpz_get_si(numerator());
}

long Rational::bits() const { return static_cast<long>(fmpz_bits(numerator()) + fmpz_bits(denominator())); }

Rational operator-(const Rational& x) { return 0 - x; }
Rational operator+(const Rational& a, const Rational& b) { return binary(fmpq_add, a, b); }
Rational operator-(const Rational& a, const Rational& b) { return binary(fmpq_sub, a, b); }
Rational operator*(const Rational& a, const Rational& b) { return binary(fmpq_mul, a, b); }

Rational operator/(const Rational& a, const Rational& b) {
  if (b.is_zero()) throw std::domain_error("Rational: division by zero");
  return binary(fmpq_div, a, b);
}

bool operator==(const Rational& a, const Rational& b) { return fmpq_equal(a.raw(), b.raw()) != 0; }

std::strong_ordering operator<=>(const Rational& a, const Rational& b) {
  return fmpq_cmp(a.raw(), b.raw()) <=> 0;
}

Rational abs(const Rational& x) { return x.sign() < 0 ? -x : x; }

Rational pow(const Rational& base, long exponent) {
  if (base.is_zero() && exponent < 0) throw std::domain_error("Rational: zero to a negative power");
  Rational result;
  fmpq_pow_si(result.raw(), base.raw(), exponent);
  return result;
}

Rational floor(const Rational& x) {
  ScopedInteger quotient;
  fmpz_fdiv_q(quotient, x.numerator(), x.denominator());
  return Rational::from_integer(quotient);
}

Rational ceil(const Rational& x) { return -floor(-x); }

std::optional<Rational> rational_sqrt(const Rational& x) {
  if (fmpz_is_square(x.numerator()) == 0 || fmpz_is_square(x.denominator()) == 0) return std::nullopt;
  ScopedInteger numerator;
  ScopedInteger denominator;
  fmpz_sqrt(numerator, x.numerator());
  fmpz_sqrt(denominator, x.denominator());
  return Rational(numerator, denominator);
}

// The terms are put over one denominator, which is reduced only at the end. The entries of an exact solution
// share most of theirs, and a gcd for each would take nearly all the time.
Rational dot(std::span<const Rational> a, std::span<const Rational> b) {
  if (a.size() != b.size()) throw std::logic_error("dot: the lengths differ");
  ScopedInteger total;
  ScopedInteger common;
  ScopedInteger own;
  ScopedInteger factor;
  ScopedInteger remainder;
  fmpz_one(common);
  for (std::size_t k = 0; k < a.size(); ++k) {
    fmpz_mul(own, a[k].denominator(), b[k].denominator());
    fmpz_tdiv_qr(factor, remainder, common, own);
    if (fmpz_is_zero(remainder) == 0) {
      fmpz_gcd(remainder, remainder, own);
      fmpz_divexact(factor, common, remainder);
      fmpz_divexact(own, own, remainder);
      fmpz_mul(total, total, own);
      fmpz_mul(common, common, own);
    }
    fmpz_mul(factor, factor, a[k].numerator());
    fmpz_addmul(total, factor, b[k].numerator());
  }
  return {total, common};
}

std::string fraction_text(const Rational& x) {
  const std::unique_ptr<char, void (*)(void*)> text(fmpq_get_str(nullptr, 10, x.raw()), flint_free);
  return text.get();
}

}  // namespace bnv
