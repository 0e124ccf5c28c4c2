#include "prove/branch_and_bound.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "claims/judge.hpp"
#include "prove/symbolic.hpp"

namespace bnv {
namespace {

constexpr long most_boxes = 600;

// A simple number strictly inside. Simple numbers are where equalities lie, and these must become faces.
Rational inner_point(const Variable& v) {
  if ((!v.lower || v.lower->sign() < 0) && (!v.upper || v.upper->sign() > 0)) return 0;
  if (!v.upper) return std::max(Rational(1), 2 * ceil(*v.lower));
  if (!v.lower) return std::min(Rational(-1), 2 * floor(*v.upper));
  const Rational margin = (*v.upper - *v.lower) / 4;
  for (Rational unit = 1;; unit = unit < 12 ? unit + 1 : unit * 2) {
    Rational nearest = floor((*v.lower + 2 * margin) * unit + Rational(1, 2)) / unit;
    if (*v.lower + margin <= nearest && nearest <= *v.upper - margin) return nearest;
  }
}

class BoxProver {
 public:
  BoxProver(const Program& program, Algebra& algebra, const Box& box)
      : program_(program), algebra_(algebra), signs_(algebra, box) {}

  bool proves(const Comparison& comparison, Relation relation) {
    if (relation == Relation::equal)
      return proves(comparison, Relation::less_equal) && proves(comparison, Relation::greater_equal);
    try {
      return on_every_branch(comparison, relation);
    } catch (const Intractable&) {
      return false;
    }
  }

  bool disproves(const Comparison& comparison) {
    switch (comparison.relation()) {
      case Relation::less: return proves(comparison, Relation::greater_equal);
      case Relation::less_equal: return proves(comparison, Relation::greater);
      case Relation::greater_equal: return proves(comparison, Relation::less);
      case Relation::greater: return proves(comparison, Relation::less_equal);
      case Relation::equal:
        return proves(comparison, Relation::less) || proves(comparison, Relation::greater);
    }
    return false;
  }

 private:
  // Where the box does not settle a min, max or abs, each point takes one of its branches: prove all.
  bool on_every_branch(const Comparison& comparison, Relation relation) {
    constexpr unsigned most_choices = 4;
    for (unsigned choices = 0, count = 1; choices < count; ++choices) {
      unsigned used = 0;
      SymbolicRules rules;
      rules.require = [&](const Polynomial& p, Need need) {
        const bool met = signs_.positive(p, need != Need::nonnegative) ||
                         (need == Need::nonzero && signs_.positive(scaled(p, -1), true));
        if (!met) throw Intractable("a function may leave its domain");
      };
      rules.take_as_nonnegative = [&](const Polynomial& p) {
        if (signs_.positive(p, false)) return true;
        if (signs_.positive(scaled(p, -1), false)) return false;
        if (used == most_choices) throw Intractable("too many branches");
        return ((choices >> used++) & 1U) != 0;
      };
      const Polynomial lhs = to_polynomial(program_, algebra_, rules, comparison.lhs);
      const Polynomial rhs = to_polynomial(program_, algebra_, rules, comparison.rhs);
      const bool lhs_larger = says_greater(relation);
      if (!signs_.positive(lhs_larger ? lhs - rhs : rhs - lhs,
                           relation == Relation::less || relation == Relation::greater))
        return false;
      count = std::max(count, 1U << used);
    }
    return true;
  }

  const Program& program_;
  Algebra& algebra_;
  SignProver signs_;
};

// The inner point, and those that move one of its coordinates to a closed end.
std::vector<RationalVector> trial_points(const Box& box) {
  std::vector<RationalVector> points(1);
  for (const Variable& v : box) points[0].push_back(inner_point(v));
  for (std::size_t k = 0; k < box.size(); ++k) {
    if (!box[k].lower_open) points.emplace_back(RationalVector(points[0]))[k] = box[k].lower.value();
    if (!box[k].upper_open) points.emplace_back(RationalVector(points[0]))[k] = box[k].upper.value();
  }
  return points;
}

ScalarProof search(const Program& program, const Form& form, const PointCheck& at_point, const Box& domain) {
  ScalarProof proof{.box = domain};
  const std::span<const Comparison> hypotheses = std::span(form.hypotheses).subspan(form.domain_conditions);
  bool applied = false;
  std::deque<std::pair<Box, std::size_t>> pending{{domain, 0}};
  for (; !pending.empty(); pending.pop_front()) {
    if (++proof.boxes > most_boxes) return proof;
    auto [box, depth] = pending.front();
    Algebra algebra;
    BoxProver prover(program, algebra, box);
    if (std::ranges::any_of(hypotheses, [&](const Comparison& c) { return prover.disproves(c); })) continue;
    if (std::ranges::all_of(form.checks,
                            [&](const Comparison& c) { return prover.proves(c, c.relation()); })) {
      applied = true;
      continue;
    }
    for (RationalVector& point : trial_points(box)) {
      if (at_point(point) == Verdict::refuted)
        return {Verdict::refuted, domain, std::move(point), proof.boxes};
    }
    if (box.empty()) return proof;
    const std::size_t k = depth % box.size();
    Box above = box;
    box[k].upper = above[k].lower = inner_point(box[k]);
    box[k].upper_open = above[k].lower_open = false;
    pending.emplace_back(box, depth + 1);
    pending.emplace_back(above, depth + 1);
  }
  proof.verdict = applied ? Verdict::proved : Verdict::untested;
  return proof;
}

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

}  // namespace

ScalarProof prove_scalar(const Program& program, const Form& form, const PointCheck& at_point) {
  ScalarProof whole = search(program, form, at_point, form.variables);
  const bool compact =
      std::ranges::none_of(form.variables, [](const Variable& v) { return v.lower_open || v.upper_open; });
  if (whole.verdict != Verdict::undecided || compact) return whole;
  for (const long reach : {100, 10}) {
    ScalarProof part = search(program, form, at_point, bounded(form.variables, reach));
    if (part.verdict == Verdict::proved) part.verdict = Verdict::holds;
    if (part.verdict == Verdict::holds || part.verdict == Verdict::refuted) return part;
  }
  return whole;
}

}  // namespace bnv
