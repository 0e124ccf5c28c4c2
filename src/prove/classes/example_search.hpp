// Seeks vectors and values that meet the facts, and break a goal. Nothing here is trusted: Facts::admit has
// the last word.
#pragma once

#include "prove/classes/facts.hpp"
#include "prove/semidefinite/centre.hpp"

namespace bnv::classes {

// The facts must have no symbols but roots of numbers. The goal may be null.
std::optional<Example> seek_example(const Facts& facts, const Fact* failing_goal, Precision highest,
                                    Work& work);

// The same in fewer dimensions and with shorter numbers, as far as that is found.
Example smaller_example(Example example, const Facts& facts, const Fact& failing_goal, Work& work);

}  // namespace bnv::classes
