// The end of `hunt` and of `sweep`: from the verdicts of a claim's forms to the exit status.
#pragma once

#include "cli/commands.hpp"

namespace bnv {

// This replays the claim's own witness where that can matter, and says so if only the witness refutes it.
Examination examination_of(const Suite& suite, const Claim& claim, std::vector<Verdict> forms);

// Prints why each claim that is not confirmed falls short.
ExitStatus conclude(const Suite& suite, const std::vector<Examination>& examinations);

// "SURPRISE " for a refutation that was not expected.
const char* alarm_for(const Claim& claim);

}  // namespace bnv
