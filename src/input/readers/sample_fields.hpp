// The keys of a scenario that say which data it has. The flags of `verify --data` are read as such a table
// too.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>

#include "input/readers/data_source.hpp"
#include "kernel/data/samples.hpp"
#include "support/io/document.hpp"

namespace bnv {

// All but x and y, which a model file may have as parameters. Those from "label" on say how to read a file.
inline constexpr std::array data_keys{
    "data",   "generator", "per_class", "patches", "center",        "scale",   "copies",  "label",
    "labels", "classes",   "ignore",    "header",  "labels_header", "decimal", "indices", "encoding"};
constexpr auto max_data_size = static_cast<long>(std::max(max_samples, max_row_length));

// Draws the samples that a [generator] table describes, each with that many patches.
using Generator =
    std::function<Samples(const ConfigNode& table, std::size_t patches, const DataNeeds& needs)>;

Samples read_samples(const ConfigNode& table, const std::filesystem::path& directory,
                     const Generator& generate, const DataNeeds& needs = {});
Samples read_data_file(const ConfigNode& table, const std::filesystem::path& directory,
                       const DataNeeds& needs);

void keep_per_class(Samples& samples, std::size_t count);
void center(Samples& samples);  // subtracts the mean patch
void rescale(Samples& samples, const Rational& factor);

const ConfigNode& data_source(const ConfigNode& table);  // the one of x, data and generator that it has
std::size_t read_patches(const ConfigNode& table);
std::size_t size_of(const ConfigNode& field);
void refuse(const ConfigNode& table, std::string_view key, const std::string& reason);  // if it has that key

}  // namespace bnv
