#include "prove/branch_and_bound.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "kernel/diagnostics/text.hpp"
#include "prove/scalar_claim.hpp"
#include "prove/sign.hpp"
#include "prove/symbolic.hpp"

namespace bnv {
namespace {

using Ordering = ScalarClaim::Ordering;

constexpr Bits interval_precision = 128;
constexpr Bits most_precision = 16'384;
constexpr long longest_end = 20'000;  // in bits

enum class Method : std::uint8_t { intervals, algebra };

// A part of the domain around its inner point: `reach` toward an infinite end, and a little short of an open
// one.
Box bounded(Box box, long reach) {
  for (Variable& v : box) {
    const Rational centre = inner_point(v);
    if (v.lower_open) v.lower = v.lower ? *v.lower + (centre - *v.lower) / reach : centre - reach;
    if (v.upper_open) v.upper = v.upper ? *v.upper - (*v.upper - centre) / reach : centre + reach;
    v.lower_open = v.upper_open = false;
  }
  return box;
}

class ScalarProver {
 public:
  ScalarProver(ScalarClaim claim, const PointCheck& at_point, long most_work)
      : claim_(std::move(claim)),
        work_(most_work),
        percent_(most_work / 100),
        points_(claim_, at_point, work_),
        algebra_(work_),
        signs_(algebra_) {}

