#include "io/files.hpp"

#include <iconv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <list>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>

#include "io/input_error.hpp"

namespace bnv {
namespace {

namespace fs = std::filesystem;
using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void fail(const fs::path& path, const std::string& action, int code) {
  throw InputError({path.string()}, "cannot " + action + ": " + std::generic_category().message(code));
}

std::string read_bytes(const fs::path& path) {
  const Stream stream(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!stream) fail(path, "read", errno);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
    bytes.append(block.data(), count);
  }
  if (std::ferror(stream.get()) != 0) fail(path, "read", errno);
  return bytes;
}

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(3 * bytes.size() + 1, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

std::optional<std::string> decode(const std::string& bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return to_utf8(bytes, "UTF-16");
  if (bytes.starts_with("\xEF\xBB\xBF")) return to_utf8(bytes.substr(3), "UTF-8");
  std::optional<std::string> text = to_utf8(bytes, "UTF-8");
  return text ? text : to_utf8(bytes, "WINDOWS-1252");
}

// Removes its file unless that has been put in place.
class Draft {
 public:
  explicit Draft(fs::path target)
      : target_(std::move(target)),
        path_(target_.parent_path() / ("." + target_.filename().string() + "." + std::to_string(getpid()))) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(path_.c_str()); }

  void write(const std::string& content) const {
    if (fs::is_directory(target_)) fail(target_, "write", EISDIR);
    const Stream stream(std::fopen(path_.c_str(), "wb"), std::fclose);
    if (!stream || std::fwrite(content.data(), 1, content.size(), stream.get()) != content.size() ||
        std::fflush(stream.get()) != 0 || fsync(fileno(stream.get())) != 0) {
      fail(target_, "write", errno);
    }
  }

  void put_in_place() const {
    if (std::rename(path_.c_str(), target_.c_str()) != 0) fail(target_, "write", errno);
  }

 private:
  fs::path target_;
  fs::path path_;
};

}  // namespace

std::string read_text(const fs::path& path) {
  const std::optional<std::string> decoded = decode(read_bytes(path));
  if (!decoded || decoded->find('\0') != std::string::npos) {
    throw InputError({path.string()}, "this is not a text file; save it as UTF-8");
  }
  std::string text;
  text.reserve(decoded->size());
  char previous = '\0';
  for (const char byte : *decoded) {
    if (byte != '\n' || previous != '\r') text += byte == '\r' ? '\n' : byte;
    previous = byte;
  }
  return text;
}

std::vector<fs::path> toml_files(const fs::path& directory) {
  std::error_code error;
  if (!fs::is_directory(directory, error)) return {directory};
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory, error)) {
    const fs::path& path = entry.path();
    if (path.extension() == ".toml" && !path.filename().string().starts_with('.')) files.push_back(path);
  }
  if (error) fail(directory, "read", error.value());
  if (files.empty()) throw InputError({directory.string()}, "this directory has no .toml file");
  std::ranges::sort(files);
  return files;
}

void prepare_directory(const fs::path& directory) {
  std::error_code error;
  fs::create_directories(directory, error);
  if (error) fail(directory, "create the directory", error.value());
  if (access(directory.c_str(), W_OK) != 0) fail(directory, "write", errno);
}

void replace_files(const fs::path& directory, const std::vector<OutputFile>& files) {
  prepare_directory(directory);
  std::list<Draft> drafts;
  for (const OutputFile& file : files) drafts.emplace_back(directory / file.name).write(file.content);
  for (const Draft& draft : drafts) draft.put_in_place();
}

}  // namespace bnv
