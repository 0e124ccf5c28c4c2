#include "check/reference/mpfr.hpp"

namespace bnv {
namespace {

std::recursive_mutex mpfr_mutex;
int open_scopes = 0;  // of the thread that holds it

}  // namespace

MpfrScope::MpfrScope(Bits precision) : lock_(mpfr_mutex) {
  Mpfr::default_precision(static_cast<unsigned>(precision * 302 / 1000 + 1));
  mpfr_set_emin(mpfr_get_emin_min());
  mpfr_set_emax(mpfr_get_emax_max());
  if (open_scopes++ == 0) mpfr_clear_flags();
}

MpfrScope::~MpfrScope() { --open_scopes; }

bool left_the_exponent_range() { return mpfr_underflow_p() != 0 || mpfr_overflow_p() != 0; }

// Of a huge angle no digit is known, and MPFR would work out as many digits of pi as it has before the point.
Mpfr value_of(const Primitive& function, const Mpfr& x) {
  Mpfr result = std::numeric_limits<Mpfr>::quiet_NaN();
  const auto digits = static_cast<int>(mpfr_get_prec(result.backend().data()) * 3 / 4);
  if (function.course != Course::waves || abs(x) < ldexp(Mpfr(1), digits))
    function.in_mpfr(result.backend().data(), x.backend().data(), MPFR_RNDN);
  return result;
}

Mpfr to_mpfr(const Rational& value) {
  Mpfr result = 0;
  fmpq_get_mpfr(result.backend().data(), value.raw(), MPFR_RNDN);
  return result;
}

Mpfr to_mpfr(const Real& value) {
  if (value.rational() != nullptr) return to_mpfr(*value.rational());
  if (!value.ball().is_finite()) return std::numeric_limits<Mpfr>::quiet_NaN();
  Mpfr result = 0;
  arf_get_mpfr(result.backend().data(), arb_midref(value.ball().raw()), MPFR_RNDN);
  return result;
}

Ball to_ball(const Mpfr& value, Bits precision) {
  if (left_the_exponent_range()) return Ball::indeterminate();
  Ball ball = Ball::zero(precision);
  arf_set_mpfr(arb_midref(ball.raw()), value.backend().data());
  return ball;
}

std::unique_ptr<Trajectory> reference_trajectory(Bits precision, std::function<Listing<Mpfr>()> produce) {
  return listed_trajectory<Real>([precision, produce = std::move(produce)] {
    const MpfrScope scope(precision);
    Listing<Real> tables;
    for (const auto& [id, values] : produce()) {
      for (const Mpfr& value : values) tables[id].emplace_back(to_ball(value, precision));
    }
    return tables;
  });
}

}  // namespace bnv
