#include "prove/points.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"
#include "support/random/random.hpp"

namespace bnv {
namespace {

using Ordering = ScalarClaim::Ordering;

constexpr Bits quick_precision = 128;
constexpr Bits exact_precision = 512;
constexpr long most_close_calls = 40;  // ties that the verifier gets, which cost it most
constexpr long last_exponent = Rational::max_exponent - 100;

Truth truth_of(const std::vector<Real>& values, const Ordering& ordering) {
  return ordering.strict ? less(values[ordering.smaller], values[ordering.larger])
                         : less_equal(values[ordering.smaller], values[ordering.larger]);
}

Truth truth_of(const std::vector<Interval>& values, const Ordering& ordering) {
  const Interval gap = values[ordering.larger] - values[ordering.smaller];
  if (!gap.is_total()) return Truth::unknown;
  return gap.is_above_zero(ordering.strict)
             ? Truth::yes
             : (gap.is_below_zero(!ordering.strict) ? Truth::no : Truth::unknown);
}

template <class Number>
Truth truth_of_all(const std::vector<Number>& values, const std::vector<Ordering>& orderings) {
  Truth all = Truth::yes;
  for (const Ordering& ordering : orderings) all = both(all, truth_of(values, ordering));
  return all;
}

// 10^exponent toward an infinite end, or 10^-exponent from a finite one.
Rational toward_end(const Variable& v, int side, long exponent) {
  const std::optional<Rational>& end = side > 0 ? v.upper : v.lower;
  return end ? *end - side * pow(Rational(10), -exponent) : side * pow(Rational(10), exponent);
}

Rational random_value(const Variable& v, Random& random) {
  const long kind = random.between(0, 9);
  const int side = random.sign();
  const std::optional<Rational>& end = side > 0 ? v.upper : v.lower;
  if (kind == 0 && end) return *end;
  if (kind <= 2)
    return toward_end(
        v, side, random.between(1, std::array{3, 12, 400}[static_cast<std::size_t>(random.between(0, 2))]));
  if (kind == 3) return side * pow(Rational(10), -random.between(0, 12));
  const long parts = std::array{2, 10, 1000}[static_cast<std::size_t>(random.between(0, 2))];
  if (is_bounded(v) && kind <= 7) return *v.lower + (*v.upper - *v.lower) * random.between(0, parts) / parts;
  const long reach = (kind == 4 ? 100 : 5) * parts;
  const Rational offset(random.between(-reach, reach), parts);
  return contains(v, offset) ? offset
                             : (v.lower ? *v.lower + abs(offset) : v.upper.value_or(0) - abs(offset));
}

std::string point_text(const Box& domain, const RationalVector& point) {
  std::vector<std::string> parts;
  for (std::size_t k = 0; k < point.size(); ++k)
    parts.push_back(domain[k].name + " = " + exact_text(point[k]));
  return joined(parts, ", ");
}

}  // namespace

bool PointSearch::is_worth_an_exact_look(const RationalVector& point) {
  long bits = 0;
  for (const Rational& coordinate : point) bits += coordinate.bits();
  work_.spend(claim_.cost() + std::ssize(point) + bits / 300);
  const std::vector<Interval> values = claim_.enclose(enclosures(point, quick_precision), quick_precision);
  const Truth applies = truth_of_all(values, claim_.hypotheses());
  has_applied_ = has_applied_ || certainly(applies);
  if (!possibly(applies) || (has_applied_ && certainly(truth_of_all(values, claim_.checks())))) return false;
  work_.spend(claim_.cost() * (4 + bits / 100));
  return true;
}

bool PointSearch::try_point(const RationalVector& point) {
  const Box& domain = claim_.domain();
  for (std::size_t k = 0; k < point.size(); ++k) {
    if (!contains(domain[k], point[k])) return false;
  }
  if (is_worth_an_exact_look(point)) {
    const std::vector<Real> values = claim_.at(point, exact_precision);
    const Truth applies = truth_of_all(values, claim_.hypotheses());
    const Truth holds = truth_of_all(values, claim_.checks());
    has_applied_ = has_applied_ || certainly(applies);
    const auto is_defined = [&](GateId k) { return !values[k].is_undefined(); };
    for (const Ordering& check : claim_.checks()) {
      for (const GateId side : {check.smaller, check.larger}) {
        if (!certainly(applies) || is_defined(side) || !undefined_.empty()) continue;
        undefined_at_ = point;
        undefined_ = claim_.first_undefined(side, is_defined) + " is undefined" +
                     (point.empty() ? "" : " at " + point_text(domain, point));
      }
    }
    const bool is_clear = certainly(applies) && !possibly(holds);
    if (!seeks_application_ && possibly(applies) && !certainly(holds) &&
        (is_clear || close_calls_++ < most_close_calls)) {
      if (at_point_(point) == Verdict::refuted) counterexample_ = point;
      if (counterexample_ == point) return true;
      work_.spend(100 + claim_.cost() * 50);
    }
  }
  return seeks_application_ && has_applied_;
}

bool PointSearch::try_box(const Box& box) {
  work_.spend(2 * cost_of_ends(box));
  const RationalVector centre = inner_point(box);
  if (try_point(centre)) return true;
  for (std::size_t k = 0; k < box.size(); ++k) {
    for (const std::optional<Rational>& end : {box[k].lower, box[k].upper}) {
      RationalVector point = centre;
      point[k] = end.value_or(centre[k]);
      if (point[k] != centre[k] && try_point(point)) return true;
    }
  }
  return false;
}

// Doubles the exponent until the claim fails, and then bisects, so that the witness is short.
bool PointSearch::try_toward_end(RationalVector point, std::size_t k, int side) {
  const auto fails_at = [&](long exponent) {
    point[k] = toward_end(claim_.domain()[k], side, exponent);
    return try_point(point);
  };
  long passed = 0;
  long failed = 1;
  for (; !fails_at(failed); failed = std::min(2 * failed, last_exponent)) {
    if (failed == last_exponent) return false;
    passed = failed;
  }
  while (!seeks_application_ && passed + 1 < failed) {
    const long middle = (passed + failed) / 2;
    (fails_at(middle) ? failed : passed) = middle;
  }
  return true;
}

bool PointSearch::try_extremes() {
  const RationalVector centre = inner_point(claim_.domain());
  for (std::size_t k = 0; k < centre.size(); ++k) {
    if (try_toward_end(centre, k, 1) || try_toward_end(centre, k, -1)) return true;
  }
  return false;
}

// One secant step in variable k on the first hypothesis that fails, which is exact if that is affine in it.
// Random points alone would never meet an equation.
void PointSearch::move_onto_hypothesis(RationalVector& point, std::size_t k) {
  work_.spend(8 * claim_.cost());
  const std::vector<Real> here = claim_.at(point, quick_precision);
  const auto unmet = std::ranges::find_if(claim_.hypotheses(),
                                          [&](const Ordering& h) { return !possibly(truth_of(here, h)); });
  if (unmet == claim_.hypotheses().end()) return;
  RationalVector moved = point;
  moved[k] = moved[k] + 1;
  const std::vector<Real> there = claim_.at(moved, quick_precision);
  const Real gap = here[unmet->larger] - here[unmet->smaller];
  const Real slope = there[unmet->larger] - there[unmet->smaller] - gap;
  const Real step = -gap / slope;
  if (step.rational() == nullptr || step.rational()->bits() > exact_precision) return;
  point[k] = point[k] + *step.rational();
  if (unmet->strict)
    point[k] = point[k] + (certainly(less(Real(), slope)) ? 1 : -1) *
                              pow(Rational(10), -static_cast<long>(draws_ % 7 * (draws_ % 5)));
}

bool PointSearch::try_random(long count) {
  const Box& domain = claim_.domain();
  Random random(draws_);
  const auto any_variable = [&] {
    return static_cast<std::size_t>(random.between(0, std::ssize(domain) - 1));
  };
  for (long trial = 0; trial < count && !domain.empty(); ++trial, ++draws_) {
    work_.spend(3 * std::ssize(domain) + cost_of_ends(domain));
    RationalVector point;
    for (const Variable& v : domain) {
      Rational value = random_value(v, random);
      point.push_back(contains(v, value) ? std::move(value) : inner_point(v));
    }
    if (random.between(0, 4) == 0) {
      const Rational other = point[any_variable()];
      const Rational apart = random.between(0, 1) * pow(Rational(10), -random.between(0, 9));
      point[any_variable()] = other + apart;
    }
    const bool is_short =
        std::ranges::all_of(point, [](const Rational& x) { return x.bits() < quick_precision; });
    for (std::size_t moves = trial % 2 == 1 && is_short ? std::min<std::size_t>(claim_.hypotheses().size(), 3)
                                                        : 0;
         moves > 0; --moves)
      move_onto_hypothesis(point, any_variable());
    if (try_point(point)) return true;
  }
  return false;
}

// By the intermediate value theorem, on the segment between two opposite corners.
void PointSearch::look_for_crossing(const Box& box) {
  const auto equation = std::ranges::find_if(claim_.hypotheses(), &Ordering::is_equation);
  if (has_applied_ || equation == claim_.hypotheses().end()) return;
  std::array<RationalVector, 2> corners;
  for (const Variable& v : box) {
    corners[0].push_back(v.lower_open ? inner_point(v) : *v.lower);
    corners[1].push_back(v.upper_open ? inner_point(v) : *v.upper);
  }
  work_.spend(3 * claim_.cost());
  const auto values_on = [&](const auto& place) {
    return claim_.enclose(enclosures(place, quick_precision), quick_precision);
  };
  const auto gap_in = [&](const std::vector<Interval>& values) {
    return values[equation->larger] - values[equation->smaller];
  };
  const std::vector<Interval> whole = values_on(box);
  const auto is_met = [&](const Ordering& h) {
    return &h == &*equation || &h == &*equation + 1 || certainly(truth_of(whole, h));
  };
  has_applied_ = gap_in(whole).is_total() && std::ranges::all_of(claim_.hypotheses(), is_met) &&
                 (gap_in(values_on(corners[0])) * gap_in(values_on(corners[1]))).is_negative();
}

std::string PointSearch::failure_beyond_reach() {
  const Box& domain = claim_.domain();
  for (const long digits : {5, 6, 9, 15, 30, 100, 300}) {
    const Ball vast = integer_power(Ball(10, quick_precision + 4 * digits), pow(Rational(10), digits));
    for (std::size_t k = 0; k < domain.size(); ++k) {
      for (const int side : {1, -1}) {
        const std::optional<Rational>& end = side > 0 ? domain[k].upper : domain[k].lower;
        if (end && !end->is_zero()) continue;
        work_.spend(10 * claim_.cost());
        std::vector<Interval> point = enclosures(inner_point(domain), quick_precision);
        point[k] = Interval((end ? -side / vast : side * vast).rounded(quick_precision));
        const std::vector<Interval> values = claim_.enclose(point, quick_precision);
        if (!certainly(truth_of_all(values, claim_.hypotheses())) ||
            possibly(truth_of_all(values, claim_.checks())))
          continue;
        return fmt::format("{} = {}10^({}1e{})", domain[k].name, (side > 0) == !end ? "" : "-",
                           end ? "-" : "", digits);
      }
    }
  }
  return {};
}

}  // namespace bnv
