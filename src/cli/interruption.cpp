#include "cli/interruption.hpp"

#include <pthread.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>

namespace bnv {
namespace {

constexpr std::chrono::milliseconds poll_interval(20);
constexpr int polls_of_grace = 150;

// A shell stops its own script only if its child dies of the signal. No destructor may run, since the
// work may still be using its objects.
[[noreturn]] void die_of(int signal) {
  std::fflush(stdout);  // not every stream: the work may hold the lock of one
  sigset_t only{};
  sigemptyset(&only);
  sigaddset(&only, signal);
  std::signal(signal, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  std::_Exit(128 + signal);  // the first process of a container survives that
}

}  // namespace

Interruption::Interruption() {
  sigemptyset(&signals_);
  sigaddset(&signals_, SIGINT);
  sigaddset(&signals_, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals_, &previous_mask_);
}

Interruption::~Interruption() {
  std::fflush(stdout);
  pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
}

int Interruption::take_signal() const {
  sigset_t pending{};
  sigpending(&pending);
  int signal = 0;
  if (sigismember(&pending, SIGINT) == 1 || sigismember(&pending, SIGTERM) == 1) sigwait(&signals_, &signal);
  return signal;
}

void Interruption::run(const std::function<void(std::stop_token)>& work,
                       const std::function<bool()>& is_worth_waiting,
                       const std::function<void()>& salvage) const {
  std::stop_source stop;
  std::future<void> outcome = std::async(std::launch::async, work, stop.get_token());
  const auto has_ended = [&] { return outcome.wait_for(poll_interval) == std::future_status::ready; };
  int signal = 0;
  while (signal == 0) {
    if (has_ended()) return outcome.get();
    signal = take_signal();
  }
  stop.request_stop();
  int polls = 0;
  while (!has_ended() && is_worth_waiting() && polls < polls_of_grace) ++polls;
  try {
    if (has_ended()) outcome.get();  // if the engines disagree, nothing is reported
    salvage();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  die_of(signal);
}

}  // namespace bnv
