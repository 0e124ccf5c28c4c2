// Seeks certificates. Nothing here is trusted: Facts::prove has the last word, and a lemma enters the facts
// only through Facts::add_lemma.
#pragma once

#include "prove/classes/lifting.hpp"
#include "prove/work.hpp"

namespace bnv::classes {

// It may add lemmas on the signs of its weights. The run may be null, if the goal has no unknown.
std::optional<Certificate> seek_certificate(Facts& facts, const Fact& goal, const Lifted* run, Work& work);

// These add what lemmas they can prove: that x is positive or not negative; the sign of each factor of x; and
// the signs of the factors of a fact that has no unknown.
void seek_sign(Facts& facts, const Fraction& x, Is is, Work& work);
void seek_signs_of_factors(Facts& facts, const Fraction& x, Work& work);
void seek_factors(Facts& facts, std::size_t fact, Work& work);

}  // namespace bnv::classes
