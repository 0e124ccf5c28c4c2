// Looks at single points of a scalar claim's domain. The choice of points is heuristic, and the verifier has
// the last word on a counterexample.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "prove/scalar_claim.hpp"
#include "prove/work.hpp"

namespace bnv {

// The certified verdict at one point. It is the only source of `refuted`.
using PointCheck = std::function<Verdict(const RationalVector&)>;

class PointSearch {
 public:
  PointSearch(const ScalarClaim& formula, const PointCheck& at_point, Work& work)
      : claim_(formula), at_point_(at_point), work_(work) {}

  // Each returns whether it found a counterexample.
  bool try_point(const RationalVector& point);
  bool try_box(const Box& box);  // its inner point, and the closed ends in line with that
  bool try_extremes();           // one variable at a time, up to the last powers of ten that a file can hold
  bool try_random(long count);

  // The claim applies if its hypotheses are true on the box, apart from one equation whose sides cross there.
  void look_for_crossing(const Box& box);

  // Where a check fails even further out, at numbers such as 10^(10^100); empty if none is seen to.
  std::string failure_beyond_reach();

  const std::optional<RationalVector>& counterexample() const { return counterexample_; }
  bool has_applied() const { return has_applied_; }            // some point certainly meets the hypotheses
  const std::string& undefined() const { return undefined_; }  // "log is undefined at x = -1", or empty
  const std::optional<RationalVector>& undefined_at() const { return undefined_at_; }

  // From now on, a point that meets the hypotheses ends a search as a counterexample does.
  void stop_at_first_application() { seeks_application_ = true; }

 private:
  bool is_worth_an_exact_look(const RationalVector& point);
  bool try_toward_end(RationalVector point, std::size_t k, int side);
  void move_onto_hypothesis(RationalVector& point, std::size_t k);

  const ScalarClaim& claim_;
  const PointCheck& at_point_;
  Work& work_;
  std::optional<RationalVector> counterexample_;
  bool has_applied_ = false;
  bool seeks_application_ = false;
  std::string undefined_;
  std::optional<RationalVector> undefined_at_;
  long close_calls_ = 0;
  std::uint64_t draws_ = 0;
};

}  // namespace bnv
