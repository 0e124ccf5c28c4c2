// The tables that make a model file one about classes of functions: [functions] and [random].
#pragma once

#include "input/parse/resolver.hpp"
#include "prove/classes/method.hpp"

namespace bnv {

// Without a resolver, the constants of its class are left out.
classes::Member read_member(const ConfigNode& entry, Resolver* resolver);
std::string kind_word(const classes::Member& member);  // see ModelNames::members

// Whether a start is a vector, which its key need not say.
bool is_vector_valued(const Expression& start, const ModelNames& names,
                      const std::vector<QuantitySpec>& declared);

}  // namespace bnv
