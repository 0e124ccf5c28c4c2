// What a verdict says, and how far it reaches.
#include "report/text/wording.hpp"

#include <fmt/format.h>

#include <map>

#include "kernel/diagnostics/text.hpp"

namespace bnv {

// A proof leaves no doubt of the kind that a limit on the evidence raises.
bool is_limit_of(const Json& entry, const Json& limit) {
  return entry["formal"] != "proved" || limit["kind"] == "index";
}

std::string reach_tags(const Json& claim) {
  std::string tags;
  for (const Json& limit : claim["reach"]) {
    if (limit["kind"] != "argument" && is_limit_of(claim, limit)) tags += ", " + text_of(limit["tag"]);
  }
  if (claim["formal"].is_null()) return tags;
  if (claim["formal"] == "proved")
    return tags + (claim["verdict"] == "proved" ? ", also in Coq" : ", proved in Coq");
  return tags + (claim["verdict"] == "refuted" ? ", checked in Coq" : ", refuted in Coq");
}

Lines reach_texts(const Json& claim) {
  std::vector<std::string> texts;
  for (const Json& limit : claim["reach"]) {
    if (is_limit_of(claim, limit)) texts.push_back("It " + text_of(limit["text"]) + ".");
  }
  return texts;
}

std::string form_suffix(const Json& entry) {
  return entry.value("form", 0) == 0 ? "" : " (instance " + text_of(entry["form"]) + ")";
}

std::vector<LabelledForm> forms_of(const Json& claim) {
  if (!claim.contains("forms")) return {{"", claim}};
  std::vector<LabelledForm> forms;
  for (const Json& form : claim["forms"]) {
    const std::string name = forms.empty() ? "First form" : fmt::format("Instance {}", forms.size());
    LabelledForm& labelled =
        forms.emplace_back(LabelledForm{fmt::format("{} ({})", name, text_of(form["verdict"])), claim});
    for (const char* key : {"given", "definitions", "latex"}) labelled.claim[key] = form[key];
  }
  return forms;
}

std::string verdict_text(const Json& claim) {
  const std::string verdict = text_of(claim["verdict"]);
  if (claim["surprise"] == true) return "SURPRISE: " + verdict + reach_tags(claim);
  if (verdict == "refuted") return "refuted, as expected" + reach_tags(claim);
  if (verdict == "undecided") return "UNDECIDED";
  if (!claim["witness"].is_null())
    return fmt::format("{} here{}, refuted by witness {}", verdict, reach_tags(claim),
                       text_of(claim["witness"]));
  if (is_false_by_argument(claim)) return "false by argument; " + verdict + " here" + reach_tags(claim);
  return verdict + (is_known_false(claim) ? " here" : "") + reach_tags(claim);
}

Lines not_in_coq_lines(const Json& report) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const Json& claim : report["claims"]) {
    if (!claim["not_in_coq"].is_null())
      by_reason[text_of(claim["not_in_coq"])].push_back(text_of(claim["id"]));
  }
  Lines lines;
  for (const auto& [reason, ids] : by_reason)
    lines.push_back(fmt::format("Not checked in Coq, as {}: {}.", reason, shortened(joined(ids, ", "), 600)));
  return lines;
}

}  // namespace bnv
