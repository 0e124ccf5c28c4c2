// Square roots of rationals, kept exact.
#pragma once

#include <compare>
#include <optional>

#include "kernel/arith/ball.hpp"
#include "kernel/arith/rational.hpp"

namespace bnv {

// coefficient * sqrt(radicand), exactly. Norms of rational vectors have this form, so with it
// `w_norm^2` stays rational and `residual <= w0_norm/2` is decided even at equality.
class Surd {
 public:
  // Arithmetic gives up on operands larger than this, where exactness costs more than it decides.
  static constexpr long max_bits = 16'384;

  Surd(Rational value);
  static Surd root_of(const Rational& square);  // which must not be negative

  bool is_rational() const { return radicand_ == 1; }
  const Rational& coefficient() const { return coefficient_; }
  int sign() const { return coefficient_.sign(); }
  Rational square() const { return coefficient_ * coefficient_ * radicand_; }
  long bits() const { return coefficient_.bits() + radicand_.bits(); }
  Ball enclose(Bits precision) const;

  // Each is empty when the result is not a surd, or is too costly.
  static std::optional<Surd> sum(const Surd& a, const Surd& b);
  static std::optional<Surd> product(const Surd& a, const Surd& b);
  static std::optional<Surd> quotient(const Surd& a, const Surd& nonzero);
  static std::optional<Surd> power(const Surd& base, long exponent);

  Surd operator-() const { return {-coefficient_, radicand_}; }
  std::strong_ordering operator<=>(const Surd& other) const;

 private:
  Surd(Rational coefficient, Rational radicand);

  Rational coefficient_;
  Rational radicand_;  // positive; 1 if and only if the number is rational
};

}  // namespace bnv
