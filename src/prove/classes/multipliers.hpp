// Seeks a certificate of a given degree as a point in a cone. The weights of the facts and of the squares are
// sums of products of the parameters' own inequalities, perhaps times squares.
#pragma once

#include <set>

#include "prove/classes/facts.hpp"
#include "prove/semidefinite/cone.hpp"

namespace bnv::classes {

struct Degree {
  std::size_t factors = 0;  // the most inequalities of the parameters in one product
  short squared = 0;        // the degree of the polynomials that are squared
  bool has_squares = true;  // of vectors
};

struct Multipliers {
  ConePoint::Outcome outcome = ConePoint::Outcome::stuck;
  std::optional<Certificate> certificate;
};

// Of the facts that have unknowns, it uses only those that are `allowed`.
Multipliers seek_multipliers(const Facts& facts, const Fact& goal, const std::set<std::size_t>& allowed,
                             const std::vector<Linear>& hints, Degree degree, Precision highest, Work& work);

// The least or greatest C >= 0 for which goal + C*term has a certificate. The only symbols are roots of
// numbers.
std::optional<Rational> estimate_best_factor(Facts facts, const Linear& goal, const Linear& term,
                                             bool is_least, Work& work);

// A basis of the directions that the forms see, such as w - argmin(f), and not w and argmin(f). Each has the
// coefficient 1 at its key, which no other has. A solution is a key only where it must be.
std::vector<std::pair<std::size_t, Linear>> directions_in(const std::vector<Linear>& forms,
                                                          const Facts& facts, Work& work);

}  // namespace bnv::classes
