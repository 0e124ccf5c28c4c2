#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search/hunt.hpp"

namespace bnv {

struct SweepPoint {
  Float value = 0;
  std::optional<Ball> ratio;  // the largest certified one, if some trial met the hypotheses and had one
};

struct Sweep {
  std::vector<SweepPoint> points;
  std::optional<double> slope;  // of log ratio against log value, by least squares
};

std::vector<std::string> sweep_parameters();

// Hunts for the largest ratio at each of a range of values. Every value gets the same seed, so where the
// claim scales exactly, so does the result. Empty if the claim is not about gradient descent.
std::optional<Sweep> sweep(const Program& program, const Claim& claim, const std::string& what,
                           HuntOptions options);

}  // namespace bnv
