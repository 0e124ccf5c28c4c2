// The exponential and the logarithm of a DoubleBall. The argument is reduced in DoubleBall's own arithmetic,
// so only the polynomials need bounds here.
#include <array>
#include <numbers>

#include "numerics/fastarith/double_ball.hpp"

namespace bnv {
namespace {

constexpr std::size_t series_length = 14;
using Coefficients = std::array<double, series_length>;

constexpr Coefficients inverse_factorials = [] {  // 1/1!, 1/2!, ...; the factorials are exact
  Coefficients result{};
  double factorial = 1;
  for (std::size_t k = 0; k < series_length; ++k) result[k] = 1 / (factorial *= static_cast<double>(k + 1));
  return result;
}();

constexpr Coefficients inverse_odd_numbers = [] {
  Coefficients result{};
  for (std::size_t k = 0; k < series_length; ++k) result[k] = 1 / static_cast<double>(2 * k + 1);
  return result;
}();

DoubleBall number(double value) { return DoubleBall::exactly(value); }
DoubleBall ln2() { return {std::numbers::ln2, {0, rounding::unit / 2, 0}}; }
bool is_within(const DoubleBall& x, double limit) { return abs(x).upper() <= limit; }

// The whole series, for expm1(x) / x with |x| <= 0.4 or atanh(sqrt x) / sqrt x with |x| <= 0.04. Its
// derivative is below 1. In Horner's rule term k passes through 2k + 2 roundings, its coefficient's included,
// which comes to less than 3.5 units; what is cut off is below 0.1.
DoubleBall series(const Coefficients& coefficients, const DoubleBall& x) {
  const double scale = rounding::power_of_two(x.envelope().exponent);
  const double argument = x.value() * scale;
  double total = 0;
  for (std::size_t k = series_length; k-- > 0;) total = total * argument + coefficients[k];
  return {total, {0, rounding::outward(4 * rounding::unit + x.envelope().error * scale), 0}};
}

// log((1 + z) / (1 - z)).
DoubleBall twice_atanh(const DoubleBall& z) {
  if (!is_within(z, 0.19)) return DoubleBall::unknown();
  return DoubleBall::exactly(1, 1) * z * series(inverse_odd_numbers, z * z);
}

}  // namespace

DoubleBall expm1(const DoubleBall& x) {
  return is_within(x, 0.4) ? x * series(inverse_factorials, x) : exp(x) - number(1);
}

DoubleBall exp(const DoubleBall& x) {
  if (!is_within(x, 0x1p20)) return DoubleBall::unknown();
  const double doublings =
      std::nearbyint(x.value() * rounding::power_of_two(x.envelope().exponent) / std::numbers::ln2);
  const DoubleBall rest = x - number(doublings) * ln2();
  if (!is_within(rest, 0.4)) return DoubleBall::unknown();
  const DoubleBall power = number(1) + rest * series(inverse_factorials, rest);
  return {power.value(),
          {0, power.envelope().error, power.envelope().exponent + static_cast<long>(doublings)}};
}

DoubleBall log(const DoubleBall& x) {
  if (!x.is_positive()) return DoubleBall::unknown();
  const long doublings = std::ilogb(x.value() * std::numbers::sqrt2);
  const DoubleBall near_one(x.value(), {0, x.envelope().error, -doublings});
  const long exponent = doublings + x.envelope().exponent;
  if (std::abs(exponent) > 1L << 52) return DoubleBall::unknown();  // not exact as a double
  return number(static_cast<double>(exponent)) * ln2() +
         twice_atanh((near_one - number(1)) / (near_one + number(1)));
}

DoubleBall log1p(const DoubleBall& x) {
  return is_within(x, 0.3) ? twice_atanh(x / (number(2) + x)) : log(number(1) + x);
}

}  // namespace bnv
