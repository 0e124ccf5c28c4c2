#include "kernel/arith/surd.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace bnv {

Surd::Surd(Rational value) : coefficient_(std::move(value)), radicand_(1) {}

Surd::Surd(Rational coefficient, Rational radicand)
    : coefficient_(std::move(coefficient)), radicand_(coefficient_.is_zero() ? 1 : std::move(radicand)) {}

Surd Surd::root_of(const Rational& square) {
  if (square.sign() < 0) throw std::domain_error("Surd::root_of: " + fraction_text(square) + " is negative");
  if (std::optional<Rational> root = rational_sqrt(square)) return *std::move(root);
  return {1, square};
}

Ball Surd::enclose(Bits precision) const {
  const Ball factor(coefficient_, precision);
  return is_rational() ? factor : factor * sqrt(Ball(radicand_, precision));
}

std::optional<Surd> Surd::sum(const Surd& a, const Surd& b) {
  if (a.sign() == 0) return b;
  if (b.sign() == 0) return a;
  if (std::max(a.bits(), b.bits()) > max_bits) {
    const bool cancel = a.radicand_ == b.radicand_ && a.coefficient_ == -b.coefficient_;
    return cancel ? std::optional<Surd>(0) : std::nullopt;
  }
  if (a.radicand_ == b.radicand_) return Surd(a.coefficient_ + b.coefficient_, a.radicand_);
  const std::optional<Rational> ratio = rational_sqrt(b.radicand_ / a.radicand_);
  if (!ratio) return std::nullopt;
  return Surd(a.coefficient_ + b.coefficient_ * *ratio, a.radicand_);
}

std::optional<Surd> Surd::product(const Surd& a, const Surd& b) {
  if (std::max(a.bits(), b.bits()) > max_bits) return std::nullopt;
  const Rational factor = a.coefficient_ * b.coefficient_;
  if (a.is_rational()) return Surd(factor, b.radicand_);
  if (b.is_rational()) return Surd(factor, a.radicand_);
  if (a.radicand_ == b.radicand_) return Surd(factor * a.radicand_);
  const Surd root = root_of(a.radicand_ * b.radicand_);
  return Surd(factor * root.coefficient_, root.radicand_);
}

std::optional<Surd> Surd::quotient(const Surd& a, const Surd& nonzero) {
  return product(a, Surd(1 / nonzero.coefficient_, 1 / nonzero.radicand_));
}

std::optional<Surd> Surd::power(const Surd& base, long exponent) {
  if (exponent > max_bits || exponent < -max_bits) return std::nullopt;
  if (base.bits() * std::abs(exponent) > 2 * max_bits) return std::nullopt;
  const long odd = exponent & 1;
  return Surd(pow(base.coefficient_, exponent) * pow(base.radicand_, (exponent - odd) / 2),
              odd != 0 ? base.radicand_ : 1);
}

std::strong_ordering Surd::operator<=>(const Surd& other) const {
  if (radicand_ == other.radicand_) return coefficient_ <=> other.coefficient_;
  return sign() * square() <=> other.sign() * other.square();  // x * |x| is increasing
}

}  // namespace bnv
