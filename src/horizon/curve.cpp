#include "horizon/curve.hpp"

#include <algorithm>
#include <utility>

namespace bnv {
namespace {

constexpr std::size_t most_coefficients = 32;

Interval coefficient(const Coefficients& p, std::size_t j) { return j < p.size() ? p[j] : 0; }

Coefficients plus(Coefficients a, const Coefficients& b) {
  a.resize(std::max(a.size(), b.size()));
  for (std::size_t j = 0; j < b.size(); ++j) a[j] = a[j] + b[j];
  return a;
}

Coefficients scaled(Coefficients p, const Interval& by) {
  for (Interval& entry : p) entry = entry * by;
  return p;
}

Coefficients times(const Coefficients& a, const Coefficients& b) {
  if (a.size() + b.size() > most_coefficients) throw OutOfReach("its degree in gamma is too high");
  Coefficients product(a.size() + b.size() - 1);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) product[i + j] = product[i + j] + a[i] * b[j];
  }
  return product;
}

Interval horner(const Coefficients& p, const Interval& x) {
  Interval value;
  for (std::size_t j = p.size(); j-- > 0;) value = value * x + p[j];
  return value;
}

bool termwise_below(const Coefficients& a, const Coefficients& b) {
  for (std::size_t j = 0; j < std::max(a.size(), b.size()); ++j) {
    if (!certainly(less_equal(coefficient(a, j), coefficient(b, j)))) return false;
  }
  return true;
}

bool is_polynomial(const Curve& x) { return x.exponent.empty() && !x.ramp; }
bool is_affine(const Curve& x) { return x.exponent.empty() && x.factor.size() == 1; }
bool is_finite(const Curve& x) {
  return std::ranges::all_of(x.factor, &Interval::is_finite) &&
         std::ranges::all_of(x.exponent, &Interval::is_finite) && x.ramp.value_or(0).is_finite();
}

// a + b expm1(x) = exp(x) (a exp(-x) + b (1 - exp(-x))), and the bracket lies between a and b.
Curve without_ramp(const Curve& x) {
  return x.ramp ? Curve::exponential({hull(x.factor[0], *x.ramp)}, {0, 1}) : x;
}

Curve pure_exponential(const Curve& x, const char* otherwise) {
  if (x.factor.size() > 1) throw OutOfReach(otherwise);
  return without_ramp(x);
}

// If every coefficient j >= 1 of p is at most c k / j! with k >= 1, and p(0) <= c, then p(x) <= c exp(k x).
Coefficients exponent_covering(const Coefficients& p, const Ball& c) {
  if (p.size() == 1) return {};
  Ball k = 1;
  Ball factorial = 1;
  for (std::size_t j = 1; j < p.size(); ++j) {
    factorial = factorial * static_cast<long>(j);
    k = max(k, factorial * p[j].upper() / c);
  }
  return {0, k.upper()};
}

// For an increasing function with values between -1 and 1.
Curve sigmoid(Interval (*function)(const Interval&), const Curve& x) {
  if (!is_finite(x)) return Interval(Ball::indeterminate());
  const Interval start = function(x.factor[0]);
  const auto stays = [&](const Ball& end, bool above) {
    const Curve level{Interval(end)};
    return above ? stays_below(level, x, false) : stays_below(x, level, false);
  };
  const bool nonnegative = stays(0, true);
  return Interval(stays(x.factor[0].lower(), true) ? start.lower() : Ball(nonnegative ? 0 : -1),
                  stays(x.factor[0].upper(), false) ? start.upper() : Ball(1));
}

}  // namespace

Curve Curve::exponential(Coefficients factor, Coefficients exponent) {
  while (factor.size() > 1 && factor.back().is_exactly(0)) factor.pop_back();
  while (!exponent.empty() && exponent.back().is_exactly(0)) exponent.pop_back();
  Curve result;
  result.factor = std::move(factor);
  result.exponent = std::move(exponent);
  return result;
}

Curve Curve::rising(Interval start, Interval ramp) {
  Curve result(std::move(start));
  if (!ramp.is_exactly(0)) result.ramp = std::move(ramp);
  return result;
}

Interval Curve::at(const Interval& x) const {
  return ramp ? factor[0] + *ramp * expm1(x) : horner(factor, x) * exp(horner(exponent, x));
}

Curve operator-(const Curve& x) { return x * Curve(-1); }
Curve operator-(const Curve& a, const Curve& b) { return a + -b; }

// The term with the lesser exponent is the other's exponential times a number in [0, 1].
Curve operator+(const Curve& a, const Curve& b) {
  if (is_affine(a) && is_affine(b))
    return Curve::rising(a.factor[0] + b.factor[0], a.ramp.value_or(0) + b.ramp.value_or(0));
  const Curve x = without_ramp(a);
  const Curve y = without_ramp(b);
  const bool x_leads = termwise_below(y.exponent, x.exponent);
  const bool y_leads = termwise_below(x.exponent, y.exponent);
  if (x_leads && y_leads) return Curve::exponential(plus(x.factor, y.factor), x.exponent);
  if (!x_leads && !y_leads) throw OutOfReach("it adds terms of which neither is known to outgrow the other");
  const Curve& leader = x_leads ? x : y;
  const Curve& other = x_leads ? y : x;
  return Curve::exponential(plus(leader.factor, scaled(other.factor, {0, 1})), leader.exponent);
}

