// The points of a model file's ranges that a hunt tries exactly: those made of 0, 1 and -1, and of the middle
// and the ends of each range.
#pragma once

#include <functional>

#include "check/dynamics/search_space.hpp"
#include "models/file/model_file.hpp"

namespace bnv {

// The parameters that are drawn, in order, each with the number of its entries.
using RangedEntries = std::vector<std::pair<const HuntRange*, std::size_t>>;

// First `base` with one parameter, and with every parameter, at each special number; then pairs of
// parameters at 0, 1 and -1. Then, until there are `most`, points in which most entries are special.
std::vector<ExactCandidate> special_points(const ExactCandidate& base,
                                           const std::function<ExactCandidate()>& draw,
                                           const std::function<RangedEntries(const Extents&)>& entries_at,
                                           Random& random, std::size_t most);

}  // namespace bnv
