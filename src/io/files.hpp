#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace bnv {

// The file as UTF-8 with "\n" line ends and no byte order mark. It may be UTF-8, UTF-16 with a byte
// order mark or, failing both, Windows-1252.
std::string read_text(const std::filesystem::path& path);

// The *.toml files directly in a directory, sorted by name, of which there must be one. Any other path
// stands for itself.
std::vector<std::filesystem::path> toml_files(const std::filesystem::path& directory);

struct OutputFile {
  std::string name;
  std::string content;
};

// Creates `directory` if need be and fails now if it cannot be written, rather than after a long run.
void prepare_directory(const std::filesystem::path& directory);

// Writes every file in full under a temporary name before it replaces any, so that a failure leaves
// the previous files whole.
void replace_files(const std::filesystem::path& directory, const std::vector<OutputFile>& files);

}  // namespace bnv
