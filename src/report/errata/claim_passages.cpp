#include "report/errata/claim_passages.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/text/wording.hpp"
#include "report/typeset/latex.hpp"

namespace bnv {
namespace {

Spans spans_of(const Json& texts, Span::Kind kind) {
  Spans spans;
  for (const auto& item : texts.items())
    spans.push_back({kind, (texts.is_object() ? item.key() + " = " : "") + text_of(item.value())});
  return spans;
}

Prose number_prose(const std::string& text) {
  return text.find(' ') == std::string::npos ? Prose(Span::Kind::math, number_latex(text)) : Prose(text);
}

Spans setting_of(const Json& found) {
  if (found.contains("latex") && !found["latex"]["setting"].empty())
    return spans_of(found["latex"]["setting"], Span::Kind::math);
  Spans lines;
  for (std::string line : lines_of(text_of(found["scenario"]))) {
    if (const std::string_view table = "values = { "; line.starts_with(table) && line.ends_with(" }"))
      line = line.substr(table.size(), line.size() - table.size() - 2);
    const auto says_nothing = [&](const char* start) { return line.starts_with(start); };
    if (!line.empty() &&
        std::ranges::none_of(std::array{"format ", "name ", "title ", "steps ", "#", R"(model = "numbers")"},
                             says_nothing))
      lines.push_back({Span::Kind::code, line});
  }
  return lines;
}

// The counterexample of a refuted claim, or else its worst step; null if the claim stands.
Json refutation_of(const Json& claim) {
  return is_refuted(claim) ? claim[claim["counterexample"].is_null() ? "tightest" : "counterexample"]
                           : Json();
}

std::string evidence_sentence(const Json& repair) {
  if (is_refuted(repair)) return "But this too is refuted.";
  if (repair["formal"] == "proved") return "It is proved in Coq.";
  if (repair["verdict"] == "untested") return {};
  if (repair["verdict"] == "proved") return "This is proved.";
  if (repair["verdict"] != "holds" || repair["steps_checked"] == 0)
    return "Its verdict: " + verdict_text(repair) + ".";
  return fmt::format("It held at all {} of the runs that were checked, which is no proof.",
                     counted(repair["steps_checked"].get<std::size_t>(), "step"));
}

}  // namespace

Spans formula_spans(const Json& claim, const char* key) {
  return claim["latex"].contains(key) ? spans_of(claim["latex"][key], Span::Kind::math) : Spans();
}

Prose listed(const Spans& formulas) {
  std::vector<Prose> items;
  for (const Span& formula : formulas) items.emplace_back(formula.kind, formula.content);
  return enumerated(items);
}

bool is_among(const Span& formula, const Spans& formulas) {
  return std::ranges::count(formulas, formula.content, &Span::content) > 0;
}

Prose claim_place(const Json& claim) {
  const std::string where = text_of(claim["where"]);
  return where.empty() ? Prose(text_of(claim["id"])) : where + Prose(Span::Kind::claim, text_of(claim["id"]));
}

void ClaimPassages::add_checks(const Json& claim) {
  for (const Span& check : formula_spans(claim, "check")) document_.push_back(displayed(check));
}

Prose ClaimPassages::conditions(const char* lead, const Spans& formulas) {
  constexpr std::size_t few = 3;
  if (formulas.empty()) return {};
  std::string key = lead;
  for (const Span& formula : formulas) key += formula.content + '\n';
  const auto [place, is_new] = places_.try_emplace(key, here_);
  if (is_new || formulas.size() <= few || place->second.empty()) return lead + listed(formulas) + ". ";
  return fmt::format("{}the same as in {}. ", lead, place->second);
}

Prose ClaimPassages::new_definitions(const Spans& definitions) {
  Spans fresh;
  for (const Span& definition : definitions) {
    std::string& meaning = meanings_[definition.content.substr(0, definition.content.find(" = "))];
    if (std::exchange(meaning, definition.content) != definition.content) fresh.push_back(definition);
  }
  return fresh.empty() ? Prose() : "Here " + listed(fresh) + ". ";
}

void ClaimPassages::add_statement(const Json& entry) {
  const Json found = refutation_of(entry);
  const std::vector<LabelledForm> forms = forms_of(entry);
  const std::size_t form = found.is_null() ? 0 : found.value("form", 0U);
  const Json& claim = forms[std::min(form, forms.size() - 1)].claim;
  const bool is_literal = claim["kind"] == "printed" && claim["reading"].is_null() && claim["file"].is_null();
  add_paragraph(Prose(Span::Kind::strong, is_literal ? "As printed." : "As checked.") + " " +
                claim_place(claim) + (found.is_null() ? "" : form_suffix(found)) +
                (claim["reading"].is_null() ? "" : ", " + text_of(claim["reading"])) + ":");
  add_checks(claim);
  Prose rest = conditions("It assumes ", formula_spans(claim, "given"));
  rest = std::move(rest) + new_definitions(formula_spans(claim, "definitions"));
  if (!rest.spans.empty()) add_paragraph(std::move(rest));
  if (claim["file"].is_null()) return;
  Prose typed = "In " + text_of(claim["file"]) + ": " + listed(spans_of(claim["check"], Span::Kind::code));
  for (const auto& [key, lead] : {std::pair("given", ", given "), std::pair("definitions", "; with ")}) {
    if (!claim[key].empty()) typed = std::move(typed) + lead + listed(spans_of(claim[key], Span::Kind::code));
  }
  add_paragraph(std::move(typed) + ".");
}

void ClaimPassages::add_instances(const Json& claim) {
  const std::vector<LabelledForm> forms = forms_of(claim);
  for (std::size_t k = 1; k < forms.size(); ++k) {
    Prose prose =
        fmt::format("Instance {}. ", k) + conditions("It assumes ", formula_spans(forms[k].claim, "given"));
    add_paragraph(std::move(prose) + new_definitions(formula_spans(forms[k].claim, "definitions")));
  }
}

void ClaimPassages::add_argument(const Json& claim) {
  for (const Json& passage : claim["argument"]) {
    const bool is_first = &passage == &claim["argument"].front();
    add_paragraph(
        (is_first ? strong(claim["verdict"] == "refuted" ? "Counterexample." : "Proof.") : Prose()) +
        text_of(passage["text"]));
    // A sum goes on in the next line where a term begins with its sign.
    std::vector<std::string> displays;
    for (const Json& formula : passage["formulas"]) {
      const std::string line = text_of(formula["latex"]);
      const bool goes_on = !displays.empty() && (line.starts_with("{}+") || line.starts_with('-'));
      goes_on ? displays.back().append(" \\\\ &" + line) : displays.emplace_back(line);
    }
    for (const std::string& lines : displays) {
      const bool is_one = lines.find("\\\\ &") == std::string::npos;
      document_.push_back(
          displayed({Span::Kind::math, is_one ? lines : "\\begin{aligned} &" + lines + " \\end{aligned}"}));
    }
  }
}

void ClaimPassages::add_witness(const Json& claim) {
  const Prose label = Prose(Span::Kind::strong, "Witness.") + " ";
  const Json& found = claim["counterexample"];
  if (claim.contains("argument")) return add_argument(claim);
  if (found.is_null()) {
    if (claim["verdict"] == "refuted")
      add_paragraph(label + "It fails in " + tightest_place(claim["tightest"]) + ".");
    return;
  }
  const Spans setting = setting_of(found);
  const Spans values =
      found.contains("latex") ? spans_of(found["latex"]["values"], Span::Kind::math) : Spans();
  Prose prose = label;
  if (!setting.empty()) prose = std::move(prose) + "Take " + listed(setting) + ". ";
  if (!values.empty()) prose = std::move(prose) + "Then " + listed(values) + ". ";
  const auto [left, right] = sides_text(found);
  const std::string which =
      claim["check"].size() > 1 ? fmt::format(" of formula {}", found["part"].get<long>() + 1) : "";
  const bool is_leap = !found.value("replayed", true);
  const Prose when = claim["witness"].is_null() || found["t"] == "0"
                         ? Prose("The")
                         : "At step " + number_prose(step_text(found["t"])) + " the";
  add_paragraph(std::move(prose) + when + " left side" + which + " is " + number_prose(left) +
                " and the right side " + number_prose(right) +
                (claim["formal"] == "refuted" ? ". Coq has checked that the formula is false." : ".") +
                (is_leap ? " That step is enclosed by Taylor models, which cover many steps at once." : ""));
}

void ClaimPassages::add_repair(const Json& repair, const Json& refuted) {
  add_paragraph(Prose(Span::Kind::strong,
                      refuted["file"].is_null() && !repair["file"].is_null() ? "Your repair." : "Repaired.") +
                " " + claim_place(repair) + ":");
  add_checks(repair);
  Spans added = formula_spans(repair, "adds");
  std::erase_if(added, [&](const Span& line) { return is_among(line, formula_spans(refuted, "given")); });
  Prose rest = conditions("Hypotheses that are new or changed: ", added);
  Spans definitions = formula_spans(repair, "definitions");
  std::erase_if(definitions, [&](const Span& line) { return is_among(line, formula_spans(repair, "adds")); });
  rest = std::move(rest) + new_definitions(definitions) + evidence_sentence(repair);
  if (rest.spans.size() > 1 || !rest.spans.front().content.empty()) add_paragraph(std::move(rest));
}

}  // namespace bnv
