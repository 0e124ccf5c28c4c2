#include "verify/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <vector>

namespace bnv {

void run_in_parallel(std::size_t count, int jobs, const std::function<void(std::size_t)>& task) {
  if (jobs == 1) {
    for (std::size_t k = 0; k < count; ++k) task(k);
    return;
  }
  const int cores = tbb::this_task_arena::max_concurrency();
  const int threads = jobs > 0 ? std::min(jobs, cores) : cores;
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::size_t> next = 0;

  // A shared counter rather than a split range, so that long tasks listed first do start first.
  tbb::task_arena(threads).execute([&] {
    tbb::parallel_for(0, threads, [&](int) {
      for (std::size_t k = next++; k < count; k = next++) {
        try {
          task(k);
        } catch (...) {
          failures[k] = std::current_exception();
          next = count;
        }
      }
    });
  });
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace bnv
