// Decides comparisons at one step the cheap way: in the filter's doubles, and failing that on Arb's arrays at
// the working precision. It never raises the precision and never guesses. What it cannot decide it leaves
// `undecided`, for the Assessor. A comparison that several claims share is read once.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "claims/tape_reader.hpp"
#include "verify/assessment.hpp"
#include "verify/rank.hpp"

namespace bnv {

struct Glance {
  Outcome outcome = Outcome::undecided;
  bool due = true;  // if not, the rest is not set
  bool vacuous = false;
  bool inexact_tie = false;
  bool in_arb = false;
  bool constant = false;
  Rank rank;  // of its worst element
};

class Screen {
 public:
  using Entry = std::size_t;

  Screen(const Program& program, Extents extents, const Assessor& assessor)
      : program_(program),
        tape_(program, extents),
        assessor_(assessor),
        tie_factor_(integer_power(10, assessor.settings().digits)) {}

  // Before the first step. A hypothesis is never `tight`: it is held, violated or undecided.
  Entry add(const Comparison& comparison, bool is_hypothesis);

  void move_to(Ladder& ladder, Step t);
  void forget_evaluator() { reader_.reset(); }  // the lowest rung is about to change

  const Glance& glance(Entry entry) {
    return entries_[entry].valid_until >= now_ ? entries_[entry].glance : read(entry);
  }
  const Glance& glance_in_arb(Entry entry);
  const ScreenCounts& counts() const { return counts_; }

 private:
  // The sides, and then the rests if there are any, for each value of the comparison's indices.
  struct Layout {
    Instruction operands;
    std::vector<Slot> guards;
  };

  struct Screened {
    const Comparison* comparison = nullptr;
    bool is_hypothesis = false;
    bool has_begun = false;  // once due, it stays due
    std::optional<Layout> plain;
    std::optional<Layout> recentred;
    Glance glance;
    Step valid_until = -1;
  };

  std::optional<Layout> lay_out(const Comparison& comparison, const std::vector<Operand>& operands,
                                const std::vector<NodeId>& guards);
  const Layout* layout_of(const Screened& screened) const;
  const Glance& read(Entry entry);
  Glance read_constant(const Comparison& hypothesis);
  Glance read_in_doubles(const Screened& screened);
  Glance read_in_arb(const Screened& screened);

  const Program& program_;
  Tape tape_;
  const Assessor& assessor_;
  Estimate tie_factor_;
  std::vector<Screened> entries_;
  std::map<std::pair<bool, ComparisonKey>, Entry> positions_;
  std::optional<TapeReader> reader_;
  Ladder* ladder_ = nullptr;
  Evaluator* evaluator_ = nullptr;
  Step now_ = 0;
  bool deviations_ = false;
  ScreenCounts counts_;
};

}  // namespace bnv
