// Guesses at an invariant from which a check follows. Each is then proved as one that the user gave would be.
#pragma once

#include "prove/classes/method.hpp"

namespace bnv::classes {

std::vector<Proposition> guessed_invariants(const Method& method, const Proposition& check);

}  // namespace bnv::classes
