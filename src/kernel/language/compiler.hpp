// Adds the nodes of resolved formulas to a program.
#pragma once

#include <map>
#include <vector>

#include "kernel/language/term.hpp"

namespace bnv {

// Cheaper forms of a reduction and of a comparison. Without these, a formula is compiled as it was typed.
struct Rewriting {
  Term (*reduce)(Program&, const Place&, Op, const Binder&, const Term&) = nullptr;
  std::optional<Recentred> (*recentre)(Program&, const Comparison&) = nullptr;
};

class Compiler {
 public:
  explicit Compiler(Program& program, Rewriting rewriting = {}) : program_(program), rewriting_(rewriting) {}

  const Program& program() const { return program_; }
  Operand scalar(const Formula& formula) { return {term(formula).node}; }
  Comparison check(const Proposition& proposition);

  // They must include "t >= t0" for each time whose value they or the `checks` need. Adding it silently
  // would turn a false claim about earlier steps into a true one.
  std::vector<Comparison> hypotheses(const std::vector<Proposition>& propositions,
                                     const std::vector<Comparison>& checks);

 private:
  Term term(const Formula& formula);
  Term build(const Formula& formula);
  Term so_far(const Formula& formula);
  Term defined(const Formula& name);
  TimeId time(const std::shared_ptr<const DefinedTime>& named);
  Comparison hypothesis(const Proposition& proposition);
  bool waits_for(const Comparison& hypothesis, TimeId id) const;

  Program& program_;
  Rewriting rewriting_;
  std::map<std::shared_ptr<const DefinedName>, Term> definitions_;
  std::map<std::shared_ptr<const DefinedTime>, TimeId> times_;
};

}  // namespace bnv
