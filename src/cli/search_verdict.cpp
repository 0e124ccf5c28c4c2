#include "cli/commands.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/diagnostics/text.hpp"
#include "suite/evidence.hpp"
#include "support/output/text_columns.hpp"

namespace bnv {

const char* alarm_for(const Claim& claim) { return claim.expect == Verdict::refuted ? "" : "SURPRISE "; }

Examination examination_of(const Suite& suite, const Claim& claim, std::vector<Verdict> forms) {
  Examination found{.claim = &claim, .verdict = std::ranges::max(forms), .forms = std::move(forms)};
  if (found.verdict == Verdict::refuted && claim.forms.size() == 1) return found;
  if (const auto proof = found.verdict == Verdict::holds ? model_proof_of(suite, claim) : std::nullopt) {
    fmt::print("{}", wrapped(fmt::format("{}: proved {}.", printable(claim.id), proof_text(*proof))));
    found.verdict = Verdict::proved;
  }
  const auto witnessed = replay_witness(suite, {&claim});
  if (witnessed.empty()) return found;
  found.refuted_form = witnessed.begin()->second.form;
  if (found.verdict == Verdict::refuted) return found;
  fmt::print("{}{}: refuted by its own witness, {}\n", alarm_for(claim), printable(claim.id),
             printable(claim.witness));
  found.verdict = Verdict::refuted;
  return found;
}

ExitStatus conclude(const Suite& suite, const std::vector<Examination>& examinations) {
  const Rulings rulings = rule_on(suite, examinations);
  for (std::size_t k = 0; k < examinations.size(); ++k) {
    const std::string id = printable(examinations[k].claim->id);
    const Ruling& ruling = rulings.claims[k];
    if (!ruling.shortfall.empty()) fmt::print("NOT CONFIRMED {}: {}.\n", id, ruling.shortfall);
    if (ruling.surprise && examinations[k].verdict == Verdict::proved)
      fmt::print("SURPRISE {}: proved (expected: refuted).\n", id);
  }
  return status_of(rulings.overall);
}

}  // namespace bnv
