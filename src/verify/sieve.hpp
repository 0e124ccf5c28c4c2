// The fast path of a run. Where the Screen decides all of a claim's comparisons, the step is only counted.
// The few steps that the report will show are remembered, and observed in full by the Assessor at the end.
#pragma once

#include <optional>
#include <vector>

#include "verify/screen.hpp"
#include "verify/tally.hpp"

namespace bnv {

class Sieve {
 public:
  Sieve(const Program& program, Extents extents, const Assessor& assessor, std::vector<Check>& checks);

  void move_to(Ladder& ladder, Step t);

  // Counts this step of check k. If it cannot, it changes nothing, and the step is the Assessor's;
  // `note` must then follow.
  bool settle(std::size_t k);
  void note(std::size_t k);

  // Puts the remembered steps into the checks. It must be called before `evaluator`, the lowest rung, goes.
  void flush(Evaluator& evaluator);

  const ScreenCounts& counts() const { return screen_.counts(); }

 private:
  // The step that ranks first so far. Without a state, the check has it already.
  struct Leader {
    std::optional<Rank> rank;
    Moment moment;
    Outcome outcome = Outcome::undecided;
  };

  struct Standing {
    std::vector<Screen::Entry> hypotheses;
    std::vector<Screen::Entry> conclusions;
    Leader worst;
    Leader worst_beyond;
    Leader last;
    std::vector<Leader> nearest;  // by hypothesis
  };

  bool count_conclusion(Standing& standing, Check& check, bool applies);
  void count_misses(Standing& standing, Check& check);
  std::optional<Observation> recall(Leader& leader, const Check& check, Tally& tally,
                                    Evaluator& evaluator) const;

  Screen screen_;
  const Assessor& assessor_;
  std::vector<Check>& checks_;
  std::vector<Standing> standings_;
  Moment now_;
};

}  // namespace bnv
