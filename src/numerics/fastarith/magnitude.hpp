// An upper bound of 30 bits with an exponent of any size: Arb's mag_t as a value. Every operation rounds up.
#pragma once

#include <utility>

#include "kernel/arith/ball.hpp"

namespace bnv {

class Magnitude {
 public:
  Magnitude() { mag_init(&value_); }  // zero
  Magnitude(ulong mantissa, long exponent) : Magnitude() { mag_set_ui_2exp_si(&value_, mantissa, exponent); }
  explicit Magnitude(const mag_struct* value) { mag_init_set(&value_, value); }
  explicit Magnitude(const Ball& ball) : Magnitude() { arb_get_mag(&value_, ball.raw()); }
  Magnitude(const Magnitude& other) : Magnitude(&other.value_) {}
  Magnitude(Magnitude&& other) noexcept : value_(other.value_) { mag_init(&other.value_); }
  Magnitude& operator=(Magnitude other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  ~Magnitude() { mag_clear(&value_); }

  static Magnitude infinite() {
    Magnitude result;
    mag_inf(&result.value_);
    return result;
  }

  bool is_finite() const { return mag_is_finite(&value_) != 0; }
  bool is_at_most_power_of_two(long exponent) const { return mag_cmp_2exp_si(&value_, exponent) <= 0; }

  // The bound is below 2^exponent(). That saturates at +/- most_exponent, where it may be wrong if positive.
  static constexpr long most_exponent = 1L << 40;
  long exponent() const {
    if (is_at_most_power_of_two(-most_exponent - 1)) return -most_exponent;
    return is_at_most_power_of_two(most_exponent - 1) ? MAG_EXP(&value_) : most_exponent;
  }

  Ball ball() const {  // exact
    Ball result = Ball::zero(64);
    arf_set_mag(arb_midref(result.raw()), &value_);
    return result;
  }

  const mag_struct* raw() const { return &value_; }
  mag_struct* raw() { return &value_; }

 private:
  mag_struct value_;
};

inline Magnitude operator+(const Magnitude& a, const Magnitude& b) {
  Magnitude result;
  mag_add(result.raw(), a.raw(), b.raw());
  return result;
}

inline Magnitude operator*(const Magnitude& a, const Magnitude& b) {
  Magnitude result;
  mag_mul(result.raw(), a.raw(), b.raw());
  return result;
}

inline Magnitude max(const Magnitude& a, const Magnitude& b) { return mag_cmp(a.raw(), b.raw()) < 0 ? b : a; }

inline Magnitude ldexp(const Magnitude& x, long exponent) {
  Magnitude result;
  mag_mul_2exp_si(result.raw(), x.raw(), exponent);
  return result;
}

inline Magnitude sqrt(const Magnitude& x) {
  Magnitude result;
  mag_sqrt(result.raw(), x.raw());
  return result;
}

inline Magnitude expm1(const Magnitude& x) {
  Magnitude result;
  mag_expm1(result.raw(), x.raw());
  return result;
}

inline Ball widened(Ball x, const Magnitude& error) {
  arb_add_error_mag(x.raw(), error.raw());
  return x;
}

}  // namespace bnv
