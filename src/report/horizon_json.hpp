// What steps = "all" adds to report.json.
#pragma once

#include "report/json.hpp"

namespace bnv {

// `within.worst` and `within.last`, with the true step and both ends of each bound where they were sampled.
Json worst_json(const Check& check);
Json last_json(const Check& check);

void add_certificate(const Check& check, Json& entry);
void add_journey(const ScenarioResult& result, Json& entry);

}  // namespace bnv
