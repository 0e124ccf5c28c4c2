#include "support/output/output_files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <list>
#include <memory>

#include "kernel/diagnostics/input_error.hpp"

namespace bnv {
namespace {

namespace fs = std::filesystem;

// Removes its file unless that has been put in place.
class TemporaryFile {
 public:
  explicit TemporaryFile(fs::path target)
      : target_(std::move(target)),
        path_(target_.parent_path() / ("." + target_.filename().string() + "." + std::to_string(getpid()))) {}
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() { unlink(path_.c_str()); }

  void write(const OutputFile& file) const {
    if (fs::is_directory(target_)) fail(EISDIR);
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(path_.c_str(), "wb"),
                                                                 std::fclose);
    const auto put = [&](const std::string& text) {
      if (!stream || std::fwrite(text.data(), 1, text.size(), stream.get()) != text.size()) fail(errno);
      return !text.empty();
    };
    put(file.content);
    while (file.more && put(file.more())) {
    }
    if (std::fflush(stream.get()) != 0 || fsync(fileno(stream.get())) != 0) fail(errno);
  }

  void put_in_place() const {
    if (std::rename(path_.c_str(), target_.c_str()) != 0) fail(errno);
  }

 private:
  [[noreturn]] void fail(int code) const {
    throw InputError({target_.string()}, "cannot write: " + std::generic_category().message(code));
  }

  fs::path target_;
  fs::path path_;
};

// The system releases it however the program ends. A file system without locks is written to regardless.
class DirectoryLock {
 public:
  explicit DirectoryLock(const fs::path& directory)
      : descriptor_(open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    flock(descriptor_, LOCK_EX);
  }
  DirectoryLock(const DirectoryLock&) = delete;
  DirectoryLock& operator=(const DirectoryLock&) = delete;
  ~DirectoryLock() { close(descriptor_); }

 private:
  int descriptor_;
};

}  // namespace

void prepare_directory(const fs::path& directory) {
  std::error_code error;
  fs::create_directories(directory, error);
  if (!error && access(directory.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (!error) return;
  throw InputError({directory.string()},
                   "cannot write in this directory: " + error.message() + "; choose another with --out");
}

void replace_files(const fs::path& directory, const std::vector<OutputFile>& files) {
  prepare_directory(directory);
  const DirectoryLock lock(directory);
  std::list<TemporaryFile> drafts;
  for (const OutputFile& file : files) {
    if (!file.is_absent) drafts.emplace_back(directory / file.name).write(file);
  }
  for (const TemporaryFile& draft : drafts) draft.put_in_place();
  for (const OutputFile& file : files) {
    if (std::error_code missing; file.is_absent) fs::remove(directory / file.name, missing);
  }
}

}  // namespace bnv
