// Model files written inline.
#pragma once

#include <string>

#include "check/run/run.hpp"
#include "models/file/file_model.hpp"
#include "models/file/model_suite.hpp"

namespace bnv::testing {

// `settings` are the keys of a scenario.
class InlineModel {
 public:
  explicit InlineModel(const std::string& toml, const std::string& settings = "")
      : suite_(parse_document(toml, "m.toml"), {}),
        scenario_(suite_.own_scenario(parse_document(settings, "s.toml").entries())) {}

  const Suite& suite() const { return suite_.suite(); }
  const FileModel& model() const { return dynamic_cast<const FileModel&>(*scenario_.model); }
  QuantityId id(const std::string& name) const {
    return std::ranges::find(model().kind().quantities, name, &QuantitySpec::name)->id;
  }

  Table at(Step t, const std::string& name, Bits precision = 256) const {
    const auto orbit = model().fast_trajectory(precision);
    for (Step k = 0; k < t; ++k) orbit->next();
    return orbit->next()->quantity(id(name));
  }

  const ScenarioResult& run(const Settings& settings = {}) {
    const Catalogue& catalogue = suite().catalogue();
    return result_ = run_scenario(scenario_, {catalogue.program(), catalogue.select({}, ""), {}, settings});
  }

  // It runs the model if need be.
  const ClaimTally& operator[](const std::string& claim) {
    if (result_.checks.empty()) run();
    return *std::ranges::find(result_.checks, suite().catalogue().find(claim), &ClaimTally::claim);
  }

 private:
  ModelSuite suite_;
  Scenario scenario_;
  ScenarioResult result_;
};

// For a model that is only to be stepped. It comes last in its file.
inline const std::string any_claim = "\n[[claim]]\nid = 'any'\ncheck = 't >= 0'\n";

}  // namespace bnv::testing
