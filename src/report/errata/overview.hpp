// The first pages of the errata: what stands, each result in a line, and each error in a line.
#pragma once

#include "report/errata/errata.hpp"

namespace bnv {

// Those of the suite's findings whose claims are all in this run, and none of them false.
Document findings_overview(const Json& report, const ClaimIndex& index);

Document results_overview(const Json& report, const ClaimIndex& index, const std::vector<Erratum>& errata);

Document errors_overview(const std::vector<Erratum>& errata);

}  // namespace bnv
