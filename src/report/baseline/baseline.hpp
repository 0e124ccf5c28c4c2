// What differs between a saved report and a new one.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/json/json.hpp"

namespace bnv {

// Null if any part of the path is missing. A baseline need have only the fields that are compared.
const Json& lookup(const Json& object, std::initializer_list<const char*> path);

using JsonIndex = std::map<std::string, const Json*>;
JsonIndex index_by(const Json& list, const char* key);

struct DifferenceGroup {
  std::string heading;
  std::vector<std::string> lines;
};

// A number whose old and new enclosures are disjoint.
struct MovedNumber {
  std::string text;
  double share = 0;  // of the old value, by which it moved
};

// Each line names its claim or its scenario.
struct Differences {
  std::vector<std::string> inputs;  // a weaker formula, a shorter run, or something that vanished
  std::vector<std::string> verdicts;
  std::vector<MovedNumber> numbers;
  std::vector<std::string> notes;    // new claims and scenarios, and lesser changes, which fail nothing
  std::vector<std::string> revised;  // the user's claims that have a new revision
  // Of a failure: what differs in the data, the flags, the formulas or the program.
  std::vector<std::string> causes;

  bool fail() const { return !inputs.empty() || !verdicts.empty() || !numbers.empty(); }

  // A failure in the order in which to read it: causes, verdicts, and the numbers that moved most.
  std::vector<DifferenceGroup> groups() const;
};

// "WHAT moved from 0.41531 to 0.41538 (+0.017%)"; empty unless the two enclosures are disjoint.
std::optional<MovedNumber> movement(const std::string& what, const Json& before, const Json& after);

// The flags that a scenario was run with, but for those that name its files.
std::string flags_text(const Json& scenario);

// Sets `causes`, if the differences fail. Of the two reports it reads `version`, `settings` and `scenarios`.
void find_causes(const Json& baseline, const Json& current, Differences& differences);

// Refuses the report of an interrupted run.
Json read_complete_report(const std::filesystem::path& path);

// `wanted`, unless an incomplete report would replace a complete one there: then a folder inside it.
std::filesystem::path directory_for(const Json& report, std::filesystem::path wanted);

Differences compare_reports(const Json& baseline, const Json& current);

// How a claim's statement differs between two reports.
struct ClaimChange {
  std::string text;
  bool may_weaken = false;  // and no slack in the report would show it
};

// Empty if the formulas are the same but for their spelling and order, and the proved domain has not shrunk.
std::optional<ClaimChange> change_of_statement(const Json& before, const Json& after);

// Of two whole reports: whether a formula names pi, and that has come to mean something else.
std::optional<std::string> change_of_pi(const Json& before, const Json& after);

// Of a model file's [start] and [update], and of the definitions that those use.
std::vector<std::string> changes_of_model(const Json& before, const Json& after);

// One spelling for formulas that certainly mean the same, so that a baseline forgives a change of spelling.
// It is the same whatever the white space, the brackets, the direction of a comparison, the order of terms
// or factors, and the way to write a fraction or log. Empty if the text is no comparison and no expression.
std::optional<std::string> plain_spelling(std::string_view formula);

// baseline.txt: a line for each claim and each run, which can be reviewed in a pull request. Its numbers have
// three digits, so it lets through a program that moves them less. It is TOML.
std::string short_baseline(const Json& report);

// A saved baseline of either kind.
class Baseline {
 public:
  explicit Baseline(const std::filesystem::path& file);

  Differences compare(const Json& report) const;
  Differences compare(const Baseline& later) const;
  const char* file_name() const { return is_short_ ? "baseline.txt" : "report.json"; }  // that a run writes

 private:
  std::filesystem::path file_;
  bool is_short_;
  std::shared_ptr<const Json> content_;
};

}  // namespace bnv
