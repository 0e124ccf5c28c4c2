// Chooses the length of each leap. Heuristics only: every leap that it returns is certified.
#pragma once

#include <optional>
#include <vector>

#include "models/paper/all_time/taylor_segment.hpp"

namespace bnv {

struct Effort {
  long digits = 0;  // a leap's defect stays below 10^-digits times the norm of w0
  std::size_t order = 0;
  Bits precision = 0;
};

// Attempt 0 aims at an exact t0 on small data and at a narrow range on large data. Each later one doubles
// the digits.
Effort effort_for(const Problem& problem, const ExactStart& start, int attempt);

// Paths for stiff orbits. A direction that decays at the rate lambda gives the path the factor R(-lambda t),
// where R is a Taylor polynomial of exp, and a leap cannot be longer than |R| stays below 1: about 6 / lambda
// at degree 12. Scaling down the highest terms, as in stabilised Runge-Kutta methods, trades order for a
// longer range. Heuristics only.
class LeapShape {
 public:
  // The terms up to `order` stay as they are.
  LeapShape(std::size_t degree, std::size_t order);

  std::size_t degree() const { return degree_; }
  long range() const { return range_; }  // about the lambda t up to which |R| < 1
  Path applied_to(Path taylor) const;

 private:
  std::size_t degree_;
  long range_;
  RationalVector factors_;  // of the highest terms
};

class SegmentPlanner {
 public:
  // `problem` must outlive the planner and its leaps.
  SegmentPlanner(const Problem& problem, const ExactStart& start, const Effort& effort,
                 SegmentRules rules = {});

  // Empty if not even one step can be certified.
  std::optional<TaylorSegment> next();
  const EnclosedState& here() const { return here_; }

  // Whether the error has grown so large that a region gives better bounds than further leaps would.
  bool has_lost_accuracy() const { return !certainly(less(ldexp(here_.radius, 16), first_norm_)); }

 private:
  void adapt_shape();

  const Geometry& geometry_;
  Effort effort_;
  SegmentRules rules_;
  Ball eta_;
  EnclosedState here_;
  Ball first_norm_;
  Ball tolerance_;
  Rational steps_;

  std::vector<LeapShape>
      shapes_;  // from the most accurate on; the others are added when a run turns out long
  std::size_t shape_ = 0;
  long leaps_ = 0;
  Rational timed_from_;  // the step from which this shape's trial counts
  Ball last_yield_;      // steps for each unit of work, in the trial before
  bool lowering_ = true;
};

}  // namespace bnv
