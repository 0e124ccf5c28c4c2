// Hunts and sweeps on a model file. They draw parameters and run from its start, as a state that was drawn
// might be one that no run reaches.
#pragma once

#include "check/dynamics/search_space.hpp"
#include "models/file/model_file.hpp"

namespace bnv {

std::unique_ptr<SearchSpace> file_space(const ModelFile& file, const SearchLimits& limits);

// By parameter: the values of a single number, or the factors by which to scale an array.
std::map<std::string, LongDoubles> file_sweeps(const ModelFile& file);

}  // namespace bnv
