#include "helpers/workspace.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <stdexcept>

#include "support/io/files.hpp"
#include "support/output/output_files.hpp"

namespace bnv::testing {

Workspace::Workspace() {
  std::string pattern = (std::filesystem::temp_directory_path() / "bnverify-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  directory_ = pattern;
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(directory_, ignored);
}

void Workspace::write(const std::string& name, const std::string& content) const {
  replace_files(directory_, {{name, content}});
}
std::string Workspace::read(const std::string& name) const { return read_bytes(path(name)); }

Ran Workspace::run(const std::string& arguments, const std::string& shell_prefix) const {
  // Progress lines come by the clock, and so would make standard error depend on how busy the machine is.
  const std::string command = "export BNVERIFY_NO_PROGRESS=1; cd '" + directory_.string() + "' && " +
                              shell_prefix + " '" BNVERIFY_PROGRAM "' " + arguments +
                              " >stdout.txt 2>stderr.txt";
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("stdout.txt"), read("stderr.txt")};
}

std::string Workspace::program() const { return "'" BNVERIFY_PROGRAM "'"; }

std::filesystem::path test_file(const std::string& relative_path) {
  return std::filesystem::path(BNVERIFY_TESTS) / relative_path;
}

long trials(long usual) {
  const char* effort = std::getenv("BNVERIFY_TEST_EFFORT");
  return effort != nullptr ? usual * std::stol(effort) : usual;
}

std::optional<std::filesystem::path> extra_data() {
  const char* folder = std::getenv("BNVERIFY_EXTRA_DATA");
  return folder != nullptr ? std::optional<std::filesystem::path>(folder) : std::nullopt;
}

}  // namespace bnv::testing
