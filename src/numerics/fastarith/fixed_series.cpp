// The functions of fixed_vector.hpp that are power series x (1 + c_1 x + c_2 x^2 + ...), in which |c_k| never
// grows. A tiny x needs few terms, and keeps its relative accuracy.
#include <algorithm>
#include <array>
#include <bit>

#include "numerics/fastarith/fixed_vector.hpp"

namespace bnv {
namespace {

using words::Word;

// Beyond this, Arb's methods are faster.
constexpr std::size_t widest = 8;
constexpr long most_terms = 32 * widest;

struct Series {
  // `ratio(k)` is c_k / c_(k-1).
  explicit Series(Rational (*ratio)(long)) {
    constexpr Bits precision = 60 * widest;
    BallVector terms{Ball(1)};
    for (long k = 1; k <= most_terms; ++k) terms.push_back(terms.back() * Ball(ratio(k), 2 * precision));
    for (const Ball& term : terms) exponents.push_back(Magnitude(term).exponent());
    coefficients = {terms, precision};
  }

  FixedVector coefficients;  // c_0 = 1 takes an eighth of the range, so no partial sum overflows
  std::vector<long> exponents;
};

bool suits_series(const FixedVector& x, long exponent) {
  return x.is_finite() && x.width() <= widest && x.magnitude().exponent() <= exponent;
}

// For |x| <= 1/4. There the factor P = 1 + c_1 x + ... is below 4/3, |P'| is below 2, and the terms from k on
// sum to less than 2 |c_k x^k|. A step of Horner's rule errs by 2 width units in its product and 3 in its
// coefficient, and damps the earlier errors by 4; cutting x to words adds one unit to P.
FixedVector evaluate(const Series& series, const FixedVector& x) {
  const Magnitude size = x.magnitude();
  const auto term_exponent = [&, each = size.exponent()](std::size_t k) {
    return series.exponents[k] + static_cast<long>(k) * each;
  };
  std::size_t terms = 1;
  while (term_exponent(terms) >= -x.precision()) ++terms;
  const Magnitude tail(2, term_exponent(terms));
  if (terms == 1) {
    FixedVector result = x;
    result.widen(size * tail);
    return result;
  }
  const std::size_t unused = widest - x.width();
  const long scale = series.coefficients.scale() + words::word_bits * static_cast<long>(unused);
  const long shift = -words::word_bits * static_cast<long>(x.width()) - x.scale();
  const Word* const coefficients = series.coefficients.integer(0) + unused;
  Magnitude error = tail + ldexp(x.error(), 1) + Magnitude(4 * x.width() + 8, scale);
  return x * FixedVector({x.size(), x.precision(), scale, std::move(error)}, [&](Word* out, auto width) {
           for (std::size_t k = 0; k < x.size(); ++k, out += width) {
             std::array<Word, widest> argument;
             std::array<Word, widest> partial;
             std::array<Word, widest> product;
             words::shift_down(argument.data(), width, x.integer(k), width, shift);
             std::copy_n(coefficients + (terms - 1) * widest, +width, partial.data());
             for (std::size_t power = terms - 1; power-- > 0;) {
               words::multiply_high(product.data(), partial.data(), argument.data(), width);
               words::add(partial.data(), product.data(), coefficients + power * widest, width);
             }
             std::copy_n(partial.data(), +width, out);
           }
         });
}

FixedVector small_geometric_series(const FixedVector& x) {
  static const Series series([](long) { return Rational(1); });
  return evaluate(series, x);
}

// It only proposes: an exact vector near 1 / x, from the top words, or from one entry if those are all alike.
FixedVector rough_reciprocal(const FixedVector& x) {
  const auto top = [&](std::size_t k) { return static_cast<words::SignedWord>(x.integer(k)[x.width() - 1]); };
  auto least = static_cast<Word>(std::abs(top(0)));
  bool alike = true;
  for (std::size_t k = 1; k < x.size(); ++k) {
    least = std::min(least, static_cast<Word>(std::abs(top(k))));
    alike = alike && std::abs(top(k) - top(0)) < 256;
  }
  if (alike) return {(1 / x[0].midpoint()).midpoint(), x.precision()};
  if (least >> 24U == 0) return {};
  const long exponent = 60 + static_cast<long>(std::bit_width(least));
  const double numerator = rounding::power_of_two(exponent);
  const long scale = -x.scale() - 2 * words::word_bits * static_cast<long>(x.width() - 1) - exponent;
  return {{x.size(), x.precision(), scale}, [&](Word* out, auto width) {
            std::fill_n(out, x.size() * width, 0);
            for (std::size_t k = 0; k < x.size(); ++k)
              out[(k + 1) * width - 1] =
                  static_cast<Word>(static_cast<words::SignedWord>(numerator / static_cast<double>(top(k))));
          }};
}

}  // namespace

// For any r, and e = 1 - r x:  1 / x = r + r e / (1 - e).
FixedVector reciprocal(const FixedVector& x) {
  if (!x.is_finite()) return {};
  const FixedVector rough = rough_reciprocal(x);
  const FixedVector defect = FixedVector(1, x.precision()) - rough * x;
  if (!suits_series(defect, -2)) return entrywise(x, [](const Ball& entry) { return 1 / entry; });
  return rough * small_geometric_series(defect) + rough;
}

FixedVector geometric_series(const FixedVector& x) {
  if (suits_series(x, std::min(-2L, -x.precision() / 10))) return small_geometric_series(x);
  return x * reciprocal(FixedVector(1, x.precision()) - x);
}

// expm1(2x) = 2 expm1(x) + expm1(x)^2.
FixedVector expm1(const FixedVector& x) {
  if (!suits_series(x, 8)) return entrywise(x, [](const Ball& entry) { return expm1(entry); });
  static const Series series([](long k) { return Rational(1, k + 1); });
  const long halvings = x.magnitude().exponent() + 4;
  if (halvings <= 0) return evaluate(series, x);
  FixedVector result = evaluate(series, ldexp(x, -halvings));
  for (long k = 0; k < halvings; ++k) result = ldexp(result, 1) + result * result;
  return result;
}

// With z = x / (2 + x):  log1p(x) = 2 z (1 + z^2 / 3 + z^4 / 5 + ...).
FixedVector log1p(const FixedVector& x) {
  static const Series direct([](long k) { return Rational(-k, k + 1); });
  static const Series odd([](long k) { return Rational(2 * k + 1, 2 * k + 3); });
  if (suits_series(x, -4)) return evaluate(direct, x);
  const FixedVector z = suits_series(x, 1) ? x * reciprocal(x + 2) : FixedVector();
  const FixedVector square = z * z;
  if (!suits_series(square, -2)) return entrywise(x, [](const Ball& entry) { return log1p(entry); });
  return ldexp(z + z * (Ball(Rational(1, 3), x.precision() + 16) * evaluate(odd, square)), 1);
}

}  // namespace bnv
