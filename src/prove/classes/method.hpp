// A model file that is about classes of functions: its dynamics, and what it says of each function.
#pragma once

#include <cstdint>

#include "circuit/system.hpp"

namespace bnv::classes {

// Such a hypothesis holds at every step or at none.
inline bool is_constant(const Proposition& given) { return given.lhs.constant && given.rhs.constant; }

// A function, an operator or a set of [functions].
struct Member {
  enum class Kind : std::uint8_t { function, map, set };

  std::string name;
  std::string text;  // its class, as typed
  Kind kind = Kind::function;
  std::map<std::string, std::optional<Formula>> properties;  // each with its constant, if it takes one

  std::optional<Formula> minimiser;  // argmin of it, if its class speaks of that

  bool has(const std::string& property) const { return properties.contains(property); }
  const Formula& constant(const std::string& property) const { return properties.at(property).value(); }
  bool is_monotone() const {  // a function, if it is convex
    return kind == Kind::set || has("convex") || has("strongly_convex") || has("monotone") ||
           has("strongly_monotone") || has("cocoercive");
  }
  bool has_one_slope() const {  // at each point
    return has("smooth") || (kind == Kind::map && (has("lipschitz") || has("cocoercive") || !is_monotone()));
  }
};

// A vector that is drawn at each step, with mean 0.
struct Noise {
  QuantitySpec spec;
  Formula variance;  // a bound on the mean of its squared norm
  std::string text;
};

struct Method {
  const System* system = nullptr;
  std::vector<Member> members;
  std::vector<Noise> noises;
  std::map<QuantityId, RationalVector> defaults;  // of the parameters

  const StateVariable* state(QuantityId id) const {
    for (const StateVariable& variable : system->state) {
      if (variable.spec.id == id) return &variable;
    }
    return nullptr;
  }
};

}  // namespace bnv::classes
