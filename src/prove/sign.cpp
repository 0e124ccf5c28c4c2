#include "prove/sign.hpp"

#include <algorithm>

namespace bnv {

bool SignProver::positive(const Polynomial& p, bool strictly) {
  constexpr int most_derivatives = 6;
  attempts_left_ = 60;
  return prove(p, strictly, most_derivatives);
}

bool SignProver::prove(const Polynomial& p, bool strictly, int depth) {
  if (by_intervals(p, strictly)) return true;
  if (attempts_left_-- <= 0 || (-range(p)).is_positive()) return false;
  const Polynomial cleared = without_denominators(p);
  if (cleared != p && (by_intervals(cleared, strictly) || by_monotonicity(cleared, strictly, depth)))
    return true;
  return by_monotonicity(p, strictly, depth);
}

// A sum is also positive if no term is negative and one is a product of positive atoms, whose interval
// may reach zero without containing it: exp(z) for all z, or z on (0, 1).
bool SignProver::by_intervals(const Polynomial& p, bool strictly) const {
  const Bounds values = range(p);
  if (!strictly || values.is_positive()) return values.is_nonnegative();
  return std::ranges::any_of(p, [&](const auto& term) {
    return term.second.sign() > 0 &&
           std::ranges::all_of(term.first, [&](const auto& factor) { return is_positive(factor.first); }) &&
           range(p - Polynomial{term}).is_nonnegative();
  });
}

bool SignProver::by_monotonicity(const Polynomial& p, bool strictly, int depth) {
  if (depth == 0 || !is_smooth(p)) return false;
  for (std::size_t k = 0; k < box_.size(); ++k) {
    const Polynomial slope = algebra_.derivative(p, k);
    if (slope.empty()) continue;
    for (const bool from_below : {true, false}) {
      const std::optional<Rational>& end = from_below ? box_[k].lower : box_[k].upper;
      if (!end) continue;
      const Polynomial face = algebra_.substituted(p, k, *end);
      const Polynomial inward = from_below ? slope : scaled(slope, -1);
      if (prove(face, strictly, depth) && prove(inward, false, depth - 1)) return true;
      // An open end is not in the box, so equality there does no harm if F then rises.
      const bool open = from_below ? box_[k].lower_open : box_[k].upper_open;
      if (strictly && open && prove(face, false, depth) && prove(inward, true, depth - 1)) return true;
    }
  }
  return false;
}

Polynomial SignProver::without_denominators(const Polynomial& p) {
  Polynomial result = p;
  for (const auto& [id, exponent] : denominators(p)) {
    if (is_positive(id)) result = algebra_.times_power(result, id, -exponent);
  }
  // A positive factor common to all terms goes too.
  for (auto [id, least] : result.empty() ? Monomial() : result.begin()->first) {
    for (const auto& term : result) least = std::min(least, term.first.contains(id) ? term.first.at(id) : 0);
    if (least.sign() > 0 && is_positive(id)) result = algebra_.times_power(result, id, -least);
  }
  return result;
}

bool SignProver::is_positive(AtomId id) const {
  const Atom& atom = algebra_.atom(id);
  if (atom.kind == Atom::Kind::exp || range(id).is_positive()) return true;
  if (atom.kind == Atom::Kind::base) return by_intervals(atom.argument, true);
  return atom.kind == Atom::Kind::variable && box_[atom.variable].lower == Rational() &&
         box_[atom.variable].lower_open;
}

// Differentiable on the closure of the box, so that a face may be substituted even if its end is open.
bool SignProver::is_smooth(const Polynomial& p) const {
  for (const auto& term : p) {
    for (const auto& [id, exponent] : term.first) {
      const Atom& atom = algebra_.atom(id);
      if (!is_smooth(atom.argument) || (atom.kind == Atom::Kind::log && !range(atom.argument).is_positive()))
        return false;
      if (atom.kind == Atom::Kind::exp || (exponent.is_integer() && exponent.sign() > 0)) continue;
      const Bounds values = range(id);
      if (!values.is_positive() && !(exponent.is_integer() && (-values).is_positive())) return false;
    }
  }
  return true;
}

Bounds SignProver::range(AtomId id) const {
  const Atom& atom = algebra_.atom(id);
  if (atom.kind == Atom::Kind::variable)
    return Bounds::between(box_[atom.variable].lower, box_[atom.variable].upper);
  Bounds argument = range(atom.argument);
  if (atom.kind == Atom::Kind::base) return argument;
  return atom.kind == Atom::Kind::exp ? exp(argument) : log(argument);
}

Bounds SignProver::range(const Monomial& monomial) const {
  Bounds result = Bounds::between(1, 1);
  for (const auto& [id, exponent] : monomial) result = result * pow(range(id), exponent);
  return result;
}

Bounds SignProver::range(const Polynomial& p) const {
  Bounds result = Bounds::between(0, 0);
  for (const auto& [monomial, coefficient] : p)
    result = result + Bounds::between(coefficient, coefficient) * range(monomial);
  return result;
}

}  // namespace bnv
