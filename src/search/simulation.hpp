// Gradient descent in floating point, on data whose uniform-margin solution lies along the first axis.
#pragma once

#include "search/rough.hpp"

namespace bnv {

// Each patch is `scale` times a row of x, whose first entry is 1.
struct RoughProblem {
  Extents shape;
  Floats x;
  Floats w0;
  Float scale = 1;
  Float eta = 1;
  Float gamma0 = 1;
};

// With or without batch normalization. False if the data are degenerate.
bool simulate_descent(RoughProblem problem, bool normalised, Step states, RoughRun& run);

}  // namespace bnv
