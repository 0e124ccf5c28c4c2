#include "report/errata/errata.hpp"
#include "report/view/lemma_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

std::vector<const Erratum*> errata_in(const std::string& result, const std::vector<Erratum>& errata) {
  std::vector<const Erratum*> found;
  for (const Erratum& erratum : errata) {
    if (erratum.severity() != ErrorSeverity::proof && std::ranges::count(erratum.results, result) > 0)
      found.push_back(&erratum);
  }
  return found;
}

std::string standing_of(const Json& result, const std::vector<const Erratum*>& errata) {
  const auto is_misprint = [](const Erratum* erratum) {
    return erratum->severity() == ErrorSeverity::misprint;
  };
  if (!errata.empty() && std::ranges::all_of(errata, is_misprint)) return "misprinted";
  if (!errata.empty() || result["verdict"] == "refuted") return "false";
  if (result["formal"] == "proved" || result["verdict"] == "proved") return "true";
  return result["verdict"] == "holds" ? "not refuted" : text_of(result["verdict"]);
}

std::string proof_of(const Json& result, const ClaimIndex& index) {
  if (result["formal"] == "proved") return "the statement";
  const bool is_mended = !result["repair"].is_null() && result["repair"]["formal"] == "proved";
  const auto is_about_numbers = [](const Json* claim) {
    return (*claim)["formal"] == "refuted" && !(*claim)["proof"].is_null();
  };
  const ClaimEntries claims = index.statement_of(text_of(result["name"]));
  if (std::ranges::any_of(claims, is_about_numbers)) return "one inequality; the rest is argued on paper";
  if (result["formal"] == "refuted")
    return is_mended ? "a counterexample, and the corrected statement" : "a counterexample";
  return is_mended ? "the corrected statement" : "not as a whole";
}

// "Of the 12 lemmas, 5 are true, 1 is misprinted and 6 are false."
Prose count_of(const std::string& kind, const std::vector<std::string>& standings) {
  std::vector<Prose> counts;
  for (const char* standing : {"true", "not refuted", "misprinted", "false"}) {
    if (const auto count = std::ranges::count(standings, standing); count > 0)
      counts.emplace_back(fmt::format("{} {} {}", count, count == 1 ? "is" : "are", standing));
  }
  if (counts.empty()) return {};
  return fmt::format("Of the {} as printed, ", counted(standings.size(), kind.c_str())) + enumerated(counts) +
         ". ";
}

}  // namespace

Document findings_overview(const Json& report, const ClaimIndex& index) {
  std::vector<Prose> items;
  for (const Json& finding : report["findings"]) {
    ClaimEntries claims;
    for (const Json& id : finding["claims"]) claims.push_back(index.find(text_of(id)));
    if (std::ranges::any_of(claims, [](const Json* claim) { return claim == nullptr || is_false(*claim); }))
      continue;
    const bool is_proved =
        std::ranges::all_of(claims, [](const Json* claim) { return (*claim)["formal"] == "proved"; });
    items.push_back(strong(text_of(finding["title"]) + ".") + with_math(text_of(finding["text"])) +
                    (is_proved ? " This is proved in Coq." : " Coq has not checked all of this.") +
                    Prose(Span::Kind::claim, joined(finding["claims"].get<std::vector<std::string>>(), " ")));
  }
  return as_list(std::move(items));
}

Document results_overview(const Json& report, const ClaimIndex& index, const std::vector<Erratum>& errata) {
  Block table{
      Block::Kind::table, {"Result", "As printed", "Errors", "Checked in Coq"}, {0.16, 0.15, 0.17, 0.44}};
  std::map<std::string, std::vector<std::string>> standings;  // by the first word of the name
  for (const Json& result : report["lemmas"]) {
    const std::string name = text_of(result["name"]);
    const std::size_t space = name.find(' ');
    if (space == std::string::npos || report["omitted"].contains(name)) continue;
    if (is_edited_result(name, index.statement_of(name))) continue;  // its verdict is not the paper's
    const std::vector<const Erratum*> own = errata_in(name, errata);
    std::vector<std::string> numbers;
    for (const Erratum* erratum : own) numbers.push_back(std::to_string(erratum->number));
    const std::string standing = standing_of(result, own);
    standings[lowercase(name.substr(0, space))].push_back(standing);
    table.parts.insert(table.parts.end(), {name, standing, joined(numbers, ", "), proof_of(result, index)});
  }
  if (standings.empty()) return {};
  Prose counts;
  for (const auto& [kind, of_kind] : standings) counts = std::move(counts) + count_of(kind, of_kind);
  return {paragraph(std::move(counts) + "The numbers are those of the errors listed next."),
          std::move(table)};
}

Document errors_overview(const std::vector<Erratum>& errata) {
  Document blocks;
  for (const SeverityWords& words : severity_words) {
    const bool names_results = words.severity != ErrorSeverity::proof;
    Block table{Block::Kind::table, {"No.", "Page", "Error", "Edit"}, {0.04, 0.05, 0.41, 0.42}};
    if (names_results)
      table = {Block::Kind::table, {"No.", "Page", "Error", "Edit", "In"}, {0.04, 0.05, 0.3, 0.35, 0.15}};
    for (const Erratum& erratum : errata) {
      if (erratum.severity() != words.severity) continue;
      const Json& cause = *erratum.cause;
      table.parts.insert(table.parts.end(), {std::to_string(erratum.number), text_of(cause["page"]),
                                             text_of(cause["title"]), with_math(text_of(cause["edit"]))});
      if (names_results)
        table.parts.emplace_back(erratum.results.empty() ? "a proof" : joined(erratum.results, ", "));
    }
    if (table.parts.size() == table.columns.size()) continue;
    blocks.push_back({Block::Kind::subsection, {words.heading}});
    blocks.push_back(paragraph(words.meaning));
    blocks.push_back(std::move(table));
  }
  return blocks;
}

}  // namespace bnv
