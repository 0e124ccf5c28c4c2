// Proves an inequality under hypotheses, with kinks on either side, by reducing it to signs on boxes. A kink
// becomes two cases, each with one more hypothesis; a hypothesis becomes a change of variable.
#pragma once

#include "prove/sign.hpp"

namespace bnv {

// p > 0, or p >= 0.
struct Inequality {
  Polynomial p;
  bool strict = false;
};

// The conclusion holds at each point of the box where it is defined, and every fact is defined and true.
struct Implication {
  Box box;
  std::vector<Inequality> facts;
  Inequality conclusion;
};

// False means "not proved". It looks ever deeper, until the algebra's work runs out.
bool prove_by_cases(SignProver& signs, const Implication& implication);

}  // namespace bnv
