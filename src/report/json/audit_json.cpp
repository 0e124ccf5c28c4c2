// The parts of report.json that concern the proofs rather than the statements.
#include "report/json/parts.hpp"

#include <fmt/format.h>

#include <map>

#include "coq/certificate.hpp"
#include "report/json/json_values.hpp"

namespace bnv {
namespace {

std::string proof_text(const ClaimResult& result) {
  if (result.model_proof && result.verdict == Verdict::proved) return bnv::proof_text(*result.model_proof);
  if (!result.proof) return result.identity;
  if (result.verdict == Verdict::refuted) return result.counterexample ? "refuted at a certified point" : "";
  if (!result.proof->because.empty()) return result.proof->because;
  if (result.proof->box.empty()) return "proved by enclosing both sides";
  return fmt::format("proved {}for {}", result.proof->verdict == Verdict::holds ? "only " : "",
                     box_text(result.proof->box));
}

// Empty unless the claim is refuted, and Coq has not checked that.
std::string why_not_in_coq(const ClaimResult& result) {
  if (!result.formal.mark.empty() || (result.verdict != Verdict::refuted && !result.counterexample))
    return {};
  if (!result.formal.obstacle.empty()) return result.formal.obstacle;
  const std::string late = result.counterexample ? lateness(result.counterexample->violation) : "";
  return late.empty()
             ? "this statement is not in the suite's record; bnverify export writes a folder for Coq to check"
             : late;
}

// "C.10" sorts after "C.9".
std::pair<std::string, std::string> position_of(const std::string& number) {
  const std::size_t dot = number.find('.');
  return {number.substr(0, dot), fmt::format("{:0>6}", number.substr(dot + 1))};
}

}  // namespace

Json audit_json(const Suite& suite, const ClaimResult& result) {
  Json entry{
      {"step_of", text_or_null(result.claim->step_of)},
      {"proof", text_or_null(result.decision ? decision_text(*suite.method(), result) : proof_text(result))},
      {"formal", text_or_null(result.formal.mark)},
      {"not_in_coq", text_or_null(why_not_in_coq(result))},
      {"counterexample", nullptr}};
  if (result.decision) entry["argument"] = argument_json(suite, *result.decision);
  if (result.counterexample) {
    entry["counterexample"] = observation_json(result.counterexample->violation);
    entry["counterexample"]["scenario"] = result.counterexample->text;
    entry["counterexample"]["replayed"] = result.counterexample->replayed;
    entry["counterexample"]["latex"] = witness_latex_json(suite, *result.counterexample);
    name_form(entry["counterexample"], *result.claim, *result.counterexample->form);
  }
  return entry;
}

Json proof_json(const std::vector<const ClaimResult*>& steps, Verdict statement, bool is_whole) {
  long checked = 0;
  long open = 0;
  std::vector<std::string> failing;
  for (const ClaimResult* step : steps) {
    const ClaimResult& result = *step;
    if (!is_original(result.claim->kind)) continue;
    ++checked;
    if (result.verdict == Verdict::refuted || result.counterexample) {
      failing.push_back(result.claim->id);
    } else if (result.verdict != Verdict::holds && result.verdict != Verdict::proved) {
      ++open;
    }
  }
  if (checked == 0) return nullptr;
  std::string status = "not settled by this run";
  if (statement == Verdict::refuted) {
    status = failing.empty() ? "the statement fails, though no step checked does"
                             : "the statement fails, first at " + failing.front();
  } else if ((statement == Verdict::holds || statement == Verdict::proved) && is_whole &&
             (open == 0 || !failing.empty())) {
    status = failing.empty() ? "statement and steps hold"
                             : "the statement holds, but its proof fails at " + failing.front();
  }
  return {{"status", status},
          {"steps", checked},
          {"failing", failing},
          {"first_failing_step", failing.empty() ? Json() : Json(failing.front())}};
}

Json causes_json(const Verification& verification) {
  Json entries = Json::array();
  for (const Cause& cause : verification.suite->paper().causes) {
    Json claims = Json::array();
    for (const ClaimResult& result : verification.claims) {
      if (result.claim->cause == cause.id) claims.push_back(result.claim->id);
    }
    if (claims.empty()) continue;
    const bool is_checked =
        verification.suite->coq().is_checked("proved", verification.suite->source_of_theorem(cause));
    entries.push_back({{"id", cause.id},
                       {"title", cause.title},
                       {"page", cause.page},
                       {"severity", cause.severity ? Json(name_of(*cause.severity)) : Json()},
                       {"edit", cause.edit},
                       {"claims", claims},
                       {"shown", text_or_null(cause.shown)},
                       {"changes", text_or_null(cause.changes)},
                       {"caps", text_or_null(cause.caps)},
                       {"printed", text_or_null(cause.printed)},
                       {"detail", text_or_null(cause.detail)},
                       {"repair", text_or_null(cause.repair)},
                       {"follows", text_or_null(cause.follows)},
                       {"argument", text_or_null(cause.argument)},
                       {"theorem", is_checked ? Json(cause.theorem) : Json()}});
  }
  return entries;
}

void settle_severities(Json& report) {
  for (Json& cause : report["causes"]) {
    if (!cause["severity"].is_null()) continue;
    bool is_in_a_statement = !cause["changes"].is_null();
    for (const Json& claim : report["claims"])
      is_in_a_statement = is_in_a_statement || (claim["cause"] == cause["id"] && claim["step_of"].is_null());
    cause["severity"] = name_of(is_in_a_statement ? ErrorSeverity::statement : ErrorSeverity::proof);
  }
}

Json findings_json(const Paper& paper) {
  Json entries = Json::array();
  for (const PaperFinding& finding : paper.findings)
    entries.push_back({{"title", finding.title}, {"text", finding.text}, {"claims", finding.claims}});
  return entries;
}

Json equations_json(const Verification& verification) {
  std::map<std::pair<std::string, std::string>, Json> entries;
  const auto entry_for = [&](const std::string& number) -> Json& {
    const Json blank{{"number", number}, {"claims", Json::array()}, {"reason", nullptr}};
    return entries.try_emplace(position_of(number), blank).first->second;
  };
  for (const ClaimResult& result : verification.claims) {
    const std::string& id = result.claim->id;
    const std::string number = id.starts_with("eq-") ? leading_number(id.substr(3)) : "";
    if (!number.empty()) entry_for(number)["claims"].push_back(id);
  }
  Json list = Json::array();
  if (entries.empty()) return list;
  for (const auto& [number, reason] : verification.suite->catalogue().unchecked())
    entry_for(number)["reason"] = reason;
  for (auto& entry : entries) list.push_back(std::move(entry.second));
  return list;
}

}  // namespace bnv
