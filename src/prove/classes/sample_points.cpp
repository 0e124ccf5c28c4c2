#include "prove/classes/sample_points.hpp"

#include <algorithm>
#include <random>

#include "kernel/arith/ball.hpp"

namespace bnv::classes {
namespace {

// The facts that are linear in the next symbol, and have no later one, confine it to an interval.
RationalVector candidates_for_next(const Facts& facts, const SamplePoint& point) {
  const std::size_t k = point.values.size();
  std::optional<Rational> low;
  std::optional<Rational> high;
  for (const Fact& fact : facts.facts) {
    if (!fact.form.is_plain() || fact.form.symbols() >> k != 1) continue;
    for (const auto& [factor, power] : point.of(fact.form.plain()).factors()) {
      const Fraction slope = (factor - factor.at(k, 0)) / Fraction::symbol(k);
      const Fraction rest = point.of(fact.form.plain()) / factor;
      if (!slope.is_rational() || !rest.above().is_rational() || power != 1) continue;
      const Rational end = -factor.at(k, 0).scale();
      if (rest.scale().sign() > 0 || fact.is == Is::zero) low = std::max(low.value_or(end), end);
      if (rest.scale().sign() < 0 || fact.is == Is::zero) high = std::min(high.value_or(end), end);
    }
  }
  RationalVector values{facts.symbols[k].usual};
  if (low && high) {
    for (const long share : {500, 1000, 0, 999, 900, 750, 250, 100, 1, 640, 360})
      values.push_back(*low + (*high - *low) * Rational(share, 1000));
    return values;
  }
  // Several of these are squares, or make 1 + x^2 or 1 + 4 x^2 one.
  for (const char* distance :
       {"1", "0", "1/4", "2", "1/100", "4", "100", "1/2", "9/10", "3/2", "9/4", "10", "2/3", "4/3"})
    values.push_back(high ? *high - Rational::parse(distance) : low.value_or(0) + Rational::parse(distance));
  values.push_back(low || high ? Rational(6, 5) : Rational(-1));
  return values;
}

std::optional<SamplePoint> drawn(const Facts& facts, std::minstd_rand& random, std::size_t draw) {
  SamplePoint point;
  for (const Symbol& symbol : facts.symbols) {
    if (symbol.square) {
      const Rational square = point.of(*symbol.square).scale();
      if (square.sign() < 0) return std::nullopt;
      const std::optional<Rational> root = rational_sqrt(square);
      point.is_exact = point.is_exact && root;
      point.values.push_back(root ? *root : midpoint_value(sqrt(Ball(square, 96))));
      continue;
    }
    const RationalVector values = candidates_for_next(facts, point);
    point.values.push_back(values[draw == 0 || random() % 3 == 0 ? 0 : random() % values.size()]);
  }
  for (const Fact& fact : facts.facts) {
    if (!fact.form.is_plain()) continue;
    const int sign = point.of(fact.form.plain()).scale().sign();
    if (sign == 0 ? fact.is == Is::positive : sign < 0 || fact.is == Is::zero) return std::nullopt;
    point.is_inside = point.is_inside && (sign > 0 || fact.is == Is::zero || fact.form.is_zero());
  }
  return point;
}

}  // namespace

Fraction SamplePoint::of(Fraction x) const {
  for (std::size_t k = 0; k < values.size() && !x.is_rational(); ++k) x = x.at(k, values[k]);
  return x;
}

std::vector<SamplePoint> sample_points(const Facts& facts, std::size_t count, Work& work) {
  const bool has_choice =
      std::ranges::any_of(facts.symbols, [](const Symbol& symbol) { return !symbol.square; });
  std::minstd_rand random(1);
  std::vector<SamplePoint> points;
  for (std::size_t draw = 0; draw < (has_choice ? 10 * count + 100 : 1) && points.size() < count; ++draw) {
    for (const Fact& fact : facts.facts)
      work.spend(fact.form.is_plain() ? std::ssize(facts.symbols) * fact.form.size() : 0);
    try {
      std::optional<SamplePoint> point = drawn(facts, random, draw);
      if (point && std::ranges::count(points, point->values, &SamplePoint::values) == 0)
        points.push_back(*point);
    } catch (const Intractable&) {
      continue;  // a divisor is zero there
    }
  }
  return points;
}

}  // namespace bnv::classes
