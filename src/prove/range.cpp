#include "prove/range.hpp"

#include <algorithm>

namespace bnv {
namespace {

using Kind = Atom::Kind;

constexpr long cost_of_function = 8;
constexpr long cost_of_erf = 100;

Interval enclosure(const Rational& value) { return Interval::between(value, value, symbolic_precision); }

}  // namespace

RangeOnBox::RangeOnBox(Algebra& algebra, const RationalVector& point) : algebra_(algebra) {
  for (const Rational& coordinate : point) box_.push_back(fixed_at({}, coordinate));
}

const Interval& RangeOnBox::range(AtomId id) {
  if (const auto known = ranges_.find(id); known != ranges_.end()) return known->second;
  const Atom& atom = algebra_.atom(id);
  algebra_.work().spend(atom.kind == Kind::erf
                            ? cost_of_erf
                            : (atom.kind == Kind::exp || atom.kind == Kind::log ? cost_of_function : 1));
  Interval values = range(atom.argument);
  switch (atom.kind) {
    case Kind::variable:
      values = Interval::between(box_[atom.variable].lower, box_[atom.variable].upper, symbolic_precision);
      break;
    case Kind::pi: values = Interval(Ball::pi(symbolic_precision)); break;
    case Kind::exp: values = exp(values); break;
    case Kind::log: values = log(values); break;
    case Kind::erf: values = value_of(primitive_of(Op::erf), values); break;
    case Kind::abs: values = abs(values); break;
    case Kind::base: break;
  }
  return ranges_[id] = atom.positive ? max(values, 0) : values;
}

Interval RangeOnBox::range(const Monomial& monomial, const Rational& coefficient) {
  algebra_.work().spend(1 + std::ssize(monomial) / 2 + coefficient.bits() / 2000);
  Interval result = enclosure(coefficient);
  for (const auto& factor : monomial) {
    const auto& [id, exponent] = factor;
    auto known = powers_.find(factor);
    if (known == powers_.end()) {
      algebra_.work().spend((exponent.is_integer() ? 3 : 2 * cost_of_function) + exponent.bits() / 4);
      known = powers_.emplace(factor, pow(range(id), exponent)).first;
    }
    result = result * known->second;
  }
  return result;
}

Interval RangeOnBox::range(const Polynomial& p) {
  Interval result;
  for (const auto& [monomial, coefficient] : p) result = result + range(monomial, coefficient);
  return result;
}

// Exact, since an end such as 1/3 is no binary number. Empty if p is not affine in the variables.
std::optional<bool> RangeOnBox::is_affine_above_zero(const Polynomial& p, bool strictly) const {
  Rational least;
  bool attained = true;
  for (const auto& [monomial, coefficient] : p) {
    if (monomial.empty()) {
      least = least + coefficient;
      continue;
    }
    const Atom& atom = algebra_.atom(monomial.begin()->first);
    if (monomial.size() > 1 || monomial.begin()->second != 1 || atom.kind != Kind::variable)
      return std::nullopt;
    const Variable v = coefficient.sign() > 0 ? box_[atom.variable] : mirrored(box_[atom.variable]);
    if (!v.lower) return std::nullopt;
    least = least + abs(coefficient) * *v.lower;
    attained = attained && !v.lower_open;
  }
  return least.sign() >= (strictly && attained ? 1 : 0);
}

// A sum is also positive if one term is a product of positive atoms and the rest is not negative. Such a
// term's interval may reach zero without containing it: exp(z) for all z, or z on (0, 1).
bool RangeOnBox::is_above_zero(const Polynomial& p, bool strictly) {
  if (const std::optional<bool> exact = is_affine_above_zero(p, strictly)) return *exact;
  const Interval values = range(p);
  if (!strictly || values.is_positive() || !values.is_nonnegative()) return values.is_nonnegative();
  return std::ranges::any_of(p, [&](const auto& term) {
    int sign = term.second.sign();
    for (const auto& [id, exponent] : term.first)
      sign *= (exponent / 2).is_integer() ? std::abs(strict_sign(id)) : strict_sign(id);
    return sign > 0 && range(p - Polynomial{term}).is_nonnegative();
  });
}

int RangeOnBox::strict_sign(const Polynomial& p) {
  if (is_above_zero(p, true)) return 1;
  return is_above_zero(-p, true) ? -1 : 0;
}

int RangeOnBox::strict_sign(AtomId id) {
  const Atom& atom = algebra_.atom(id);
  if (atom.positive) return 1;
  if (const auto known = signs_.find(id); known != signs_.end()) return known->second;
  if (atom.kind == Kind::variable)
    return signs_[id] =
               is_positive(box_[atom.variable]) ? 1 : (is_positive(mirrored(box_[atom.variable])) ? -1 : 0);
  const int sign = strict_sign(atom.kind == Kind::log ? atom.argument - constant(1) : atom.argument);
  return signs_[id] = atom.kind == Kind::abs ? std::abs(sign) : sign;
}

// An atom with a negative exponent does not vanish where p is defined, so its even powers and its roots are
// positive there. Multiplying out a base can bring new denominators, hence the rounds.
Polynomial RangeOnBox::cleared(Polynomial p) {
  constexpr int most_rounds = 4;
  for (int round = 0; round < most_rounds; ++round) {
    Monomial divisor;
    int sign = 1;
    for (const auto& [id, least] : least_exponents(p)) {
      int own = strict_sign(id);
      if (own == 0 && least.sign() < 0)
        own = !least.is_integer() || range(id).is_nonnegative() ? 1 : (range(id).is_nonpositive() ? -1 : 0);
      if (own < 0 && !least.is_integer()) throw Intractable("a root of a negative number");
      if (own != 0) {
        divisor[id] = least;
        if (!(least / 2).is_integer()) sign *= own;
      } else if (least.sign() < 0) {
        divisor[id] = 2 * floor(least / 2);
      }
    }
    if (divisor.empty()) break;
    p = algebra_.times_power(scaled(p, sign), divisor, -1);
  }
  return p.empty() ? p : scaled(p, 1 / abs(p.begin()->second));
}

}  // namespace bnv
