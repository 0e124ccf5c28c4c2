#include "support/threads/parallel.hpp"

#include <boost/test/unit_test.hpp>

#include "helpers/workspace.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(cpu_quota_test)

struct ControlGroups : Workspace {
  void put(const std::string& name, const std::string& content) const {
    std::filesystem::create_directories(path(name).parent_path());
    write(name, content);
  }
  std::size_t cores() const { return cpu_quota(path("")).value_or(0); }  // 0 for no quota
};

BOOST_FIXTURE_TEST_CASE(the_tightest_group_counts_and_is_rounded_up, ControlGroups) {
  put("proc/self/cgroup", "0::/pod/box\n");
  put("sys/fs/cgroup/pod/box/cpu.max", "max 100000\n");
  BOOST_TEST(cores() == 0U);
  put("sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
  BOOST_TEST(cores() == 3U);
  put("sys/fs/cgroup/pod/box/cpu.max", "800000 100000\n");
  BOOST_TEST(cores() == 3U);
  put("sys/fs/cgroup/cpu.max", "1000 100000\n");
  BOOST_TEST(cores() == 1U);
}

BOOST_FIXTURE_TEST_CASE(version_1_is_read_where_a_container_mounts_its_group, ControlGroups) {
  put("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/box\n0::/\n");
  put("sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "100000\n");
  put("sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  BOOST_TEST(cores() == 0U);
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
  BOOST_TEST(cores() == 2U);
}

BOOST_FIXTURE_TEST_CASE(missing_or_malformed_files_set_no_quota, ControlGroups) {
  BOOST_TEST(cores() == 0U);
  put("proc/self/cgroup", "0::/\n");
  for (const std::string content : {"", "100000", "100000 0", "many"}) {
    put("sys/fs/cgroup/cpu.max", content);
    BOOST_TEST(cores() == 0U, content);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
