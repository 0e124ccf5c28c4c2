#pragma once

#include <map>

#include "horizon/interval.hpp"
#include "model/position.hpp"
#include "model/vocabulary.hpp"

namespace bnv {

// Encloses the quantities at every step from `first` to `last`. One with an index has a single interval
// for all its entries.
struct Snapshot {
  Rational first;
  Rational last;
  std::map<Quantity, Interval> values;

  const Interval& operator[](Quantity quantity) const { return values.at(quantity); }
};

// The geometry must have w*.
Snapshot snapshot_of(const Geometry& geometry, const Position& position, const Ball& gamma, Rational first,
                     Rational last);

Snapshot hull(const Snapshot& a, const Snapshot& b);

}  // namespace bnv
