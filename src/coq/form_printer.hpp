// The formulas of one form of a claim as Coq terms, from the same trees that are checked.
//
// Coq's functions are total: 1 / 0 is 0 there. So each formula also has the conditions under which it is
// defined.
#pragma once

#include "coq/dialect.hpp"
#include "coq/syntax.hpp"
#include "kernel/language/claim.hpp"

namespace bnv {

// What the free names of a formula stand for.
struct CoqScope {
  std::string time = "t";
  long ahead = 0;
  std::map<std::string, std::string> values;  // by their Coq names: of indices, variables and times
  bool* uses_state = nullptr;  // if set, the state at `time` goes by its name, and this records that
};

using CoqConditions = std::vector<std::string>;

// In the module of a model file. It takes the state, and then the free indices in their order.
std::string model_term_name(const Formula& term);

// Whatever has no counterpart in Coq throws BeyondCoq.
class FormPrinter {
 public:
  // The dialect is null for a claim about plain numbers.
  FormPrinter(const Form& form, const Vocabulary& vocabulary, const CoqDialect* dialect);

  const std::string& state_name() const { return state_name_; }
  const std::vector<std::string>& variables() const { return variables_; }
  const std::string& name(const std::string& role, const void* named, const std::string& wanted);
  const std::string& name(const DefinedName& definition) { return name("", &definition, definition.name); }
  const std::string& name(const DefinedTime& time) { return name("", &time, time.name); }
  const std::string& index(const std::string& typed) { return name(typed, nullptr, typed); }
  const std::string& conditions_name(const DefinedName& definition) {
    return name("defined", &definition, definition.name + "_defined");
  }

  // What a definition depends on besides its indices: variables, times and t, in that order.
  std::vector<std::string> context_of(const DefinedName& definition);
  std::vector<std::string> times_in(const Formula& formula);  // those whose value it needs

  CoqTerm term(const Formula& formula, const CoqScope& scope);
  std::string vector_term(const Formula& formula, const CoqScope& scope);
  std::string proposition(const Proposition& proposition, const CoqScope& scope);

  void add_conditions(const Formula& formula, const CoqScope& scope, CoqConditions& conditions);
  void add_conditions(const Proposition& proposition, const CoqScope& scope, CoqConditions& conditions);

 private:
  std::string value(const std::string& name, const CoqScope& scope) const;
  std::string time(const CoqScope& scope) const;
  CoqScope shifted(const Formula& formula, CoqScope scope);
  std::vector<std::string> arguments(const Formula& name, const CoqScope& scope);
  std::string state(const CoqScope& scope) const;
  CoqScope at_each_step(const Formula& total, CoqScope scope);
  CoqTerm so_far(const Formula& formula, const CoqScope& scope);
  CoqTerm model_term(const Formula& formula, const CoqScope& scope);
  CoqTerm leaf(const Formula& formula, const CoqScope& scope);
  bool is_positive(const Formula& formula) const;
  CoqTerm power(const Formula& formula, const CoqScope& scope);
  CoqTerm function(const Formula& formula, const CoqScope& scope,
                   std::vector<std::string>* conditions = nullptr);
  CoqTerm reduced(const std::string& reduction, const Binder& binder, std::string body);
  CoqTerm reduction(const Formula& formula, const CoqScope& scope);
  void add_own_condition(const Formula& formula, const CoqScope& scope, CoqConditions& conditions);
  void add_under(const Binder& binder, const CoqConditions& inner, CoqConditions& conditions);
  std::string conditions_of(const Formula& defined, const CoqScope& scope);
  bool has_conditions(const DefinedName& definition);

  const Vocabulary& vocabulary_;
  const CoqDialect* dialect_;
  CoqNames names_;
  std::map<std::pair<std::string, const void*>, std::string> given_names_;
  std::vector<std::string> variables_;
  std::string state_name_;
  std::map<const DefinedName*, std::vector<std::string>> times_of_;
  std::map<const DefinedName*, bool> has_conditions_;
};

}  // namespace bnv
