// The number type between doubles and Arb: a vector of long integers with one scale and one error. It has the
// containment contract of Ball, at about a tenth of the cost for each entry. The error is small against the
// largest entry, not against each.
//
// In an operation, a vector of one entry stands for any number of equal ones, and the result has the
// precision of the first argument. Up to 64 entries of 256 bits need no allocation.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <span>

#include "numerics/fastarith/double_ball.hpp"
#include "numerics/fastarith/magnitude.hpp"
#include "numerics/fastarith/words.hpp"

namespace bnv {

class FixedVector {
 public:
  using Word = words::Word;

  // Entry k is within `error` of its integer times 2^scale.
  struct Format {
    std::size_t size = 0;
    Bits precision = 0;
    long scale = 0;
    Magnitude error;
  };

  FixedVector() = default;  // not finite
  FixedVector(std::span<const Ball> entries, Bits precision);
  FixedVector(const Ball& each, Bits precision) : FixedVector(std::span(&each, 1), precision) {}

  // `fill(out, width)` writes the integers one after another. They must leave two bits of the top word free.
  template <class Fill>
  FixedVector(Format format, Fill fill) : format_(std::move(format)), width_(width_for(format_.precision)) {
    words_.resize(size() * width_, boost::container::default_init);
    words::with_width(width_, [&](auto width) { fill(words_.data(), width); });
    normalise();
  }

  static std::size_t width_for(Bits precision) {
    return static_cast<std::size_t>((precision + spare_bits - 1) / words::word_bits + 1);
  }

  bool is_finite() const { return size() > 0 && error().is_finite(); }
  std::size_t size() const { return format_.size; }
  Bits precision() const { return format_.precision; }
  long scale() const { return format_.scale; }
  const Magnitude& error() const { return format_.error; }
  std::size_t width() const { return width_; }
  const Word* integer(std::size_t k) const { return words_.data() + k * width_; }

  long exponent() const;           // no integer times 2^scale is beyond 2^exponent in size
  Magnitude centre_bound() const;  // nor beyond this
  Magnitude magnitude() const { return is_finite() ? centre_bound() + error() : Magnitude::infinite(); }

  Ball operator[](std::size_t k) const;
  BallVector balls() const;
  DoubleBound to_doubles(double* out) const;  // one for each entry

  void widen(const Magnitude& more) { format_.error = format_.error + more; }
  void drop_error() { format_.error = {}; }  // it must be finite

 private:
  static constexpr Bits spare_bits = 16;

  void normalise();
  void measure();

  Format format_;
  std::size_t width_ = 0;
  Word top_ = 0;  // no top word is above this, or below its complement
  boost::container::small_vector<Word, 256> words_;
};

FixedVector rounded(const FixedVector& x, Bits precision);
FixedVector gathered(const FixedVector& x, std::span<const std::size_t> positions);
FixedVector repeated(const FixedVector& x, std::size_t times);  // each entry, that often in a row
FixedVector ldexp(const FixedVector& x, long exponent);

FixedVector operator-(const FixedVector& x);
FixedVector operator+(const FixedVector& a, const FixedVector& b);
FixedVector operator-(const FixedVector& a, const FixedVector& b);
FixedVector operator*(const FixedVector& a, const FixedVector& b);
FixedVector min(const FixedVector& a, const FixedVector& b);
FixedVector max(const FixedVector& a, const FixedVector& b);

inline FixedVector operator+(const FixedVector& x, const Ball& term) {
  return x + FixedVector(term, x.precision());
}
inline FixedVector operator*(const Ball& factor, const FixedVector& x) {
  return x * FixedVector(factor, x.precision());
}

// One entry for each `group` consecutive ones.
FixedVector sums(const FixedVector& x, std::size_t group);
FixedVector minima(const FixedVector& x, std::size_t group);
FixedVector maxima(const FixedVector& x, std::size_t group);

inline Ball sum(const FixedVector& x) { return sums(x, x.size())[0]; }
inline Ball mean(const FixedVector& x) { return sum(x) / std::ssize(x); }
inline Ball dot(const FixedVector& a, const FixedVector& b) { return sum(a * b); }

// By series where that is quicker, and else by Arb for each entry.
FixedVector reciprocal(const FixedVector& x);
FixedVector geometric_series(const FixedVector& x);  // x / (1 - x), for any x but 1
FixedVector expm1(const FixedVector& x);
FixedVector log1p(const FixedVector& x);

template <class Function>
FixedVector entrywise(const FixedVector& x, Function function) {
  BallVector entries = x.balls();
  for (Ball& entry : entries) entry = function(entry);
  return {entries, x.precision()};
}

}  // namespace bnv
