#pragma once

#include <atomic>
#include <string>

namespace bnv {

// One line on standard error that counts up and erases itself. Silent unless that is a terminal.
class Progress {
 public:
  explicit Progress(std::string unit);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(long done, long total);  // from any thread
  void hide();

 private:
  std::string unit_;
  std::atomic<bool> visible_;
  std::atomic<long> last_tick_ = 0;
};

}  // namespace bnv
