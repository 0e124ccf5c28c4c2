// A claim as a proposition in Coq. Each form defines `given`, `check`, the conditions `given_defined` and
// `check_defined`, and
//
//   claim := forall ..., premises -> given_defined -> given -> check_defined /\ check.
#pragma once

#include "check/dynamics/model_kind.hpp"
#include "coq/form_printer.hpp"

namespace bnv {

struct CoqForm {
  const Form* form = nullptr;
  const CoqDialect* dialect = nullptr;  // null for plain numbers
  FormPrinter printer;
  std::string module;  // within the statement; empty if there is only one form
  std::vector<std::string> premises;
  std::vector<std::string> parameters;              // of its four definitions: variables, or times and t
  std::map<std::string, const DefinedTime*> times;  // those among the parameters
};

struct CoqStatement {
  std::string text;              // it defines `claim`, and names neither the claim's id nor its title
  std::set<std::string> models;  // the modules that must have been required
  std::vector<CoqForm> forms;
};

// Throws BeyondCoq.
CoqStatement coq_statement(const ModelRegistry& models, const Claim& claim);

std::string coq_requirements(const std::set<std::string>& models);

}  // namespace bnv
