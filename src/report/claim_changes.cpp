#include "report/claim_changes.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/text.hpp"

namespace bnv {
namespace {

using Formulas = std::map<std::string, std::string>;  // as typed, by their text without white space

Formulas formulas_of(const Json& claim, const char* key) {
  Formulas formulas;
  if (!claim.contains(key) || !claim[key].is_structured()) return formulas;
  for (const auto& item : claim[key].items()) {
    if (!item.value().is_string()) continue;
    const std::string typed =
        (claim[key].is_object() ? item.key() + " = " : "") + item.value().get<std::string>();
    std::string bare = typed;
    std::erase(bare, ' ');
    formulas[bare] = typed;
  }
  return formulas;
}

// The first of `these` that `those` lack.
std::optional<std::string> first_missing(const Formulas& these, const Formulas& those) {
  const auto found =
      std::ranges::find_if(these, [&](const auto& entry) { return !those.contains(entry.first); });
  return found == these.end() ? std::nullopt : std::optional(found->second);
}

// Every report gives the box of a proof as "proved [only ]for x in [0, 1], y in (0, inf)".
std::vector<Variable> proved_box(const Json& claim) {
  const std::string text =
      claim.contains("proof") && claim["proof"].is_string() ? claim["proof"].get<std::string>() : "";
  std::vector<Variable> box;
  for (std::size_t at = text.find(" in "); text.starts_with("proved") && at != std::string::npos;
       at = text.find(" in ", at + 1)) {
    const std::size_t name = text.rfind(' ', at - 1) + 1;
    const std::size_t end = std::min(text.find_first_of(")]", at), text.size() - 1);
    if (std::optional<Variable> v =
            parse_interval(text.substr(name, at - name), text.substr(at + 4, end - at - 3)))
      box.push_back(*v);
  }
  return box;
}

bool includes(const Variable& outer, const Variable& inner) {
  const auto from_below = [](const Variable& a, const Variable& b) {
    return !a.lower ||
           (b.lower && (*a.lower < *b.lower || (*a.lower == *b.lower && (!a.lower_open || b.lower_open))));
  };
  return outer.name == inner.name && from_below(outer, inner) && from_below(mirrored(outer), mirrored(inner));
}

// Without the bounds on a variable that the box implies.
Formulas own_hypotheses(const Json& claim, const std::vector<Variable>& box) {
  Formulas given = formulas_of(claim, "given");
  for (const Variable& v : box) {
    std::erase_if(given, [&](const auto& entry) {
      const std::string_view bare = entry.first;
      const bool from_below = bare.starts_with(v.name + '>');
      if (!from_below && !bare.starts_with(v.name + '<')) return false;
      const std::string_view rest = bare.substr(v.name.size() + 1);
      const bool strict = !rest.starts_with('=');
      const std::optional<Rational> end = Rational::try_parse(rest.substr(strict ? 0 : 1));
      return end && includes(from_below ? Variable{v.name, end, std::nullopt, strict}
                                        : Variable{v.name, std::nullopt, end, true, strict},
                             v);
    });
  }
  return given;
}

}  // namespace

// A report has the slack of a claim's worst check alone, and none at all for a fact about numbers.
std::optional<ClaimChange> change_of_statement(const Json& before, const Json& after) {
  const bool is_proof = before.contains("proof") && before["proof"].is_string() &&
                        before["proof"].get<std::string>().starts_with("proved");
  const std::vector<Variable> old_box = proved_box(before);
  const std::vector<Variable> new_box = proved_box(after);
  for (const Variable& v : new_box.empty() ? new_box : old_box) {
    const auto same = std::ranges::find(new_box, v.name, &Variable::name);
    if (same != new_box.end() && !includes(*same, v))
      return ClaimChange{"the proved domain shrank from " + v.domain_text() + " to " + same->domain_text(),
                         true};
  }
  const Formulas checks = formulas_of(before, "check");
  for (const char* key : {"check", "definitions"}) {
    if (const std::optional<std::string> gone =
            first_missing(formulas_of(before, key), formulas_of(after, key)))
      return ClaimChange{"it no longer says " + *gone, is_proof || checks.size() > 1};
  }
  if (const std::optional<std::string> added =
          first_missing(own_hypotheses(after, new_box), formulas_of(before, "given")))
    return ClaimChange{"it has the new hypothesis " + *added, is_proof};
  return std::nullopt;
}

}  // namespace bnv
