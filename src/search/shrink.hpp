#pragma once

#include <functional>

#include "search/family.hpp"

namespace bnv {

// Drops samples, patches and dimensions, and simplifies each number, for as long as `refutes` stays true.
Draft shrink(const Family& family, Draft draft, const std::function<bool(const Draft&)>& refutes);

}  // namespace bnv
