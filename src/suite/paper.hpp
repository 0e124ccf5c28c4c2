// What is known of the paper besides its claims: the paper.toml of a suite. docs/reference/files.md explains
// the keys.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bnv {

// From the mildest to the gravest. After a slip in a proof, the statement stands.
enum class ErrorSeverity : std::uint8_t { misprint, proof, statement };

std::string_view name_of(ErrorSeverity severity);
std::optional<ErrorSeverity> severity_named(std::string_view name);

// Something that stands, or is stronger than printed, with the claims that say so.
struct PaperFinding {
  std::string title;
  std::string text;  // in which $...$ is LaTeX
  std::vector<std::string> claims;
};

// One error of the paper, from which the failures of some claims follow.
struct Cause {
  std::string id;
  std::string title;
  long page = 0;
  std::optional<ErrorSeverity> severity;  // by default, it follows from whether a statement has this cause
  std::string edit;
  std::string shown;                // the claim whose witness stands for all
  std::string changes;              // a result that it alters, though it refutes only steps
  std::string caps;                 // the results whose caps on the start or the step size it alters
  std::vector<std::string> argued;  // the claims that only `argument` refutes
  std::string theorem;              // MODULE.NAME of the theorem in Coq that proves `argument`

  // In these, $...$ is LaTeX.
  std::string printed;
  std::string detail;
  std::string repair;  // in the place of the formula of the shown claim's repair
  std::string follows;
  std::string argument;
};

// How much of one part's allowance any data can use. A claim with a better constant, which Coq proves, gives
// the upper end, and a bundled scenario the lower.
struct BestConstant {
  std::string claim;
  long part = 0;
  std::string change;  // "1/2 for 1/8"
  std::string by;
  std::string at_most;  // a decimal, like `reached`
  std::string scenario;
  std::string reached;
  std::string only;  // the narrower hypotheses that `by` needs, if any
};

struct Paper {
  using Texts = std::map<std::string, std::string>;
  using OrderedTexts = std::vector<std::pair<std::string, std::string>>;

  Texts citation;  // and the other texts of [paper]
  std::string t0;
  Texts results;
  std::map<std::string, std::vector<std::string>> regimes;
  Texts notation;
  Texts names;
  OrderedTexts corrected;
  OrderedTexts what_changes;
  OrderedTexts lessons;
  OrderedTexts remarks;
  OrderedTexts glossary;
  std::vector<PaperFinding> findings;
  std::vector<Cause> causes;
  std::vector<BestConstant> best;
  bool is_shipped = false;  // the suite says that it is about the paper that comes with the program

  const Cause* cause(const std::string& id) const;  // may be null
};

// A suite without that file gets the bundled one, as it was when the program was built.
Paper read_paper(const std::filesystem::path& suite);

}  // namespace bnv
