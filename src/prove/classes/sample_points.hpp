// Values of the symbols at which the facts about them hold. They only steer searches.
#pragma once

#include "prove/classes/facts.hpp"
#include "prove/work.hpp"

namespace bnv::classes {

struct SamplePoint {
  RationalVector values;  // by symbol
  bool is_exact = true;   // no root had to be rounded
  bool is_inside = true;  // no inequality is tight

  Fraction of(Fraction x) const;  // with the values that there are so far
};

// The usual values come first, where they are allowed. Others lie at or near the ends of their ranges, where
// claims tend to fail.
std::vector<SamplePoint> sample_points(const Facts& facts, std::size_t count, Work& work);

}  // namespace bnv::classes
