// From the verdicts on claims to the verdict on the lemma that they make up.
#pragma once

#include "suite/verification.hpp"

namespace bnv {

using ClaimGroup = std::vector<const ClaimResult*>;

// A lemma as it was printed, or as it is repaired.
struct FormResult {
  ClaimGroup claims;
  long omitted = 0;  // those that the run left out
  Verdict verdict = Verdict::untested;
  std::string formal;  // as FormalStatus::mark
};

struct LemmaResult {
  std::string name;
  ClaimGroup statement;  // of every kind
  ClaimGroup steps;      // of its proof
  FormResult printed;
  FormResult repaired;
};

// A step of a proof counts as a lemma if it was asked for without its own.
std::vector<LemmaResult> lemma_results(const Verification& verification);

}  // namespace bnv
