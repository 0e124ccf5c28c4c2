// What a reader must not miss beside the opening table, as sentences.
#pragma once

#include "report/view/lemma_view.hpp"

namespace bnv {

// The claims that give an exit status other than 0. Surprises come first.
std::vector<const Json*> unexpected_claims(const Json& report);
Lines alarm_lines(const Json& report, const ClaimIndex& index);  // one for each of them

// "There it reads 2.0455 <= 1.8456.", of the place that first_place names; empty unless the claim is refuted.
std::string first_reading(const Json& claim, const PlacedChecks& checks);

struct Notes {
  std::vector<std::string> results;  // where the user's claims fail, and their constants
  std::vector<std::string> runs;     // what the runs lack or did not reach
  std::vector<std::string> limits;   // where a verdict says less than it seems to
};

Notes notes_of(const Json& report, const ClaimIndex& index, const std::vector<LemmaView>& views);

std::string failure_text(const Json& claim, const PlacedChecks& checks);
std::string unreached_text(const Unreached& missed);  // why, and the command that reaches it

}  // namespace bnv
