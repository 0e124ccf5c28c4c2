#include "kernel/replay.hpp"

#include <algorithm>
#include <utility>

#include "kernel/judge.hpp"

namespace bnv {
namespace {

// A comparison that waits for a time is false, as is the hypothesis "t >= t0" that must come with it.
Truth truth_of_all(const std::vector<Comparison>& comparisons, PlainEvaluator& evaluator) {
  Truth all = Truth::yes;
  for (const Comparison& comparison : comparisons) {
    if (!evaluator.is_due(comparison)) return Truth::no;
    evaluator.for_each(comparison,
                       [&](const Sides& sides) { all = both(all, truth_of(comparison.relation(), sides)); });
  }
  return all;
}

// Replaces long exact numbers by their balls. Summing such numbers over pairs takes seconds, and the balls
// nearly always decide the comparison as well.
class ShortState final : public State {
 public:
  explicit ShortState(std::unique_ptr<State> state) : state_(std::move(state)) {}
  bool is_resolved() const override { return state_->is_resolved(); }
  Real variable(std::size_t position) const override { return state_->variable(position); }

  Table quantity(QuantityId id) const override {
    Table values = state_->quantity(id);
    for (Real& value : values) {
      if (value.exact() != nullptr && value.exact()->bits() > 4 * value.ball().precision())
        value = value.ball();
    }
    return values;
  }

 private:
  std::unique_ptr<State> state_;
};

class ShortTrajectory final : public Trajectory {
 public:
  explicit ShortTrajectory(std::unique_ptr<Trajectory> states) : states_(std::move(states)) {}
  std::unique_ptr<State> next() override { return std::make_unique<ShortState>(states_->next()); }

 private:
  std::unique_ptr<Trajectory> states_;
};

}  // namespace

std::vector<Truth> replay(const Vocabulary& vocabulary, const Dynamics& dynamics,
                          const std::vector<Violation>& violations, Bits precision,
                          const std::function<bool(Step)>& go_on) {
  Program program(vocabulary);
  std::vector<Form> forms;
  Step last = 0;
  for (const Violation& violation : violations) {
    forms.push_back(compiled_as_typed(*violation.form, program));
    last = std::max(last, violation.t);
  }
  Timeline timeline(program.times().size());
  PlainEvaluator evaluator(program, timeline, dynamics.extents(),
                           std::make_unique<ShortTrajectory>(dynamics.trajectory(precision)), precision);
  std::vector<Truth> answers(violations.size(), Truth::unknown);
  for (Step t = 0; t <= last && go_on(t); ++t) {
    evaluator.advance_to(t);
    for (TimeId id = 0; id < timeline.size(); ++id) {
      if (!timeline[id].latest)
        timeline[id].record(t, truth_of_all(program.times()[id].conditions, evaluator));
    }
    for (std::size_t k = 0; k < forms.size(); ++k) {
      if (violations[k].t != t) continue;
      answers[k] = both(truth_of_all(forms[k].hypotheses, evaluator),
                        negated(truth_of_all(forms[k].checks, evaluator)));
    }
  }
  return answers;
}

}  // namespace bnv
