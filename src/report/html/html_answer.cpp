// The first screen. Each sentence follows from the verdicts of this run, and says no more than they do.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/html/html_parts.hpp"
#include "report/json/json_values.hpp"
#include "report/text/answer_text.hpp"
#include "report/view/notes.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

std::string answer_link(const std::string& word, const std::string& style, const Json* claim) {
  const std::string sign = signed_verdict(style).substr(0, signed_verdict(style).find(' ') + 1);
  if (claim == nullptr) return element("span", sign + word, "badge " + style);
  return fmt::format(R"(<a class="badge {}" href="#{}">{}</a>)", style, anchor_of(text_of((*claim)["id"])),
                     sign + word);
}

std::string general_cell(const std::optional<FormAnswers>& form) {
  if (!form) return {};
  const Generality& general = form->general;
  constexpr std::array styles{"proved", "refuted", "untested"};
  return answer_link(word_for(general.answer), styles.at(static_cast<std::size_t>(general.answer)),
                     general.shown_by) +
         (general.is_in_coq ? " " + element("span", "Coq", "aside") : "");
}

std::string held_cell(const std::optional<FormAnswers>& form) {
  if (!form) return {};
  constexpr std::array styles{"holds", "holds", "refuted", "undecided", "untested", "untested"};
  return answer_link(word_for(form->held.answer), styles.at(static_cast<std::size_t>(form->held.answer)),
                     form->held.shown_by);
}

std::string figure_cell(const std::string& text, const std::optional<RoomFigure>& figure,
                        const std::string& remark = "") {
  if (!figure) return element("span", xml_text(text), "aside");
  return fmt::format(R"(<a class="figure" href="#{}">{}</a> )", anchor_of(figure->part.key(), "part"),
                     xml_text(text)) +
         element("span", xml_text(figure->part.short_label() + remark), "aside");
}

// It is full at 100%.
std::string gauge(const LemmaView& view) {
  if (!view.share && !view.is_exceeded) return {};
  const double share =
      view.is_exceeded ? 1 : plain_height(parse_enclosure((*view.share->entry)["share"]).value_or(0));
  return fmt::format(R"(<span class="gauge{}"><i style="width:{:.0f}%"></i></span>)",
                     view.is_exceeded ? " violated" : "", 100 * std::fmin(std::fmax(share, 0), 1));
}

std::string heading(const ColumnText& column, const char* span) {
  return fmt::format("<th {}>{}{}</th>", span, column.heading, element("small", column.meaning));
}

std::string row_of(const LemmaView& view, const TableText& words) {
  const auto cell = [](const std::string& label, const std::string& markup) {
    return fmt::format(R"(<td data-th="{}">{}</td>)", label, markup);
  };
  const auto both_forms = [&](const ColumnText& column, auto answer) {
    if (words.changed.empty()) return cell(column.heading, answer(view.stated));
    return cell(column.heading + " (" + words.stated + ")", answer(view.stated)) +
           cell(column.heading + " (" + words.changed + ")", answer(view.changed));
  };
  return element(
      "tr",
      cell("Result", link_to(view.name, "result") + (view.is_edited ? " (yours)" : "") +
                         (view.is_surprise ? " " + element("strong", "surprise") : "")) +
          both_forms(words.general, general_cell) + both_forms(words.held, held_cell) +
          cell(words.least.heading,
               figure_cell(least_text(view), view.is_equation ? std::nullopt : view.least)) +
          cell(words.share.heading,
               gauge(view) + figure_cell(share_text(view), view.is_exceeded ? view.least : view.share)) +
          (words.has_best ? cell(words.best.heading, figure_cell(best_text(view), view.best,
                                                                 view.has_narrower_best() ? " †" : ""))
                          : ""));
}

std::string opening_table(const Json& report, const LemmaViews& views) {
  if (const std::vector<Row> claims = class_table(report); !claims.empty()) return linked_table(claims, "");
  const TableText words = table_text(report, views);
  const bool has_two_forms = !words.changed.empty();
  const char* answer = has_two_forms ? R"(colspan="2")" : "";
  const char* figure = has_two_forms ? R"(rowspan="2")" : "";
  std::string head =
      element("tr", fmt::format("<th {}>Result</th>", figure) + heading(words.general, answer) +
                        heading(words.held, answer) + heading(words.least, figure) +
                        heading(words.share, figure) + (words.has_best ? heading(words.best, figure) : ""));
  const std::string forms = element("th", words.stated) + element("th", words.changed);
  if (has_two_forms) head += element("tr", forms + forms, "forms");
  std::string rows;
  for (const LemmaView& view : views) rows += row_of(view, words);

  std::string key =
      has_two_forms ? "The figures are of the repair where one is needed; each names its part. " : "";
  if (std::ranges::any_of(
          views, [](const LemmaView& view) { return view.stated && view.stated->general.is_in_coq; }))
    key +=
        R"(Coq: the proof assistant has checked that answer (<a href="#section:check">how to repeat that</a>). )";
  if (std::ranges::any_of(views, [](const LemmaView& view) {
        return view.stated && view.stated->held.answer == Holding::Answer::where_tried;
      }))
    key += "Where tried: it held, but one of its parts never applied. ";
  if (std::ranges::any_of(views, &LemmaView::has_narrower_best)) key += "† Under narrower hypotheses. ";
  if (std::ranges::any_of(views, [](const LemmaView& view) { return share_text(view) == "0%"; }))
    key += "0%: no step moved visibly toward the bound. ";
  if (std::ranges::any_of(views, [](const LemmaView& view) { return share_text(view) == "no scale"; }))
    key += "No scale: a bound such as x ≥ 0 has no size to take a share of. ";
  if (std::ranges::any_of(
          views, [](const LemmaView& view) { return least_text(view) == "0" && share_text(view) != "100%"; }))
    key += "Slack 0 with less than 100% used: the sides are equal at the start. ";
  return element("table", element("thead", head) + element("tbody", rows), "opening") +
         element("p", key + xml_text(text_of(report["paper"]["caveat"])), "aside");
}

