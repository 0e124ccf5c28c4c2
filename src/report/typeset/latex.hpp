// Claims typeset from the same trees that are checked. Every result is for math mode, and needs amsmath.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "kernel/language/claim.hpp"

namespace bnv {

// How a paper writes things. In a pattern, #t is the time and #1, #2 are the indices, and round brackets
// around the whole are dropped where they are not needed.
struct Notation {
  const Vocabulary& vocabulary;
  std::map<std::string, std::string> quantities;  // by written name
  // Of indices such as "[j]", of a scenario's keys, and of what the files below `folder` define. If there are
  // any, a definition of those files that is not among them is written out.
  std::map<std::string, std::string> names;
  std::string folder;
  bool spells_out_means = false;  // as a definition hides the letter that counts the terms

  bool shows_every_time = false;  // as for a model file: on each definition that changes with it

  bool writes_out(const DefinedName& definition) const;
};

// One formula a line.
struct FormLatex {
  std::vector<std::string> checks;
  std::vector<std::string> hypotheses;
  std::vector<std::string> definitions;  // then the times
};

FormLatex form_latex(const Form& form, Notation notation);
std::string proposition_latex(const Proposition& proposition, const Notation& notation,
                              const std::string& time = "t", long ahead = 0);
std::string definition_latex(const DefinedName& definition, const Notation& notation);
std::string assignment_latex(const Formula& state, const Formula& value, bool is_start,
                             const Notation& notation);
std::string time_latex(const DefinedTime& time, const Notation& notation);  // with its definition
std::string formula_latex(const Formula& formula, const Notation& notation, const std::string& time = "t");
std::string quantity_latex(const QuantitySpec& spec, const Notation& notation);
std::string name_latex(const std::string& name, const Notation& notation);
std::string number_latex(const std::string& decimal);

}  // namespace bnv
