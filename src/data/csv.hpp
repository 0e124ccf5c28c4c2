#pragma once

#include <filesystem>
#include <string>

#include "data/samples.hpp"

namespace bnv {

// One sample a row. `label` names the label column or numbers it from 1; if empty, it is the column
// called label, class, target or y, or else the last. Of the two labels, the greater becomes +1.
// Samples::origin says how the file was read.
Samples read_csv(const std::filesystem::path& path, const std::string& label);
Samples parse_csv(const std::string& text, const std::filesystem::path& path, const std::string& label);

}  // namespace bnv
