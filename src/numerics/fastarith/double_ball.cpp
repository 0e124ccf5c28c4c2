#include "numerics/fastarith/double_ball.hpp"

namespace bnv {
namespace {

bool is_moderate(const fmpz& exponent) { return std::abs(exponent) < (1L << 40); }

}  // namespace

double rounding::rescale_far(DoubleBound& envelope) {
  if (envelope.is_zero()) {
    envelope = {};
    return 1;
  }
  const double size = envelope.bound + envelope.error;
  if (!(size > 0x1p-590 && size < 0x1p590) || std::abs(envelope.exponent) >= (1L << 55)) {
    envelope = {0, DoubleBound::unknown};
    return 0;
  }
  const long excess = static_cast<long>(std::bit_cast<std::uint64_t>(size) >> 52U) - 1023;
  const double factor = power_of_two(-excess);
  envelope = {envelope.bound * factor, outward(envelope.error * factor), envelope.exponent + excess};
  return factor;
}

// Arb keeps the midpoint as a fraction in [1/2, 1) and the radius as a 30-bit one, each with an exponent.
// A large fmpz is a tagged pointer, and so is not moderate. The midpoint's top 53 bits err by under 2^-53,
// and as much again covers the usual radius.
DoubleBall::DoubleBall(const arb_struct* ball) {
  const arf_struct* mid = arb_midref(ball);
  const mag_struct* radius = arb_radref(ball);
  if (arf_is_finite(mid) == 0 || mag_is_finite(radius) == 0 || !is_moderate(ARF_EXP(mid)) ||
      !is_moderate(MAG_EXP(radius))) {
    *this = unknown();
    return;
  }
  DoubleBall centre;
  if (arf_is_zero(mid) == 0) {
    const mp_size_t limbs = ARF_SIZE(mid);
    const mp_limb_t top = (limbs <= ARF_NOPTR_LIMBS ? ARF_NOPTR_D(mid) : ARF_PTR_D(mid))[limbs - 1];
    const double fraction = static_cast<double>(static_cast<long>(top >> 11U)) * rounding::unit;
    const bool negligible = mag_is_zero(radius) != 0 || MAG_EXP(radius) <= ARF_EXP(mid) - 53;
    centre = {ARF_SGNBIT(mid) != 0 ? -fraction : fraction, {0, 2 * rounding::unit, ARF_EXP(mid)}};
    if (negligible) {
      *this = centre;
      return;
    }
  }
  *this = centre + DoubleBall(0, {0, static_cast<double>(MAG_MAN(radius)) * 0x1p-30, MAG_EXP(radius)});
}

DoubleBall::DoubleBall(const Magnitude& bound)
    : DoubleBall(bound.is_finite() && is_moderate(MAG_EXP(bound.raw()))
                     ? exactly(static_cast<double>(MAG_MAN(bound.raw())) * 0x1p-30, MAG_EXP(bound.raw()))
                     : unknown()) {}

Magnitude DoubleBall::magnitude() const {
  if (!is_finite()) return Magnitude::infinite();
  Magnitude result;
  if (!is_zero()) mag_set_d(result.raw(), rounding::outward(envelope_.bound + envelope_.error));
  return ldexp(result, envelope_.exponent);
}

Ball DoubleBall::ball() const {
  if (!is_finite()) return Ball::indeterminate();
  Ball result = Ball::zero(64);
  arb_set_d(result.raw(), value_);
  mag_set_d(arb_radref(result.raw()), envelope_.error);
  arb_mul_2exp_si(result.raw(), result.raw(), envelope_.exponent);
  return result;
}

double DoubleBall::upper() const {
  if (is_zero()) return 0;
  if (!is_finite() || envelope_.exponent > 900) return DoubleBound::unknown;
  const double end = value_ + rounding::outward(envelope_.error + 2 * rounding::unit * envelope_.bound);
  return end * rounding::power_of_two(envelope_.exponent) + (envelope_.exponent < -500 ? 0x1p-400 : 0);
}

// |sqrt(x) - sqrt(X)| <= |x - X| / sqrt(X).
DoubleBall sqrt(const DoubleBall& x) {
  if (!x.is_positive()) return x.is_zero() ? x : DoubleBall::unknown();
  const double odd = (x.envelope().exponent & 1) == 0 ? 1 : 2;
  const double root = std::sqrt(odd * x.value());
  return {root,
          {0, rounding::outward(odd * x.envelope().error / root + rounding::unit * root),
           x.envelope().exponent >> 1}};
}

}  // namespace bnv
