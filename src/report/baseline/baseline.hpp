// What differs between a saved report and a new one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/json/json.hpp"

namespace bnv {

struct Differences {
  // A changed verdict; something that vanished; a ratio, slack or state whose old and new enclosures are
  // disjoint; a shorter run or a smaller domain. Each is a line that names the claim or the scenario.
  std::vector<std::string> regressions;
  std::vector<std::string> notes;  // new claims and scenarios, and lesser changes, which fail nothing
};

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

}  // namespace bnv
