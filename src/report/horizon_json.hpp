// What steps = "all" adds to report.json.
#pragma once

#include "report/json.hpp"

namespace bnv {

void add_certificate(const Check& check, Json& entry);
void add_journey(const ScenarioResult& result, Json& entry);

}  // namespace bnv
