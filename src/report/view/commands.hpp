// The commands that a report offers. Each runs in the folder that holds the user's files.
#pragma once

#include "report/text/wording.hpp"

namespace bnv {

// Its lines repeat the claim's counterexample, which it must have.
Lines counterexample_command(const Json& claim);

// Repeats one run for one claim. Empty if the report does not say how that run was made.
std::string run_command(const Json& report, const Json& claim, const Json& scenario);

// Tests a claim that never applied: on the bundled runs, or by a search for a run.
std::string reaching_command(const Json& claim);

// Has Coq check every mark of the bundled claims.
inline constexpr const char* coq_command =
    "bnverify export --suite --out coq && cd coq && coq_makefile -f _CoqProject -o Makefile && make";

// The first run in which the claim fails; may be null.
const PlacedCheck* failing_run(const PlacedChecks& checks);

}  // namespace bnv
