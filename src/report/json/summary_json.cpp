#include "report/json/parts.hpp"

#include <algorithm>

#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"
#include "report/json/json_values.hpp"

namespace bnv {
namespace {

// An identity's ratio is always 1, which would hide how tight the inequalities beside it are.
bool outranks(const Observation& a, const Observation& b) {
  const auto trivial = [](const Observation& o) {
    return o.relation == Relation::equal && o.outcome != Outcome::violated;
  };
  return trivial(a) != trivial(b) ? trivial(b) : is_worse(a, b);
}

// The steps checked, which for several claims is the most of any, and the tightest among them.
Json evidence_json(const Verification& verification, const ClaimGroup& group) {
  long steps = 0;
  const ClaimTally* tightest = nullptr;
  const ScenarioResult* where = nullptr;
  for (const ClaimResult* entry : group) {
    long own_steps = 0;
    for (const CheckPosition& position : entry->checks) {
      const ClaimTally* check = &verification[position];
      if (!check->within.worst) continue;
      own_steps += check->within.total();
      if (tightest != nullptr && !outranks(*check->within.worst, *tightest->within.worst)) continue;
      tightest = check;
      where = &verification.scenarios[position.scenario];
    }
    steps = std::max(steps, own_steps);
  }
  Json evidence{{"steps_checked", steps}, {"tightest", nullptr}};
  if (tightest == nullptr) return evidence;
  Json worst = observation_json(tightest->within.worst);
  evidence["tightest"] = {{"claim", tightest->claim->id},
                          {"scenario", where->scenario.name},
                          {"t", worst["t"]},
                          {"ratio", worst["ratio"]},
                          {"last_ratio", observation_json(tightest->within.last)["ratio"]}};
  name_form(evidence["tightest"], *tightest->claim, *tightest->form);
  return evidence;
}

Json definitions_json(const Glossary& glossary) {
  Json entries = Json::object();
  for (const auto& definition : glossary.definitions) entries[definition->text] = definition->body_text;
  for (const auto& time : glossary.times) entries[time->name] = time->description();
  return entries;
}

void add_once(std::vector<std::string>& texts, const std::string& text) {
  if (!text.empty() && std::ranges::count(texts, text) == 0) texts.push_back(text);
}

Json forms_json(const Verification& verification, const ClaimResult& result) {
  Json forms = Json::array();
  for (const Form& form : result.claim->forms)
    forms.push_back({{"verdict", name_of(verdict_of_form(verification, result, form))},
                     {"given", texts_of(form.hypotheses)},
                     {"definitions", definitions_json(form.glossary)},
                     {"latex", latex_json(*verification.suite, form)}});
  return forms;
}

Json lemma_json(const Verification& verification, const LemmaResult& result) {
  const ClaimGroup& printed = result.printed.claims;
  const ClaimGroup& repairs = result.repaired.claims;
  std::vector<std::string> witnesses;
  std::vector<std::string> adaptations;
  for (const ClaimResult* entry : printed) {
    add_once(adaptations, entry->claim->change);
    if (entry->witness_refutes()) add_once(witnesses, entry->claim->witness);
  }
  Json lemma{{"name", result.name},
             {"verdict", printed.empty() ? Json() : Json(name_of(result.printed.verdict))},
             {"surprise", std::ranges::any_of(printed, &ClaimResult::surprise)},
             {"reach", reach_json(verification, printed, result.printed.omitted)},
             {"formal", text_or_null(result.printed.formal)},
             {"witnesses", witnesses},
             {"repair", nullptr}};
  if (!adaptations.empty()) lemma["adaptations"] = adaptations;
  if (!repairs.empty()) {
    std::vector<std::string> changes;
    for (const ClaimResult* entry : repairs) {
      const auto is_sound_original = [&](const ClaimResult* original) {
        return original->claim->id == entry->claim->repairs && original->claim->expect != Verdict::refuted;
      };
      if (std::ranges::none_of(printed, is_sound_original)) add_once(changes, entry->claim->change);
    }
    lemma["repair"] = {{"change", joined(changes, "; ")},
                       {"verdict", name_of(result.repaired.verdict)},
                       {"surprise", std::ranges::any_of(repairs, &ClaimResult::surprise)},
                       {"formal", text_or_null(result.repaired.formal)},
                       {"reach", reach_json(verification, repairs, result.repaired.omitted)}};
  }
  lemma["proof"] = proof_json(result.steps, result.printed.verdict,
                              lemma["reach"].empty() || lemma["reach"][0]["kind"] != "part");
  lemma.update(evidence_json(verification, printed.empty() ? result.statement : printed));
  return lemma;
}

}  // namespace

Json claims_json(const Verification& verification) {
  const Suite& suite = *verification.suite;
  std::set<std::string> claim_files;  // one may name a claim of another
  for (const Claim& claim : suite.catalogue().claims()) {
    const std::filesystem::path file = claim.place.source;
    if (!suite.is_bundled(claim) && file.filename() != suite.model_file().filename())
      claim_files.insert(file.filename().string());
  }
  Json entries = Json::array();
  for (const ClaimResult& result : verification.claims) {
    const Claim& claim = *result.claim;
    const Form& form = claim.forms.front();
    Json entry{{"id", claim.id},
               {"kind", claim.kind},
               {"expect", name_of(claim.expect)},
               {"verdict", name_of(result.verdict)},
               {"surprise", result.surprise},
               {"shortfall", text_or_null(result.shortfall)},
               {"reach", reach_json(verification, result)},
               {"lemma", claim.result},
               {"title", claim.title},
               {"where", claim.where},
               {"note", text_or_null(claim.note)},
               {"repairs", text_or_null(claim.repairs)},
               {"change", text_or_null(claim.change)},
               {"uses", claim.uses},
               {"cause", text_or_null(claim.cause)},
               {"reading", text_or_null(claim.reading)},
               {"gap", text_or_null(claim.gap)},
               {"repaired_by", text_or_null(claim.repaired_by)},
               {"revision", claim.revision},
               {"witness", text_or_null(result.witness_refutes() ? claim.witness : "")},
               {"given", texts_of(form.hypotheses)},
               {"check", texts_of(form.checks)},
               {"definitions", definitions_json(form.glossary)}};
    entry.update(audit_json(*verification.suite, result));
    entry.update(evidence_json(verification, {&result}));
    entry["file"] = text_or_null(result.file);
    std::set<std::string> others = claim_files;
    others.erase(result.file);
    if (!result.file.empty() && !others.empty()) entry["other_files"] = others;
    if (const auto& model = verification.suite->model_file(); !model.empty())
      entry["model"] = model.filename().string();
    entry["latex"] = latex_json(*verification.suite, form);
    // A parameter that loses its range makes the claim weaker, which a baseline must see.
    for (const QuantitySpec& spec :
         result.decision ? suite.method()->system->parameters : std::vector<QuantitySpec>()) {
      if (spec.ranges.empty() && std::ranges::count(form.variables, spec.name, &Variable::name) == 0)
        entry["definitions"].emplace(spec.name, exact_text(suite.method()->defaults.at(spec).front()));
    }
    for (const Proposition& invariant : form.invariants) {
      entry["invariant"].push_back(invariant.text);
      entry["latex"]["invariant"].push_back(proposition_latex(invariant, notation_of(suite)));
    }
    add_added_hypotheses(*verification.suite, claim, entry);
    if (claim.forms.size() > 1) entry["forms"] = forms_json(verification, result);
    add_room(verification, result, entry);
    entries.push_back(std::move(entry));
  }
  return entries;
}

Json omitted_json(const Verification& verification) {
  std::map<std::string, long> counts;
  for (const Claim* claim : verification.omitted) {
    if (claim->step_of.empty()) ++counts[claim->result];
  }
  return counts;
}

Json notation_json(const Verification& verification) {
  std::set<QuantityId> used;
  for (const ClaimResult& result : verification.claims) {
    for (const Form& form : result.claim->forms) used.insert(form.quantities.begin(), form.quantities.end());
  }
  const Notation notation = notation_of(*verification.suite);
  Json entries = Json::array();
  for (const QuantitySpec& spec : verification.suite->models().vocabulary().in_order(used))
    entries.push_back({{"name", spec.written_name()},
                       {"latex", quantity_latex(spec, notation)},
                       {"meaning", spec.meaning}});
  return entries;
}

Json lemmas_json(const Verification& verification) {
  Json entries = Json::array();
  for (const LemmaResult& lemma : lemma_results(verification))
    entries.push_back(lemma_json(verification, lemma));
  return entries;
}

}  // namespace bnv
