#include "suite/lemma_result.hpp"

#include <algorithm>

namespace bnv {
namespace {

Verdict verdict_of(const ClaimGroup& group) {
  Verdict verdict = Verdict::untested;
  for (const ClaimResult* entry : group) verdict = std::max(verdict, entry->verdict);
  const bool all_proved =
      std::ranges::all_of(group, [](const ClaimResult* e) { return e->verdict == Verdict::proved; });
  return verdict == Verdict::proved && !all_proved ? Verdict::holds : verdict;
}

// One refuted part refutes the whole, and only all of them prove it.
std::string formal_mark(const ClaimGroup& group, long omitted) {
  const auto marked = [&](const char* mark) {
    return std::ranges::count_if(group, [&](const ClaimResult* entry) { return entry->formal.mark == mark; });
  };
  // A result about a model is reduced to a fact about numbers by an argument that Coq has not seen.
  const bool is_all_numbers = omitted == 0 && std::ranges::all_of(group, [](const ClaimResult* entry) {
                                return entry->claim->about_numbers();
                              });
  const auto refutes_it = [&](const ClaimResult* entry) {
    return entry->formal.mark == "refuted" && (is_all_numbers || !entry->claim->about_numbers());
  };
  if (std::ranges::any_of(group, refutes_it)) return "refuted";
  return !group.empty() && omitted == 0 && marked("proved") == std::ssize(group) ? "proved" : "";
}

FormResult* form_of(LemmaResult& lemma, const Claim& claim) {
  return is_original(claim.kind) ? &lemma.printed : (claim.kind == "repair" ? &lemma.repaired : nullptr);
}

}  // namespace

std::vector<LemmaResult> lemma_results(const Verification& verification) {
  std::set<std::string> stated;
  for (const ClaimResult& result : verification.claims) {
    if (result.claim->step_of.empty()) stated.insert(result.claim->result);
  }
  std::vector<std::string> names;
  std::map<std::string, LemmaResult> lemmas;
  for (const ClaimResult& result : verification.claims) {
    const Claim& claim = *result.claim;
    if (!claim.step_of.empty() && stated.contains(claim.step_of)) {
      lemmas[claim.step_of].steps.push_back(&result);
      continue;
    }
    const std::string name = claim.step_of.empty() ? claim.result : claim.id;
    LemmaResult& lemma = lemmas[name];
    if (lemma.statement.empty()) names.push_back(lemma.name = name);
    lemma.statement.push_back(&result);
    if (FormResult* form = form_of(lemma, claim)) form->claims.push_back(&result);
  }
  for (const Claim* claim : verification.omitted) {
    FormResult* form = claim->step_of.empty() ? form_of(lemmas[claim->result], *claim) : nullptr;
    if (form != nullptr) ++form->omitted;
  }
  std::vector<LemmaResult> results;
  for (const std::string& name : names) {
    LemmaResult& lemma = results.emplace_back(std::move(lemmas[name]));
    for (FormResult* form : {&lemma.printed, &lemma.repaired}) {
      form->verdict = verdict_of(form->claims);
      form->formal = formal_mark(form->claims, form->omitted);
    }
  }
  return results;
}

}  // namespace bnv
