// Boxes with rational ends, which may be open or infinite, and where to split them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "kernel/language/claim.hpp"
#include "numerics/interval/interval.hpp"

namespace bnv {

using Box = std::vector<Variable>;

inline bool is_bounded(const Variable& v) { return v.lower && v.upper; }
inline bool is_point(const Variable& v) { return v.lower && v.lower == v.upper; }
inline bool is_positive(const Variable& v) { return v.lower && v.lower->sign() >= (v.lower_open ? 0 : 1); }
bool is_empty(const Variable& v);
bool contains(const Variable& v, const Rational& value);

Variable mirrored(Variable v);  // the range of -v
Variable fixed_at(Variable v, const Rational& value);

// A simple number inside. Equalities lie at simple numbers, and these must become faces. Toward 0 and
// infinity the steps grow, so that a few splits span many orders of magnitude.
Rational inner_point(const Variable& v);
RationalVector inner_point(const Box& box);

// The two sides of inner_point(box[k]), both of which include it.
std::array<Box, 2> halves(const Box& box, std::size_t k);

std::vector<Interval> enclosures(const Box& box, Bits precision);
std::vector<Interval> enclosures(const RationalVector& point, Bits precision);

// The work of a few operations on the ends, which grows faster than their length.
long cost_of_ends(const Box& box);

// "x in [0, 1], y in (0, inf)".
std::string box_text(const Box& box);

}  // namespace bnv
