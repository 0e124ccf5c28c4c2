// Proposes a point of greatest rank in the cone { X >= 0 : <A_i, X> = 0 }, where X is block diagonal.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>

#include "kernel/arith/rational.hpp"
#include "prove/work.hpp"

namespace bnv::classes {

// The entry X[i][j] of a block, with i <= j. In the free block it is any number, and j is 0.
struct Cell {
  static constexpr std::size_t free_block = SIZE_MAX;

  std::size_t block = 0;
  std::size_t i = 0;
  std::size_t j = 0;

  auto operator<=>(const Cell&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

using Equation = std::map<Cell, Rational>;

// The rows of a matrix V, for the face X = V Y V' of a block.
using Face = std::vector<std::map<std::size_t, Rational>>;

struct Centre {
  bool is_empty = false;              // it seems that only X = 0 is in the cone
  Equation point;                     // empty unless it seems to lie inside
  std::map<std::size_t, Face> faces;  // by block: those that seem to hold the whole cone
};

enum class Precision : std::uint8_t { doubles, doubled, quadrupled };

// Of two blocks that are single numbers.
struct Ratio {
  std::size_t above = 0;
  std::size_t below = 0;
  bool is_least = true;
};

// For both, the equations must be independent and have no free cell. The ratio has about eight digits.
std::optional<Rational> best_ratio(const std::vector<Equation>& equations,
                                   const std::vector<std::size_t>& sizes, Ratio ratio, Work& work);
Centre centre_of(const std::vector<Equation>& equations, const std::vector<std::size_t>& sizes,
                 Precision precision, Work& work);

}  // namespace bnv::classes
