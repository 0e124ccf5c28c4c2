// The cheaper forms that the compiler may add to a formula. The kernel and the reference use neither.
#pragma once

#include <optional>

#include "kernel/language/program.hpp"
#include "kernel/language/term.hpp"

namespace bnv {

// The reduction as written. For a sum or mean of a short polynomial in terms of one sample each, the cheap
// form comes with it.
Term reduced(Program& program, const Place& place, Op op, const Binder& binder, const Term& body);

// Empty if nothing cancels.
std::optional<Recentred> recentre(Program& program, const Comparison& comparison);

}  // namespace bnv