std::string alerts(const Json& report, const ClaimIndex& index) {
  std::string markup;
  if (!is_complete(report))
    markup += element(
        "p",
        "<b>Incomplete report.</b> The run was interrupted before its last step. A refutation here is "
        "certified, but every other verdict covers only the steps that were reached.",
        "alert");
  constexpr std::size_t most_shown = 4;
  Lines lines;
  for (const Json* claim : unexpected_claims(report)) {
    const std::string id = text_of((*claim)["id"]);
    lines.push_back(fmt::format("{}: {} (expected: {})", link_to(id),
                                xml_text(outcome_text(*claim, index.checks_of(*claim))),
                                xml_text(text_of((*claim)["expect"]))));
  }
  if (lines.empty()) return markup;
  const std::string title = element("b", counted(lines.size(), "claim") + " did not come out as expected");
  const auto cut = lines.begin() + static_cast<long>(std::min(lines.size(), most_shown));
  return markup + element("div",
                          title + list_of({lines.begin(), cut}) +
                              (cut == lines.end() ? "" : folded("The others", list_of({cut, lines.end()}))),
                          "alert");
}

// The paper's first finding, if this report bears it out.
std::string main_finding(const Json& report, const ClaimIndex& index) {
  if (report["findings"].empty()) return {};
  const Json& finding = report["findings"].front();
  for (const Json& id : finding["claims"]) {
    const Json* claim = index.find(text_of(id));
    if (claim == nullptr || status_of_claim(*claim) != Status::proved) return {};
  }
  return element(
      "p",
      element("b", xml_text(text_of(finding["title"])) + ".") + " " + math_markup(text_of(finding["text"])),
      "lead passage");
}

std::string runs_sentence(const Json& report) {
  const Json& scenarios = report["scenarios"];
  const long added = count_where(scenarios, "added", true);
  if (added == 0) return {};
  return fmt::format(
      R"(Of <a href="#section:scenarios">the runs</a>, {} had all your rows and {} were added, from some or all of them, to meet more hypotheses. )",
      std::ssize(scenarios) - added, added);
}

std::string lead(const Json& report, const ClaimIndex& index, const LemmaViews& views) {
  const std::string errors =
      report["causes"].empty() ? "" : R"( See <a href="#section:causes">the errors</a>.)";
  if (report["bundled"] == true)
    return element("h1", "Findings") + main_finding(report, index) +
           element("p", xml_text(headline(report)) + errors, "aside");
  const std::string exercised = exercised_text(views);
  return element("h1", "Findings on " + xml_text(subject_text(report))) +
         element("p",
                 (exercised.empty() ? "" : element("b", xml_text(exercised)) + " ") + runs_sentence(report) +
                     xml_text(headline(report)) + errors,
                 "lead");
}

std::string repairs_list(const Json& report) {
  constexpr std::size_t room_for_hypotheses = 30;
  Lines lines;
  for (const Json& lemma : report["lemmas"]) {
    for (const Json& repair : lemma["standing"]["repairs"])
      lines.push_back(fmt::format(R"(<a href="#{}">{}</a>: {}.)", anchor_of(text_of(repair["claim"])),
                                  xml_text(text_of(lemma["name"])),
                                  xml_text(repair_text(repair, room_for_hypotheses))));
  }
  if (lines.empty()) return {};
  return report["bundled"] == true ? element("h3", "The repairs") + list_of(lines, "repairs")
                                   : folded("The repairs", list_of(lines, "repairs"));
}

std::string notes_markup(const Json& report, const ClaimIndex& index, const LemmaViews& views) {
  Notes notes = notes_of(report, index, views);
  std::ranges::move(notes.runs, std::back_inserter(notes.results));
  std::ranges::move(not_in_coq_lines(report), std::back_inserter(notes.limits));
  for (Lines* lines : {&notes.results, &notes.limits})
    std::ranges::transform(*lines, lines->begin(), xml_text);
  return list_of(notes.results, "notes") +
         (notes.limits.empty()
              ? ""
              : folded(counted(notes.limits.size(), "limit") + " of these verdicts", list_of(notes.limits)));
}

}  // namespace

std::string answer_section(const Json& report, const LemmaViews& views, const ClaimIndex& index) {
  return R"(<section id="section:findings">)" +
         element(
             "div",
             alerts(report, index) + lead(report, index, views) + opening_table(report, opening_rows(views)),
             "answer") +
         notes_markup(report, index, views) + repairs_list(report) + "</section>";
}

}  // namespace bnv
