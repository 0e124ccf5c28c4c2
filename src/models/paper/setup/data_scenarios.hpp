// The runs of `verify --data`.
#pragma once

#include "models/paper/setup/stable_run.hpp"
#include "suite/suite.hpp"

namespace bnv {

// A cold and a warm start. `table` has the flags under the names of the matching scenario keys.
std::vector<Scenario> data_scenarios(const ModelRegistry& models, const ConfigNode& table,
                                     const SizeCheck& check_size = {}, int jobs = 1);

// Keeps what the request fixes. The norm, and then eta, is the largest power of ten that meets the
// hypotheses on the data and the start in every reading of Lemmas 4.5 and 4.6, or for P > 1 of their patch
// counterparts. The geometry must have w*.
std::optional<RunRequest> request_in_regime(const Suite& suite,
                                            const std::shared_ptr<const Geometry>& geometry,
                                            RunRequest request);

// The runs that `verify --data` adds to its cold and warm one, so that every lemma meets its hypotheses on
// some run made of the user's rows.
struct AddedRuns {
  std::vector<Scenario> scenarios;
  std::vector<std::string> notes;  // on each run that could not be made
};

// `own` are the runs of data_scenarios for the same `table`. Where a flag says which runs or claims to check,
// they are added only on request.
AddedRuns added_runs(const Suite& suite, const ConfigNode& table, const std::vector<Scenario>& own,
                     bool claims_are_chosen, int jobs);

}  // namespace bnv
