#include "numerics/interval/series.hpp"

#include <algorithm>

namespace bnv {
namespace {

using Borrowed = std::vector<arb_struct>;

// The sum of a[i] b[j - i] over first <= i <= j.
Ball convolution(const Borrowed& a, const Borrowed& b, std::size_t first, std::size_t j, Bits precision) {
  Ball result = Ball::zero(precision);
  arb_dot(result.raw(), nullptr, 0, &a[first], 1, &b[j - first], -1, static_cast<long>(j - first + 1),
          precision);
  return result;
}

bool is_finite(const Series& x) { return std::ranges::all_of(x, &Ball::is_finite); }
Series unknown(std::size_t length) {
  Series result(length, Ball::indeterminate());
  return result;
}

// Calls one of Arb's series functions, which writes `length` coefficients.
template <class Write>
Series from_arb(std::size_t length, Bits precision, Write write) {
  Series result(length, Ball::zero(precision));
  Borrowed written = borrow(result);  // zeros own no memory, so the balls can take over what is written
  write(written.data(), static_cast<long>(length), precision);
  for (std::size_t j = 0; j < length; ++j) *result[j].raw() = written[j];
  return result;
}

// t times the derivative.
Series weighted_by_degree(Series x) {
  for (std::size_t j = 0; j < x.size(); ++j) x[j] = x[j] * static_cast<long>(j);
  return x;
}

}  // namespace

Series product(const Series& a, const Series& b) {
  if (!is_finite(a) || !is_finite(b)) return unknown(a.size());
  return from_arb(a.size(), std::max(precision_of(a), precision_of(b)),
                  [&](arb_ptr out, long n, Bits precision) {
                    _arb_poly_mullow_classical(out, borrow(a).data(), n, borrow(b).data(), n, n, precision);
                  });
}

Series inverse_root(const Series& h) {
  if (!is_finite(h) || !certainly(less(0, h[0]))) return unknown(h.size());
  return from_arb(h.size(), precision_of(h), [&](arb_ptr out, long n, Bits precision) {
    _arb_poly_rsqrt_series(out, borrow(h).data(), n, n, precision);
  });
}

// From l' = (l^2 - l) y':  j l_j = sum_{i=1..j} i y_i (l^2 - l)_{j-i}. The two terms of (l^2 - l)_j that
// hold l_j are merged with -l_j, which keeps the enclosure narrow.
Series logistic_slope(const Series& y) {
  if (!is_finite(y)) return unknown(y.size());
  const Bits precision = precision_of(y);
  const Series rate = weighted_by_degree(y);
  const Borrowed rates = borrow(rate);
  Series l{1 / (1 + exp(y[0]))};
  if (!l[0].is_finite()) return unknown(y.size());
  const Ball tilt = 2 * l[0] - 1;
  Series bend{ldexp(tilt * tilt - 1, -2)};
  l.reserve(y.size());
  bend.reserve(y.size());
  Borrowed bends;
  Borrowed later;  // l from l_1 on
  bends.reserve(y.size());
  later.reserve(y.size());
  for (std::size_t j = 1; j < y.size(); ++j) {
    bends.push_back(*bend.back().raw());
    l.push_back(convolution(rates, bends, 1, j, precision) / static_cast<long>(j));
    later.push_back(*l.back().raw());
    if (j + 1 < y.size())
      bend.push_back(tilt * l[j] + (j > 1 ? convolution(later, later, 0, j - 2, precision) : 0));
  }
  return l;
}

void add_multiple(Series& total, const Ball& weight, const Series& term) {
  for (std::size_t j = 0; j < total.size(); ++j) total[j] = total[j] + weight * term[j];
}

Ball value_at(const Series& polynomial, const Ball& t) {
  if (!is_finite(polynomial) || !t.is_finite()) return Ball::indeterminate();
  Ball value = Ball::zero(std::max(precision_of(polynomial), t.precision()));
  _arb_poly_evaluate_horner(value.raw(), borrow(polynomial).data(), std::ssize(polynomial), t.raw(),
                            value.precision());
  return value;
}

Series shifted(const Series& polynomial, const Ball& t) {
  if (!is_finite(polynomial) || !t.is_finite()) return unknown(polynomial.size());
  return from_arb(polynomial.size(), std::max(precision_of(polynomial), t.precision()),
                  [&](arb_ptr out, long n, Bits precision) {
                    _arb_vec_set(out, borrow(polynomial).data(), n);
                    _arb_poly_taylor_shift(out, t.raw(), n, precision);
                  });
}

}  // namespace bnv
