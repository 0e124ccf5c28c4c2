// The words for a step that could not be decided.
#pragma once

#include <string>

#include "check/step_checker.hpp"

namespace bnv {

// A clause that names the hypothesis, and the function that has no value, with its place and its argument.
// The ladder must be at step t, which `assessment` leaves undecided.
std::string why_undecided(const Program& program, const Form& form, const Assessment& assessment,
                          const StepChecker& checker, PrecisionLadder& ladder, Step t);

}  // namespace bnv
