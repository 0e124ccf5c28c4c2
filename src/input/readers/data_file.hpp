// Users' data: a table, a libsvm file or a NumPy array, told apart by content.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "input/readers/data_source.hpp"
#include "kernel/data/samples.hpp"

namespace bnv {

struct InputFile {
  std::filesystem::path path;
  std::string bytes;
};

// Samples::origin says how the file was read. `labels` is the file of --labels, if any. The patches are
// those of the file: `options.patches` only enters the limits, and is for the caller to apply.
Samples parse_data(InputFile data, std::optional<InputFile> labels, const DataOptions& options);

// Refuses data above a limit of data_source.hpp. Without `patches`, max_span does not apply.
void check_data_size(std::size_t samples, std::size_t width, std::optional<std::size_t> patches,
                     const Place& place);

}  // namespace bnv
