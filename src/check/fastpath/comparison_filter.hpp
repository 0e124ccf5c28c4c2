// Decides comparisons at one step the cheap way: in the filter's doubles, and failing that at the working
// precision. It raises the precision only for constants, once, and never guesses. What it cannot decide it
// leaves `undecided`, for the StepChecker. A comparison that several claims share is read once.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "check/fastpath/tape_reader.hpp"
#include "check/observation.hpp"
#include "check/step_checker.hpp"
#include "numerics/fastarith/double_ball.hpp"

namespace bnv {

// The order of check/observation.hpp in the filter's numbers.
struct FilterSeverity : Severity<DoubleBall> {
  FilterSeverity() = default;
  FilterSeverity(Relation relation, Outcome how, const DoubleBall& lhs, const DoubleBall& rhs,
                 const DoubleBall& lhs_less_rhs);
  explicit FilterSeverity(const Observation& observation);

  bool rankable = true;  // known well enough to be ranked
};

bool visibly_greater(const DoubleBall& a, const DoubleBall& b);  // to 10 digits

// Whether `candidate`, though known too coarsely to be ranked, is certainly not the worse of the two.
bool is_clearly_better(const FilterSeverity& candidate, const FilterSeverity& incumbent);

// What check/room.hpp needs of one value of a comparison's indices.
struct FilterElement {
  DoubleBall smaller;
  DoubleBall larger;
  DoubleBall slack;                          // 0 for a tie
  DoubleBall moved = DoubleBall::unknown();  // the distance of the sides from the unmoved one
};

struct FilterResult {
  Outcome outcome = Outcome::undecided;
  bool due = true;  // if not, the rest is not set
  bool vacuous = false;
  bool inexact_tie = false;
  bool in_arb = false;
  bool constant = false;
  FilterSeverity severity;  // of its worst element

  FilterElement worst;
  std::vector<FilterElement> elements;  // as PartReading::elements
  DoubleBall least;                     // the least slack of any element
};

Step lookahead_of(const Program& program, const std::vector<Comparison>& comparisons);

class ComparisonFilter {
 public:
  using Entry = std::size_t;

  ComparisonFilter(const Program& program, const Extents& extents, const StepChecker& checker)
      : program_(program),
        tape_(program, extents),
        checker_(checker),
        tie_factor_(integer_power(10, checker.settings().digits)) {}

  // Before the first step. A hypothesis is never `tight`: it is held, violated or undecided.
  Entry add(const Comparison& comparison, bool is_hypothesis);

  void move_to(PrecisionLadder& ladder, Step t);
  void forget_evaluator() { reader_.reset(); }  // the lowest rung is about to change

  const FilterResult& result(Entry entry) {
    return entries_[entry].valid_until >= now_ ? entries_[entry].result : read(entry);
  }
  const FilterResult& read_again_in_arb(Entry entry);
  const FilterResult& decide_if_constant(Entry entry);  // a conclusion that was just left undecided or tied
  const FilterCounts& counts() const { return counts_; }

 private:
  // For each value of the comparison's indices: the sides, the rests if there are any, and last the unmoved
  // side if there is one.
  struct Layout {
    Instruction operands;
    std::vector<Slot> guards;
    bool has_rests = false;
  };

  struct FilteredComparison {
    const Comparison* comparison = nullptr;
    bool is_hypothesis = false;
    std::array<std::optional<long>, 2> limits;  // of each side of a conclusion; see StepChecker::is_vacuous
    bool has_begun = false;                     // once due, it stays due
    std::optional<Layout> plain;
    std::optional<Layout> recentred;
    FilterResult result;
    Step valid_until = -1;
  };

  std::optional<Layout> lay_out(const Comparison& comparison, std::vector<Operand> operands,
                                const std::vector<NodeId>& guards);
  const Layout* layout_of(const FilteredComparison& filtered) const;
  bool is_constant(const Comparison& comparison) const;
  const FilterResult& read(Entry entry);
  FilterResult read_constant(const Comparison& hypothesis);
  FilterResult read_in_doubles(const FilteredComparison& filtered);
  FilterResult read_in_arb(const FilteredComparison& filtered);

  const Program& program_;
  Tape tape_;
  const StepChecker& checker_;
  DoubleBall tie_factor_;
  std::vector<FilteredComparison> entries_;
  std::map<std::pair<bool, ComparisonKey>, Entry> positions_;
  std::optional<TapeReader> reader_;
  PrecisionLadder* ladder_ = nullptr;
  Evaluator* evaluator_ = nullptr;
  Step now_ = 0;
  bool deviations_ = false;
  FilterCounts counts_;
};

}  // namespace bnv
