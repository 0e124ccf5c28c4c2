#include "kernel/arith/decimal.hpp"

#include <cstdint>

namespace bnv {
namespace {

enum class Rounding : std::uint8_t { down, up, nearest };

// Writes the integer `mantissa` times 10^exponent without trailing zeros.
std::string layout(const Rational& mantissa, const Rational& exponent) {
  if (mantissa.is_zero()) return "0";
  std::string digits = fraction_text(abs(mantissa));
  const Rational leading = exponent + (std::ssize(digits) - 1);
  digits.erase(digits.find_last_not_of('0') + 1);
  const std::string sign = mantissa.sign() < 0 ? "-" : "";

  if (leading < -4 || leading > 5) {
    if (digits.size() > 1) digits.insert(1, ".");
    return sign + digits + "e" + fraction_text(leading);
  }
  const long whole = leading.to_long().value() + 1;
  if (whole <= 0) return sign + "0." + std::string(static_cast<std::size_t>(-whole), '0') + digits;
  if (whole < std::ssize(digits)) return sign + digits.insert(static_cast<std::size_t>(whole), ".");
  digits.resize(static_cast<std::size_t>(whole), '0');
  return sign + digits;
}

Rational to_integer(const Rational& x, Rounding rounding) {
  if (rounding == Rounding::nearest) return floor(x + Rational(1, 2));
  return rounding == Rounding::down ? floor(x) : ceil(x);
}

// `point` is exact. If `value` is given, it is the number to write and `point` lies next to it.
std::string write(const Ball& point, const Rational* value, long digits, Rounding rounding) {
  if (point.is_zero()) return "0";
  const auto exponent_bits = static_cast<Bits>(fmpz_bits(ARF_EXPREF(arb_midref(point.raw()))));
  const Bits precision = 4 * digits + 2 * exponent_bits + 128;
  const Ball x = point.rounded(precision);
  const Ball ten(10, precision);

  // An exponent that is off by one changes the number of digits and never the direction of rounding.
  const Rational exponent = floor(midpoint_value(log(abs(x)) / log(ten))) - (digits - 1);
  if (value != nullptr)
    return layout(to_integer(*value / pow(Rational(10), exponent.to_long().value()), rounding), exponent);
  const Ball scale = integer_power(ten, abs(exponent));
  const Ball scaled = exponent.sign() < 0 ? x * scale : x / scale;
  const Ball end = rounding == Rounding::down ? scaled.lower() : scaled.upper();
  return layout(to_integer(midpoint_value(end), rounding), exponent);
}

}  // namespace

DecimalEnclosure outward(const Real& x, long digits) {
  if (!x.ball().is_finite()) return {"-inf", "inf"};
  const Bits precision = 4 * digits + 64;
  const Ball ball = x.exact() != nullptr ? x.exact()->enclose(precision) : x.ball().rounded(precision);
  return {write(ball.lower(), x.rational(), digits, Rounding::down),
          write(ball.upper(), x.rational(), digits, Rounding::up)};
}

std::string approximate_text(const Ball& x, long digits) {
  return x.is_finite() ? write(x.midpoint(), nullptr, digits, Rounding::nearest) : "?";
}

Rational approximate_value(const Ball& x, long digits) {
  const std::optional<Rational> value = Rational::try_parse(approximate_text(x, digits));
  return value ? *value : midpoint_value(x.rounded(4 * digits));  // beyond the exponents of typed numbers
}

std::string exact_text(const Rational& x) {
  const auto places = static_cast<long>(fmpz_bits(x.denominator()));
  const Rational mantissa = x * pow(Rational(10), places);
  return mantissa.is_integer() ? layout(mantissa, -places) : fraction_text(x);
}

std::optional<Ball> parse_endpoint(const std::string& text) {
  if (text == "inf" || text == "-inf") return Ball::indeterminate();
  const std::size_t mark = text.find('e');
  const std::optional<Rational> mantissa = Rational::try_parse(text.substr(0, mark));
  const std::optional<Rational> exponent =
      mark == std::string::npos ? Rational(0) : Rational::try_parse(text.substr(mark + 1));
  if (!mantissa || !exponent || !exponent->is_integer()) return std::nullopt;
  const Bits precision = 4 * std::ssize(text) + 128;
  return Ball(*mantissa, precision) * integer_power(Ball(10, precision), *exponent);
}

}  // namespace bnv
