// Chooses the length of each leap. Heuristics only: every leap that it returns is certified.
#pragma once

#include <optional>

#include "horizon/leap.hpp"

namespace bnv {

struct Effort {
  long digits = 0;  // a leap's defect stays below 10^-digits times the norm of w0
  std::size_t order = 0;
  Bits precision = 0;
};

// Attempt 0 aims at an exact t0 on small data and at a narrow range on large data. Each later one doubles
// the digits.
Effort effort_for(const Problem& problem, const ExactStart& start, int attempt);

class Leaper {
 public:
  // `problem` must outlive the leaper and its leaps.
  Leaper(const Problem& problem, const ExactStart& start, const Effort& effort, LeapRules rules = {});

  // Empty if not even one step can be certified.
  std::optional<Leap> next();
  const Waypoint& here() const { return here_; }

  // Whether the error has grown so large that a region gives better bounds than further leaps would.
  bool has_lost_accuracy() const { return !certainly(less(ldexp(here_.radius, 16), first_norm_)); }

 private:
  const Geometry& geometry_;
  Effort effort_;
  LeapRules rules_;
  Ball eta_;
  Waypoint here_;
  Ball first_norm_;
  Ball tolerance_;
  Rational steps_;
};

}  // namespace bnv
