// The same run at doubling precisions.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <optional>

#include "check/dynamics/model.hpp"
#include "check/rewrite/evaluator.hpp"
#include "check/settings.hpp"

namespace bnv {

// By step t, the norms of the steps' Jacobians multiplied to about 2^expansion, and the state lost its
// digits.
struct Instability {
  Step t = 0;
  Bits expansion = 0;
};

// A higher rung replays the orbit only when a comparison needs it,
// so one hard claim does not slow the others, nor change their results.
class PrecisionLadder {
 public:
  PrecisionLadder(const Program& program, const Timeline& timeline, const Model& model,
                  const Settings& settings, std::set<NodeId> totals);

  // Moves to step t, and drops the rungs at which the state is no longer resolved, each after `last_look`.
  void advance_to(
      Step t, const std::function<void(Evaluator&)>& last_look = [](Evaluator&) {});

  Evaluator& lowest() { return *rung(0); }

  // Tries each rung from the lowest until `settled` returns true or the cap is reached.
  void climb(const std::function<bool(Evaluator&)>& settled);

  // Those that any rung met, but only the highest says which are undecided.
  std::vector<KinkMet> kinks() const;

  Bits highest_precision() const { return highest_; }
  const std::optional<Instability>& instability() const { return instability_; }  // the last that cost a rung

 private:
  Evaluator* rung(std::size_t level);  // null above the cap
  void add_rung(Bits precision);

  const Program& program_;
  const Timeline& timeline_;
  const Model& model_;
  Bits cap_;
  bool plain_;
  std::set<NodeId> totals_;  // see FormulaEvaluator::keep_totals
  Bits highest_ = 0;
  std::deque<Evaluator> rungs_;
  Step now_ = 0;
  std::optional<Instability> instability_;
  std::vector<KinkMet> kinks_of_dropped_;
};

}  // namespace bnv
