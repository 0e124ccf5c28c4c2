#include "report/errata/errata.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kernel/diagnostics/text.hpp"
#include "report/errata/claim_passages.hpp"
#include "report/text/answer_text.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

constexpr const char* corrigendum_preamble = R"(\documentclass[10pt]{article}
\usepackage[a4paper,margin=2.3cm]{geometry}
\usepackage{amsmath,array,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5ex plus 0.3ex}
\AtBeginDocument{\raggedright}
\lineskip=3pt
\relpenalty=9000
\binoppenalty=9500
% A displayed formula may break across lines, and so may a list of vectors.
\def\[#1\]{\par\nobreak{\centering$\displaystyle#1$\par}\smallskip}
\def\ {\ifmmode\penalty0\;\else\space\fi}
)";

Prose prose_in(const Json& field) { return field.is_null() ? Prose() : with_math(text_of(field)) + " "; }

ClaimEntries false_claims(const ClaimIndex& index, const Json& cause) {
  ClaimEntries claims;
  for (const Json& id : cause["claims"]) {
    const Json* claim = index.find(text_of(id));
    if (claim != nullptr && (*claim)["kind"] == "printed" && (*claim)["file"].is_null() && is_false(*claim))
      claims.push_back(claim);
  }
  return claims;
}

// Several readings of one formula are named together.
Prose places_of(const ClaimEntries& claims) {
  Prose prose;
  std::set<Json> named;
  for (const Json* claim : claims) {
    const Json& where = (*claim)["where"];
    if (!named.insert(where).second) continue;
    std::vector<std::string> ids;
    for (const Json* other : claims) {
      if ((*other)["where"] == where) ids.push_back(text_of((*other)["id"]));
    }
    prose = std::move(prose) + (named.size() > 1 ? "; " : "") + text_of(where) +
            Prose(Span::Kind::claim, joined(ids, " "));
  }
  return prose;
}

Prose consequences(const Json& cause, const ClaimEntries& claims) {
  Prose prose = prose_in(cause["follows"]);
  ClaimEntries statements;
  ClaimEntries steps;
  ClaimEntries argued;
  for (const Json* claim : claims)
    (!is_refuted(*claim) ? argued : ((*claim)["step_of"].is_null() ? statements : steps)).push_back(claim);
  for (const auto& [lead, group] :
       {std::pair("Statements refuted: ", statements), std::pair("Steps refuted: ", steps),
        std::pair("False by the argument below alone: ", argued)}) {
    if (!group.empty() && claims.size() > 1) prose = std::move(prose) + lead + places_of(group) + ". ";
  }
  return prose;
}

void add_erratum(const Json& report, const ClaimIndex& index, const Json& cause, ClaimPassages& passages) {
  const ClaimEntries claims = false_claims(index, cause);
  const auto chosen = std::ranges::find(claims, index.find(text_of(cause["shown"])));
  const Json& shown = chosen != claims.end() ? **chosen : *claims.front();
  if (!cause["printed"].is_null()) passages.add_paragraph(prose_in(cause["printed"]));
  passages.add_statement(shown);
  passages.add_witness(shown);
  passages.add_paragraph(strong("Edit.") + prose_in(cause["edit"]) + prose_in(cause["detail"]));
  const std::string result = text_of(shown["lemma"]);
  if (!cause["repair"].is_null()) {
    passages.add_paragraph(strong("Repaired.") + prose_in(cause["repair"]));
  } else if (shown["step_of"].is_null() && has_corrected_statement(report, index, result)) {
    passages.add_paragraph(strong("Repaired.") + "See the corrected " + result + ".");
  } else if (const ClaimEntries repairs = index.repairs_of(shown); !repairs.empty()) {
    passages.add_repair(*repairs.front(), shown);
  }
  if (const Prose prose = consequences(cause, claims); !prose.spans.empty())
    passages.add_paragraph(strong("What follows.") + prose);
  if (!cause["argument"].is_null())
    passages.add_paragraph(
        cause["theorem"].is_null()
            ? strong("An argument on paper.") + prose_in(cause["argument"])
            : strong("An argument.") + prose_in(cause["argument"]) + "It is checked in Coq, in " +
                  Prose(Span::Kind::code,
                        text_of(cause["theorem"]).substr(0, text_of(cause["theorem"]).find('.')) + ".v") +
                  ".");
}

