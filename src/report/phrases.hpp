// The wording that the terminal and Markdown share. Each function takes a part of report.json and gives
// plain text, which the caller escapes for its format.
#pragma once

#include <string>
#include <vector>

#include "report/json.hpp"

namespace bnv {

using Row = std::vector<std::string>;

std::string text_of(const Json& value);  // a string as it is, an integer in digits, null as ""
std::string number_text(const Json& enclosure, long digits = 4);
std::string ratio_text(const Json& enclosure);  // as 1+2e-60 if that near 1

// Of a lemma or a claim: "refuted, as expected", "SURPRISE: refuted", "holds here", ...
std::string verdict_text(const Json& entry);

std::string headline(const Json& report);
Row lemma_header();
Row lemma_row(const Json& lemma);
std::string tightest_place(const Json& tightest);

// What a reader must not miss: surprises, undecided claims, known witnesses, bounds that say nothing.
std::vector<std::string> cautions(const Json& report);

std::string size_text(const Json& scenario);
std::string health_text(const Json& scenario);
std::string t0_text(const Json& scenario);
std::string agreement_text(const Json& scenario);
std::string unmet_text(const Json& check);
std::string beyond_text(const Json& check);

}  // namespace bnv
