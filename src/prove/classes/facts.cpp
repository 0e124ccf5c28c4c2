#include "prove/classes/facts.hpp"

#include <algorithm>

#include "kernel/arith/ball.hpp"
#include "prove/work.hpp"

namespace bnv::classes {
namespace {

constexpr long largest_with_roots = 600;

Ball enclosure_of(const Fraction& number, const std::vector<Symbol>& symbols, Bits precision) {
  BallVector roots;
  const auto polynomial = [&](const Fraction& p) {
    Ball sum;
    for (const auto& [exponents, coefficient] : p.terms()) {
      Ball term(coefficient, precision);
      for (std::size_t k = 0; k < most_symbols; ++k) {
        if (exponents.at(k) > 0)
          term = term * (k < roots.size() ? integer_power(roots[k], exponents.at(k)) : Ball::indeterminate());
      }
      sum = sum + term;
    }
    return sum;
  };
  for (const Symbol& symbol : symbols)
    roots.push_back(symbol.square ? sqrt(polynomial(*symbol.square)) : Ball::indeterminate());
  return polynomial(number.above() * number.scale()) / polynomial(number.below());
}

}  // namespace

Linear Linear::of(Key key, const Fraction& coefficient) {
  Linear result;
  result.add(key, coefficient);
  return result;
}

void Linear::add(Key key, const Fraction& coefficient) {
  if (coefficient.is_zero()) return;
  const auto entry = terms.try_emplace(key).first;
  entry->second = entry->second + coefficient;
  if (entry->second.is_zero()) terms.erase(entry);
}

Symbols Linear::symbols() const {
  Symbols used;
  for (const auto& term : terms) used |= term.second.symbols();
  return used;
}

long Linear::size() const {
  long size = 1;
  for (const auto& term : terms) size += term.second.size();
  return size;
}

Linear operator+(Linear a, const Linear& b) {
  for (const auto& [key, coefficient] : b.terms) a.add(key, coefficient);
  return a;
}

Linear operator-(Linear a, const Linear& b) {
  for (const auto& [key, coefficient] : b.terms) a.add(key, -coefficient);
  return a;
}

Linear operator*(const Linear& a, const Linear& b) {
  Linear product;
  for (const auto& [left, c] : a.terms) {
    for (const auto& [right, d] : b.terms) {
      std::array all{left.first, left.second, right.first, right.second};
      std::ranges::sort(all);
      if (all[2] != none) throw std::logic_error("a product is not linear in dot products");
      product.add({all[0], all[1]}, c * d);
    }
  }
  return product;
}

Fraction Example::value_of(const Linear& number) const {
  Fraction sum;
  for (const auto& [key, coefficient] : number.terms) {
    Fraction value = key == key_of_one ? 1 : 0;
    if (key.second == none && numbers.contains(key.first)) value = numbers.at(key.first);
    const bool is_dot = vectors.contains(key.first) && vectors.contains(key.second);
    for (std::size_t k = 0; is_dot && k < axes.size(); ++k)
      value = value + axes[k] * vectors.at(key.first).at(k) * vectors.at(key.second).at(k);
    sum = sum + coefficient * value;
  }
  return sum;
}

Symbols Facts::numeric_roots() const {
  Symbols roots;
  for (std::size_t k = 0; k < symbols.size(); ++k)
    roots[k] = symbols[k].square && (symbols[k].square->symbols() & ~roots).none();
  return roots;
}

Rational Facts::approximately(const Fraction& number) const {
  if (number.is_rational()) return number.scale();
  const Ball near = enclosure_of(number, symbols, 512 + 256 * number.size());
  if (!near.is_finite()) throw Intractable("a root cannot be enclosed");
  return midpoint_value(near.rounded(96));
}

// Below, a + b r becomes a^2 - b^2 r^2 when it is multiplied by a - b r. That has only earlier roots, and if
// it is not zero, then neither is a - b r.
Fraction Facts::simplified(Fraction x) const {
  const auto lowered = [&](Fraction y) {
    for (std::size_t k = symbols.size(); k-- > 0 && !y.is_rational();) {
      if (symbols[k].square) y = y.remainder(pow(Fraction::symbol(k), 2) - *symbols[k].square);
    }
    return y;
  };
  if (std::ranges::none_of(symbols, [](const Symbol& symbol) { return symbol.square.has_value(); })) return x;
  for (const auto& [factor, power] : factors_of(x.below())) {
    if (!is_number(factor)) continue;
    Fraction above = 1;
    Fraction below = lowered(factor);
    for (std::size_t k = symbols.size(); k-- > 0;) {
      const Fraction conjugate = below.symbols()[k] ? 2 * below.at(k, 0) - below : 1;
      above = lowered(above * conjugate);
      below = lowered(below * conjugate);
    }
    x = x * pow(factor, power) * pow(above / below, power);
  }
  x = lowered(x);
  // No work is counted here, so the cost of each operation is bounded instead.
  if (x.size() > largest_with_roots)
    throw Intractable("its roots make the numbers too long; fewer steps would help");
  return x;
}

Linear Facts::simplified(const Linear& x) const {
  return x.changed([&](const Fraction& coefficient) { return simplified(coefficient); });
}

std::optional<int> Facts::sign_of_number(const Fraction& x) const {
  if (x.is_rational()) return x.scale().sign();
  for (const Bits precision : {Bits{256}, 1024 + 256 * x.size()}) {
    const Ball value = enclosure_of(x, symbols, precision);
    if (certainly(less(0, value))) return 1;
    if (certainly(less(value, 0))) return -1;
  }
  return simplified(x).is_zero() ? std::optional(0) : std::nullopt;
}

int Facts::evident_sign(const Fraction& x) const {
  int sign = x.scale().sign();
  for (const auto& [factor, power] : factors_of(x)) {
    int own = is_number(factor) ? sign_of_number(factor).value_or(0) : 0;
    for (const Fact& fact : facts) {
      if (own == 0 && fact.is == Is::positive && fact.form.is_plain() &&
          fact.form.plain() == factor * fact.form.plain().scale())
        own = fact.form.plain().scale().sign();
    }
    sign *= power % 2 == 0 ? own * own : own;
  }
  return sign;
}

std::optional<Summand> Facts::as_known(const Fraction& x, Is is) const {
  if (evident_sign(x) > 0) return Summand{x};
  for (std::size_t k = 0; k < facts.size(); ++k) {
    const Fact& fact = facts[k];
    if (fact.form.is_plain() && !fact.form.is_zero() && (fact.is == Is::positive || is == Is::nonnegative) &&
        evident_sign(x / fact.form.plain()) > 0)
      return Summand{x / fact.form.plain(), {k}};
  }
  return std::nullopt;
}

bool Facts::know(const Fraction& x, Is is) const {
  return simplified(x).is_zero() ? is == Is::nonnegative : as_known(x, is).has_value();
}

Linear Facts::value_of(const Summand& summand) const {
  Linear product = summand.weight * summand.scalar * summand.scalar;
  for (const std::size_t fact : summand.facts) product = product * facts.at(fact).form;
  return summand.vector.is_zero() ? product : product * summand.vector * summand.vector;
}

bool Facts::is_nonnegative(const Summand& summand) const {
  long with_unknowns = summand.vector.is_zero() ? 0 : 1;
  bool has_equation = false;
  for (const std::size_t fact : summand.facts) {
    if (fact >= facts.size()) return false;
    with_unknowns += facts[fact].form.is_plain() ? 0 : 1;
    has_equation = has_equation || facts[fact].is == Is::zero;
  }
  const auto is_of_a_vector = [&](const auto& term) {
    const auto& [first, second] = term.first;
    return first < unknowns.size() && unknowns[first].is_vector && second == none && is_defined(term.second);
  };
  return with_unknowns <= 1 && is_defined(summand.scalar) &&
         std::ranges::all_of(summand.vector.terms, is_of_a_vector) &&
         (has_equation ? is_defined(summand.weight) : evident_sign(summand.weight) > 0);
}

bool Facts::is_positive(const Summand& summand) const {
  return summand.vector.is_zero() && evident_sign(summand.scalar) != 0 &&
         std::ranges::all_of(summand.facts, [&](std::size_t fact) { return facts[fact].is == Is::positive; });
}

bool Facts::prove(const Fact& goal, const Certificate& certificate) const {
  const auto has_positive = [&](const std::vector<Summand>& summands) {
    return std::ranges::any_of(summands, [&](const Summand& summand) { return is_positive(summand); });
  };
  std::array<Linear, 2> sums;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const Summand& summand : side == 0 ? certificate.left : certificate.right) {
      if (!is_nonnegative(summand)) return false;
      sums.at(side) = std::move(sums.at(side)) + value_of(summand);
    }
  }
  return goal.is != Is::zero && sums[0].is_plain() && has_positive(certificate.left) &&
         (goal.is == Is::nonnegative || has_positive(certificate.right)) &&
         simplified(sums[0] * goal.form - sums[1]).is_zero();
}

