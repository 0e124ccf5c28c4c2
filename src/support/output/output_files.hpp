// Writing a set of files, whole or not at all.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace bnv {

struct OutputFile {
  std::string name;
  std::string content;
  std::function<std::string()> more;  // if set, it gives the rest piece by piece, and then ""
  bool is_absent = false;             // this run has no such file, so an earlier run's is removed
};

// Creates `directory` if need be and fails now if it cannot be written, rather than after a long run.
void prepare_directory(const std::filesystem::path& directory);

// Writes every file in full under a temporary name before it replaces any, so that a failure leaves
// the previous files whole. Runs that share the directory take turns, so its files are those of one run.
void replace_files(const std::filesystem::path& directory, const std::vector<OutputFile>& files);

}  // namespace bnv
