#include "check/step_checker.hpp"

#include <fmt/format.h>

#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

// The node's site in the comparison's own text, or else in a definition that the form uses; may be null.
const NodeSite* site_in(const Program& program, const Form& form, const Comparison& comparison, NodeId id) {
  const NodeSite* found = program.site(id, comparison.source.lhs.excerpt.source.get());
  for (const auto& definition : form.glossary.definitions) {
    if (found == nullptr) found = program.site(id, definition->body.excerpt.source.get());
  }
  return found;
}

std::string culprit_text(const Program& program, const Form& form, const Comparison& comparison,
                         const Culprit& culprit, Step t) {
  const std::string when = culprit.t == t ? "" : fmt::format("it needs step {}, where ", culprit.t);
  if (!culprit.by_model.empty()) return when + culprit.by_model;
  const NodeSite* written = site_in(program, form, comparison, culprit.node);
  const Node& node = program.node(culprit.node);
  if (node.op == Op::quantity)
    return fmt::format("{}{} {}", when, program.vocabulary()[node.symbol].written_name(),
                       culprit.is_certain ? "is undefined" : "has no enclosure at the precision cap");
  if (written == nullptr) return {};
  std::vector<std::string> indices;
  for (std::size_t k = 0; k < written->indices.size(); ++k)
    indices.push_back(fmt::format("{} = {}", written->indices[k], culprit.indices.at(k)));
  const std::string clause = when + written->site.why_undefined(joined(indices, ", "), node.op,
                                                                culprit.operands, culprit.is_certain);
  if (!node.bound.empty()) return clause + ", as it has no terms";
  return culprit.operands.empty() ? clause + ", as a term at an earlier step is" : clause;
}

// At the first precision that shows it to be undefined, or else at the cap. Empty if both sides are finite.
std::string why_not_finite(const Program& program, const Form& form, const Comparison& comparison,
                           PrecisionLadder& ladder, Step t) {
  std::optional<Culprit> culprit;
  ladder.climb([&](Evaluator& evaluator) {
    culprit = evaluator.is_due(comparison) ? evaluator.culprit(comparison) : std::nullopt;
    return !culprit || culprit->is_certain;
  });
  return culprit ? culprit_text(program, form, comparison, *culprit, t) : "";
}

}  // namespace

std::string why_undecided(const Program& program, const Form& form, const Assessment& assessment,
                          const StepChecker& checker, PrecisionLadder& ladder, Step t) {
  if (!certainly(assessment.hypotheses.truth)) {
    for (const Comparison& hypothesis : form.hypotheses) {
      if (checker.decide({hypothesis}, ladder, t).truth != Truth::unknown) continue;
      const std::string cause = why_not_finite(program, form, hypothesis, ladder, t);
      return "the hypothesis " + in_quotes(hypothesis.source.text) + " could not be certified either way" +
             (cause.empty() ? "" : ": " + cause);
    }
  }
  for (const Comparison& check : form.checks) {
    if (std::string cause = why_not_finite(program, form, check, ladder, t); !cause.empty()) return cause;
  }
  const Observation& seen = assessment.conclusion.value().shown.value();
  if (seen.relation == Relation::equal && (seen.lhs.ball().is_zero() || seen.rhs.ball().is_zero()))
    return "one side is 0 and the other is inexact, so no precision can show that they are equal; move a "
           "term across";
  return "the precision cap was reached";
}

}  // namespace bnv
