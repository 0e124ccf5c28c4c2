// The numbers of the second opinion: Boost.Multiprecision's MPFR numbers. They use none of Arb's error
// bounds, but they are not independent of Arb: both stand on GMP, and Arb calls MPFR for square roots and
// for some products and logarithms. A fault in that shared code could mislead both alike.
#pragma once

#include <boost/multiprecision/mpfr.hpp>
#include <mutex>

#include "check/dynamics/listed_state.hpp"
#include "kernel/language/functions.hpp"

namespace bnv {

namespace mp = boost::multiprecision;
using Mpfr = mp::number<mp::mpfr_float_backend<0>, mp::et_off>;

// Every computation is inside one of these, which may nest. Before Boost 1.77 all threads share one default
// precision, so they take turns.
class MpfrScope {
 public:
  explicit MpfrScope(Bits precision);
  MpfrScope(const MpfrScope&) = delete;
  MpfrScope& operator=(const MpfrScope&) = delete;
  ~MpfrScope();

 private:
  std::lock_guard<std::recursive_mutex> lock_;
};

// Even MPFR's widest exponent range ends, and beyond it every precision gives the same wrong zero. This is
// true from then until the outermost scope ends.
bool left_the_exponent_range();

Mpfr value_of(const Primitive& function, const Mpfr& x);
Mpfr to_mpfr(const Rational& value);
Mpfr to_mpfr(const Real& value);  // its midpoint

// An approximation dressed as a ball of radius zero; not finite if the range was left.
Ball to_ball(const Mpfr& value, Bits precision);

std::unique_ptr<Trajectory> reference_trajectory(Bits precision, std::function<Listing<Mpfr>()> produce);

}  // namespace bnv
