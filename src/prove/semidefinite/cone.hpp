// An exact rational point of greatest rank in { X >= 0 : <A_i, X> = 0 }. The cone is restricted to the face
// that the numerical solver exposes, until a point lies inside; that point is then rounded. Nothing here is
// trusted.
#pragma once

#include "prove/semidefinite/centre.hpp"

namespace bnv::classes {

struct Cone {
  std::vector<Equation> equations;
  std::vector<std::size_t> sizes;                // of the blocks
  std::vector<std::vector<std::size_t>> wanted;  // in each group, some block must not be zero
};

// weight * vector * vector'
struct Square {
  Rational weight;
  RationalVector vector;
};

struct ConePoint {
  enum class Outcome : std::uint8_t { found, there_is_none, stuck };

  Outcome outcome = Outcome::stuck;
  std::map<std::size_t, std::vector<Square>> blocks;  // each is the sum of these
  std::map<std::size_t, Rational> free;

  bool is_found() const { return outcome == Outcome::found; }
};

std::optional<Rational> best_ratio(const Cone& cone, Ratio ratio, Work& work);  // an estimate

// Raises the precision, up to `highest`, until the numbers show a point or a face.
ConePoint point_in(const Cone& cone, Precision highest, Work& work);

}  // namespace bnv::classes
