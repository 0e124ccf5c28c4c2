// What is wrong in the paper, by root cause, for someone who holds it.
#pragma once

#include <array>

#include "report/errata/document.hpp"
#include "report/json/claim_index.hpp"
#include "suite/paper.hpp"

namespace bnv {

struct SeverityWords {
  ErrorSeverity severity;
  const char* noun;
  const char* heading;
  const char* meaning;
};

inline constexpr std::array severity_words{
    SeverityWords{ErrorSeverity::misprint, "misprint", "Misprints",
                  "A formula is false as typeset, but the paper itself shows what was meant."},
    SeverityWords{ErrorSeverity::proof, "slip in a proof", "Slips in proofs",
                  "A step of a proof is false, but makes no lemma or theorem false."},
    SeverityWords{ErrorSeverity::statement, "false statement", "False statements",
                  "A lemma or a theorem needs another hypothesis or another bound."}};

// A root cause of which this run shows something false.
struct Erratum {
  const Json* cause = nullptr;
  std::size_t number = 0;
  std::vector<std::string> results;  // whose statements it changes
  Document passages;

  ErrorSeverity severity() const;
};

// From the mildest severity to the gravest.
std::vector<Erratum> errata_of(const Json& report, const ClaimIndex& index);

std::string errata_markdown(const Json& report);

// The same as a short paper, for pdfLaTeX.
std::string corrigendum_latex(const Json& report);

// These claims with their witnesses and repairs, to be pasted into a document that has amsmath.
std::string claims_latex(const Json& report, const std::vector<std::string>& ids);

// The first pages of the errata: what stands, each result in a line, and each error in a line.
// Those of the suite's findings whose claims are all in this run, and none of them false.
Document findings_overview(const Json& report, const ClaimIndex& index);

Document results_overview(const Json& report, const ClaimIndex& index, const std::vector<Erratum>& errata);

Document errors_overview(const std::vector<Erratum>& errata);

// A corrected result as a paper would state it: symbols, hypotheses, numbered conclusions, and what changed.
// Every formula is that of a claim, so the text cannot drift from what was checked.
// False if the run left some claims of that result out, so that it would be stated in part only.
bool has_corrected_statement(const Json& report, const ClaimIndex& index, const std::string& result);

Document corrected_statements(const Json& report, const ClaimIndex& index);

}  // namespace bnv