void add_section(Document& document, const std::string& title, const Document& blocks) {
  if (blocks.empty()) return;
  document.push_back({Block::Kind::section, {title}});
  document.insert(document.end(), blocks.begin(), blocks.end());
}

Document details(const Json& report, const std::vector<Erratum>& errata, ErrorSeverity severity) {
  Document blocks;
  for (const Erratum& erratum : errata) {
    if (erratum.severity() != severity) continue;
    const Json& cause = *erratum.cause;
    if (&erratum == &errata.front())
      blocks.push_back(paragraph(with_math(text_of(report["paper"]["witnesses"]))));
    blocks.push_back({Block::Kind::subsection,
                      {fmt::format("Error {}: {} (page {})", erratum.number, text_of(cause["title"]),
                                   text_of(cause["page"]))}});
    blocks.insert(blocks.end(), erratum.passages.begin(), erratum.passages.end());
  }
  return blocks;
}

// Claims that share a gap are named together.
std::vector<Prose> gaps_of(const Json& report) {
  std::vector<std::pair<Json, ClaimEntries>> gaps;
  for (const Json& claim : report["claims"]) {
    if (claim["gap"].is_null()) continue;
    if (gaps.empty() || gaps.back().first != claim["gap"]) gaps.emplace_back(claim["gap"], ClaimEntries());
    gaps.back().second.push_back(&claim);
  }
  std::vector<Prose> items;
  for (const auto& [gap, claims] : gaps) {
    const Json& lemma = (*claims.front())["lemma"];
    const bool is_of_one_result = claims.size() > 1 && lemma == (*claims.back())["lemma"];
    items.push_back((is_of_one_result ? Prose(text_of(lemma)) : places_of(claims)) + ". " + text_of(gap));
  }
  return items;
}

Document without_a_cause(const Json& report, const ClaimIndex& index) {
  Document blocks;
  for (const Json& claim : report["claims"]) {
    const bool has_erratum = !claim["cause"].is_null() && claim["file"].is_null();
    if (!is_original(text_of(claim["kind"])) || has_erratum || !is_refuted(claim)) continue;
    ClaimPassages passages(blocks);
    blocks.push_back(
        {Block::Kind::subsection,
         {text_of(claim["id"]) + (text_of(claim["title"]).empty() ? "" : ": " + text_of(claim["title"]))}});
    if (!claim["note"].is_null()) passages.add_paragraph(text_of(claim["note"]));
    passages.add_statement(claim);
    passages.add_witness(claim);
    for (const Json* repair : index.repairs_of(claim)) passages.add_repair(*repair, claim);
  }
  return blocks;
}

Prose opening(const Json& report, const std::vector<Erratum>& errata) {
  const Json& paper = report["paper"];
  const bool is_whole = report["bundled"] == true && report["omitted"].empty();
  Prose prose = is_complete(report)
                    ? Prose()
                    : strong("INCOMPLETE: the run was interrupted, so errors may be missing.");
  if (report.contains("model"))
    return std::move(prose) + model_sentence(report) + " " + text_of(paper["caveat"]);
  prose = std::move(prose) + fmt::format("These notes are on {}: {} ({}). ", text_of(paper["authors"]),
                                         text_of(paper["title"]), text_of(paper["venue"]));
  if (errata.empty()) return prose;
  if (!is_whole) prose = std::move(prose) + "This run is not of the whole suite, so errors may be missing. ";
  return std::move(prose) +
         "They were written by the program bnverify, whose suite has the claims and the files of proofs "
         "named here. A witness is an input on which a formula fails; each one below is certified in "
         "interval arithmetic. Coq is a proof assistant, which checks every step of a proof. " +
         text_of(paper["caveat"]) + " " + with_math(paper.value("symbols", ""));
}

Document model_blocks(const Json& report) {
  Document blocks;
  for (const auto& [label, lines] : model_parts(report)) {
    std::vector<Prose> items;
    for (const Json& line : *lines)
      items.push_back(line.contains("latex") ? Prose(Span::Kind::math, text_of(line["latex"]))
                                             : Prose(Span::Kind::code, text_of(line["text"])));
    blocks.push_back(paragraph(strong(label + ".")));
    blocks.push_back({Block::Kind::list, std::move(items)});
  }
  return blocks;
}

