// A region around the ray of w* that the orbit never leaves, and the bounds that hold inside it for ever.
// docs/paper/invariant-region.md has the proof.
#pragma once

#include <map>

#include "models/paper/all_time/state_bounds.hpp"
#include "numerics/interval/exp_polynomial.hpp"

namespace bnv {

// What the region needs to know of the data and the step size. The data must have w*.
struct RegionConstants {
  RegionConstants(const Problem& problem, Bits bits);

  Bits precision;
  long patches;
  Ball eta;
  Ball lambda_min;
  Ball lambda_max;
  Ball w_star_norm;
  Ball reach;  // the largest distance from a patch to span(w*)
  // The variance of <r, z_k> is between these times |r|^2, for r in the span and orthogonal to w*.
  Ball least_variance;
  Ball most_variance;
};

// The entry is one step, which is only known to lie from `first` to `last`. Each curve is a function of
// x, the rise of P gamma since the entry.
struct Region {
  Rational first;
  Rational last;
  std::map<QuantityId, ExpPolynomial> curves;
  ExpPolynomial elapsed;     // the steps since the entry
  ExpPolynomial gamma_rise;  // gamma, less gamma at the entry
  ExpPolynomial shrinkage;   // the residual is this times the residual at the entry
  ExpPolynomial margin_gap;  // u[i, p] / w_norm - 1 / w_star_norm
  Interval eta_patches;
  Bits precision = 0;

  Interval rise_at(const Rational& t) const;  // x at a step t >= last
  StateBounds at(const Rational& t) const { return over(t, t); }

  // As TaylorSegment's, for steps from `last` on.
  StateBounds over(const Rational& from, const Rational& to) const;
  bool is_blurred(const Rational& from, const Rational& to) const;
  static Rational middle(const Rational& from, const Rational& to);
};

// `entry` must enclose the state at one step within its range. Throws OutOfReach if a test fails.
Region enter_region(const RegionConstants& constants, const StateBounds& entry);

}  // namespace bnv
