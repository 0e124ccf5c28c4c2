// Claims and scenarios written inline.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "check/run/run.hpp"
#include "models/paper/builtin.hpp"
#include "models/paper/record/training_record.hpp"
#include "models/paper_engine/geometry.hpp"
#include "suite/catalogue.hpp"
#include "support/random/random.hpp"

namespace bnv::testing {

// Three samples in general position; append eta, steps and a start.
inline const std::string three_samples = "x = [[2, 1, 0], [0, -2, -1], [1, -1, 2]]\ny = [1, -1, 1]\n";
inline const std::string short_run = three_samples + "w0 = [0.3, -0.6, 0.4]\neta = 0.1\nsteps = 10\n";

inline const Vocabulary& vocabulary() { return builtin_models().vocabulary(); }
inline const TrainingRecord& training(const ScenarioResult& result) {
  return dynamic_cast<const TrainingRecord&>(*result.record);
}

Scenario scenario_from(const std::string& toml);
Scenario bundled_scenario(const std::string& relative_path);

// The claims of `toml`, with their results on one scenario.
class Checked {
 public:
  Checked(const std::string& toml, const Scenario& scenario, const Settings& settings = {},
          Sums sums = Sums::separated);

  const ScenarioResult& result() const { return result_; }
  const ClaimTally& operator[](const std::string& id) const;
  const ClaimTally* operator->() const { return &result_.checks.at(0); }

 private:
  std::unique_ptr<Catalogue> catalogue_;
  ScenarioResult result_;
};

// A claim file with one claim, "c". `more` holds its other keys and any tables.
std::string claim(const std::string& check, const std::string& more = "");
Checked check(const std::string& formula, const std::string& scenario = short_run,
              const Settings& settings = {});

// Small integer data of any rank, with one to three patches, at a step size that is often unstable.
Problem random_problem(Random& random);

// Such data with w*, and a start near w* or -w* from which D falls by many orders in a hundred steps.
Problem settling_problem(Random& random);

// Features whose units fall by `ratio` from each to the next, at the step size that `verify --data` picks.
Problem ill_conditioned_problem(const Shape& shape, long ratio, std::uint64_t seed, bool warm = false);

// The message of the InputError that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);
bool has(const std::string& text, const std::string& part);
std::string replaced(std::string text, const std::string& from,
                     const std::string& to);  // every occurrence; there must be one

}  // namespace bnv::testing
