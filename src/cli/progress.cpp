#include "cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <utility>

namespace bnv {

Progress::Progress(std::string unit) : unit_(std::move(unit)), visible_(isatty(STDERR_FILENO) != 0) {
  if (visible_) std::fputs("Setting up...", stderr);
}

Progress::~Progress() { hide(); }

void Progress::hide() {
  if (visible_.exchange(false)) std::fputs("\r\033[K", stderr);
}

void Progress::show(long done, long total) {
  if (!visible_) return;
  const long tick = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(100);
  if (last_tick_.exchange(tick) == tick) return;
  std::fputs(fmt::format("\r\033[KChecked {} of {} {} ({}%)", done, total, unit_, 100 * done / total).c_str(),
             stderr);
}

}  // namespace bnv
