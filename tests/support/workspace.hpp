#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace bnv::testing {

struct Ran {
  int status = -1;
  std::string out;
  std::string err;
};

// A temporary directory in which to run the program as a user would.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  std::filesystem::path path(const std::string& name) const { return directory_ / name; }
  void write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const;
  Ran run(const std::string& arguments, const std::string& shell_prefix = "") const;

 private:
  std::filesystem::path directory_;
};

// The folder of data sets that may not be shipped, if $BNVERIFY_EXTRA_DATA names one.
std::optional<std::filesystem::path> extra_data();

}  // namespace bnv::testing