bool Facts::add_lemma(const Fraction& x, Is is, const Certificate& certificate) {
  // With noise, the other facts hold only on average; that is enough for a number that is not random.
  Fact lemma{x, is, {.rule = "lemma", .proof = std::make_shared<Certificate>(certificate)}};
  if (!is_defined(x) || !prove(lemma, certificate)) return false;
  facts.push_back(std::move(lemma));
  return true;
}

bool Facts::admit(const Example& example, const Fact* failing_goal) const {
  const auto sign_of = [&](const Linear& form) { return sign_of_number(example.value_of(form)); };
  const auto comes_out = [&](const Fact& fact, bool truth) {
    const std::optional<int> sign = sign_of(fact.form);
    return sign && truth == (*sign == 0 ? fact.is != Is::positive : *sign > 0 && fact.is != Is::zero);
  };
  const auto distance = [&](const Linear& a, const Linear& b) { return sign_of((a - b) * (a - b)); };
  for (const auto& pairs : choices) {
    for (const auto& [input, output] : pairs) {
      for (const auto& other : pairs) {
        if (distance(input, other.first) != 1 && distance(output, other.second) != 0) return false;
      }
    }
  }
  const auto has_a_tie = [&](const std::vector<std::size_t>& group) {
    return std::ranges::any_of(group, [&](std::size_t fact) { return sign_of(facts[fact].form) == 0; });
  };
  return std::ranges::all_of(example.axes, [](const Rational& axis) { return axis.sign() > 0; }) &&
         (failing_goal == nullptr || comes_out(*failing_goal, false)) &&
         std::ranges::all_of(facts, [&](const Fact& fact) { return comes_out(fact, true); }) &&
         std::ranges::all_of(tight_groups, has_a_tie);
}

}  // namespace bnv::classes
