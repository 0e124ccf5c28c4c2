// Which of the kinks that a run met concern which claim.
#include <fmt/format.h>

#include <algorithm>

#include "check/fastpath/comparison_filter.hpp"
#include "check/run/run.hpp"

namespace bnv {
namespace {

// The terms that the model evaluates for a form, also through its times.
std::set<QuantityId> terms_of(const Program& program, const Form& form) {
  std::vector<NodeId> open;
  const auto add_sides = [&](const std::vector<Comparison>& comparisons) {
    for (const Comparison& comparison : comparisons)
      open.insert(open.end(), {comparison.lhs.node, comparison.rhs.node});
  };
  add_sides(form.hypotheses);
  add_sides(form.checks);
  for (const TimeId id : times_needed(program, form)) add_sides(program.times()[id].conditions);
  std::set<QuantityId> terms;
  for (std::set<NodeId> seen; !open.empty();) {
    const NodeId id = open.back();
    open.pop_back();
    if (!seen.insert(id).second) continue;
    if (program.node(id).op == Op::model_term) terms.insert(program.node(id).symbol);
    for (const Operand& operand : program.node(id).operands) open.push_back(operand.node);
  }
  return terms;
}

// The first of that kind on which the form's values up to step `last` depend.
std::optional<KinkMet> first_kink(const Program& program, const Form& form, const std::vector<KinkMet>& kinks,
                                  KinkMet::Kind kind, Step last) {
  const std::set<QuantityId> terms = terms_of(program, form);
  last += std::max(lookahead_of(program, form.hypotheses), lookahead_of(program, form.checks));
  std::optional<KinkMet> first;
  for (const KinkMet& kink : kinks) {
    const bool matters = kink.term ? terms.contains(*kink.term) && kink.t <= last : kink.t < last;
    if (kink.kind == kind && matters && (!first || kink.t < first->t)) first = kink;
  }
  return first;
}

}  // namespace

void name_kinks(const Program& program, const std::vector<KinkMet>& kinks, ScenarioResult& result) {
  if (kinks.empty()) return;
  for (ClaimTally& check : result.checks) {
    const std::optional<Observation>& violation = check.within.first_violation;
    const Step last = violation ? violation->t : result.scenario.steps - 1;
    check.by_rule = first_kink(program, *check.form, kinks, KinkMet::Kind::by_rule, last);
    if (!check.by_rule)
      check.by_rule = first_kink(program, *check.form, kinks, KinkMet::Kind::doubtful, last);
    if (!check.first_undecided) continue;
    if (const std::optional<KinkMet> open =
            first_kink(program, *check.form, kinks, KinkMet::Kind::undecided, *check.first_undecided))
      check.undecided_because += fmt::format("; at t = {} {}", open->t, open->text);
  }
}

std::string rule_text(const KinkMet& kink) {
  return fmt::format("at t = {} {}{} the rule for kinks gave the gradient", std::max<Step>(kink.t, 0),
                     kink.text, kink.kind == KinkMet::Kind::doubtful ? "; if there is none," : ", so");
}

}  // namespace bnv
