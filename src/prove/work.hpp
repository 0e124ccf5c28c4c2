// The prover's effort is counted in work and not in time, so that its answers are reproducible. A unit is
// about a microsecond.
#pragma once

#include <algorithm>
#include <stdexcept>

namespace bnv {

// An expression is too large, or divides by an exact zero. That way of proving then fails.
class Intractable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Work {
 public:
  explicit Work(long limit) : limit_(limit) {}

  long left() const { return limit_ - spent_; }

  // Call it only from within `attempt`.
  void spend(long units) {
    spent_ += units;
    if (spent_ > limit_) throw Exhausted();
  }

  // The result of `method`, or false if that takes more than `allowance` or meets something intractable.
  template <class Method>
  bool attempt(long allowance, Method method) {
    const long outer = limit_;
    limit_ = std::min(outer, spent_ + allowance);
    bool succeeded = false;
    try {
      succeeded = method();
    } catch (const Exhausted&) {
    } catch (const Intractable&) {
    }
    limit_ = outer;
    return succeeded;
  }

 private:
  struct Exhausted : std::exception {};

  long limit_;
  long spent_ = 0;
};

}  // namespace bnv
