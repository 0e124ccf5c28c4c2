// The second opinion. A model's reference engine must agree with the certified one on the first states of
// every run. Each formula is evaluated on it as it was typed, in MPFR numbers, and must agree at the claim's
// first violation, or else, on small data, at the first step at which it applied.
#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "check/dynamics/model.hpp"
#include "check/tally.hpp"

namespace bnv {

// A defect of bnverify, never of its input.
class EngineDisagreement : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

struct Agreement {
  Step steps = 0;
  std::optional<long> digits;  // empty if the reference never settled, or the enclosures were lost
};

class CrossCheck {
 public:
  CrossCheck(const Scenario& scenario, const Program& program, const Timeline& timeline);

  void record_state(Evaluator& certified, Step t);

  // Sets each check's `reference_digits`. Empty if no state was compared.
  std::optional<Agreement> finish(std::vector<ClaimTally>& checks);

 private:
  // Numbers that are compared relative to the largest among them: a quantity, or the sides of a comparison,
  // or their distance.
  struct Probe {
    Step t = 0;
    std::string what;
    BallVector certified;
    std::optional<QuantityId> quantity;
    std::optional<Comparison> comparison;
    std::size_t element = 0;
    ClaimTally* check = nullptr;
    BallVector coarse;  // the reference's values at the last precision
  };

  void add_formula(ClaimTally& check);
  std::vector<BallVector> replay(Bits precision) const;

  const Scenario& scenario_;
  const Program& program_;
  const Timeline& timeline_;
  Program typed_program_;
  Timeline typed_timeline_;
  Step reach_;
  std::map<Step, Bits> depths_{{0, 0}};  // the bits that the reference needs on top, from each step on
  std::vector<Probe> probes_;
  std::optional<Step> steps_;
  Bits precision_ = 128;
};

}  // namespace bnv
