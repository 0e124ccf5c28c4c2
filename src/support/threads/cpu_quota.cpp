#include "support/threads/parallel.hpp"

#include <fstream>
#include <string>

namespace bnv {
namespace {

namespace fs = std::filesystem;

// A group may run for `quota` microseconds in each `period`. Version 2 of control groups has both in one
// file, with "max" for no quota; version 1 has a file for each, with -1.
std::optional<std::size_t> quota_of_group(const fs::path& group) {
  long quota = 0;
  long period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<std::size_t>((quota - 1) / period + 1);
}

}  // namespace

std::optional<std::size_t> cpu_quota(const fs::path& root) {
  std::optional<std::size_t> least;
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is "4:cpu,cpuacct:/path" in version 1, and "0::/path" in version 2.
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
    const fs::path mount = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
    // A container may have its own group mounted at the top, where the longer paths do not exist.
    for (fs::path group = fs::path(path).relative_path();; group = group.parent_path()) {
      const std::optional<std::size_t> quota = quota_of_group(mount / group);
      if (quota && (!least || *quota < *least)) least = quota;
      if (group.empty()) break;
    }
  }
  return least;
}

}  // namespace bnv
