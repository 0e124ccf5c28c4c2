// A claim of a claim file, compiled.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kernel/language/compiler.hpp"

namespace bnv {

// In the order in which one scenario's verdict overrides another's.
enum class Verdict : std::uint8_t { untested, holds, proved, undecided, refuted };
std::string_view name_of(Verdict verdict);

// The ways in which a claim can be examined only in part. Each fails a run, unless the claim allows it.
enum class Gap : std::uint8_t { untested, undecided, box };
std::string_view name_of(Gap gap);

// One of the plain numbers that a claim is about. A missing end is infinite.
struct Variable {
  std::string name;
  std::optional<Rational> lower;
  std::optional<Rational> upper;
  bool lower_open = true;
  bool upper_open = true;

  std::string domain_text() const;                    // "z in (0, inf)"
  auto operator<=>(const Variable&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

// A claim's formulas, compiled for one meaning of their names.
struct Form {
  std::vector<Comparison> hypotheses;
  std::vector<Comparison> checks;
  std::vector<Proposition> invariants;  // to be proved by induction, and then assumed
  std::set<QuantityId> quantities;
  std::vector<Variable> variables;  // their domains are the first `domain_conditions` hypotheses
  std::size_t domain_conditions = 0;
  bool names_t = false;
  bool about_numbers = false;  // it needs no model, and is proved rather than stepped
  std::size_t instance = 0;    // 0 for the claim as it stands, then its instances from 1
  std::set<Gap> allowed;
  Glossary glossary;
};

// Of a claim's kind: whether it is the statement itself, and no repair or sharper form of one.
inline bool is_original(std::string_view kind) { return kind == "printed" || kind == "stated"; }

// Of `find = "least C"`. The claim is compiled with C defined as one value at a time.
struct Sought {
  std::string name;
  bool is_least = true;
};

using ConstantValues = std::map<std::string, Rational>;  // by the id of the claim; 1 where there is none

struct Claim {
  std::string id;
  std::string title;
  std::string kind;  // printed, stated, repair or sharp
  std::string where;
  std::string note;
  std::string repairs;      // the id of the claim that this one repairs
  std::string change;       // how it differs from that claim, in a few words
  std::string witness;      // the bundled scenario that refutes it
  std::string step_of;      // the result in whose proof this is a step
  std::string result;       // the result that it belongs to, as the catalogue groups claims
  std::string cause;        // the root error that it follows from
  std::string reading;      // how it departs from the letter of the paper
  std::string gap;          // what its proof still lacks
  std::string repaired_by;  // a repair that names another claim as its original
  long revision = 1;
  std::vector<std::string> uses;
  Verdict expect = Verdict::holds;
  bool states_repairs = false;  // and does not leave it to a "-repaired" suffix
  std::vector<Form> forms;      // a scenario checks each whose quantities belong to its model
  Place place;
  std::optional<Sought> sought;

  bool about_numbers() const { return forms.front().about_numbers; }
};

// Sets the form's comparisons, and all that follows from them.
void compile(Form& form, const std::vector<Proposition>& checks, const std::vector<Proposition>& hypotheses,
             Compiler& compiler);

// The same form in another program, without any rewriting.
Form compiled_as_typed(Form form, Program& program);

// The first times that a form names, directly or through the conditions of another.
std::set<TimeId> times_needed(const Program& program, const Form& form);

}  // namespace bnv
