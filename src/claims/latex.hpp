// Claims typeset from the same trees that are checked.
#pragma once

#include <string>

#include "claims/claim.hpp"

namespace bnv {

// A paragraph with displayed formulas. It needs amsmath.
std::string claim_latex(const Claim& claim, Vocabulary vocabulary);

}  // namespace bnv
