#include "coq/point.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "check/step_checker.hpp"
#include "check/thinned_curve.hpp"
#include "coq/operations.hpp"
#include "kernel/judge.hpp"

namespace bnv {
namespace {

constexpr double most_coq_terms = 20'000;
constexpr double most_coq_digits = 3000;  // of a number's size, or of the agreement of two sides

// Intervals cannot show that an argument is on the edge of its domain, unless it is a plain zero.
class DomainEvaluator final : public PlainEvaluator {
 public:
  using PlainEvaluator::PlainEvaluator;

  long cancelled_bits = 0;  // the most that a closed form loses, beyond what its function does

 private:
  // Coq sees the closed form of a function that it has no name for.
  void check_closed_form(const Primitive& function, const Real& x, const Real& value) {
    if (!function.coq.empty() || !function.closed_form || !value.ball().is_finite()) return;
    for (const std::optional<long>& end : {function.domain.lower, function.domain.upper}) {
      if (end && possibly(equal(x, *end)))
        throw BeyondCoq(
            "an argument is exactly at the end of its domain at its witness, which intervals cannot show");
    }
    // Its terms are of the size of 1 or of x, and the value may be as small as x or 1/x.
    if (const double size = log_height(abs(x).ball()); std::isfinite(size) && std::abs(size) > 10)
      cancelled_bits = std::max(cancelled_bits,
                                std::lround(2 * std::min(std::abs(size), most_coq_digits) * std::log2(10)));
  }

  Real compute(const Node& node, const Indices& indices, Frame& at) override {
    Real result = PlainEvaluator::compute(node, indices, at);
    Real scratch;
    if (is_function(node.op)) {
      const Real& argument = fetch(node.operands[0], indices, at, scratch);
      refuse_beyond_intervals(node.op, argument.ball());
      check_closed_form(primitive_of(node.op), argument, result);
    }
    if (node.op == Op::floor) throw BeyondCoq("it uses a function that jumps, which intervals cannot follow");
    if (!result.ball().is_finite() || (node.op != Op::sqrt && node.op != Op::power)) return result;
    if (certainly(less(Real(), fetch(node.operands[0], indices, at, scratch)))) return result;
    const Node& base = program_.node(node.operands[0].node);
    const bool is_plain = base.op == Op::number || base.op == Op::now || base.op == Op::variable;
    if (node.op == Op::sqrt && !is_plain && !has_evident_sign(node.operands[0].node))
      throw BeyondCoq("the argument of a root is exactly 0 at its witness, which intervals cannot show");
    if (node.op == Op::power && !is_whole_numeral(node.operands[1].node) &&
        !(is_plain && result.ball().is_zero()))
      throw BeyondCoq(
          "at its witness, a power whose exponent is no whole numeral has a base that is not positive");
    return result;
  }

  // Whether intervals see that it is not negative.
  bool has_evident_sign(NodeId id) const {
    const Node& node = program_.node(id);
    if (node.op == Op::model_term) return false;
    if (node.op == Op::quantity) return program_.vocabulary()[node.symbol].floor == 0;
    if (node.op == Op::power && program_.node(node.operands[1].node).op == Op::number &&
        program_.number(program_.node(node.operands[1].node)) == 2)
      return true;
    if (node.op == Op::subtract || node.op == Op::negate || node.op == Op::log ||
        (is_function(node.op) && primitive_of(node.op).course == Course::waves))
      return false;
    return node.op == Op::abs || node.op == Op::sqrt_nonnegative ||
           std::ranges::all_of(node.operands,
                               [&](const Operand& operand) { return has_evident_sign(operand.node); });
  }

  bool is_whole_numeral(NodeId id) const {
    const Node& node = program_.node(id);
    if (node.op == Op::negate) return is_whole_numeral(node.operands[0].node);
    return node.op == Op::number && program_.number(node).is_integer();
  }
};

class PointFinder {
 public:
  PointFinder(const Vocabulary& vocabulary, const CoqForm& form, const Model& model, Bits precision)
      : dialect_(form.dialect),
        program_(vocabulary),
        form_(compiled_as_typed(*form.form, program_)),
        timeline_(program_.times().size()),
        evaluator_(program_, timeline_, model.extents(), model.trajectory(precision), precision) {
    if (term_count(program_, form_, model.extents()) > most_coq_terms)
      throw BeyondCoq(fmt::format("on these data its formulas have more than {:.0f} terms", most_coq_terms));
  }

  std::optional<CoqPoint> find(const CoqForm& printed, const Extents& extents, Step last,
                               const Observation* violation) {
    for (point_.t = 0;; ++point_.t) {
      evaluator_.advance_to(point_.t);
      for (TimeId id = 0; id < timeline_.size(); ++id) {
        if (!timeline_[id].latest) timeline_[id].record(point_.t, truth(program_.times()[id].conditions));
      }
      if (point_.t == last) break;
    }
    if (!certainly(truth(form_.hypotheses))) return std::nullopt;
    if (violation != nullptr && !confirm(*violation, *printed.form, extents)) return std::nullopt;
    for (std::size_t k = 0; k < printed.printer.variables().size(); ++k)
      point_.values[printed.printer.variables()[k]] =
          coq_number(*evaluator_.state().variable(k).rational()).as_argument();
    for (const auto& [name, time] : printed.times) {
      const auto found = std::ranges::find(program_.times(), time->name, &FirstTime::name);
      point_.values[name] =
          std::to_string(timeline_[static_cast<TimeId>(found - program_.times().begin())].exact().value());
    }
    point_.accuracy += evaluator_.cancelled_bits;
    return point_;
  }