  // Each stage has its share of the work, so that none can starve the next.
  ScalarProof run() {
    const Box& domain = claim_.domain();
    const auto finds = [&](long share, auto search) { return work_.attempt(share * percent_, search); };
    if (finds(3,
              [&] { return points_.try_box(domain) || points_.try_extremes() || points_.try_random(100); }))
      return refutation();
    if (covers(domain, {{Method::intervals, 1}, {Method::algebra, 52}, {Method::intervals, 27}}))
      return vouched_for(Verdict::proved, domain);
    if (points_.counterexample() || finds(5, [&] { return points_.try_random(100'000); }))
      return refutation();

    std::string because = obstacle();
    std::string far;
    finds(1, [&] { return !(far = points_.failure_beyond_reach()).empty(); });
    if (!far.empty()) because = "it fails at " + far + ", a number too extreme for a witness file";
    const bool is_compact = bounded(domain, 1) == domain;
    for (const long reach : {100, 10}) {
      if (is_compact || !far.empty() || !points_.undefined().empty()) break;
      const Box part = bounded(domain, reach);
      if (covers(part, {{Method::intervals, 1}, {Method::algebra, 4}}))
        return vouched_for(Verdict::holds, part);
      if (points_.counterexample()) return refutation();
    }
    return {Verdict::undecided, domain, {}, because, points_.undefined_at(), !far.empty()};
  }

 private:
  ScalarProof refutation() const {
    return {Verdict::refuted, claim_.domain(), points_.counterexample().value()};
  }

  // A claim that no point is known to meet has not been tested, however true it is.
  ScalarProof vouched_for(Verdict verdict, const Box& box) {
    points_.stop_at_first_application();
    const bool is_whole = verdict == Verdict::proved;
    bool is_vacuous = false;
    if (is_whole) {
      if (!points_.has_applied()) work_.attempt(4 * percent_, [&] { return points_.try_random(3000); });
      is_vacuous = !points_.has_applied() &&
                   work_.attempt(12 * percent_, [&] { return cover(nullptr, box, Method::algebra); });
    }
    const bool applies = is_whole || claim_.hypotheses().empty() ? points_.has_applied() : is_met_in(box);
    if (applies) return {verdict, box};
    if (!is_whole)
      return {
          Verdict::undecided, claim_.domain(), {}, "it was proved only where its hypotheses may be false"};
    return {Verdict::untested,
            box,
            {},
            is_vacuous ? "its hypotheses are false on the whole domain"
                       : "no point was found that meets its hypotheses"};
  }

  bool is_met_in(const Box& part) {
    const ScalarClaim restricted = claim_.restricted_to(part);
    const PointCheck unused;
    PointSearch search(restricted, unused, work_);
    search.stop_at_first_application();
    return work_.attempt(percent_, [&] { return search.try_box(part) || search.try_random(3000); });
  }

  bool covers(const Box& box, const std::vector<std::pair<Method, long>>& stages) {
    std::vector<const Ordering*> open;
    for (const Ordering& check : claim_.checks()) open.push_back(&check);
    for (const auto& stage : stages) {
      work_.attempt(stage.second * percent_, [&] {
        while (!open.empty() && !points_.counterexample() && points_.undefined().empty() &&
               cover(open.back(), box, stage.first))
          open.pop_back();
        return true;
      });
    }
    return open.empty();
  }

  // Breadth first, so that a point of equality cannot hide a counterexample elsewhere.
  bool cover(const Ordering* check, const Box& domain, Method method) {
    std::deque<std::pair<Box, std::size_t>> pending{{domain, 0}};
    for (; !pending.empty(); pending.pop_front()) {
      const std::size_t depth = pending.front().second;
      const IntervalTest test = by_intervals(check, pending.front().first);
      if (test.holds) continue;
      const Box& box = test.box;
      if (depth > 0 || open_box_.empty()) open_box_ = box;
      if (method == Method::algebra ? points_.try_box(box) : points_.try_point(inner_point(box)))
        return false;
      if (check == nullptr) points_.look_for_crossing(box);
      if (check == nullptr ? points_.has_applied() : !points_.undefined().empty()) return false;
      const long allowance =
          depth == 0 ? 20 * percent_ : std::max(4 * percent_ / static_cast<long>(depth), percent_ / 2);
      if (method == Method::algebra &&
          work_.attempt(std::min(allowance, work_.left() / 2), [&] { return by_algebra(check, box); }))
        continue;

      const std::optional<std::size_t> k = variable_to_split(test, depth, method);
      if (!k) return false;
      for (Box& half : halves(box, *k)) pending.emplace_back(std::move(half), depth + 1);
    }
    return true;
  }

  // Only at a single point is precision all that can help.
  IntervalTest by_intervals(const Ordering* check, const Box& box) {
    IntervalTest test = test_by_intervals(claim_, check, box, interval_precision, work_);
    for (Bits precision = 4 * interval_precision; !test.holds && std::ranges::all_of(test.box, is_point) &&
                                                  precision <= (box.empty() ? most_precision : 512);
         precision *= 2)
      test = test_by_intervals(claim_, check, test.box, precision, work_);
    return test;
  }

  static std::optional<std::size_t> variable_to_split(const IntervalTest& test, std::size_t depth,
                                                      Method method) {
    std::vector<std::size_t> wide;
    for (std::size_t k = 0; k < test.box.size(); ++k) {
      const Variable& v = test.box[k];
      if (v.lower.value_or(0).bits() + v.upper.value_or(0).bits() > longest_end) return std::nullopt;
      if (!is_point(v)) wide.push_back(k);
    }
    if (wide.empty()) return std::nullopt;
    return test.steepest && method == Method::intervals ? *test.steepest : wide[depth % wide.size()];
  }

  bool by_algebra(const Ordering* check, const Box& box) {
    std::vector<std::pair<Polynomial, Need>> needs;
    const SymbolicRules rules{[&](std::size_t variable) { return variable_in(algebra_, box, variable); },
                              [&](const Polynomial& p, Need need) { needs.emplace_back(p, need); }};
    const auto translated = [&](const Ordering& ordering) {
      const auto side = [&](bool is_left) {
        return to_polynomial(claim_.circuit(), algebra_, rules,
                             is_left == ordering.reversed ? ordering.larger : ordering.smaller);
      };
      const Polynomial lhs = side(true);
      const Polynomial rhs = side(false);
      return Inequality{ordering.reversed ? lhs - rhs : rhs - lhs, ordering.strict};
    };
    std::vector<Inequality> facts;
    const auto follows = [&](const Polynomial& p, bool strict) {
      return prove_by_cases(signs_, {box, facts, {p, strict}});
    };
    const auto is_met = [&](const std::pair<Polynomial, Need>& entry) {
      const auto& [p, need] = entry;
      if (need != Need::nonzero) return follows(p, need == Need::positive);
      return RangeOnBox(algebra_, box).strict_sign(p) != 0 || follows(algebra_.abs(p), true);
    };

    // x^y is defined at x = 0 and at some x < 0, where exp(y log x) is not. So a hypothesis with a need is a
    // fact only if that need is met.
    for (const Ordering& hypothesis : claim_.hypotheses()) {
      needs.clear();
      work_.attempt(work_.left() / 4, [&] {
        Inequality fact = translated(hypothesis);
        if (std::ranges::all_of(needs, is_met)) facts.push_back(std::move(fact));
        return true;
      });
    }
    if (check == nullptr) return follows(constant(-1), false);
    needs.clear();
    const Inequality conclusion = translated(*check);
    if (std::ranges::all_of(needs, is_met)) return follows(conclusion.p, conclusion.strict);
    return by_face_and_rest(check, box);
  }

  // For x^y where x may be 0.
  bool by_face_and_rest(const Ordering* check, const Box& box) {
    const auto closed_at_zero = std::ranges::find_if(
        box, [](const Variable& v) { return v.lower == Rational() && !v.lower_open && !is_point(v); });
    if (closed_at_zero == box.end() || !claim_.has_variable_exponent()) return false;
    const auto k = static_cast<std::size_t>(closed_at_zero - box.begin());
    Box face = box;
    Box rest = box;
    face[k] = fixed_at(box[k], 0);
    rest[k].lower_open = true;
    return (by_intervals(check, face).holds || by_algebra(check, face)) && by_algebra(check, rest);
  }

  std::string obstacle() const {
    if (!points_.undefined().empty()) return points_.undefined();
    if (open_box_.empty()) return "its two sides could not be told apart";
    const std::vector<Interval> values =
        claim_.enclose(enclosures(open_box_, interval_precision), interval_precision);
    const auto is_defined = [&](GateId k) { return values[k].is_total(); };
    for (const Ordering& check : claim_.checks()) {
      for (const GateId side : {check.smaller, check.larger}) {
        if (!is_defined(side))
          return claim_.first_undefined(side, is_defined) + " may be undefined for " +
                 shortened(box_text(open_box_), 200);
      }
    }
    return "neither a proof nor a counterexample was found within the prover's budget; still open: " +
           shortened(box_text(open_box_), 200);
  }

  ScalarClaim claim_;
  Work work_;
  long percent_;
  PointSearch points_;
  Algebra algebra_;
  SignProver signs_;
  Box open_box_;  // the last one that intervals did not settle
};

}  // namespace

ScalarProof prove_scalar(const ScalarClaim& claim, const PointCheck& at_point, long most_work) {
  return ScalarProver(claim, at_point, most_work).run();
}

}  // namespace bnv
