// Small scenarios of gradient descent, with or without batch normalization.
#pragma once

#include "check/dynamics/search_space.hpp"
#include "models/paper_engine/quantities.hpp"

namespace bnv {

std::unique_ptr<SearchSpace> descent_space(bool normalised, const SearchLimits& limits);
std::map<std::string, LongDoubles> descent_sweeps();

// Each patch is `scale` times a row of x, whose first entry is 1.
struct SimulatedProblem {
  Shape shape;
  LongDoubles x;
  LongDoubles w0;
  LongDouble scale = 1;
  LongDouble eta = 1;
  LongDouble gamma0 = 1;
};

// With or without batch normalization. Null if the data are degenerate.
std::unique_ptr<Simulation> simulate_descent(SimulatedProblem problem, bool normalised);

}  // namespace bnv
