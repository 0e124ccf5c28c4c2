// Proves that an expression is positive, or nonnegative, at every point of a box where it is defined.
//
// Besides interval arithmetic it uses two arguments, which reach unbounded tails and points of equality:
// multiplying by a positive denominator keeps the sign; and F >= 0 if it is so on one face of the box and
// does not fall away from that face.
#pragma once

#include <vector>

#include "claims/scope.hpp"
#include "prove/algebra.hpp"
#include "prove/bounds.hpp"

namespace bnv {

using Box = std::vector<Variable>;

class SignProver {
 public:
  SignProver(Algebra& algebra, Box box) : algebra_(algebra), box_(std::move(box)) {}

  // False means "not proved".
  bool positive(const Polynomial& p, bool strictly);
  Bounds range(const Polynomial& p) const;

 private:
  bool prove(const Polynomial& p, bool strictly, int depth);
  bool by_intervals(const Polynomial& p, bool strictly) const;
  bool by_monotonicity(const Polynomial& p, bool strictly, int depth);
  Polynomial without_denominators(const Polynomial& p);
  Bounds range(AtomId id) const;
  Bounds range(const Monomial& monomial) const;
  bool is_positive(AtomId id) const;
  bool is_smooth(const Polynomial& p) const;

  Algebra& algebra_;
  Box box_;
  int attempts_left_ = 0;
};

}  // namespace bnv
