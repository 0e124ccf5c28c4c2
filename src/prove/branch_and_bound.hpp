// Proves a claim about plain numbers on its whole domain, by splitting that into boxes on each of which
// the claim is proved or a hypothesis is false.
#pragma once

#include <string>

#include "kernel/language/claim.hpp"
#include "prove/points.hpp"

namespace bnv {

constexpr long scalar_work = 6'000'000;  // for one claim; see work.hpp

struct ScalarProof {
  Verdict verdict = Verdict::undecided;  // `holds` if proved on `box` only
  Box box;
  RationalVector counterexample;
  std::string because;                         // why it is undecided or untested
  std::optional<RationalVector> undefined_at;  // the point, if that is the reason
  bool fails_far_out = false;                  // it is false, but only where no witness can be written
};

ScalarProof prove_scalar(const ScalarClaim& claim, const PointCheck& at_point, long most_work = scalar_work);

}  // namespace bnv
