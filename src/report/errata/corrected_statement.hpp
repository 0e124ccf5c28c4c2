// A corrected result as a paper would state it: symbols, hypotheses, numbered conclusions, and what changed.
// Every formula is that of a claim, so the text cannot drift from what was checked.
#pragma once

#include "report/errata/document.hpp"
#include "report/json/claim_index.hpp"

namespace bnv {

// False if the run left some claims of that result out, so that it would be stated in part only.
bool has_corrected_statement(const Json& report, const ClaimIndex& index, const std::string& result);

Document corrected_statements(const Json& report, const ClaimIndex& index);

}  // namespace bnv
