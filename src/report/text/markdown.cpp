#include "report/render.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "kernel/diagnostics/text.hpp"
#include "report/text/answer_text.hpp"
#include "report/text/markdown_text.hpp"
#include "report/view/commands.hpp"
#include "report/view/notes.hpp"

namespace bnv {
namespace {

std::string claims_table(const Json& claims) {
  std::vector<Row> rows{{"Claim", "Kind", "Verdict", "Steps", "Worst ratio", "Where", "Last ratio there"}};
  for (const Json& claim : claims) {
    const Json& tightest = claim["tightest"];
    const bool has_ratio = !tightest.is_null() && !has_identity(claim);
    rows.push_back({text_of(claim["id"]), text_of(claim["kind"]), verdict_text(claim),
                    text_of(claim["steps_checked"]), has_ratio ? ratio_text(tightest["ratio"]) : "-",
                    tightest_place(tightest), has_ratio ? ratio_text(tightest["last_ratio"]) : "-"});
  }
  return markdown_table(rows);
}

std::string formulas(const std::string& label, const Json& texts, const std::string& indent = "") {
  std::vector<std::string> parts;
  for (const Json& text : texts) parts.push_back(markdown_code(text_of(text)));
  return parts.empty() ? "" : indent + "- " + label + ": " + joined(parts, ", ") + "\n";
}

std::string evidence(const Json& claim, const PlacedChecks& checks, bool every_scenario) {
  const EvidenceText found = evidence_text(claim, checks, every_scenario);
  return (found.rows.size() > 1 ? markdown_table(found.rows) : "") + markdown_bullets(found.notes);
}

std::string claim_card(const Json& report, const Json& claim, const PlacedChecks& checks,
                       bool every_scenario) {
  std::string text = fmt::format("### {}\n\n**{}.**", markdown_text(text_of(claim["id"])),
                                 markdown_text(verdict_text(claim)));
  for (const char* key : {"where", "title", "note"}) {
    const std::string part = markdown_text(text_of(claim[key]));
    if (!part.empty()) text += " " + part + (part.ends_with('.') ? "" : ".");
  }
  text += "\n\n" + formulas("Check", claim["check"]) + formulas("Adds", claim["adds"]) +
          formulas("Invariant", claim.value("invariant", Json::array()));
  for (const auto& [key, label] :
       {std::pair("reading", "Read"), std::pair("cause", "Root cause"), std::pair("gap", "Gap")}) {
    if (!claim[key].is_null()) text += fmt::format("- {}: {}\n", label, markdown_text(text_of(claim[key])));
  }
  for (const LabelledForm& form : forms_of(claim)) {
    Json definitions = Json::array();
    for (const auto& item : form.claim["definitions"].items())
      definitions.push_back(item.key() + " = " + text_of(item.value()));
    const std::string indent = form.label.empty() ? "" : "  ";
    if (!form.label.empty()) text += "- " + form.label + "\n";
    text += formulas("Given", form.claim["given"], indent) + formulas("With", definitions, indent);
  }
  for (const std::string& limit : reach_texts(claim)) text += "- Reach: " + markdown_text(limit) + "\n";
  if (claim["proof"].is_string() && claim["witness"].is_null() && !claim["counterexample"].is_null() &&
      !text_of(claim["counterexample"]["scenario"]).empty())
    text += "- Counterexample: " + markdown_code(text_of(claim["counterexample"]["scenario"])) + "\n";
  if (const PlacedCheck* run = every_scenario ? failing_run(checks) : nullptr) {
    text += "- " +
            markdown_text("Refuted" + first_place(claim, checks) + ". " + first_reading(claim, checks)) +
            "\n";
    if (const std::string command = run_command(report, claim, *run->scenario); !command.empty())
      text += "- To see it again, in the folder that has these files: " + markdown_code(command) + "\n";
  }
  const bool is_finding = claim.contains("argument") && claim["verdict"] != "proved";
  if (!claim["proof"].is_null())
    text += (is_finding ? "- Finding: " : "- Proof: ") + markdown_text(text_of(claim["proof"])) + ".\n";
  for (const Json& passage : claim.value("argument", Json::array())) {
    text += "  - " + markdown_text(text_of(passage["text"])) + "\n";
    for (const Json& formula : passage["formulas"])
      text += "    - " + markdown_code(text_of(formula["text"])) + "\n";
  }
  if (checks.empty() && !claim["proof"].is_null()) return text + "\n";
  return text + "\n" + evidence(claim, checks, every_scenario);
}

std::string scenario_card(const Json& scenario, const ScenarioText& words) {
  std::string text = "### " + markdown_text(text_of(scenario["name"])) + "\n\n";
  for (const Row& fact : scenario_facts(scenario, words))
    text += "- " + fact[0] + ": " + markdown_text(fact[1]) + "\n";
  text += "\n";
  if (const std::vector<Row> rows = certificate_rows(scenario); rows.size() > 1)
    text += markdown_table(rows) + "A rate is the c of " + markdown_code(words.rate_form) + ".\n\n";
  return words.outlook.size() > 1 ? text + markdown_table(words.outlook) : text;
}

std::string model_section(const Json& report) {
  std::string text =
      "## The model\n\n" +
      markdown_text(std::string(trimmed(model_sentence(report) + " " + text_of(report["paper"]["caveat"])))) +
      "\n\n";
  for (const auto& [label, lines] : model_parts(report)) {
    text += "- " + label + "\n";
    for (const Json& line : *lines) text += "  - " + markdown_code(text_of(line["text"])) + "\n";
  }
  return text + "\n";
}

std::string baseline_section(const Differences& differences) {
  if (!differences.fail()) return {};
  std::string text = "## The baseline fails\n\n";
  for (const DifferenceGroup& group : differences.groups())
    text += markdown_text(group.heading) + "\n\n" + markdown_bullets(group.lines);
  return text + "## This run\n\n";
}

std::string notes_section(const Json& report, const std::vector<LemmaView>& views, const ClaimIndex& index) {
  Lines lines = alarm_lines(report, index);
  const Notes notes = notes_of(report, index, views);
  for (const auto* group : {&notes.results, &notes.runs, &notes.limits})
    lines.insert(lines.end(), group->begin(), group->end());
  return markdown_bullets(lines);
}

std::string coq_section(const Json& report) {
  if (!any_has(report["claims"], "formal")) return {};
  return "## Coq\n\nTo check every mark yourself, with Coq, Interval and Coquelicot installed: " +
         markdown_code(coq_command) + "\n\n" + markdown_bullets(not_in_coq_lines(report));
}

// Whole lines from the start, as many as fit.
std::string cut_to(std::string text, std::size_t room) {
  constexpr std::string_view notice =
      "\n*Cut here to fit a job summary. report.html and report.json have the rest.*\n\n";
  if (text.size() <= room) return text;
  text.resize(text.rfind('\n', room - notice.size()) + 1);
  return text.append(notice);
}

// How each proof fared, and what became of every numbered equation.
std::string proofs_section(const Json& report) {
  std::vector<Row> proofs{{"Result", "Finding", "Steps checked", "Steps that fail"}};
  for (const Json& lemma : report["lemmas"]) {
    const Json& proof = lemma["proof"];
    if (proof.is_null()) continue;
    proofs.push_back({text_of(lemma["name"]), text_of(proof["status"]), text_of(proof["steps"]),
                      joined(proof["failing"].get<Row>(), ", ")});
  }
  std::map<std::string, std::string> verdicts;
  for (const Json& claim : report["claims"]) verdicts[text_of(claim["id"])] = text_of(claim["verdict"]);
  std::vector<Row> equations{{"Equation", "Covered by"}};
  for (const Json& equation : report["equations"]) {
    std::vector<std::string> parts;
    for (const Json& id : equation["claims"])
      parts.push_back(text_of(id) + " (" + verdicts[text_of(id)] + ")");
    if (!equation["reason"].is_null()) parts.push_back(text_of(equation["reason"]));
    equations.push_back({"(" + text_of(equation["number"]) + ")", joined(parts, "; ")});
  }
  return (proofs.size() > 1 ? "## Proofs\n\n" + markdown_table(proofs) : "") +
         (equations.size() > 1 ? "## Numbered equations\n\n" + markdown_table(equations) : "");
}

}  // namespace

// The notes hold the surprises, so they keep a share however many claims there are.
std::string markdown_report(const Json& report, const ModelRegistry& models, const Differences& differences) {
  constexpr std::size_t most_bytes = 1'000'000;  // GitHub shows no job summary above 1 MiB
  const ClaimIndex index(report);
  const std::vector<LemmaView> views = lemma_views(report);
  std::string head = "# bnverify on " + markdown_text(subject_text(report)) + "\n\n" +
                     cut_to(baseline_section(differences), most_bytes / 16) + "**" +
                     markdown_text(headline(report)) + "**" +
                     (report["bundled"] == true ? "" : " " + markdown_text(exercised_text(views))) + "\n\n" +
                     cut_to(markdown_opening(report, views), most_bytes / 4) +
                     cut_to(notes_section(report, views, index), most_bytes / 8);
  const Json& paper = report["paper"];
  head += report.contains("model")
              ? cut_to(model_section(report), most_bytes / 8)
              : markdown_text(fmt::format("The formulas are those of {}, \"{}\" ({}). {}",
                                          text_of(paper["authors"]), text_of(paper["title"]),
                                          text_of(paper["venue"]), text_of(paper["caveat"]))) +
                    (report["causes"].empty()
                         ? ""
                         : " [The errata](errata.md) trace each false formula to its cause.") +
                    "\n\n";
  head += cut_to(markdown_lemmas(views), most_bytes / 4);
  if (const std::vector<std::string> repairs = repair_lines(report); !repairs.empty())
    head += "## Repairs\n\n" + cut_to(markdown_bullets(repairs), most_bytes / 16);
  head += coq_section(report);
  head += proofs_section(report) + "## Claims\n\n" + claims_table(report["claims"]);
  const auto with_cards = [&](bool every_scenario) {
    std::string text = head;
    if (!every_scenario && report["bundled"] == false)
      text +=
          "To fit a job summary, each claim shows only its tightest scenario and the undecided ones. "
          "report.html has them all.\n\n";
    for (const Json& claim : report["claims"]) {
      if (text.size() <= most_bytes)
        text += claim_card(report, claim, index.checks_of(claim), every_scenario);
    }
    text += "## Scenarios\n\n";
    for (const Json& scenario : report["scenarios"]) {
      if (text.size() <= most_bytes) text += scenario_card(scenario, scenario_text(models, scenario));
    }
    return text;
  };
  std::string text = with_cards(report["bundled"] == false);
  if (text.size() > most_bytes) text = cut_to(with_cards(false), most_bytes);
  text.pop_back();
  return text;
}

}  // namespace bnv
