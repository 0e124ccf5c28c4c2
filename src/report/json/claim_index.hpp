// The claims of a report, how they refer to each other, and where they were checked.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kernel/language/syntax.hpp"
#include "report/json/json_values.hpp"

namespace bnv {

using ClaimEntries = std::vector<const Json*>;

// One check of a claim, with the scenario that holds it.
struct PlacedCheck {
  const Json* scenario;
  const Json* check;
};
using PlacedChecks = std::vector<PlacedCheck>;

// Whether the `reach` of a claim or a lemma has a limit of that kind.
bool has_limit(const Json& entry, const char* kind);

// Refuted, in this run's scenarios or by its witness.
bool is_refuted(const Json& claim);
inline bool is_false_by_argument(const Json& claim) { return has_limit(claim, "argument"); }
inline bool is_false(const Json& claim) { return is_refuted(claim) || is_false_by_argument(claim); }

// The same, or Coq has checked a refutation that this run had no reason to replay.
bool is_known_false(const Json& claim);

// Of one of its checks, and not of a condition inside it. Empty if an edited report's text is no statement.
std::optional<Relation> relation_of(const Json& claim, std::size_t part);
bool has_identity(const Json& claim);

class ClaimIndex {
 public:
  explicit ClaimIndex(const Json& report);  // which must outlive it

  const Json* find(const std::string& id) const;  // may be null
  const PlacedChecks& checks_of(const Json& claim) const { return checks_.at(text_of(claim["id"])); }
  ClaimEntries repairs_of(const Json& claim) const;
  ClaimEntries statement_of(const std::string& lemma) const;  // the claims of that row of the summary

 private:
  std::map<std::string, const Json*> by_id_;
  std::map<std::string, PlacedChecks> checks_;
  std::map<std::string, ClaimEntries> repairs_;
  std::map<std::string, ClaimEntries> statements_;
};

}  // namespace bnv
