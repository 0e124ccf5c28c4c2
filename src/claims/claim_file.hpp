#pragma once

#include <vector>

#include "claims/claim.hpp"
#include "io/document.hpp"

namespace bnv {

// Compiles the claims of one file into `program`.
std::vector<Claim> compile_claims(const Field& document, Program& program);

}  // namespace bnv
