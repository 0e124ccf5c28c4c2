// The parameters of a model file: exact numbers and arrays, whose shapes fix the sizes of the index sets.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kernel/language/vocabulary.hpp"
#include "support/io/document.hpp"

namespace bnv {

// Samples, parts and coordinates, and then one for each other letter.
const std::vector<IndexSet>& file_index_sets();
const IndexSet& file_index_set(Range range);

struct ParameterValue {
  std::vector<std::size_t> shape;  // empty if one number stands for every entry
  RationalVector entries;          // last index fastest
  Place place;
};

using ParameterValues = std::vector<ParameterValue>;  // in the order of the model's parameters

// A number, or lists nested as deeply as the parameter has indices.
ParameterValue read_parameter(const ConfigNode& field, const QuantitySpec& spec);

// Of the index sets in `used`. A parameter that has the name of a size is that size. A set that nothing fixes
// is left out, and two sizes for one set are an InputError.
Extents extents_of(std::span<const QuantitySpec> parameters, const ParameterValues& values,
                   std::span<const IndexSet> used);

// Every entry of every parameter, in order.
RationalVector all_entries(std::span<const QuantitySpec> parameters, const ParameterValues& values,
                           const Extents& extents);

// As TOML reads it back; cut with "..." soon after `room` characters.
std::string parameter_text(const ParameterValue& value, std::size_t room = std::string::npos);

}  // namespace bnv
