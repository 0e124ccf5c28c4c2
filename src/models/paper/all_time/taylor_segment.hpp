// Many steps at once, which the report calls a leap.
// Let Y be any polynomial path, and e(t) = Y(t) + F(Y(t)) - Y(t + 1) its defect. If a
// step is L-Lipschitz, L >= 1, on the ball of radius `tube` around each of Y(0), ..., Y(k - 1), then
//
//   |x_t - Y(t)|  <=  (|x_0 - Y(0)| + sum_{j < k} |e(j)|) L^k      for every integer t in [0, k],
//
// by induction on t, provided that the right side is at most `tube`. No differential equation is involved.
#pragma once

#include <functional>

#include "models/paper/all_time/state_bounds.hpp"
#include "models/paper/all_time/step_series.hpp"
#include "models/paper_engine/curvature.hpp"

namespace bnv {

// The true (w, gamma) at step t is within Euclidean distance `radius` of this exact point.
struct EnclosedState {
  Rational t;
  BallVector w;
  Ball gamma;
  Ball radius;
};

EnclosedState first_state(const Problem& problem, const ExactStart& start, Bits precision);

// A parameter, so that tests can show that a wrong bound does not go unnoticed.
struct SegmentRules {
  std::function<Curvature(const Geometry&, const Margins&, const Ball&, const Gradient&)> curvature =
      bnv::curvature;
  std::function<Path(const Geometry&, const Ball&, const MarginPath&)> remainder = step_along;
};

class TaylorSegment {
 public:
  // `path` must start at `from`, and have degree 1 or more.
  TaylorSegment(const Geometry& geometry, Ball eta, const EnclosedState& from, Path path, SegmentRules rules);

  // Bounds the sum of the defects over this many steps.
  Ball defect(const Rational& steps) const;

  // Whether the bound above applies; `total_defect` is defect(steps). The rest needs that it did.
  // More parts give a tighter L.
  bool certify(const Rational& steps, const Ball& total_defect, long parts = 4);

  const Rational& first() const { return first_; }
  const Rational& last() const { return last_; }
  EnclosedState end() const;
  StateBounds over(const Rational& from, const Rational& to) const;
  StateBounds at(const Rational& t) const;  // with each entry apart

  // Whether a shorter range would give much the same bounds.
  bool is_blurred(const Rational& from, const Rational& to) const;
  static Rational middle(const Rational& from, const Rational& to) { return floor((from + to) / 2); }

 private:
  Ball offset(const Rational& t) const { return {t - first_, eta_.precision()}; }
  Ball length(const BallVector& w, const Ball& gamma) const;
  Ball displacement(const Rational& from, const Rational& to) const;
  BallVector centre_at(const Ball& t) const;
  Position position(const Ball& t, const Ball& radius) const;
  Ball norm_at(const Rational& t) const;

  const Geometry& geometry_;
  Ball eta_;
  Path path_;
  MarginPath margins_;
  SegmentRules rules_;
  Series low_defects_;  // the lengths of the Taylor coefficients of e at 0, below the path's degree
  Series speed_;        // |w'(t)| on the path is at most this polynomial, for t >= 0
  Rational first_;
  Rational last_;
  Ball start_radius_;
  Ball radius_;
};

}  // namespace bnv
