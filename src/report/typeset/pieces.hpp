// Pieces of LaTeX, and the brackets that they need when they are put together.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bnv {

// How tightly a piece binds. A reduction, such as a sum over i, extends as far to the right as it can.
enum class Binding : std::uint8_t { sum, reduction, product, power, atom };

struct Piece {
  std::string text;
  Binding binding = Binding::atom;

  Piece at_least(Binding needed) const;
};

// The brackets grow only around something tall.
std::string fenced(const std::string& open, const std::string& text, const std::string& close);

Piece product_of(const std::vector<Piece>& factors);  // 1 if there are none
Piece raised(const Piece& base, const std::string& exponent);

// A name as letters: "eta0" is an eta with the subscript 0, and a word is upright.
std::string letters(const std::string& name);

}  // namespace bnv
