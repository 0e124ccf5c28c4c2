// The runs that `verify --data` adds to its cold and warm one, so that every lemma meets its hypotheses on
// some run made of the user's rows.
#pragma once

#include "models/paper/setup/data_scenarios.hpp"

namespace bnv {

struct AddedRuns {
  std::vector<Scenario> scenarios;
  std::vector<std::string> notes;  // on each run that could not be made
};

// `own` are the runs of data_scenarios for the same `table`. Where a flag says which runs or claims to check,
// they are added only on request.
AddedRuns added_runs(const Suite& suite, const ConfigNode& table, const std::vector<Scenario>& own,
                     bool claims_are_chosen, int jobs);

}  // namespace bnv