Curve operator*(const Curve& a, const Curve& b) {
  if (a.is_flat() && is_affine(b))
    return b.ramp ? Curve::rising(a.factor[0] * b.factor[0], a.factor[0] * *b.ramp)
                  : Curve(a.factor[0] * b.factor[0]);
  if (b.is_flat() && a.ramp) return b * a;
  const Curve x = without_ramp(a);
  const Curve y = without_ramp(b);
  return Curve::exponential(times(x.factor, y.factor), plus(x.exponent, y.exponent));
}

Curve operator/(const Curve& a, const Curve& b) {
  const Curve divisor = pure_exponential(b, "it divides by a polynomial in gamma or log t");
  return a * Curve::exponential({Interval(1) / divisor.factor[0]}, scaled(divisor.exponent, -1));
}

Curve abs(const Curve& x) {
  if (x.is_flat()) return abs(x.factor[0]);
  if (stays_below(Curve(), x, false)) return x;
  Curve result = without_ramp(x);
  for (Interval& entry : result.factor) entry = {0, abs(entry).upper()};
  return result;
}

Curve sqrt(const Curve& x) {
  const Curve square = pure_exponential(x, "it takes the root of a polynomial in gamma or log t");
  return Curve::exponential({sqrt(square.factor[0])}, scaled(square.exponent, ldexp(1, -1)));
}

Curve sqrt_nonnegative(const Curve& x) { return sqrt(abs(x)); }

Curve exp(const Curve& x) {
  if (!is_polynomial(x))
    throw OutOfReach("it takes exp of something that is no polynomial in gamma or log t");
  Coefficients exponent = x.factor;
  exponent[0] = 0;
  return Curve::exponential({exp(x.factor[0])}, std::move(exponent));
}

Curve expm1(const Curve& x) { return x.is_flat() ? Curve(expm1(x.factor[0])) : exp(x) - Curve(1); }

// For b > 0, log(1 + b expm1(x)) vanishes at 0, and its slope b / (b + (1 - b) exp(-x)) lies between b and 1.
Curve log(const Curve& x) {
  if (x.ramp && x.factor[0].is_exactly(1) && certainly(less(Interval(0), *x.ramp)))
    return Curve::exponential({0, hull(*x.ramp, Interval(1))}, {});
  const Curve argument = pure_exponential(x, "it takes log of a polynomial in gamma or log t");
  return Curve::exponential(plus({log(argument.factor[0])}, argument.exponent), {});
}

// A ramp that starts low is split as (1 + a) (1 + b / (1 + a) expm1(x)), which is narrow near x = 0.
Curve log1p(const Curve& x) {
  if (x.is_flat()) return log1p(x.factor[0]);
  const Interval& start = x.factor[0];
  if (!x.ramp || !certainly(less(abs(start), Interval(1)))) return log(x + Curve(1));
  return Curve(log1p(start)) + log(Curve::rising(1, *x.ramp / (start + Interval(1))));
}

Curve tanh(const Curve& x) { return sigmoid(tanh, x); }
Curve erf(const Curve& x) { return sigmoid(erf, x); }

Curve min(const Curve& a, const Curve& b) {
  if (a.is_flat() && b.is_flat()) return min(a.factor[0], b.factor[0]);
  if (stays_below(a, b, false)) return a;
  if (stays_below(b, a, false)) return b;
  throw OutOfReach("it takes min or max of terms that may cross");
}

Curve max(const Curve& a, const Curve& b) { return -min(-a, -b); }

Curve pow(const Curve& base, const Curve& exponent) {
  constexpr long most_factors = 8;
  for (long count = 1; exponent.is_flat() && count <= most_factors; ++count) {
    if (!exponent.factor[0].is_exactly(count)) continue;
    const Curve unit = count % 2 == 0 ? abs(base) : base;
    Curve product = unit;
    for (long k = 1; k < count; ++k) product = product * unit;
    return product;
  }
  return exp(exponent * log(base));
}

// Powers of x and expm1(x) are never negative, so comparing coefficients one by one is enough.
bool stays_below(const Curve& a, const Curve& b, bool strict) {
  if (!is_finite(a) || !is_finite(b)) return false;
  const auto starts_below = [&](const Curve& x, const Curve& y) {
    return certainly(strict ? less(x.factor[0], y.factor[0]) : less_equal(x.factor[0], y.factor[0]));
  };
  if (is_affine(a) && is_affine(b))
    return starts_below(a, b) && certainly(less_equal(a.ramp.value_or(0), b.ramp.value_or(0)));
  const Curve x = without_ramp(a);
  const Curve y = without_ramp(b);
  if (!starts_below(x, y)) return false;
  if (is_polynomial(x) && is_polynomial(y)) return termwise_below(x.factor, y.factor);
  if (!termwise_below({}, y.factor)) return false;
  if (termwise_below(x.factor, {})) return true;
  if (termwise_below(x.factor, y.factor) && termwise_below(x.exponent, y.exponent)) return true;
  const Ball& least = y.factor[0].lower();
  return certainly(less(0, least)) &&
         termwise_below(plus(x.exponent, exponent_covering(x.factor, least)), y.exponent);
}

std::optional<Ball> ceiling_of(const Curve& x) {
  const Ball& start = x.factor[0].upper();
  return stays_below(x, Interval(start), false) ? std::optional(start) : std::nullopt;
}

}  // namespace bnv
