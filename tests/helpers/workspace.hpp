#pragma once

#include <boost/test/unit_test.hpp>
#include <cstdio>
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
  std::string program() const;  // quoted for the shell
  Ran run(const std::string& arguments, const std::string& shell_prefix = "") const;

 private:
  std::filesystem::path directory_;
};

// A file below tests/.
std::filesystem::path test_file(const std::string& relative_path);

// The trials of a random test: `usual`, times $BNVERIFY_TEST_EFFORT if that is set.
long trials(long usual);

// The folder of data sets that may not be shipped, if $BNVERIFY_EXTRA_DATA names one.
std::optional<std::filesystem::path> extra_data();

// For `*boost::unit_test::precondition(has_extra_data)`, so that a test without its data shows as skipped.
inline boost::test_tools::assertion_result has_extra_data(boost::unit_test::test_unit_id /*test*/) {
  if (!extra_data()) std::puts("skipped: BNVERIFY_EXTRA_DATA is not set");  // CTest looks for this
  return extra_data().has_value();
}

}  // namespace bnv::testing
