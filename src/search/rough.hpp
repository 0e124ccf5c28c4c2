// Claims evaluated in hardware floating point, a thousand times faster than certified. This only steers
// the search: nothing here decides a verdict.
#pragma once

#include <vector>

#include "claims/claim.hpp"

namespace bnv {

using Float = long double;  // for its range: hypotheses hold powers such as w0_norm^-4
using Floats = std::vector<Float>;

// A run's first few states. Each holds a table for every quantity, or the variables of a scalar claim.
struct RoughRun {
  Extents extents;
  std::vector<std::vector<Floats>> states;
  Floats variables;
};

struct Score {
  Float miss = 0;      // how far outside the hypotheses, as a sum of logarithms; 0 inside
  Float pressure = 0;  // inside them, the logarithm of the largest ratio; positive suggests a violation

  bool inside() const { return miss == 0; }
  bool beats(const Score& other) const {
    return miss != other.miss ? miss < other.miss : pressure > other.pressure;
  }
};

class RoughEvaluator {
 public:
  RoughEvaluator(const Program& program, const Form& form);

  // The best of steps 0 .. steps - 1. The run must reach `lookahead` steps further.
  Score score(const RoughRun& run, Step steps);

 private:
  Float miss(const std::vector<Comparison>& conditions, Step t);
  Float pressure(const Comparison& comparison, Step t);
  Float value(const Operand& operand, const Indices& outer, Step t);
  Float compute(const Node& node, const Indices& indices, Step t);
  Step arrival(TimeId id);

  const Program& program_;
  const Form& form_;
  const RoughRun* run_ = nullptr;
  Step steps_ = 0;
  Floats numbers_;                 // by node
  std::vector<Step> arrivals_;     // by time; negative until worked out
  Floats kept_;                    // the values without indices, by step and node
  std::vector<unsigned> kept_in_;  // the call of `score` that each belongs to
  unsigned call_ = 0;
};

Float to_float(const Rational& value);
Rational to_rational(Float value);  // a decimal of 19 digits

}  // namespace bnv
