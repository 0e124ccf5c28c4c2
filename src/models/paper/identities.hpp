// Proves an identity for all data, w and gamma of given sizes, as an identity of algebraic functions of
// the margins u[i, p], with the loss derivatives as further free variables. It assumes only that s and the
// loss derivatives are not zero.
#pragma once

#include <cstddef>

#include "kernel/language/claim.hpp"

namespace bnv {

constexpr std::size_t identity_samples = 4;
constexpr std::size_t identity_patches = 2;

// The largest P up to identity_patches such that every check is an identity for all n up to
// identity_samples and all patch counts up to P; 0 if there is none.
std::size_t prove_identity(const Program& program, const Form& form);

// The same for all these forms, in words; empty if there is none.
std::string identity_proof(const Program& program, std::span<const Form> forms);

}  // namespace bnv
