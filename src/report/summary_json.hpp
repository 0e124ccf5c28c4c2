// The parts of report.json that look across scenarios: one entry for each claim and for each lemma.
#pragma once

#include "report/json.hpp"

namespace bnv {

Json claims_json(const Verification& verification);
Json lemmas_json(const Verification& verification);

}  // namespace bnv
