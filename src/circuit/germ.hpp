// How a function of e behaves as e falls to 0 from above: its first terms c e^q, and the order of the rest.
// The powers q are fractions, so that roots have germs, and only e > 0 counts, so that abs has one.
//
// A derivative inside a derivative needs a second variable that is infinitely smaller than the first. So a
// germ has a level, and its coefficients are germs of lower levels. At level 0 it is a number.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "circuit/traced.hpp"

namespace bnv {

// A power of e, in ticks. True powers are multiples of `ticks_apart`. One tick below 0 stands for -log e,
// which like e^-tick grows without bound, and more slowly than any true power.
using Order = long;
constexpr Order ticks_apart = 1024;
constexpr Order first_order = 720'720 * ticks_apart;  // so every denominator up to 16 is there
constexpr Order no_remainder = std::numeric_limits<Order>::max() / 4;

struct GermTerm;

struct Germ {
  Traced number;  // at level 0. If it is undefined, the function is for small e; if it is not finite, nothing
                  // is known
  int level = 0;
  std::vector<GermTerm> terms;     // by rising order, all below the remainder; none is certainly 0
  Order remainder = no_remainder;  // the rest is O(e^remainder)

  bool is_finite() const { return TracedRules::is_finite(number); }
  bool is_undefined() const { return number.value.is_undefined(); }
  bool is_zero() const { return level == 0 && number.value.ball().is_zero(); }
};

struct GermTerm {
  Order order = 0;
  Germ coefficient;
};

class GermAlgebra {
 public:
  // Results keep `most_terms` terms.
  GermAlgebra(TracedRules& numbers, std::size_t most_terms) : numbers_(numbers), most_terms_(most_terms) {}

  Germ number(const Rational& value) const { return {numbers_.number(value)}; }
  static Germ unknown() { return {{Ball::indeterminate()}}; }
  static Germ undefined() { return {{Real::undefined()}}; }
  Germ variable(int level, const Rational& factor) const;  // that multiple of the level's e

  // The germ as one in the variable of `level`, which must not be below its own.
  static Germ at_level(const Germ& x, int level);
  static Germ coefficient(const Germ& x, int level, Order order);

  // For small e: -1, 0 or 1; empty if that is not known.
  std::optional<int> sign(const Germ& x);
  bool was_short_of_terms() const { return was_short_of_terms_; }  // more of them might have told a sign

  Germ sum(const Germ& a, const Germ& b);
  Germ difference(const Germ& a, const Germ& b) { return sum(a, product(number(-1), b)); }
  Germ product(const Germ& a, const Germ& b);
  Germ power(const Germ& base, const Germ& exponent);
  Germ root_of_nonnegative(const Germ& x);
  Germ floor(const Germ& x);
  Germ hull(const Germ& a, const Germ& b);          // it encloses both
  Germ apply(Op op, const Germ& x);                 // a smooth function
  Germ apply(Op op, const Germ& a, const Germ& b);  // arithmetic
  Germ pi() { return {numbers_.pi()}; }

 private:
  using TaylorSeries = std::function<std::vector<Germ>(const Germ& centre)>;  // the derivatives there

  Germ assembled(int level, std::vector<GermTerm> terms, Order remainder);
  Germ composed(const Germ& x, const TaylorSeries& derivatives_at);
  Germ constant_power(const Germ& base, const Germ& exponent, bool is_nonnegative);
  Germ logarithm(const Germ& x);
  Germ exponential(const Germ& x);
  std::vector<Germ> derivatives_of(Op op, const Germ& centre, int level);

  TracedRules& numbers_;
  std::size_t most_terms_;
  bool was_short_of_terms_ = false;
};

}  // namespace bnv
