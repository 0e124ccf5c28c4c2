// Independent tasks on several threads, with results that do not depend on their timing.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

namespace bnv {

// Runs task(0) .. task(count - 1), started in that order, on `jobs` threads, or if 0 on as many as the
// cores and a container's CPU quota allow. If tasks throw, the exception of the first of them is rethrown,
// whatever the timing.
void run_in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& task);

// The results of task(0) .. task(count - 1), in that order.
template <class Task>
auto map_in_parallel(std::size_t count, int jobs, Task task) {
  std::vector<decltype(task(count))> results(count);
  run_in_parallel(count, jobs, [&](std::size_t k) { results[k] = task(k); });
  return results;
}

// A container may see every core of its machine, and yet get the time of only a few: `docker run --cpus 2`.
// The tightest quota on this process's control group and those above it, in cores, rounded up. Empty if none
// can be read. `root` is the folder that holds proc/ and sys/.
std::optional<std::size_t> cpu_quota(const std::filesystem::path& root = "/");

}  // namespace bnv
