// A claim about classes of functions in Coq, printed from its formulas as they were typed. The meaning of its
// words is in Classes.v. Whatever has no counterpart there throws BeyondCoq.
#pragma once

#include "coq/syntax.hpp"
#include "kernel/language/claim.hpp"
#include "prove/classes/facts.hpp"
#include "prove/classes/method.hpp"

namespace bnv {

class ClassStatement {
 public:
  // How a formula is written. A proof needs it without the names of definitions.
  struct Manner {
    bool names_definitions = false;
    std::optional<classes::Moment> averaged;  // the noise of that step is the variable `draw`
    bool drops_means = false;                 // expected(X) is written as X
  };

  ClassStatement(const classes::Method& method, const Form& form);

  std::string text() const;          // defines `claim`
  std::string introduction() const;  // of all before its "forall t"; see hypothesis()

  CoqTerm term(const Formula& formula, classes::Moment moment, const Manner& manner) const;
  std::string comparison(const Proposition& proposition, classes::Moment moment, const Manner& manner) const;
  static std::string step(classes::Moment moment);  // as an argument

  // Of a parameter, a state or a member; or of "grad f", "prox f" and "mean xi".
  const std::string& name(const std::string& typed) const { return names_.at(typed); }
  // Of "given 0", "smooth f", "start w", "update w", "prox f", "mean xi", and the name of an argmin.
  static std::string hypothesis(std::string about);

 private:
  CoqTerm quantity(const Formula& formula, classes::Moment moment, const Manner& manner) const;
  CoqTerm call(const Formula& formula, classes::Moment moment, const Manner& manner) const;
  CoqTerm power(const Formula& formula, classes::Moment moment, const Manner& manner) const;
  void declare(const std::string& typed, const std::string& type);
  void gather(const Formula& formula);
  void add_assumptions();

  const classes::Method& method_;
  const Form& form_;
  CoqNames fresh_;
  std::map<std::string, std::string> names_;
  std::map<const DefinedName*, std::string> definitions_;
  std::vector<std::pair<std::string, std::string>> variables_;   // each name and type
  std::vector<std::string> bindings_;                            // "let ... in"
  std::vector<std::pair<std::string, std::string>> hypotheses_;  // each name and statement
  std::map<std::string, std::vector<std::size_t>> minima_;       // the members of each, by its name
};

}  // namespace bnv
