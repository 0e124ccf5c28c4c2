// The fast path's side of check/room.hpp. For one part of a claim, it draws the curves from the filter's
// numbers and remembers the two steps that rank first, which the StepChecker reads in full at the end.
#pragma once

#include <optional>

#include "check/fastpath/comparison_filter.hpp"
#include "check/room.hpp"

namespace bnv {

class PartWatch {
 public:
  explicit PartWatch(Relation relation) : relation_(relation) {}

  // Works out a step's figures, and changes nothing else. False if the result is too coarse to rank it.
  bool measure(const FilterResult& result, const PartRoom& room, bool applies);

  // Both are about the step that was measured last.
  void draw(Step t, bool applies, RoomCurves& curves) const;
  void rank(const PartRoom& room, const KeptState& moment);

  struct Kept {
    KeptState moment;
    Outcome outcome = Outcome::undecided;
  };

  // The steps that have come to rank first since the last call.
  std::vector<Kept> take_kept();
  Outcome last_outcome() const { return last_outcome_; }  // of the step that was ranked last

 private:
  bool measure_share(const FilterResult& result, const PartRoom& room);

  Relation relation_;
  std::vector<Origin<DoubleBall>> origins_;  // unknown where an element has none

  FilterSeverity severity_;
  DoubleBall slack_;
  std::optional<DoubleBall> share_;

  std::optional<DoubleBall> least_slack_;
  std::optional<FilterSeverity> worst_rank_;
  Kept least_;
  Kept worst_;
  Outcome last_outcome_ = Outcome::undecided;
};

}  // namespace bnv
