// A claim of report.json in words and formulas: its statement, its witness and its repairs.
#pragma once

#include <map>

#include "report/errata/document.hpp"
#include "report/json/claim_index.hpp"

namespace bnv {

Spans formula_spans(const Json& claim, const char* key);  // such as "check" or "given"
bool is_among(const Span& formula, const Spans& formulas);
Prose listed(const Spans& formulas);
Prose claim_place(const Json& claim);  // where it stands in the paper, and its id

// Appends to a document. What it has said once of hypotheses and definitions, it does not repeat.
class ClaimPassages {
 public:
  explicit ClaimPassages(Document& document) : document_(document) {}

  // How later passages refer to those that follow now: "error 3".
  void begin(std::string name) { here_ = std::move(name); }

  void add_statement(const Json& entry);
  void add_instances(const Json& claim);
  void add_witness(const Json& claim);
  void add_repair(const Json& repair, const Json& refuted);

  void add_paragraph(Prose prose) { document_.push_back(paragraph(std::move(prose))); }

 private:
  void add_argument(const Json& claim);
  void add_checks(const Json& claim);
  Prose conditions(const char* lead, const std::vector<Span>& formulas);
  Prose new_definitions(const std::vector<Span>& definitions);

  Document& document_;
  std::string here_;
  std::map<std::string, std::string> places_;    // of each list of hypotheses
  std::map<std::string, std::string> meanings_;  // the latest definition of each name
};

}  // namespace bnv
