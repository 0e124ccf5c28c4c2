// Bounds on the state over a range of steps.
#pragma once

#include <map>

#include "models/paper_engine/position.hpp"
#include "models/paper_engine/quantities.hpp"
#include "numerics/interval/interval.hpp"

namespace bnv {

// Encloses the quantities at every step from `first` to `last`. One with an index has a single interval
// for all its entries.
struct StateBounds {
  Rational first;
  Rational last;
  std::map<QuantityId, Interval> values;
  std::map<QuantityId, std::vector<Interval>> entries;  // last index fastest; empty unless asked for

  const Interval& operator[](QuantityId quantity) const { return values.at(quantity); }
};

// That single interval can show that every entry is small, but never that some entry is large.
enum class Entries : std::uint8_t { together, apart };

// The geometry must have w*.
StateBounds state_bounds(const Geometry& geometry, const Position& position, const Ball& gamma,
                         Rational first, Rational last, Entries entries = Entries::together);

StateBounds hull(const StateBounds& a, const StateBounds& b);

}  // namespace bnv
