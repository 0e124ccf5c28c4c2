#include "report/json/parts.hpp"

#include <algorithm>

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

Json texts_json(const std::vector<Comparison>& comparisons) {
  Json texts = Json::array();
  for (const Comparison& comparison : comparisons) texts.push_back(comparison.source.text);
  return texts;
}

Json definitions_json(const Glossary& glossary) {
  Json entries = Json::object();
  for (const auto& definition : glossary.definitions) entries[definition->text] = definition->body_text;
  for (const auto& time : glossary.times) entries[time->name] = time->description();
  return entries;
}

Verdict verdict_of(const ClaimGroup& group) {
  Verdict verdict = Verdict::untested;
  for (const ClaimResult* entry : group) verdict = std::max(verdict, entry->verdict);
  const bool all_proved =
      std::ranges::all_of(group, [](const ClaimResult* e) { return e->verdict == Verdict::proved; });
  return verdict == Verdict::proved && !all_proved ? Verdict::holds : verdict;
}

// "stated" counts as "printed".
std::string role_of(const Claim& claim) { return is_original(claim.kind) ? "printed" : claim.kind; }

ClaimGroup of_kind(const ClaimGroup& group, std::string_view kind) {
  ClaimGroup result;
  std::ranges::copy_if(group, std::back_inserter(result),
                       [&](const ClaimResult* e) { return role_of(*e->claim) == kind; });
  return result;
}

// One refuted part refutes the whole, and only all of them prove it.
Json formal_json(const ClaimGroup& group, long omitted) {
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
  return !group.empty() && omitted == 0 && marked("proved") == std::ssize(group) ? Json("proved") : Json();
}

void add_once(std::vector<std::string>& texts, const std::string& text) {
  if (!text.empty() && std::ranges::count(texts, text) == 0) texts.push_back(text);
}

Json forms_json(const Verification& verification, const ClaimResult& result) {
  Json forms = Json::array();
  for (const Form& form : result.claim->forms)
    forms.push_back({{"verdict", name_of(verdict_of_form(verification, result, form))},
                     {"given", texts_json(form.hypotheses)},
                     {"definitions", definitions_json(form.glossary)},
                     {"latex", latex_json(*verification.suite, form)}});
  return forms;
}

// The claims of one row of the summary, the steps of its proof, and how many of each kind were left out.
struct LemmaParts {
  ClaimGroup statement;
  ClaimGroup steps;
  std::map<std::string, long> omitted;
};

Json lemma_json(const Verification& verification, const std::string& name, LemmaParts& parts) {
  const ClaimGroup& group = parts.statement;
  const ClaimGroup printed = of_kind(group, "printed");
  const ClaimGroup repairs = of_kind(group, "repair");
  std::vector<std::string> witnesses;
  std::vector<std::string> adaptations;
  for (const ClaimResult* entry : printed) {
    add_once(adaptations, entry->claim->change);
    if (entry->witness_refutes()) add_once(witnesses, entry->claim->witness);
  }
  Json lemma{{"name", name},
             {"verdict", printed.empty() ? Json() : Json(name_of(verdict_of(printed)))},
             {"surprise", std::ranges::any_of(printed, &ClaimResult::surprise)},
             {"reach", reach_json(verification, printed, parts.omitted["printed"])},
             {"formal", formal_json(printed, parts.omitted["printed"])},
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
                       {"verdict", name_of(verdict_of(repairs))},
                       {"surprise", std::ranges::any_of(repairs, &ClaimResult::surprise)},
                       {"formal", formal_json(repairs, parts.omitted["repair"])},
                       {"reach", reach_json(verification, repairs, parts.omitted["repair"])}};
  }
  lemma["proof"] = proof_json(parts.steps, verdict_of(printed),
                              lemma["reach"].empty() || lemma["reach"][0]["kind"] != "part");
  lemma.update(evidence_json(verification, printed.empty() ? group : printed));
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
               {"given", texts_json(form.hypotheses)},
               {"check", texts_json(form.checks)},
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
  std::vector<std::string> names;
  std::map<std::string, LemmaParts> parts;
  std::set<std::string> stated;
  for (const ClaimResult& result : verification.claims) {
    if (result.claim->step_of.empty()) stated.insert(result.claim->result);
  }
  for (const ClaimResult& result : verification.claims) {
    const Claim& claim = *result.claim;
    // A step has a row of its own only if it was asked for without its lemma.
    if (!claim.step_of.empty() && stated.contains(claim.step_of)) {
      parts[claim.step_of].steps.push_back(&result);
      continue;
    }
    const std::string name = claim.step_of.empty() ? claim.result : claim.id;
    if (parts[name].statement.empty()) names.push_back(name);
    parts[name].statement.push_back(&result);
  }
  for (const Claim* claim : verification.omitted) {
    if (claim->step_of.empty()) ++parts[claim->result].omitted[role_of(*claim)];
  }
  Json entries = Json::array();
  for (const std::string& name : names) entries.push_back(lemma_json(verification, name, parts[name]));
  return entries;
}

}  // namespace bnv
