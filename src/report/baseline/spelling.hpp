// One spelling for formulas that certainly mean the same, so that a baseline forgives a change of spelling.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bnv {

// It is the same whatever the white space, the brackets, the direction of a comparison, the order of terms
// or factors, and the way to write a fraction or log. Empty if the text is no comparison and no expression.
std::optional<std::string> plain_spelling(std::string_view formula);

}  // namespace bnv
