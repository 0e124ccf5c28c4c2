// Most claims keep their form when a constant such as L is scaled, if the other parameters, the vectors and
// the values are scaled to match. A proof for L = 1 then gives one for every L, and is far easier to find.
#pragma once

#include "prove/classes/facts.hpp"
#include "prove/work.hpp"

namespace bnv::classes {

class Units {
 public:
  Units(const Facts& facts, const Linear& goal, Work& work);

  std::size_t unit() const { return unit_; }  // a symbol, or `none`
  Linear without_unit(const Linear& x) const;
  Facts without_unit(Facts facts) const;
  Certificate with_unit(Certificate certificate) const;  // of the facts and the goal that were given

 private:
  using Powers = std::map<std::size_t, Rational>;  // of the symbols, and then of the unknowns

  long power_of(const Powers& product) const;
  long power_of(const Linear& form) const;
  Fraction with_unit(const Fraction& x, Key key = key_of_one) const;

  const Facts& facts_;
  const Linear& goal_;
  std::size_t unit_ = none;
  Powers grades_;  // each symbol and unknown scales as this power of the unit
};

}  // namespace bnv::classes
