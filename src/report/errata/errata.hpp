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

}  // namespace bnv
