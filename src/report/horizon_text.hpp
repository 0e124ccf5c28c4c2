// A scenario with steps = "all", in words.
#pragma once

#include <string>

#include "report/json.hpp"

namespace bnv {

// One sentence: how the orbit was covered, what was proved, and how fast D falls.
std::string horizon_text(const Json& scenario);

// Its certificates and its outlook as Markdown tables; empty for any other scenario.
std::string horizon_markdown(const Json& scenario);

}  // namespace bnv
