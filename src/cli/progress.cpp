#include "cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "kernel/diagnostics/text.hpp"

namespace bnv {

Progress::Progress(std::string unit) : unit_(std::move(unit)), on_terminal_(isatty(STDERR_FILENO) != 0) {
  if (std::getenv("BNVERIFY_NO_PROGRESS") != nullptr) return;
  ticker_ = std::jthread([this](const std::stop_token& stop) {
    using namespace std::chrono;
    const steady_clock::time_point start = steady_clock::now();
    const milliseconds interval(on_terminal_ ? 100 : 10'000);
    std::condition_variable_any never;
    std::unique_lock lock(mutex_);
    while (!never.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); }))
      draw(duration_cast<seconds>(steady_clock::now() - start));
  });
}

void Progress::hide() {
  if (!ticker_.joinable()) return;
  ticker_.request_stop();
  ticker_.join();
  if (on_terminal_) std::fputs("\r\033[K", stderr);
}

void Progress::show(long done, long total) {
  done_.store(done, std::memory_order_relaxed);
  total_.store(total, std::memory_order_relaxed);
  shows_count_.store(true, std::memory_order_release);
}

void Progress::show(std::string status) {
  const std::scoped_lock lock(mutex_);
  status_ = std::move(status);
  shows_count_ = false;
}

void Progress::draw(std::chrono::seconds elapsed) {
  constexpr std::size_t width = 68;
  const std::string text = shows_count_ ? fmt::format("Checked {} of {} {} ({}%)", done_.load(),
                                                      total_.load(), unit_, 100 * done_ / total_)
                                        : shortened(printable(status_), width);
  std::fputs(fmt::format("{}{}, {} s{}", on_terminal_ ? "\r\033[K" : "", text, elapsed.count(),
                         on_terminal_ ? "" : "\n")
                 .c_str(),
             stderr);
}

}  // namespace bnv
