// The number type of every verdict.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "kernel/arith/ball.hpp"
#include "kernel/arith/surd.hpp"
#include "kernel/arith/truth.hpp"

namespace bnv {

// What is known of a real number: always an enclosure, and the exact value as long as arithmetic can
// keep it. A function applied certainly outside its domain gives `undefined`, which no precision mends;
// one that only may be outside gives an enclosure that is not finite.
class Real {
 public:
  Real() = default;  // zero
  Real(long value);
  Real(Ball enclosure);
  Real(Surd value, Bits precision);
  static Real undefined();

  const Ball& ball() const { return ball_; }
  const Surd* exact() const;         // null if only the enclosure is known
  const Rational* rational() const;  // null unless exact and rational
  bool is_undefined() const { return undefined_; }

 private:
  Ball ball_;
  std::shared_ptr<const Surd> exact_;
  bool undefined_ = false;
};

Real operator-(const Real& x);
Real operator+(const Real& a, const Real& b);
Real operator-(const Real& a, const Real& b);
Real operator*(const Real& a, const Real& b);
Real operator/(const Real& a, const Real& b);

Real abs(const Real& x);
Real sqrt(const Real& x);
Real sqrt_nonnegative(const Real& x);
Real exp(const Real& x);
Real expm1(const Real& x);
Real log(const Real& x);
Real log1p(const Real& x);
Real min(const Real& a, const Real& b);
Real max(const Real& a, const Real& b);
Real pow(const Real& base, const Real& exponent);  // 0^0 is 1; a negative base needs an exact integer

Truth less(const Real& a, const Real& b);
Truth less_equal(const Real& a, const Real& b);
Truth equal(const Real& a, const Real& b);

Real sum(std::span<const Real> terms);
Real mean(std::span<const Real> terms);
Real dot(std::span<const Real> a, std::span<const Real> b);

std::vector<Ball> balls(std::span<const Real> values);
std::vector<Real> reals(std::span<const Ball> values);
std::vector<Real> reals(std::span<const Rational> values, Bits precision);

}  // namespace bnv
