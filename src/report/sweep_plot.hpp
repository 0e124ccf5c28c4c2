#pragma once

#include <string>

#include "search/sweep.hpp"

namespace bnv {

// The largest ratio against the parameter, on log axes, with a line at ratio 1.
std::string sweep_svg(const Sweep& sweep, const std::string& claim, const std::string& parameter);

}  // namespace bnv
