// Proves a claim about plain numbers on its whole domain, by splitting that into boxes on each of which
// the claim is proved or a hypothesis is false.
#pragma once

#include <functional>
#include <optional>

#include "claims/claim.hpp"
#include "prove/sign.hpp"

namespace bnv {

struct ScalarProof {
  Verdict verdict = Verdict::undecided;  // `holds` if proved on `box` only
  Box box;
  RationalVector counterexample;
  long boxes = 0;
};

// The certified verdict at one point. It is the only source of `refuted`.
using PointCheck = std::function<Verdict(const RationalVector&)>;

ScalarProof prove_scalar(const Program& program, const Form& form, const PointCheck& at_point);

}  // namespace bnv
