// Near w*, a step multiplies the deviation of w by I - c Z^T Q (I + kappa A) Q Z, where Q takes away the
// mean over all patches and A averages over each sample's patches. This bounds that matrix's eigenvalues
// on the part of the span that is orthogonal to w*.
//
// The least is concave and the largest convex in kappa, and both grow with it, so chords between certified
// values bound them. With one patch A = I, and they are proportional to 1 + kappa.
#pragma once

#include <map>

#include "models/paper_engine/geometry.hpp"

namespace bnv {

struct Extremes {
  Ball least;
  Ball largest;
};

class Stiffness {
 public:
  explicit Stiffness(const Geometry& geometry) : geometry_(geometry) {}  // with w*, and of rank 2 or more

  // Every eigenvalue lies between some number in `least` and some number in `largest`. kappa must be
  // finite and not negative.
  Extremes at(const Ball& kappa);

 private:
  struct Knot {
    Ball kappa;
    Extremes extremes;
  };

  const Knot& knot(long index);
  Extremes chord(const Ball& kappa);

  const Geometry& geometry_;
  std::map<long, Knot> knots_;
  long segment_ = 0;  // where the last search ended
};

}  // namespace bnv
