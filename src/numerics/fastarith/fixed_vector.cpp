// Into and out of fixed point.
#include "numerics/fastarith/fixed_vector.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace bnv {
namespace {

using words::word_bits;

// Zeros get this, so that a sum takes the scale of its other term.
constexpr long least_scale = -Magnitude::most_exponent / 2;

long bits_in(std::size_t width) { return word_bits * static_cast<long>(width); }

}  // namespace

FixedVector::FixedVector(std::span<const Ball> entries, Bits precision)
    : format_{entries.size(), precision}, width_(width_for(precision)) {
  Magnitude largest;
  for (const Ball& entry : entries) {
    Magnitude size;
    arf_get_mag(size.raw(), arb_midref(entry.raw()));  // infinite for NaN
    largest = max(largest, size);
    format_.error = max(error(), Magnitude(arb_radref(entry.raw())));
  }
  words_.resize(size() * width_);
  const long exponent = largest.exponent();
  if (exponent == Magnitude::most_exponent) format_.error = Magnitude::infinite();
  if (!is_finite()) return;
  format_.scale = exponent - (bits_in(width_) - 2);
  ScopedInteger integer;
  bool inexact = false;
  for (std::size_t k = 0; k < size(); ++k) {
    inexact = arf_get_fmpz_fixed_si(integer, arb_midref(entries[k].raw()), scale()) != 0 || inexact;
    fmpz_get_signed_ui_array(&words_[k * width_], static_cast<slong>(width_), integer);
  }
  if (inexact) widen({1, scale()});
  normalise();
}

void FixedVector::measure() {
  Word top = 0;
  for (std::size_t at = width_ - 1; at < words_.size(); at += width_)
    top = std::max(top, words_[at] ^ words::sign_mask(words_[at]));
  if (top >> 62U != 0) throw std::logic_error("FixedVector: an integer has outgrown its words");
  top_ = top;
}

// Shifts the integers up, which is exact, if too many of their bits are unused.
void FixedVector::normalise() {
  measure();
  if (top_ >> 54U == 0) {
    std::size_t word = width_ - 1;
    Word used = top_;
    while (used == 0 && word > 0) {
      --word;
      for (std::size_t k = 0; k < size(); ++k)
        used |= integer(k)[word] ^ words::sign_mask(integer(k)[width_ - 1]);
    }
    const long room = bits_in(width_) - 2 - bits_in(word) - static_cast<long>(std::bit_width(used));
    const auto before = words_;
    words::with_width(width_, [&](auto width) {
      for (std::size_t at = 0; at < before.size(); at += width)
        words::shift_down(words_.data() + at, width, before.data() + at, width, -room);
    });
    measure();
    format_.scale = top_ == 0 ? least_scale : scale() - room;
  }
  if (std::abs(scale()) > Magnitude::most_exponent / 4 * 3) format_.error = Magnitude::infinite();
}

long FixedVector::exponent() const {
  return scale() + bits_in(width_ - 1) + static_cast<long>(std::bit_width(top_));
}

Magnitude FixedVector::centre_bound() const {
  return top_ == 0 ? Magnitude() : Magnitude(top_ + 1, scale() + bits_in(width_ - 1));
}

Ball FixedVector::operator[](std::size_t k) const {
  if (!is_finite()) return Ball::indeterminate();
  ScopedInteger whole;
  fmpz_set_signed_ui_array(whole, integer(size() == 1 ? 0 : k), static_cast<slong>(width_));
  const fmpz power = scale();  // a small fmpz is its own value
  Ball result = Ball::zero(precision());
  arb_set_round_fmpz_2exp(result.raw(), whole, &power, precision());
  return widened(std::move(result), error());
}

BallVector FixedVector::balls() const {
  BallVector result;
  result.reserve(size());
  for (std::size_t k = 0; k < size(); ++k) result.push_back((*this)[k]);
  return result;
}

// The lower words add less than one unit of the top word, and rounding is monotone.
DoubleBound FixedVector::to_doubles(double* out) const {
  const long coarsest = std::max(exponent(), error().exponent());
  if (!is_finite() || coarsest >= Magnitude::most_exponent) return {0, DoubleBound::unknown};
  const double unit = rounding::power_of_two(scale() + bits_in(width_ - 1) - coarsest);
  for (std::size_t k = 0; k < size(); ++k)
    out[k] = static_cast<double>(static_cast<words::SignedWord>(integer(k)[width_ - 1])) * unit;
  const double bound = static_cast<double>(top_ + 1) * unit;
  return {bound,
          rounding::outward(rounding::unit * bound + unit + mag_get_d(ldexp(error(), -coarsest).raw())),
          coarsest};
}

}  // namespace bnv
