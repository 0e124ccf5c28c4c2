#include "report/render.hpp"

#include <fmt/format.h>

#include "kernel/diagnostics/text.hpp"
#include "report/text/answer_text.hpp"
#include "report/text/markdown_text.hpp"
#include "report/view/notes.hpp"

namespace bnv {
namespace {

// Headings are numbered, so that the anchors that GitHub and GitLab make of them are unique, and need no
// HTML.
std::string part_heading(std::size_t lemma, std::size_t part) {
  return fmt::format("Bound {}-{}", lemma + 1, part + 1);
}

std::string figure_cell(const std::string& text, const std::optional<RoomFigure>& figure,
                        const LemmaView& view, std::size_t lemma) {
  for (std::size_t k = 0; figure && k < view.parts.size(); ++k) {
    if (view.parts[k].key() != figure->part.key()) continue;
    const std::string label = figure->part.label();
    return fmt::format("[{}](#bound-{}-{}){}", markdown_text(text), lemma + 1, k + 1,
                       label.empty() ? "" : " (" + markdown_text(label) + ")");
  }
  return markdown_text(text);
}

std::string general_words(const std::optional<FormAnswers>& form) {
  if (!form) return "-";
  return word_for(form->general.answer) + (form->general.is_in_coq ? ", by Coq" : "");
}

std::string held_words(const std::optional<FormAnswers>& form) {
  return form ? word_for(form->held.answer) : "-";
}

std::string part_section(const PartView& part, const std::string& heading) {
  const Json& claim = *part.claim;
  std::string text = fmt::format("#### {}\n\n{}{}: {}\n\n", heading, markdown_text(text_of(claim["id"])),
                                 part.label().empty() ? "" : " (" + markdown_text(part.label()) + ")",
                                 markdown_code(text_of(claim["check"].at(part.position))));
  for (const Json& run : part.runs()) {
    text += "In " + markdown_text(run_name(run)) + ":\n\n" + markdown_table(steps_table(run));
    if (const std::vector<Row> rows = time_table(part, run); !rows.empty()) text += markdown_table(rows);
  }
  if (const Json* best = part.best()) text += markdown_text(best_sentence(*best)) + "\n\n";
  if (const std::string constant = constant_sentence(claim); !constant.empty())
    text += markdown_text(constant) + "\n\n";
  return text;
}

}  // namespace

std::string markdown_opening(const Json& report, const std::vector<LemmaView>& views) {
  if (const std::vector<Row> claims = class_table(report); !claims.empty()) return markdown_table(claims);
  const TableText words = table_text(report, views);
  const auto line = [&](Row cells) {
    if (!words.has_best) cells.pop_back();
    if (words.changed.empty()) {
      cells.erase(cells.begin() + 4);
      cells.erase(cells.begin() + 2);
    }
    return "| " + joined(cells, " | ") + " |\n";
  };
  const std::string stated = words.changed.empty() ? "" : " (" + words.stated + ")";
  const std::string changed = "(" + words.changed + ")";
  std::string text = line({"Result", words.general.heading + stated, changed, words.held.heading + stated,
                           changed, words.least.heading, words.share.heading, words.best.heading}) +
                     line(Row(8, "---"));
  for (std::size_t k = 0; k < views.size(); ++k) {
    const LemmaView& view = views[k];
    text += line({markdown_text(view.title()) + (view.is_surprise ? ": **SURPRISE**" : ""),
                  general_words(view.stated), general_words(view.changed), held_words(view.stated),
                  held_words(view.changed),
                  figure_cell(least_text(view), view.is_equation ? std::nullopt : view.least, view, k),
                  figure_cell(share_text(view), view.is_exceeded ? view.least : view.share, view, k),
                  figure_cell(best_text(view), view.best, view, k) +
                      (view.has_narrower_best() ? ", under narrower hypotheses" : "")});
  }
  text += "\n";
  for (const ColumnText* column : {&words.general, &words.held, &words.least, &words.share, &words.best}) {
    if (column != &words.best || words.has_best)
      text += fmt::format("- *{}* {}\n", column->heading + (column->heading.ends_with('?') ? "" : "."),
                          column->meaning);
  }
  return text + "\n";
}

std::string markdown_lemmas(const std::vector<LemmaView>& views) {
  std::string text =
      "## Results\n\nEach bound is shown at its first step, its worst (which uses the most of the "
      "allowance), the one "
      "with the least slack, and its last. A second table has rounded values over time.\n\n";
  for (std::size_t k = 0; k < views.size(); ++k) {
    const LemmaView& view = views[k];
    text += "### Room in " + markdown_text(view.name) + "\n\n";
    std::vector<std::string> unreached;
    for (const Unreached& missed : view.unreached) unreached.push_back(unreached_text(missed));
    text += markdown_bullets(unreached);
    for (std::size_t part = 0; part < view.parts.size(); ++part)
      text += part_section(view.parts[part], part_heading(k, part));
    for (const Trend& trend : view.trends)
      text += "The allowance used, as " + markdown_text(trend.parameter) + " grows:\n\n" +
              markdown_table(trend_table(trend));
  }
  return text;
}

}  // namespace bnv
