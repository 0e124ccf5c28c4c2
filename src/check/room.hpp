// How much room each part of a claim leaves over one run. A part is one of the claim's checks. Nothing here
// bears on a verdict.
//
// The slack of `smaller <= larger` is their difference. The share of the allowance that is used is
//
//   used / (used + slack),
//
// where `used` is the distance to the nearer side from an origin. With the origin 0 that is the ratio of the
// sides. But the ratio of two totals is near 1 whenever little has changed: 1.001 <= 1.5 has hardly used its
// allowance if it began at 1. So where one side has a value that it moves away from, that is a second origin,
// and the lesser share counts; but 0 is no origin for sides that start on either side of it. A bound that is
// attained has the share 1 from any origin. A check of a sign, such as x >= 0 or next(f) <= f, has no
// allowance, and so no share.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "check/step_checker.hpp"
#include "check/thinned_curve.hpp"

namespace bnv {

// Of a check that looks a step ahead: the side that does so, with each next(X) replaced by X. That is the
// origin of its change. Empty for any other check.
std::optional<Operand> unmoved_side(Program& program, const Comparison& check);

// The distance from `origin` to the nearest point of [smaller, larger].
template <class Number>
Number distance_from(const Number& origin, const Number& smaller, const Number& larger) {
  return max(Number(), max(smaller - origin, origin - larger));
}

// The log10 of a step's figures; each may be `no_height`.
struct RoomHeights {
  double slack = no_height;  // of its absolute value
  double ratio = no_height;
  double share = no_height;
};

RoomHeights heights_of(const Observation& seen);
double time_on_a_curve(const Observation& seen);

struct RoomCurves {
  ThinnedCurve slack;
  ThinnedCurve ratio;
  ThinnedCurve share;
  ThinnedCurve ties;  // the steps at which the slack is 0, which has no logarithm

  // `least` is the outcome of the element with the least slack, and `worst` that of the worst.
  void add(double t, bool applies, Outcome least, Outcome worst, const RoomHeights& heights);
};

// The value at the start of the side that moves, or of both if they tie there.
template <class Number>
struct Origin {
  Number value;
  bool is_the_only_one = false;  // 0 lies between the sides there
};

// The four steps are among those that apply and are decided.
struct PartRoom {
  std::optional<Observation> first;
  std::optional<Observation> worst;  // violated, or else with the largest share
  std::optional<Observation> least;  // with the least slack
  std::optional<Observation> last;
  RoomCurves curves;

  enum class Side : std::uint8_t { neither, smaller, larger };
  Side moving = Side::neither;  // the one that follows the run, while the other is a schedule
  std::vector<std::optional<Origin<Interval>>> origins;  // for each value of the indices
  bool checks_a_sign = false;
  bool measures_change = false;  // it has such an origin, or an unmoved side
};

class Room {
 public:
  Room() = default;

  // The steps of a model without dynamics are separate draws, of which no change can be measured.
  Room(const Program& program, const Form& form, bool has_dynamics);

  // A step that was read in full. Steps come in the order of t.
  void add(const std::vector<PartReading>& parts, bool applies);

  // The same for a step of any time that applies, and is on the curves already.
  void rank(const PartReading& part);

  // The element that is violated worst, or else uses the largest share. Its `share` is set.
  Observation fullest_of(const PartReading& part) const;

  const std::vector<PartRoom>& parts() const { return parts_; }
  RoomCurves& curves(std::size_t part) { return parts_[part].curves; }

  // Over all parts; null if no step applied.
  const Observation* least() const;
  const Observation* fullest() const;  // with the largest share; null if none has one

 private:
  // Empty for an equation, a violation, and a tie at the start or at an origin.
  std::optional<Interval> share_of(const Observation& seen) const;
  void start(const std::vector<PartReading>& parts);
  void keep(const Observation& seen, Observation narrowest);

  std::vector<PartRoom> parts_;
  bool has_dynamics_ = false;
  bool waits_ = false;  // for a first time, so that it starts where it first applies
  std::optional<Rational> start_;
};

// Negative for a violation, that of an equation too.
Interval signed_slack(const Observation& seen);

// Whether the first is the worse step of a part: violated, or with visibly more of its allowance used.
bool is_fuller(const Observation& candidate, const Observation& incumbent, bool measures_change = false);

// Whether the first has visibly less slack. A tie counts as 0, and an equation that holds has no slack to
// rank.
bool has_less_slack(const Observation& candidate, const Observation& incumbent);

}  // namespace bnv
