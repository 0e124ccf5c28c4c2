// Ctrl-C and SIGTERM. The work runs on a thread of its own, so that one long operation cannot delay them.
#pragma once

#include <csignal>
#include <functional>
#include <stop_token>

namespace bnv {

// While one exists, the two signals wait to be asked for; so they never cut the writing of a report short.
// Create it before any other thread.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();

  // Returns when `work` does, and throws what it throws. After a signal, `work` is asked to stop, and is
  // given a few seconds for as long as `is_worth_waiting`. Then `salvage` is called, perhaps with `work`
  // still running, and the program ends by that signal.
  void run(const std::function<void(std::stop_token)>& work, const std::function<bool()>& is_worth_waiting,
           const std::function<void()>& salvage) const;

 private:
  int take_signal() const;  // 0 if none has come

  sigset_t signals_{};
  sigset_t previous_mask_{};
};

}  // namespace bnv
