// Paths for stiff orbits. A direction that decays at the rate lambda gives the path the factor R(-lambda t),
// where R is a Taylor polynomial of exp, and a leap cannot be longer than |R| stays below 1: about 6 / lambda
// at degree 12. Scaling down the highest terms, as in stabilised Runge-Kutta methods, trades order for a
// longer range. Heuristics only.
#pragma once

#include <cstddef>

#include "models/paper/all_time/step_series.hpp"

namespace bnv {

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

}  // namespace bnv
