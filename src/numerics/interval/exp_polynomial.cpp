#include "numerics/interval/exp_polynomial.hpp"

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

bool is_polynomial(const ExpPolynomial& x) { return x.exponent.empty() && !x.ramp; }
bool is_affine(const ExpPolynomial& x) { return x.exponent.empty() && x.factor.size() == 1; }
bool is_finite(const ExpPolynomial& x) {
  return std::ranges::all_of(x.factor, &Interval::is_finite) &&
         std::ranges::all_of(x.exponent, &Interval::is_finite) && x.ramp.value_or(0).is_finite();
}

// a + b expm1(x) = exp(x) (a exp(-x) + b (1 - exp(-x))), and the bracket lies between a and b.
ExpPolynomial without_ramp(const ExpPolynomial& x) {
  return x.ramp ? ExpPolynomial::exponential({hull(x.factor[0], *x.ramp)}, {0, 1}) : x;
}

ExpPolynomial pure_exponential(const ExpPolynomial& x, const char* otherwise) {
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

}  // namespace

ExpPolynomial ExpPolynomial::exponential(Coefficients factor, Coefficients exponent) {
  while (factor.size() > 1 && factor.back().is_exactly(0)) factor.pop_back();
  while (!exponent.empty() && exponent.back().is_exactly(0)) exponent.pop_back();
  ExpPolynomial result;
  result.factor = std::move(factor);
  result.exponent = std::move(exponent);
  return result;
}

ExpPolynomial ExpPolynomial::rising(Interval start, Interval ramp) {
  ExpPolynomial result(std::move(start));
  if (!ramp.is_exactly(0)) result.ramp = std::move(ramp);
  return result;
}

Interval ExpPolynomial::at(const Interval& x) const {
  return ramp ? factor[0] + *ramp * expm1(x) : horner(factor, x) * exp(horner(exponent, x));
}

ExpPolynomial operator-(const ExpPolynomial& x) { return x * ExpPolynomial(-1); }
ExpPolynomial operator-(const ExpPolynomial& a, const ExpPolynomial& b) { return a + -b; }

// The term with the lesser exponent is the other's exponential times a number in [0, 1].
ExpPolynomial operator+(const ExpPolynomial& a, const ExpPolynomial& b) {
  if (is_affine(a) && is_affine(b))
    return ExpPolynomial::rising(a.factor[0] + b.factor[0], a.ramp.value_or(0) + b.ramp.value_or(0));
  const ExpPolynomial x = without_ramp(a);
  const ExpPolynomial y = without_ramp(b);
  const bool x_leads = termwise_below(y.exponent, x.exponent);
  const bool y_leads = termwise_below(x.exponent, y.exponent);
  if (x_leads && y_leads) return ExpPolynomial::exponential(plus(x.factor, y.factor), x.exponent);
  if (!x_leads && !y_leads) throw OutOfReach("it adds terms of which neither is known to outgrow the other");
  const ExpPolynomial& leader = x_leads ? x : y;
  const ExpPolynomial& other = x_leads ? y : x;
  return ExpPolynomial::exponential(plus(leader.factor, scaled(other.factor, {0, 1})), leader.exponent);
}

ExpPolynomial operator*(const ExpPolynomial& a, const ExpPolynomial& b) {
  if (a.is_flat() && is_affine(b))
    return b.ramp ? ExpPolynomial::rising(a.factor[0] * b.factor[0], a.factor[0] * *b.ramp)
                  : ExpPolynomial(a.factor[0] * b.factor[0]);
  if (b.is_flat() && a.ramp) return b * a;
  const ExpPolynomial x = without_ramp(a);
  const ExpPolynomial y = without_ramp(b);
  return ExpPolynomial::exponential(times(x.factor, y.factor), plus(x.exponent, y.exponent));
}

ExpPolynomial operator/(const ExpPolynomial& a, const ExpPolynomial& b) {
  const ExpPolynomial divisor = pure_exponential(b, "it divides by a polynomial in gamma or log t");
  return a * ExpPolynomial::exponential({Interval(1) / divisor.factor[0]}, scaled(divisor.exponent, -1));
}

ExpPolynomial abs(const ExpPolynomial& x) {
  if (x.is_flat()) return abs(x.factor[0]);
  if (stays_below(ExpPolynomial(), x, false)) return x;
  ExpPolynomial result = without_ramp(x);
  for (Interval& entry : result.factor) entry = {0, abs(entry).upper()};
  return result;
}

ExpPolynomial sqrt(const ExpPolynomial& x) {
  const ExpPolynomial square = pure_exponential(x, "it takes the root of a polynomial in gamma or log t");
  return ExpPolynomial::exponential({sqrt(square.factor[0])}, scaled(square.exponent, ldexp(1, -1)));
}

ExpPolynomial sqrt_nonnegative(const ExpPolynomial& x) { return sqrt(abs(x)); }

