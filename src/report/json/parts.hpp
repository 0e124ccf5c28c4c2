// The parts of report.json.
#pragma once

#include "report/json/json.hpp"
#include "report/typeset/latex.hpp"
#include "suite/lemma_result.hpp"

namespace bnv {

// One scenario and its checks in report.json.
Json scenario_json(const ModelRegistry& models, const ScenarioResult& result);

// The parts of report.json that look across scenarios: one entry for each claim and for each lemma.
Json claims_json(const Verification& verification);
Json lemmas_json(const Verification& verification);

// For each lemma, how many claims of its statement the run left out.
Json omitted_json(const Verification& verification);

// The quantities that the claims name.
Json notation_json(const Verification& verification);

// The root causes of the run's claims.
Json causes_json(const Verification& verification);
void settle_severities(Json& report);  // of the causes for which the suite gives none
Json findings_json(const Paper& paper);

// Sets each lemma's `standing` from the report's claims and scenarios: the form that holds, and its slack.
void add_standing(Json& report);

// The parts of report.json that are typeset.
Notation notation_of(const Suite& suite);
Json latex_json(const Suite& suite, const Form& form);
Json witness_latex_json(const Suite& suite, const Counterexample& found);

// Sets `adds`, and its part of `latex`.
void add_added_hypotheses(const Suite& suite, const Claim& claim, Json& entry);

// A claim's `step_of`, `proof` and `counterexample`.
// These three are about a claim that has a decision. The first is empty if its proof fixes no parameter.
std::string fixed_parameters_text(const classes::Method& method, const ClaimResult& result);
std::string decision_text(const classes::Method& method, const ClaimResult& result);
Json argument_json(const Suite& suite, const classes::Decision& decision);

Json audit_json(const Suite& suite, const ClaimResult& result);

// How the steps of a lemma's proof fared; null if none was checked. `is_whole` says that no part of its
// statement went untested.
Json proof_json(const std::vector<const ClaimResult*>& steps, Verdict statement, bool is_whole);

// Each numbered equation, with its claims or the reason that it has none.
Json equations_json(const Verification& verification);

// How far a result reaches, where that is less than its verdict suggests. Each limit is an object with a
// `kind`, a `tag` for a table's cell and a `text` that completes "The claim ...".
Json reach_json(const Verification& verification, const ClaimResult& result);

// Of the claims that make up a lemma, of which the run left out `omitted` more.
Json reach_json(const Verification& verification, const ClaimGroup& group, long omitted);

// Sets a claim's `parts`, `curves`, `best` and `constant`.
void add_room(const Verification& verification, const ClaimResult& result, Json& entry);

// Sets `t`, `key` and any `bands` of a curve. `insert_point` adds a step that thinning may have left out.
void add_points(const std::vector<CurvePoint>& points, const std::vector<CurveBand>& bands, const char* key,
                Json& entry);
void insert_point(const CurvePoint& point, std::vector<CurvePoint>& points);
Json curve_time_json(double t);

// The model's tracks, with a few bounds on each; null for a model without them, or a single step.
Json course_json(const ScenarioResult& result);

}  // namespace bnv
