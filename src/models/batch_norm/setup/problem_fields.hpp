// The keys of a batch-normalisation scenario: its data, its start and its step size.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "data/samples.hpp"
#include "io/document.hpp"
#include "models/batch_norm/engine/geometry.hpp"
#include "models/batch_norm/engine/quantities.hpp"
#include "models/batch_norm/experiments/examples.hpp"
#include "readers/data_source.hpp"

namespace bnv {

std::vector<std::string> problem_keys();
Problem read_problem(const ConfigNode& document, const std::filesystem::path& directory,
                     const DataNeeds& needs = {});

// These take any table with a scenario's keys, so that the flags of `verify --data` mean the same.
Samples read_data_file(const ConfigNode& table, const std::filesystem::path& directory,
                       const DataNeeds& needs);
Samples read_samples(const ConfigNode& table, const std::filesystem::path& directory,
                     const DataNeeds& needs = {});
std::shared_ptr<const Geometry> read_geometry(const ConfigNode& table, const std::filesystem::path& directory,
                                              const DataNeeds& needs = {});

Example read_example_3_2(const ConfigNode& table);  // from the keys n and reading

// The distribution of a scenario's data, if its generator is one of the paper's examples.
std::optional<Example> known_distribution(const ConfigNode& document);

// Standard normal inputs with random labels: the setting of the paper's Figure 1.
Samples gaussian_samples(const Shape& shape, std::uint64_t seed);

// Example 3.1 with u = e1: each patch is y u plus N(0, sigma^2) noise in the other coordinates. A
// uniform-margin solution exists however many samples there are.
Samples example_3_1(const Shape& shape, const Rational& sigma, std::uint64_t seed);

}  // namespace bnv
