// Reading files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bnv {

constexpr std::size_t max_file_mebibytes = 256;

std::string read_bytes(const std::filesystem::path& path, std::size_t most_mebibytes = max_file_mebibytes);

// The bytes in UTF-8, as far as they are valid in the encoding, which is a name that iconv knows.
struct Decoded {
  std::string text;
  bool is_whole = false;
};
std::optional<Decoded> to_utf8(std::string_view bytes,
                               const std::string& encoding);  // empty for an unknown name

// UTF-8 with "\n" line ends and no byte order mark. Nothing is guessed: bytes that are no text in the
// encoding are an InputError with `source`, their line and the `advice`.
std::string decode_text(std::string_view bytes, const std::string& source,
                        const std::string& encoding = "UTF-8",
                        const std::string& advice = "save the file as UTF-8");

std::string read_text(const std::filesystem::path& path, std::size_t most_mebibytes = max_file_mebibytes);

// The *.toml files directly in a directory, sorted by name, of which there must be one. Any other path
// stands for itself.
std::vector<std::filesystem::path> toml_files(const std::filesystem::path& directory);

}  // namespace bnv
