#include "circuit/germ.hpp"

#include <algorithm>

namespace bnv {
namespace {

constexpr Order highest_order = 1000 * first_order;  // beyond it, either way, orders could overflow

Order lowest_order(const Germ& x) { return x.terms.empty() ? x.remainder : x.terms.front().order; }

Order added(Order a, Order b) { return a == no_remainder || b == no_remainder ? no_remainder : a + b; }

// Of two germs of which one is not finite.
Germ failure_of(const Germ& a, const Germ& b) {
  return a.is_undefined() || b.is_undefined() ? GermAlgebra::undefined() : GermAlgebra::unknown();
}

Germ only_remainder(int level, Order order) { return {.level = level, .remainder = order}; }

bool is_unbounded(const Germ& x) { return x.level > 0 && lowest_order(x) < 0; }

bool names_the_value(const Rule& rule) {
  return (rule.op == Op::variable && rule.value == 1) || std::ranges::any_of(rule.operands, names_the_value);
}

// Times e^order.
Germ shifted(Germ x, Order order) {
  for (GermTerm& term : x.terms) term.order += order;
  x.remainder = added(x.remainder, order);
  return x;
}

}  // namespace

Germ GermAlgebra::variable(int level, const Rational& factor) const {
  return {.level = level, .terms = {{first_order, number(factor)}}};
}

Germ GermAlgebra::at_level(const Germ& x, int level) {
  if (x.level == level) return x;
  return {.level = level, .terms = x.is_zero() ? std::vector<GermTerm>() : std::vector<GermTerm>{{0, x}}};
}

Germ GermAlgebra::coefficient(const Germ& x, int level, Order order) {
  if (x.level < level) return order == 0 ? x : Germ();
  const auto term = std::ranges::find(x.terms, order, &GermTerm::order);
  return term == x.terms.end() ? Germ() : term->coefficient;
}

// Adds up the terms of each order, and moves what is not kept into the remainder.
Germ GermAlgebra::assembled(int level, std::vector<GermTerm> terms, Order remainder) {
  std::ranges::stable_sort(terms, {}, &GermTerm::order);
  Germ result{.level = level, .remainder = remainder};
  for (auto term = terms.begin(); term != terms.end() && term->order < result.remainder;) {
    GermTerm total = std::move(*term);
    if (result.terms.size() == most_terms_ || total.order > highest_order) {
      result.remainder = total.order;
      break;
    }
    while (++term != terms.end() && term->order == total.order)
      total.coefficient = sum(total.coefficient, term->coefficient);
    if (!total.coefficient.is_finite() || total.order < -highest_order) return unknown();
    if (!total.coefficient.is_zero()) result.terms.push_back(std::move(total));
  }
  if (result.remainder != no_remainder) {
    result.remainder = std::min(result.remainder, highest_order + 1);
    return result.remainder < -highest_order ? unknown() : result;
  }
  if (result.terms.empty()) return number(0);
  return result.terms.size() == 1 && result.terms[0].order == 0 ? result.terms[0].coefficient : result;
}

std::optional<int> GermAlgebra::sign(const Germ& x) {
  if (x.level > 0) {
    was_short_of_terms_ = was_short_of_terms_ || x.terms.empty();
    return x.terms.empty() ? std::nullopt : sign(x.terms.front().coefficient);
  }
  if (x.is_zero()) return 0;
  if (certainly(less(Real(), x.number.value))) return 1;
  return certainly(less(x.number.value, Real())) ? std::optional(-1) : std::nullopt;
}

Germ GermAlgebra::sum(const Germ& a, const Germ& b) {
  if (!a.is_finite() || !b.is_finite()) return failure_of(a, b);
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;
  const int level = std::max(a.level, b.level);
  if (level == 0) return {numbers_.apply(Op::add, a.number, b.number)};
  Germ left = at_level(a, level);
  Germ right = at_level(b, level);
  std::ranges::move(right.terms, std::back_inserter(left.terms));
  return assembled(level, std::move(left.terms), std::min(left.remainder, right.remainder));
}

Germ GermAlgebra::product(const Germ& a, const Germ& b) {
  if (!a.is_finite() || !b.is_finite()) return failure_of(a, b);
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? a : b;
  const int level = std::max(a.level, b.level);
  if (level == 0) return {numbers_.apply(Op::multiply, a.number, b.number)};
  const Germ left = at_level(a, level);
  const Germ right = at_level(b, level);
  const Order remainder =
      std::min(added(lowest_order(left), right.remainder), added(lowest_order(right), left.remainder));
  std::vector<GermTerm> terms;
  for (const GermTerm& first : left.terms) {
    for (const GermTerm& second : right.terms) {
      if (first.order + second.order < remainder)
        terms.push_back({first.order + second.order, product(first.coefficient, second.coefficient)});
    }
  }
  return assembled(level, std::move(terms), remainder);
}

Germ GermAlgebra::hull(const Germ& a, const Germ& b) {
  if (!a.is_finite() || !b.is_finite()) return unknown();
  const int level = std::max(a.level, b.level);
  if (level == 0) return {numbers_.unsure(a.number, b.number, a.number, b.number)};
  const Germ left = at_level(a, level);
  const Germ right = at_level(b, level);
  std::vector<GermTerm> terms;
  for (const Germ* side : {&left, &right}) {
    for (const GermTerm& term : side->terms) {
      if (std::ranges::count(terms, term.order, &GermTerm::order) == 0)
        terms.push_back(
            {term.order, hull(coefficient(a, level, term.order), coefficient(b, level, term.order))});
    }
  }
  return assembled(level, std::move(terms), std::min(left.remainder, right.remainder));
}

// Taylor's theorem: for x = c + h with h falling to 0, the first K terms leave O(h^K).
Germ GermAlgebra::composed(const Germ& x, const TaylorSeries& derivatives_at) {
  if (lowest_order(x) < 0 || x.remainder <= 0) {
    was_short_of_terms_ = was_short_of_terms_ || x.terms.empty();
    return unknown();
  }
  Germ h = x;
  std::erase_if(h.terms, [](const GermTerm& term) { return term.order == 0; });
  const std::vector<Germ> derivatives = derivatives_at(coefficient(x, x.level, 0));
  Germ result = derivatives.back();
  for (long k = std::ssize(derivatives) - 1; k > 0; --k)
    result = sum(derivatives[static_cast<std::size_t>(k - 1)],
                 product(k == 1 ? result : product(number(Rational(1, k)), result), h));
  if (!result.is_finite()) return unknown();
  if (lowest_order(h) == no_remainder || derivatives.size() < most_terms_) return result;
  return sum(result, only_remainder(x.level, std::ssize(derivatives) * lowest_order(h)));
}

// With c e^v the first term of the base, base^p = e^(v p) (base / e^v)^p, and that is smooth at c.
Germ GermAlgebra::constant_power(const Germ& base, const Germ& exponent, bool is_nonnegative) {
  const Real& p = exponent.number.value;
  const bool is_whole = p.rational() != nullptr && p.rational()->is_integer();
  if (base.level == 0)
    return {is_nonnegative ? numbers_.apply(Op::sqrt_nonnegative, base.number)
                           : numbers_.apply(Op::power, base.number, exponent.number)};
  if (exponent.is_zero()) return number(1);
  const std::optional<int> side = sign(base);
  if (side == -1 && p.rational() != nullptr && !is_whole) return undefined();
  const bool is_positive = certainly(less(Real(), p));
  if (side != 1 && !(is_whole && (side || is_positive)) && !is_nonnegative) return unknown();

  const Order v = lowest_order(base);
  const Real scaled = p * Real(v);
  if (!certainly(less(abs(scaled), Real(highest_order))))
    return v > 0 && is_positive ? only_remainder(base.level, first_order + ticks_apart) : unknown();
  const std::optional<long> order = CertifiedRules::whole(scaled);
  const bool fits = order && (is_whole || (v % ticks_apart == 0 && *order % ticks_apart == 0));
  if (!fits || base.terms.empty() || (!side && !is_whole)) {  // so only its size is known
    const Order size = bnv::floor(midpoint_value(scaled.ball().lower())).to_long().value();
    return only_remainder(base.level, is_whole ? size : size - ticks_apart / 2);
  }
  const Germ unit = composed(shifted(base, -v), [&](const Germ& centre) {
    std::vector<Germ> derivatives;
    Germ factor = number(1);
    for (Germ left = exponent; derivatives.size() < most_terms_ && !factor.is_zero();
         left = sum(left, number(-1))) {
      derivatives.push_back(product(factor, constant_power(centre, left, false)));
      factor = product(factor, left);
    }
    return derivatives;
  });
  return product(unit, *order == 0 ? number(1) : Germ{.level = base.level, .terms = {{*order, number(1)}}});
}

Germ GermAlgebra::power(const Germ& base, const Germ& exponent) {
  if (!base.is_finite() || !exponent.is_finite()) return failure_of(base, exponent);
  if (exponent.level == 0) return constant_power(base, exponent, false);
  if (base.is_zero()) return sign(exponent) == 1 ? base : unknown();
  const Germ logarithm_of_base = logarithm(base);
  return logarithm_of_base.is_finite() ? exponential(product(exponent, logarithm_of_base))
                                       : logarithm_of_base;
}

Germ GermAlgebra::root_of_nonnegative(const Germ& x) {
  return x.is_finite() ? constant_power(x, number(Rational(1, 2)), true) : x;
}

// log(c e^v (1 + h)) = log(c (1 + h)) + v log e.
Germ GermAlgebra::logarithm(const Germ& x) {
  if (x.level == 0) return {numbers_.apply(Op::log, x.number)};
  const Order v = lowest_order(x);
  const std::optional<int> side = sign(x);
  if (side != 1 || v % ticks_apart != 0) return side == -1 ? undefined() : unknown();
  const Germ unit = composed(shifted(x, -v), [&](const Germ& centre) {
    std::vector<Germ> derivatives{logarithm(centre), power(centre, number(-1))};
    for (long k = 1; derivatives.size() < most_terms_; ++k)
      derivatives.push_back(product(number(-k), product(derivatives.back(), derivatives[1])));
    return derivatives;
  });
  return v == 0 ? unit : sum(unit, {.level = x.level, .terms = {{-1, number(Rational(-v, first_order))}}});
}

Germ GermAlgebra::exponential(const Germ& x) {
  if (x.level == 0) return {numbers_.apply(Op::exp, x.number)};
  if (lowest_order(x) < -ticks_apart / 2 && sign(x) == -1) return only_remainder(x.level, highest_order);
  return composed(x, [&](const Germ& centre) { return std::vector(most_terms_, exponential(centre)); });
}

// The series of the derivative at centre + e has the higher derivatives, each over a factorial. It needs one
// term less, so a rule that names its own function again comes to an end.
std::vector<Germ> GermAlgebra::derivatives_of(Op op, const Germ& centre, int level) {
  std::vector<Germ> derivatives{apply(op, centre)};
  if (most_terms_ == 1) return derivatives;
  GermAlgebra shorter(numbers_, most_terms_ - 1);
  const Germ x = shorter.sum(centre, variable(level, 1));
  const Rule& rule = primitive_of(op).derivative;
  const Germ y = names_the_value(rule) ? shorter.apply(op, x) : Germ();
  const Germ slope = at_level(evaluate(rule, std::vector{x, y}, shorter), level);
  const auto is_regular = [](const GermTerm& term) {
    return term.order >= 0 && term.order % first_order == 0 && term.coefficient.is_finite();
  };
  Rational factorial = 1;
  for (long k = 0; derivatives.size() < most_terms_; factorial = factorial * ++k) {
    const bool is_known = slope.is_finite() && k * first_order < slope.remainder &&
                          std::ranges::all_of(slope.terms, is_regular);
    derivatives.push_back(is_known ? product(number(factorial), coefficient(slope, level, k * first_order))
                                   : unknown());
  }
  return derivatives;
}

Germ GermAlgebra::apply(Op op, const Germ& x) {
  if (x.level == 0) return {numbers_.apply(op, x.number)};
  if (op == Op::negate) return product(number(-1), x);
  if (op == Op::sqrt) return power(x, number(Rational(1, 2)));
  if (op == Op::exp) return exponential(x);
  if (op == Op::log) return logarithm(x);
  const Primitive& function = primitive_of(op);
  if (is_unbounded(x) && function.values.lower && function.values.upper && !is_partial(op))
    return only_remainder(x.level, 0);
  if (function.closed_form) return evaluate(*function.closed_form, std::vector{x}, *this);
  return composed(x, [&](const Germ& centre) { return derivatives_of(op, centre, x.level); });
}

Germ GermAlgebra::apply(Op op, const Germ& a, const Germ& b) {
  switch (op) {
    case Op::add: return sum(a, b);
    case Op::subtract: return difference(a, b);
    case Op::multiply: return product(a, b);
    case Op::divide: return product(a, power(b, number(-1)));
    case Op::power: return power(a, b);
    default: throw std::logic_error("GermAlgebra: not a smooth operation");
  }
}

// It is that of the limit, or one less if that is whole and is approached from below.
Germ GermAlgebra::floor(const Germ& x) {
  if (x.level == 0) return {numbers_.apply(Op::floor, x.number)};
  if (is_unbounded(x) || x.remainder <= 0) return unknown();
  const Germ of_limit = floor(coefficient(x, x.level, 0));
  const std::optional<int> side = sign(difference(x, of_limit));
  if (!side || of_limit.number.value.rational() == nullptr) return unknown();
  return *side < 0 ? sum(of_limit, number(-1)) : of_limit;
}

}  // namespace bnv
