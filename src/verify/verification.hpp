// Scenarios times claims.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "verify/run.hpp"
#include "verify/suite.hpp"

namespace bnv {

struct ClaimResult {
  const Claim* claim = nullptr;
  Verdict verdict = Verdict::untested;  // over the scenarios of this run
  bool witness_refutes = false;         // checked in this run, whether or not the witness is among them
  bool surprise = false;
};

struct Verification {
  Settings settings;
  bool bundled = false;
  std::vector<ClaimResult> claims;
  std::vector<ScenarioResult> scenarios;
};

struct Request {
  std::vector<const Claim*> claims;
  std::vector<Scenario> scenarios;
  bool bundled = false;  // then every verdict must be the expected one
  Settings settings;
  int jobs = 0;
  std::function<void(Step done, Step total)> on_progress = [](Step, Step) {};  // from any thread
};

// The result points into `suite`. It does not depend on `jobs`.
Verification verify(const Suite& suite, const Request& request);

}  // namespace bnv
