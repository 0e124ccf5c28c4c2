#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "claims/program.hpp"
#include "claims/timeline.hpp"

namespace bnv {

struct Sides {
  const Real& lhs;
  const Real& rhs;

  // One and the same number, as gamma and at(t0, gamma) are at t0: equal, however wide its enclosure.
  bool identical() const { return &lhs == &rhs && lhs.ball().is_finite(); }
};

// Evaluates a program along one trajectory, on demand: a node is computed when first needed at a time,
// and a constant only once.
class Evaluator {
 public:
  Evaluator(const Program& program, const Timeline& timeline, Extents extents,
            std::unique_ptr<Trajectory> trajectory, Bits precision);

  Bits precision() const { return precision_; }

  // Moves forward to step t. The timeline must already cover every earlier step.
  void advance_to(Step t);
  const State& state() { return *frame(now_).state; }

  // Whether every time that the comparison needs the value of may have been reached.
  bool is_due(const Comparison& comparison) const;

  Real value(const Operand& scalar);

  // Visits the two sides for each value of the comparison's indices. It must be due.
  void for_each(const Comparison& comparison, const std::function<void(const Sides&)>& visit);

 private:
  struct Frame {
    Step t = 0;
    std::unique_ptr<State> state;
    std::vector<Table> tables;  // by node; empty until needed
  };

  Frame& frame(Step t);
  bool is_anchor(Step t) const;
  const Real& fetch(const Operand& operand, const Indices& outer, Frame& at, Real& scratch);
  const Table& table(NodeId id, Frame& at);
  bool is_uniform(const Operand& operand, Frame& at);
  Real compute(const Node& node, const Indices& indices, Frame& at);
  Real reduce(const Node& node, const Indices& indices, Frame& at);
  Real time_so_far(const Arrival& arrival, Step t) const;
  Real exact(const Rational& value) const { return {value, precision_}; }

  const Program& program_;
  const Timeline& timeline_;
  Extents extents_;
  std::unique_ptr<Trajectory> trajectory_;
  Bits precision_;
  std::vector<bool> tabulated_;
  std::vector<Table> constants_;
  std::map<Step, Frame> frames_;
  Step produced_ = 0;
  Step now_ = 0;
};

// The value of a formula that names no quantity.
Real evaluate_constant(const Program& program, const Operand& scalar, Bits precision);

}  // namespace bnv