 private:
  // Of a conjunction. If it is false, one false comparison is all that Coq needs.
  Truth truth(const std::vector<Comparison>& comparisons) {
    Truth all = Truth::yes;
    for (const Comparison& comparison : comparisons) {
      if (!evaluator_.is_due(comparison)) return Truth::no;
      evaluator_.for_each(
          comparison, [&](const Sides& sides) { all = both(all, truth_of(comparison.relation(), sides)); });
    }
    for (const Comparison& comparison : all == Truth::unknown ? std::vector<Comparison>() : comparisons) {
      evaluator_.for_each(comparison, [&](const Sides& sides) {
        if (!comparison.time && truth_of(comparison.relation(), sides) == all) note(comparison, sides);
      });
    }
    return all;
  }

  bool confirm(const Observation& violation, const Form& original, const Extents& extents) {
    const Comparison& check = form_.checks.at(violation.part);
    std::vector<Indices> indices;
    for_each_index(check.ranges, check.source.binder.filter, extents, {}, 0,
                   [&](const Indices& i) { indices.push_back(i); });
    std::size_t element = 0;
    evaluator_.for_each(check, [&](const Sides& sides) {
      if (element++ != violation.element || possibly(truth_of(check.relation(), sides))) return;
      note(check, sides);
      point_.failing = &original.checks[violation.part].source;
      point_.indices = indices.at(violation.element);
      if (!is_tie(sides)) point_.sides.emplace(sides.lhs, sides.rhs);
    });
    return point_.failing != nullptr;
  }

  static bool is_tie(const Sides& sides) { return possibly(truth_of(Relation::equal, sides)); }

  void note(const Comparison& comparison, const Sides& sides) {
    if (is_tie(sides)) return note_tie(comparison, sides);
    const double size = log_height(max(abs(sides.lhs), abs(sides.rhs)).ball());
    const double agreement = size - log_height(abs(sides.lhs - sides.rhs).ball());
    const auto is_extreme = [](const Real& side) {
      return certainly(less(Real(), abs(side))) && std::abs(log_height(abs(side).ball())) > most_coq_digits;
    };
    if (!(agreement < most_coq_digits) || is_extreme(sides.lhs) || is_extreme(sides.rhs))
      throw BeyondCoq(fmt::format("{} needs numbers of more than {:.0f} digits", comparison.source.text,
                                  most_coq_digits));
    point_.accuracy = std::max(point_.accuracy, std::lround(agreement * std::log2(10)));
  }

  void add_model_terms(NodeId id, std::set<NodeId>& seen, std::set<QuantityId>& terms) const {
    if (!seen.insert(id).second) return;
    const Node& node = program_.node(id);
    if (node.op == Op::model_term) terms.insert(node.symbol);
    for (const Operand& operand : node.operands) add_model_terms(operand.node, seen, terms);
  }

  // Intervals cannot show a tie. Coq can where both sides are rational functions of the data.
  void note_tie(const Comparison& comparison, const Sides& sides) {
    if (sides.identical()) return;
    std::set<QuantityId> named = program_.quantities({comparison});
    std::set<NodeId> seen;
    for (const NodeId side : {comparison.lhs.node, comparison.rhs.node}) add_model_terms(side, seen, named);
    const bool at_start = point_.t == 0 || (program_.traits(comparison.lhs.node).constant &&
                                            program_.traits(comparison.rhs.node).constant);
    const auto is_exact = [&](QuantityId id) {
      return dialect_->exact_throughout || program_.vocabulary()[id].varies == Varies::no ||
             (at_start && dialect_->exact_at_start.contains(id));
    };
    if (sides.lhs.rational() == nullptr || sides.rhs.rational() == nullptr ||
        !std::ranges::all_of(named, is_exact))
      throw BeyondCoq(fmt::format("at step {} the sides of {} are exactly equal, which intervals cannot show",
                                  point_.t, comparison.source.text));
    point_.tied.insert(named.begin(), named.end());
  }

  const CoqDialect* dialect_;
  Program program_;
  Form form_;
  Timeline timeline_;
  DomainEvaluator evaluator_;
  CoqPoint point_;
};

}  // namespace

std::optional<CoqPoint> coq_point(const Vocabulary& vocabulary, const CoqForm& form, const Model& model,
                                  Step t, const Observation* violation, Bits precision) {
  if (model.kind().coq != form.dialect)
    throw BeyondCoq("its witness is of the model " + model.kind().name +
                    ", about which its statement in Coq is not");
  return PointFinder(vocabulary, form, model, precision).find(form, model.extents(), t, violation);
}

}  // namespace bnv
