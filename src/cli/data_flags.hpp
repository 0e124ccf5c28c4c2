#pragma once

#include <vector>

#include "cli/commands.hpp"
#include "verify/scenario.hpp"

namespace bnv {

// The cold and the warm run of `verify --data`.
std::vector<Scenario> data_scenarios(const DataFlags& flags);

// "per_class" is typed as "--per-class".
std::string flag_name(std::string key);

}  // namespace bnv
