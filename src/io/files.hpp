#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bnv {

constexpr std::size_t max_file_mebibytes = 256;

std::string read_bytes(const std::filesystem::path& path, std::size_t most_mebibytes = max_file_mebibytes);

// Empty unless the bytes are valid in the encoding, which is a name that iconv knows.
std::optional<std::string> to_utf8(std::string bytes, const char* encoding);

// UTF-8 with "\n" line ends and no byte order mark. The bytes may be UTF-8, UTF-16 or, failing both,
// Windows-1252. `source` names them in a message.
std::string decode_text(std::string bytes, const std::string& source);

std::string read_text(const std::filesystem::path& path, std::size_t most_mebibytes = max_file_mebibytes);

// The *.toml files directly in a directory, sorted by name, of which there must be one. Any other path
// stands for itself.
std::vector<std::filesystem::path> toml_files(const std::filesystem::path& directory);

struct OutputFile {
  std::string name;
  std::string content;
  std::function<std::string()> more;  // if set, it gives the rest piece by piece, and then ""
};

// Creates `directory` if need be and fails now if it cannot be written, rather than after a long run.
void prepare_directory(const std::filesystem::path& directory);

// Writes every file in full under a temporary name before it replaces any, so that a failure leaves
// the previous files whole. Runs that share the directory take turns, so its files are those of one run.
void replace_files(const std::filesystem::path& directory, const std::vector<OutputFile>& files);

}  // namespace bnv
