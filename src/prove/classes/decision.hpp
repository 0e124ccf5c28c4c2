// Decides a claim about classes of functions: by certificates that together cover every step, or by one
// counterexample on a run from the start.
#pragma once

#include "prove/classes/lifting.hpp"

namespace bnv::classes {

constexpr long class_work = 7'000'000;  // for one claim

// One comparison at one moment, with the facts that it may use.
struct Obligation {
  enum class Role : std::uint8_t { check, invariant };

  Role role = Role::check;
  Lifted lifted;
  Fact goal;
  bool is_reversed = false;  // it is the second half of an equation
  Certificate certificate;
};

// The invariants are shown at the steps from `first` to `first + memory`. From there on, a step may use them
// at the `memory + 1` steps before it. Without invariants, the claim follows from any state that many steps
// earlier.
struct Plan {
  std::shared_ptr<const std::vector<Proposition>> invariants = std::make_shared<std::vector<Proposition>>();
  long first = 0;
  long memory = 0;
  std::optional<long> last;  // then there is no induction: each step up to this one is written out
};

struct Refutation {
  Obligation broken;  // whose setting has the parameters
  Example example;
};

struct Decision {
  Verdict verdict = Verdict::undecided;
  std::string obstacle;  // why it is undecided or untested, and what would help
  Plan plan;
  std::vector<Obligation> proof;
  // With an undecided claim, a table that meets the facts, though no member of the classes need pass through
  // it.
  std::optional<Refutation> refutation;
};

enum class Aim : std::uint8_t { verdict, only_a_proof };

// `constants` take the place of the definitions of those names.
Decision decide(const Method& method, const Form& form, const std::map<std::string, Rational>& constants,
                Work& work, Aim aim = Aim::verdict);

// The same goal at the same parameters and step, but with these constants. Throws Intractable.
Obligation lifted_again(const Method& method, const Form& form, const Obligation& before,
                        const std::map<std::string, Rational>& constants, Work& work);

}  // namespace bnv::classes
