// Claims with `find`: the trials that the search in suite/constant_search.hpp asks for. Each trial reads the
// claims again with the constant set, so a constant may stand anywhere in a formula, in a claim on any model.
#pragma once

#include "cli/chosen_suite.hpp"
#include "suite/verification.hpp"

namespace bnv {

// The suite in which one claim's constant has one value.
class SuiteAt {
 public:
  SuiteAt(const ClaimSources& sources, const std::string& id, const Rational& value,
          Sums sums = Sums::separated);

  const ChosenSuite& chosen() const { return chosen_; }
  const Suite& suite() const { return chosen_.suite(); }
  const Claim& claim() const { return *suite().catalogue().find(id_); }

 private:
  ChosenSuite chosen_;
  std::string id_;
};

// Checks that claim alone on the scenarios of `request`.
ConstantTrial try_on_runs(const SuiteAt& at, Request request);

FoundConstant constant_of_fact(const ClaimSources& sources, const Claim& claim, const Settings& settings);

// For the commands that cannot look for a constant.
void refuse_find(const Claim& claim, const std::string& command);

}  // namespace bnv
