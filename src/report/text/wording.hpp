// The wording that the formats share. Each function takes a part of report.json and gives
// plain text, which the caller escapes for its format.
#pragma once

#include <string>
#include <vector>

#include "report/json/claim_index.hpp"
#include "support/output/text_columns.hpp"

namespace bnv {

std::string counted(std::size_t count, const std::string& noun);
std::string step_text(const Json& t);  // 1e100 rather than its digits
std::string number_text(const Json& enclosure, long digits = 4);
std::string brief_number_text(const Json& enclosure);  // for a table, whatever its exponent
std::string ratio_text(const Json& enclosure);         // never "1" unless the sides agree
std::string slack_text(const Json& step);              // of a step in a claim's `parts`
std::string percent_text(const Json& enclosure);       // of a share

// The left and the right, to as many digits as tell them apart.
std::pair<std::string, std::string> sides_text(const Json& observation);

std::string reading_text(const Json& claim, const Json& step);  // "it reads 2.0455 <= 1.8456"

// "refuted, as expected", "SURPRISE: refuted", "holds here", ...
std::string verdict_text(const Json& claim);

// Whether that entry of `reach` still matters, given what Coq has proved.
bool is_limit_of(const Json& entry, const Json& limit);

// Where the result reaches less far than its verdict suggests: ", on a box only", and as sentences.
std::string reach_tags(const Json& claim);
Lines reach_texts(const Json& claim);

// Whether the claim gives exit status 3.
inline bool falls_short(const Json& claim) { return !claim["shortfall"].is_null(); }

// " (instance 2)", of a check, a counterexample or a tightest step that is about one.
std::string form_suffix(const Json& entry);

// The claim as each of its forms has it. The label is empty if there is only one.
struct LabelledForm {
  std::string label;
  Json claim;
};
std::vector<LabelledForm> forms_of(const Json& claim);

Lines not_in_coq_lines(const Json& report);

std::string tightest_place(const Json& tightest);

std::string unmet_text(const Json& check);

// " in SCENARIO at t = 3", of a claim that is refuted or undecided there.
std::string first_place(const Json& claim, const PlacedChecks& checks);

// The verdict, that place, and why it is not what was expected.
std::string outcome_text(const Json& claim, const PlacedChecks& checks);

struct EvidenceText {
  std::vector<Row> rows;  // a header, then the worst step of each scenario shown
  std::vector<std::string> notes;
};

EvidenceText evidence_text(const Json& claim, const PlacedChecks& checks, bool every_scenario);

}  // namespace bnv