ExpPolynomial exp(const ExpPolynomial& x) {
  if (!is_polynomial(x))
    throw OutOfReach("it takes exp of something that is no polynomial in gamma or log t");
  Coefficients exponent = x.factor;
  exponent[0] = 0;
  return ExpPolynomial::exponential({exp(x.factor[0])}, std::move(exponent));
}

ExpPolynomial expm1(const ExpPolynomial& x) {
  return x.is_flat() ? ExpPolynomial(expm1(x.factor[0])) : exp(x) - ExpPolynomial(1);
}

// For b > 0, log(1 + b expm1(x)) vanishes at 0, and its slope b / (b + (1 - b) exp(-x)) lies between b and 1.
ExpPolynomial log(const ExpPolynomial& x) {
  if (x.ramp && x.factor[0].is_exactly(1) && certainly(less(Interval(0), *x.ramp)))
    return ExpPolynomial::exponential({0, hull(*x.ramp, Interval(1))}, {});
  const ExpPolynomial argument = pure_exponential(x, "it takes log of a polynomial in gamma or log t");
  return ExpPolynomial::exponential(plus({log(argument.factor[0])}, argument.exponent), {});
}

// A ramp that starts low is split as (1 + a) (1 + b / (1 + a) expm1(x)), which is narrow near x = 0.
ExpPolynomial log1p(const ExpPolynomial& x) {
  if (x.is_flat()) return log1p(x.factor[0]);
  const Interval& start = x.factor[0];
  if (!x.ramp || !certainly(less(abs(start), Interval(1)))) return log(x + ExpPolynomial(1));
  return ExpPolynomial(log1p(start)) + log(ExpPolynomial::rising(1, *x.ramp / (start + Interval(1))));
}

// Only the range of x counts here, not its form.
ExpPolynomial value_of(const Primitive& function, const ExpPolynomial& x) {
  if (!is_finite(x)) return Interval(Ball::indeterminate());
  const auto end = [&](const Ball& start, bool is_lower) {
    for (const Ball& candidate : {start, Ball()}) {
      const ExpPolynomial level{Interval(candidate)};
      if (x.is_flat() || (is_lower ? stays_below(level, x, false) : stays_below(x, level, false)))
        return candidate;
    }
    return Ball::indeterminate();
  };
  const Interval values =
      value_of(function, {end(x.factor[0].lower(), true), end(x.factor[0].upper(), false), true});
  if (!values.is_finite()) throw OutOfReach("it takes an unbounded function of something that grows");
  return values;
}

ExpPolynomial min(const ExpPolynomial& a, const ExpPolynomial& b) {
  if (a.is_flat() && b.is_flat()) return min(a.factor[0], b.factor[0]);
  if (stays_below(a, b, false)) return a;
  if (stays_below(b, a, false)) return b;
  throw OutOfReach("it takes min or max of terms that may cross");
}

ExpPolynomial max(const ExpPolynomial& a, const ExpPolynomial& b) { return -min(-a, -b); }

ExpPolynomial pow(const ExpPolynomial& base, const ExpPolynomial& exponent) {
  constexpr long most_factors = 8;
  for (long count = 1; exponent.is_flat() && count <= most_factors; ++count) {
    if (!exponent.factor[0].is_exactly(count)) continue;
    const ExpPolynomial unit = count % 2 == 0 ? abs(base) : base;
    ExpPolynomial product = unit;
    for (long k = 1; k < count; ++k) product = product * unit;
    return product;
  }
  return exp(exponent * log(base));
}

// Powers of x and expm1(x) are never negative, so comparing coefficients one by one is enough.
bool stays_below(const ExpPolynomial& a, const ExpPolynomial& b, bool strict) {
  if (!is_finite(a) || !is_finite(b)) return false;
  const auto starts_below = [&](const ExpPolynomial& x, const ExpPolynomial& y) {
    return certainly(strict ? less(x.factor[0], y.factor[0]) : less_equal(x.factor[0], y.factor[0]));
  };
  if (is_affine(a) && is_affine(b))
    return starts_below(a, b) && certainly(less_equal(a.ramp.value_or(0), b.ramp.value_or(0)));
  const ExpPolynomial x = without_ramp(a);
  const ExpPolynomial y = without_ramp(b);
  if (!starts_below(x, y)) return false;
  if (is_polynomial(x) && is_polynomial(y)) return termwise_below(x.factor, y.factor);
  if (!termwise_below({}, y.factor)) return false;
  if (termwise_below(x.factor, {})) return true;
  if (termwise_below(x.factor, y.factor) && termwise_below(x.exponent, y.exponent)) return true;
  const Ball least = y.factor[0].lower();
  return certainly(less(0, least)) &&
         termwise_below(plus(x.exponent, exponent_covering(x.factor, least)), y.exponent);
}

std::optional<Ball> ceiling_of(const ExpPolynomial& x) {
  const Ball start = x.factor[0].upper();
  return stays_below(x, Interval(start), false) ? std::optional(start) : std::nullopt;
}

}  // namespace bnv
