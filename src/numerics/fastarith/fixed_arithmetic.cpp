// The operations of fixed_vector.hpp that are loops over words. A "unit" is 2^scale of the result.
#include <algorithm>
#include <bit>

#include "numerics/fastarith/fixed_vector.hpp"

namespace bnv {
namespace {

using words::Word;
using Scratch = boost::container::small_vector<Word, 8>;

long bits_of(const FixedVector& x) { return words::word_bits * static_cast<long>(x.width()); }

// How far to move on to the next entry.
std::size_t step_of(const FixedVector& x) { return x.size() == 1 ? 0 : x.width(); }

// Both are put on a scale on which neither is beyond an eighth of the range. Each loses under one unit.
template <class Join>
FixedVector aligned(const FixedVector& a, const FixedVector& b, Join join) {
  if (!a.is_finite() || !b.is_finite()) return {};
  if (a.width() != b.width()) return aligned(a, rounded(b, a.precision()), join);
  const std::size_t size = std::max(a.size(), b.size());
  const long scale = std::max(a.exponent(), b.exponent()) + 3 - bits_of(a);
  return {{size, a.precision(), scale, a.error() + b.error() + Magnitude(2, scale)},
          [&](Word* out, auto width) {
            Scratch other(width, boost::container::default_init);
            Word* const y = other.data();
            const Word* from_a = a.integer(0);
            const Word* from_b = b.integer(0);
            const std::size_t step_a = step_of(a);
            const std::size_t step_b = step_of(b);
            const long shift_a = scale - a.scale();
            const long shift_b = scale - b.scale();
            for (std::size_t k = 0; k < size; ++k, out += width, from_a += step_a, from_b += step_b) {
              words::shift_down(out, width, from_a, width, shift_a);
              if (k == 0 || step_b != 0) words::shift_down(y, width, from_b, width, shift_b);
              join(out, y, width);
            }
          }};
}

// Entry k of the result is a copy of entry position(k).
template <class Position>
FixedVector chosen(const FixedVector& x, std::size_t size, Position position) {
  if (!x.is_finite()) return {};
  return {{size, x.precision(), x.scale(), x.error()}, [&](Word* out, auto width) {
            for (std::size_t k = 0; k < size; ++k)
              std::copy_n(x.integer(position(k)), +width, out + k * width);
          }};
}

FixedVector extremes(const FixedVector& x, std::size_t group, bool greatest) {
  return chosen(x, x.is_finite() ? x.size() / group : 0, [&](std::size_t k) {
    std::size_t best = k * group;
    for (std::size_t at = best + 1; at < (k + 1) * group; ++at) {
      if (words::is_less(x.integer(best), x.integer(at), x.width()) == greatest) best = at;
    }
    return best;
  });
}

}  // namespace

FixedVector rounded(const FixedVector& x, Bits precision) {
  if (!x.is_finite()) return {};
  if (x.precision() == precision) return x;
  const std::size_t kept = std::min(x.width(), FixedVector::width_for(precision));
  const long scale =
      x.scale() + bits_of(x) - words::word_bits * static_cast<long>(FixedVector::width_for(precision));
  return {{x.size(), precision, scale, x.error() + Magnitude(kept < x.width() ? 1 : 0, scale)},
          [&](Word* out, auto width) {
            for (std::size_t k = 0; k < x.size(); ++k, out += width) {
              const Word* const end = x.integer(k + 1);
              for (std::size_t j = 1; j <= width; ++j) out[width - j] = j <= kept ? *(end - j) : 0;
            }
          }};
}

FixedVector gathered(const FixedVector& x, std::span<const std::size_t> positions) {
  return chosen(x, positions.size(), [&](std::size_t k) { return positions[k]; });
}

FixedVector repeated(const FixedVector& x, std::size_t times) {
  return times == 1 ? x : chosen(x, x.size() * times, [&](std::size_t k) { return k / times; });
}

FixedVector ldexp(const FixedVector& x, long exponent) {
  if (!x.is_finite()) return {};
  return {{x.size(), x.precision(), x.scale() + exponent, ldexp(x.error(), exponent)},
          [&](Word* out, auto width) { std::copy_n(x.integer(0), x.size() * width, out); }};
}

// The complement of an integer is its negative, less one.
FixedVector operator-(const FixedVector& x) {
  if (!x.is_finite()) return {};
  return {
      {x.size(), x.precision(), x.scale(), x.error() + Magnitude(1, x.scale())}, [&](Word* out, auto width) {
        std::transform(x.integer(0), x.integer(0) + x.size() * width, out, [](Word word) { return ~word; });
      }};
}

FixedVector operator+(const FixedVector& a, const FixedVector& b) {
  return aligned(a, b, [](Word* x, const Word* y, auto width) { words::add(x, x, y, width); });
}

FixedVector operator-(const FixedVector& a, const FixedVector& b) {
  return aligned(a, b, [](Word* x, const Word* y, auto width) { words::add(x, x, y, width, ~Word{0}); });
}

FixedVector min(const FixedVector& a, const FixedVector& b) {
  return aligned(a, b, [](Word* x, const Word* y, std::size_t width) {
    if (words::is_less(y, x, width)) std::copy_n(y, width, x);
  });
}

FixedVector max(const FixedVector& a, const FixedVector& b) { return -min(-a, -b); }

// For true values x, y and centres X, Y:  |x y - X Y| <= |X| |y - Y| + |y| |x - X|.
FixedVector operator*(const FixedVector& a, const FixedVector& b) {
  if (!a.is_finite() || !b.is_finite()) return {};
  if (a.width() != b.width()) return a * rounded(b, a.precision());
  const std::size_t size = std::max(a.size(), b.size());
  const long scale = a.scale() + b.scale() + bits_of(a);
  Magnitude error =
      a.centre_bound() * b.error() + b.magnitude() * a.error() + Magnitude(2 * a.width(), scale);
  return {{size, a.precision(), scale, std::move(error)}, [&](Word* __restrict out, auto width) {
            const Word* x = a.integer(0);
            const Word* y = b.integer(0);
            const std::size_t step_a = step_of(a);
            const std::size_t step_b = step_of(b);
            for (std::size_t k = 0; k < size; ++k, out += width, x += step_a, y += step_b)
              words::multiply_high(out, x, y, width);
          }};
}

// Each sum is exact in one word more, and is then shifted to fit.
FixedVector sums(const FixedVector& x, std::size_t group) {
  if (!x.is_finite() || group == 1) return x;
  const auto shift = static_cast<long>(std::bit_width(group));
  const long scale = x.scale() + shift;
  return {{x.size() / group, x.precision(), scale, Magnitude(group, 0) * x.error() + Magnitude(1, scale)},
          [&](Word* out, auto width) {
            Scratch exact(width + 1, boost::container::default_init);
            for (std::size_t first = 0; first < x.size(); first += group, out += width) {
              const Word* terms = x.integer(first);
              words::SignedDoubleWord total = 0;
              for (std::size_t j = 0; j + 1 < width; ++j, total >>= 64U) {
                for (std::size_t k = 0; k < group; ++k) total += terms[k * width + j];
                exact[j] = static_cast<Word>(total);
              }
              for (std::size_t k = 1; k <= group; ++k)
                total += static_cast<words::SignedWord>(terms[k * width - 1]);
              exact[width - 1] = static_cast<Word>(total);
              exact[width] = static_cast<Word>(total >> 64U);
              words::shift_down(out, width, exact.data(), width + 1, shift);
            }
          }};
}

FixedVector minima(const FixedVector& x, std::size_t group) { return extremes(x, group, false); }
FixedVector maxima(const FixedVector& x, std::size_t group) { return extremes(x, group, true); }

}  // namespace bnv
