// The one rule for passing. `verify`, `hunt` and `sweep` each say what they found of every claim, and their
// exit status follows from `rule_on` alone.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "suite/suite.hpp"

namespace bnv {

// What a command found out about one claim.
struct Examination {
  const Claim* claim = nullptr;
  Verdict verdict = Verdict::untested;  // of a fact about numbers, `holds` means on a box only
  std::vector<Verdict> forms;           // the verdict of each
  const Form* refuted_form = nullptr;   // by a counterexample, such as the claim's own witness
  bool is_proved_for_all_t = false;     // in each scenario in which it applies
  bool was_asked_for = true;            // and did not merely come with the bundled suite
  std::string inexcusable;              // a shortfall that no `allow` excuses, as a `find` without an answer
};

struct Occasion {
  bool is_whole_suite = false;  // on its own scenarios, where each of its claims must come out as it says
  bool is_complete = true;      // otherwise the run was interrupted
};

// From best to worst.
enum class Passing : std::uint8_t { as_expected, not_confirmed, surprise };

struct Ruling {
  bool surprise = false;  // the finding contradicts what is expected of the claim
  std::string shortfall;  // or it does not confirm that, for this reason
};

struct Rulings {
  Passing overall = Passing::as_expected;
  std::vector<Ruling> claims;
};

Rulings rule_on(const Suite& suite, std::span<const Examination> examinations, Occasion occasion = {});

}  // namespace bnv
