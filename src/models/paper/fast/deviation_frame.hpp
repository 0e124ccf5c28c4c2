// Deviation coordinates: w = along * w* + across, with `across` orthogonal to w*. The error of `across` has a
// radius of its own, which shrinks as `across` does, so a fixed precision serves however small D becomes.
#pragma once

#include <optional>
#include <vector>

#include "models/paper/fast/fixed_geometry.hpp"
#include "models/paper/fast/stiffness.hpp"
#include "models/paper_engine/orbit.hpp"

namespace bnv {

// The true `across` is within `radius` of the part of the vector `centre` that is orthogonal to w*.
// `along` and `gamma` gather many small steps, so they may carry more bits than the rest.
struct DeviationPoint {
  Ball along;
  FixedVector centre;
  Magnitude radius;
  Ball gamma;
  FixedVector margins;  // of the centre
};

// What a step in these coordinates needs of the geometry.
class DeviationFrame : public FixedGeometry {
 public:
  DeviationFrame(const Geometry& geometry, Bits precision);  // with w*, and of rank 2 or more

  DeviationPoint enter(const OrbitBall& ball) const;
  OrbitBall leave(const DeviationPoint& point) const;

  // Takes away what no step would shrink: a multiple of w* if given, and coordinates that give no margin.
  // Then it makes the coordinates exact, and returns how far that may have moved the vector.
  Magnitude settle(FixedVector& coordinates, const std::optional<Ball>& multiple) const;

  Stiffness& stiffness() { return stiffness_; }

 private:
  std::vector<FixedVector> null_;
  std::vector<FixedVector> null_dual_;
  Stiffness stiffness_;
};

}  // namespace bnv
