#include "support/threads/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>

#include "kernel/arith/flint.hpp"

namespace bnv {
namespace {

// Those that this process may use, which in a container can be fewer than the machine has.
std::size_t core_count() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
    return std::max(1U, std::thread::hardware_concurrency());
  return static_cast<std::size_t>(CPU_COUNT(&allowed));
}

}  // namespace

void run_in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& task) {
  static const std::optional<std::size_t> quota = cpu_quota();
  const std::size_t threads =
      std::min({count, core_count(), jobs > 0 ? static_cast<std::size_t>(jobs) : quota.value_or(count)});
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::size_t> next = 0;

  // A shared counter rather than a split range, so that long tasks listed first do start first.
  const auto work = [&] {
    for (std::size_t k = next++; k < count; k = next++) {
      try {
        task(k);
      } catch (...) {
        failures[k] = std::current_exception();
        next = count;
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    try {
      while (helpers.size() + 1 < threads) {
        helpers.emplace_back([&] {
          work();
          flint_cleanup();  // the thread's caches
        });
      }
    } catch (const std::system_error&) {
      // The system has no more threads to give, and fewer do the same work.
    }
    work();
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace bnv