Document errata_document(const Json& report) {
  const ClaimIndex index(report);
  const std::vector<Erratum> errata = errata_of(report, index);
  std::vector<Prose> remarks;
  std::vector<Prose> lessons;
  for (const auto& item : report["lessons"].items())
    lessons.push_back(strong(item.key() + ".") + with_math(text_of(item.value())));
  for (const auto& item : report["remarks"].items())
    remarks.push_back(item.key() + ". " + with_math(text_of(item.value())));
  Document document{paragraph(opening(report, errata))};
  if (report.contains("model")) add_section(document, "The model", model_blocks(report));
  if (!errata.empty()) {
    add_section(document, "What stands, and what is stronger than printed", findings_overview(report, index));
    add_section(document, "The results one by one", results_overview(report, index, errata));
    add_section(document, "The errors in brief", errors_overview(errata));
    add_section(document, "The corrected statements", corrected_statements(report, index));
  }
  for (const SeverityWords& words : severity_words)
    add_section(document, fmt::format("{}, in detail", words.heading),
                details(report, errata, words.severity));
  const Document others = without_a_cause(report, index);
  add_section(document, errata.empty() ? "Refuted claims" : "Other refuted claims", others);
  if (errata.empty() && others.empty())
    document.push_back(paragraph(report.contains("model") ? "This run refuted no claim."
                                                          : "This run refuted no printed claim."));
  if (errata.empty()) return document;
  add_section(document, "What the proofs of the repairs show", as_list(lessons));
  add_section(document, "Where the repaired steps leave a gap", as_list(gaps_of(report)));
  add_section(document, "Remarks, which are not counted as errors", as_list(remarks));
  return document;
}

}  // namespace

ErrorSeverity Erratum::severity() const {
  return severity_named(text_of((*cause)["severity"])).value_or(ErrorSeverity::statement);
}

std::vector<Erratum> errata_of(const Json& report, const ClaimIndex& index) {
  std::vector<Erratum> errata;
  for (const Json& cause : report["causes"]) {
    const ClaimEntries claims = false_claims(index, cause);
    if (claims.empty()) continue;
    std::set<std::string> results;
    if (!cause["changes"].is_null()) results.insert(text_of(cause["changes"]));
    for (const Json* claim : claims) {
      if ((*claim)["step_of"].is_null()) results.insert(text_of((*claim)["lemma"]));
    }
    errata.push_back({.cause = &cause, .results = {results.begin(), results.end()}});
  }
  std::ranges::stable_sort(errata, {}, &Erratum::severity);
  Document blocks;
  ClaimPassages passages(blocks);
  for (std::size_t k = 0; k < errata.size(); ++k) {
    errata[k].number = k + 1;
    passages.begin(fmt::format("error {}", k + 1));
    add_erratum(report, index, *errata[k].cause, passages);
    errata[k].passages = std::exchange(blocks, {});
  }
  return errata;
}

std::string errata_markdown(const Json& report) {
  return "# Errata\n" + markdown_of(errata_document(report));
}

std::string corrigendum_latex(const Json& report) {
  return fmt::format(
      "{}\\title{{\\Large Proposed corrections to ``{}''}}\n\\author{{Generated by bnverify, and not "
      "endorsed by the paper's authors}}\n"
      "\\date{{}}\n\\begin{{document}}\n\\maketitle\n{}\\end{{document}}\n",
      corrigendum_preamble, latex_text(text_of(report["paper"]["title"])), latex_of(errata_document(report)));
}

std::string claims_latex(const Json& report, const std::vector<std::string>& ids) {
  const ClaimIndex index(report);
  std::string text =
      report.contains("model") && report["model"].contains("functions") ? latex_of(model_blocks(report)) : "";
  for (const std::string& id : ids) {
    const Json& claim = *index.find(id);
    Document blocks;
    ClaimPassages passages(blocks);
    passages.add_statement(claim);
    passages.add_instances(claim);
    passages.add_witness(claim);
    for (const Json* repair : index.repairs_of(claim)) passages.add_repair(*repair, claim);
    text += fmt::format("\\paragraph{{{}}} {}\n{}\n", latex_text(id), latex_text(text_of(claim["title"])),
                        latex_of(blocks));
  }
  return text;
}

}  // namespace bnv
