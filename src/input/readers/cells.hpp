// What the text of one cell means.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "kernel/arith/rational.hpp"

namespace bnv {

// Empty, "n/a", "#DIV/0!" and the like.
bool is_missing(std::string_view cell);

// "True" or "False", in any case. They count as 1 and 0.
bool is_boolean(std::string_view cell);

// Meant as a number, though perhaps not a valid one: "1.234,5", "12%".
bool looks_numeric(std::string_view cell);

// Neither of those.
bool is_word(std::string_view cell);

// "label", "class" or "target", in any case.
bool is_label_name(std::string_view cell);

// "id", "CustomerId", "row_number" and the like.
bool is_identifier_name(std::string_view cell);

// The cell with a decimal point and no grouping of thousands, if `mark` can be its decimal mark.
std::optional<std::string> plain_number(std::string_view cell, char mark);

// Throws std::invalid_argument as Rational::parse does.
Rational cell_number(std::string_view cell, char mark);

// With either decimal mark.
std::optional<Rational> any_number(std::string_view cell);

// "8", "8.0" and "+8" are one label.
bool same_label(std::string_view a, std::string_view b);

}  // namespace bnv
