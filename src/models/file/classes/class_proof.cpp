#include "models/file/classes/class_proof.hpp"

#include <fmt/format.h>

#include "coq/dialect.hpp"
#include "kernel/diagnostics/text.hpp"
#include "models/file/classes/obligation_proof.hpp"

namespace bnv {
namespace {

using classes::Fact;
using classes::Obligation;

constexpr long most_steps_in_coq = 60;

// An obligation as a lemma, with its premises in the order in which its facts name them.
std::string opening_of(const Form& form, const classes::Plan& plan, const ClassStatement& statement,
                       const Obligation& obligation, std::size_t number) {
  const classes::Origin& goal = obligation.goal.origin;
  std::string premises = goal.moment.is_any ? fmt::format("forall t, ({} <= t)%nat -> ", plan.first) : "";
  std::string names = goal.moment.is_any ? " t H'step" : "";
  for (const Fact& fact : obligation.lifted.facts.facts) {
    const classes::Origin& origin = fact.origin;
    if (origin.stated == nullptr || (origin.rule == "given" && classes::is_constant(*origin.stated)))
      continue;
    premises += statement.comparison(*origin.stated, origin.moment, {}) + " -> ";
    names += " " + name_of_stated(form, plan, origin.stated, origin.moment);
  }
  const char* turn = std::array{"Rminus_gt_0_lt", "from_slack", "Rle_antisym; apply from_slack",
                                "Rle_ge, from_slack", "Rminus_gt_0_lt"}
                         .at(static_cast<std::size_t>(goal.stated->relation));
  return coq_lines(fmt::format("  assert (O'{} : {}{}).", number, premises,
                               statement.comparison(*goal.stated, goal.moment, {})),
                   "      ") +
         fmt::format("  {{ {}apply {}.\n", names.empty() ? "" : "intros" + names + ". ", turn);
}

}  // namespace

std::string class_proof(const classes::Method& method, const Form& form, const ClassStatement& statement,
                        const classes::Decision& decision) {
  const classes::Plan& plan = decision.plan;
  const long written_out = plan.last.value_or(plan.first + plan.memory - 1) + 1;
  if (!decision.proof.empty() && decision.proof.front().lifted.setting.narrowed != nullptr)
    throw BeyondCoq(
        "its proof has a case for equal constants of smooth and strongly_convex; give it a hypothesis such "
        "as mu < L");
  if (written_out > most_steps_in_coq) throw BeyondCoq("it begins after step 60");
  std::string text = "Theorem proved : Statement.claim.\nProof.\n" + statement.introduction();
  for (std::size_t k = 0; k < decision.proof.size(); ++k) {
    const Obligation& obligation = decision.proof[k];
    const bool is_equation = obligation.goal.origin.stated->relation == Relation::equal;
    if (!obligation.is_reversed) text += opening_of(form, plan, statement, obligation, k);
    text += (is_equation ? "  -\n" : "") + obligation_proof(method, form, plan, statement, obligation);
    if (!is_equation || obligation.is_reversed) text += "  }\n";
  }
  // Each goal below is the conclusion of one obligation, whose premises are at hand.
  const auto by_an_obligation = [&](const std::string& step) {
    std::string tactic = "repeat apply conj; first [assumption";
    for (std::size_t k = 0; k < decision.proof.size(); ++k) {
      const bool is_any = decision.proof[k].goal.origin.moment.is_any;
      if (!decision.proof[k].is_reversed && is_any != step.empty())
        tactic += fmt::format(" | solve [simple apply (O'{} {}); first [assumption | lia]]", k, step);
    }
    return tactic + "]";
  };
  std::vector<std::string> kept;
  for (long step = 0; step <= plan.memory; ++step) {
    for (const Proposition& invariant : *plan.invariants)
      kept.push_back(statement.comparison(invariant, {true, step}, {}));
  }
  if (!kept.empty()) {
    text += coq_lines(
        fmt::format("  assert (H'kept : forall t, ({} <= t)%nat -> {}).", plan.first, joined(kept, " /\\ ")),
        "      ");
    text +=
        coq_lines(fmt::format("  {{ apply (induction_from (fun t => {})); [{} | intros t H'step H'before; "
                              "decompose [and] H'before; {}]. }}",
                              joined(kept, " /\\ "), by_an_obligation(""), by_an_obligation("t")),
                  "      ");
  }
  const std::string impossible = "exfalso; rewrite ?S_INR in *; change (INR 0) with 0 in *; ";
  text += "  intro t.\n";
  for (long step = 0; step < written_out; ++step)
    text += coq_lines(fmt::format("  destruct t as [|t]; [intros; {}|].",
                                  step < plan.first ? impossible + "lra" : by_an_obligation("")),
                      "      ");
  if (plan.last) return text + "  intros. pose proof (pos_INR t). " + impossible + "lra.\nQed.\n";
  if (!kept.empty())
    text += fmt::format("  specialize (H'kept {} ltac:(lia)). decompose [and] H'kept.\n",
                        ClassStatement::step({true, plan.first}));
  return text +
         coq_lines("  intros; " + by_an_obligation(ClassStatement::step({true, plan.first})) + ".",
                   "      ") +
         "Qed.\n";
}

}  // namespace bnv
