// The whole orbit: leaps from t = 0 until the wanted times are located and a region is entered.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "models/paper/all_time/range_evaluator.hpp"
#include "models/paper/all_time/segment_planner.hpp"

namespace bnv {

struct OrbitEnclosure {
  Effort effort;
  int attempts = 0;
  long leaps = 0;
  std::vector<StateBounds> stretches;           // together they cover every step from 0 to the last one's end
  std::vector<StateBounds> samples;             // single steps, in order; every power of ten is one
  std::vector<HittingTimeRange> hitting_times;  // by TimeId
  std::optional<Region> region;                 // entered within the stretches
  std::string obstacle;                         // why the leaps ended early; empty if they did not
};

using OnStatus = std::function<void(const std::string&)>;

// "leap 120, at t = 3.5e9".
std::string leap_status(long leaps, const Rational& t);

// The data must have w*. `stepped` says what stepping has found, and `context.hitting_times` is ignored. A
// failed attempt is repeated at higher order and precision, up to `most_precision`.
OrbitEnclosure enclose_orbit(
    const Problem& problem, const RangeContext& context, const std::set<TimeId>& wanted,
    const Timeline& stepped, Bits most_precision, const OnStatus& on_status = [](const std::string&) {});

}  // namespace bnv
