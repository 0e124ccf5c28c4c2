// A model's tracks against t in one scenario, with the bounds that its claims put on them. For plots only.
#pragma once

#include <vector>

#include "check/dynamics/model.hpp"
#include "check/tally.hpp"

namespace bnv {

struct TrackCurve {
  Track track;
  ThinnedCurve curve;

  double height(const Ball& value) const {
    return track.logarithmic ? log_height(value) : plain_height(value);
  }
};

// One part of a check, of which one side increases with a track.
struct TrackBound {
  std::size_t track = 0;
  TrackSide side;
  bool upper = false;
  bool on_left = true;
  std::size_t check = 0;
  std::size_t part = 0;
  ThinnedCurve curve;
};

class QuantityCurves {
 public:
  QuantityCurves() = default;  // records nothing
  QuantityCurves(const Model& model, const std::vector<ClaimTally>& checks, Step last_step);

  // The tracks are read at every step. The bounds are read at every early one, then at ever fewer, and at the
  // last.
  void sample(Step t, Evaluator& evaluator, const std::vector<ClaimTally>& checks);

  // `sides` gives the side that holds a bound's track, then the other; or nothing, where it is not to be
  // drawn.
  using SidesOf = std::function<std::optional<std::pair<Ball, Ball>>(const TrackBound&)>;
  void add(double t, const TrackValues& values, const SidesOf& sides);

  const std::vector<TrackCurve>& tracks() const { return tracks_; }
  const std::vector<TrackBound>& bounds() const { return bounds_; }

 private:
  Step next_ = 0;
  Step last_step_ = 0;
  std::vector<TrackCurve> tracks_;
  std::vector<TrackBound> bounds_;
};

}  // namespace bnv
