#include "support/io/files.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include "kernel/diagnostics/input_error.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

namespace fs = std::filesystem;
using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

[[noreturn]] void fail(const fs::path& path, const std::string& action, int code) {
  throw InputError({path.string()}, "cannot " + action + ": " + std::generic_category().message(code));
}

void unify_line_ends(std::string& text) {
  std::size_t end = std::min(text.find('\r'), text.size());
  for (std::size_t k = end; k < text.size(); ++k) {
    const bool is_return = text[k] == '\r';
    if (!is_return || text[k + 1] != '\n') text[end++] = is_return ? '\n' : text[k];
  }
  text.resize(end);
}

}  // namespace

std::string read_bytes(const fs::path& path, std::size_t most_mebibytes) {
  const auto check_size = [&](std::uintmax_t size) {
    if (size <= most_mebibytes << 20U) return;
    throw InputError({path.string()},
                     "this file is above the limit of " + std::to_string(most_mebibytes) + " MiB");
  };
  const Stream stream(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!stream) fail(path, "read", errno);
  std::string bytes;
  std::error_code unsized;  // a pipe is measured as it is read
  if (const std::uintmax_t size = fs::file_size(path, unsized); !unsized) {
    check_size(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
    check_size(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(stream.get()) != 0) fail(path, "read", errno);
  return bytes;
}

std::optional<Decoded> to_utf8(std::string_view bytes, const std::string& encoding) {
  // To iconv an empty name is the locale's encoding, and a suffix such as //IGNORE drops what is not valid.
  if (encoding.empty() || encoding.find('/') != std::string::npos) return std::nullopt;
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  Decoded decoded;
  decoded.text.reserve(bytes.size());
  std::array<char, 1 << 16> block{};
  char* in = const_cast<char*>(bytes.data());  // which iconv only reads
  std::size_t in_left = bytes.size();
  for (bool is_full = true; is_full;) {
    char* out = block.data();
    std::size_t out_left = block.size();
    is_full =
        iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1) && errno == E2BIG;
    if (in_left == 0) iconv(converter, nullptr, nullptr, &out, &out_left);  // a letter that awaited an accent
    decoded.text.append(block.data(), out);
  }
  iconv_close(converter);
  decoded.is_whole = in_left == 0;
  return decoded;
}

std::string decode_text(std::string_view bytes, const std::string& source, const std::string& encoding,
                        const std::string& advice) {
  std::optional<Decoded> decoded = to_utf8(bytes, encoding);
  if (!decoded)
    throw InputError({source},
                     in_quotes(encoding) + " is not the name of an encoding; iconv --list has them");
  std::string text = std::move(decoded->text);
  unify_line_ends(text);
  if (const std::size_t zero = text.find('\0'); zero != std::string::npos || !decoded->is_whole) {
    const auto line = std::ranges::count(std::string_view(text).substr(0, zero), '\n') + 1;
    throw InputError({source, static_cast<std::size_t>(line)},
                     "this line is not " + printable(encoding) + " text; " + advice);
  }
  std::string_view body = text;
  while (body.starts_with(byte_order_mark)) body.remove_prefix(byte_order_mark.size());
  text.erase(0, text.size() - body.size());
  if (text.ends_with('\x1A')) text.pop_back();  // the end-of-file mark of DOS
  return text;
}

std::string read_text(const fs::path& path, std::size_t most_mebibytes) {
  return decode_text(read_bytes(path, most_mebibytes), path.string());
}

std::vector<fs::path> toml_files(const fs::path& directory) {
  std::error_code error;
  if (!fs::is_directory(directory, error)) return {directory};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory, error)) {
    const fs::path& path = entry.path();
    if (lowercase(path.extension().string()) == ".toml" && !path.filename().string().starts_with('.'))
      files.push_back(path);
  }
  if (error) fail(directory, "read", error.value());
  if (files.empty()) throw InputError({directory.string()}, "this directory has no .toml file");
  std::ranges::sort(files);
  return files;
}

}  // namespace bnv
