// The keys of a batch-normalisation scenario: its data, its start and its step size.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "input/readers/sample_fields.hpp"
#include "kernel/data/samples.hpp"
#include "models/paper/experiments/examples.hpp"
#include "models/paper_engine/geometry.hpp"
#include "models/paper_engine/quantities.hpp"
#include "support/io/document.hpp"

namespace bnv {

std::vector<std::string> problem_keys();
Problem read_problem(const ConfigNode& document, const std::filesystem::path& directory,
                     const DataNeeds& needs = {});

// The Generator of the paper: Gaussian data, and Examples 3.1 and 3.2.
Samples generated_samples(const ConfigNode& generator, std::size_t patches, const DataNeeds& needs);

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
