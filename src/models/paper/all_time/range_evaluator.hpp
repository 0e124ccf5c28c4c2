// The claims' formulas, read over a range of steps or over a whole region. A formula whose value has no
// bound there throws OutOfReach.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "check/rewrite/evaluator.hpp"
#include "models/paper/all_time/region.hpp"

namespace bnv {

// What is established about a first time such as t0.
struct HittingTimeRange {
  std::optional<StateBounds> state;  // the time is not before its range; if `reached`, it is inside
  bool reached = false;
  bool never = false;
  std::optional<Region> region;  // entered at this very time
  std::string obstacle;          // why it was not reached, or has no region
};

// What is the same at every step.
struct RangeContext {
  const Program& program;
  Evaluator& constants;  // the stepped evaluator, for formulas of the data and the start alone
  Extents extents;
  std::vector<HittingTimeRange> hitting_times;  // by TimeId

  Truth fixed_truth(const Comparison& comparison) const;
};

// The sides of an inequality, in the order in which it claims them.
struct Ordered {
  ExpPolynomial smaller;
  ExpPolynomial larger;
  bool strict = false;
};

class RangeEvaluator {
 public:
  // Both keep references. `entered_at` names the time at which the region was entered, if one does.
  RangeEvaluator(const RangeContext& context, const StateBounds& enclosure);
  RangeEvaluator(const RangeContext& context, const Region& region, std::optional<TimeId> entered_at);

  const ExpPolynomial& value(NodeId id);
  // Of an entry that certainly fails, if one is known; otherwise these enclose the sides of every entry.
  Ordered ordered(const Comparison& comparison);

  // Yes if it holds at every step covered, no if it fails at every one.
  Truth truth(const Comparison& comparison);
  Truth truth(const std::vector<Comparison>& comparisons);

 private:
  ExpPolynomial compute(NodeId id);
  ExpPolynomial quantity(QuantityId which) const;
  ExpPolynomial reduce(const Node& node);
  bool has_entries(const std::vector<Range>& ranges) const;
  ExpPolynomial entry(const Operand& operand, const Indices& outer);
  ExpPolynomial reduce_entries(const Node& node);
  Interval steps(const Rational& first, const Rational& last) const;
  const StateBounds& state_at(TimeId id) const;
  Truth truth_against_time(const Comparison& comparison) const;
  std::optional<ExpPolynomial> difference(NodeId a, NodeId b);
  bool follows_from_entry(const Comparison& comparison);
  bool is(NodeId id, QuantityId which) const;
  bool is_at_entry(NodeId id, QuantityId which) const;
  bool is_gamma_rise(NodeId id) const;
  NodeId operand(NodeId id, std::size_t k) const { return context_.program.node(id).operands[k].node; }
  Op op(NodeId id) const { return context_.program.node(id).op; }

  const RangeContext& context_;
  const StateBounds* state_ = nullptr;
  const Region* region_ = nullptr;
  std::optional<TimeId> entered_at_;
  std::map<NodeId, ExpPolynomial> values_;
};

// The relation with its sides exchanged.
Relation mirrored(Relation relation);

// For a comparison of t with a time: the relation, read with t on the left.
Relation relation_to_time(const Program& program, const Comparison& comparison);

}  // namespace bnv
