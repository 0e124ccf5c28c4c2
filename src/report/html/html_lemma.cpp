// The view of one lemma: a card for each part of the form that holds, and then its trends.
#include <fmt/format.h>

#include <algorithm>

#include "report/html/html_parts.hpp"
#include "report/text/answer_text.hpp"
#include "report/typeset/mathml.hpp"
#include "report/view/notes.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

std::string steps_markup(const PartView& part) {
  std::vector<Row> rows;
  for (const Json& run : part.runs()) {
    std::vector<Row> steps = steps_table(run);
    for (Row& step : steps) {
      std::ranges::transform(step, step.begin(), xml_text);
      const bool is_header = &step == &steps.front();
      step.insert(
          step.begin(),
          is_header ? "Run" : link_to(text_of(run["scenario"]), "scenario") + xml_text(form_suffix(run)));
      if (!is_header || rows.empty()) rows.push_back(std::move(step));
    }
  }
  return markup_table(rows);
}

// The first run has the worst step.
std::string course_text(const PartView& part) {
  if (part.runs().empty())
    return (*part.claim)["steps_checked"] > 0 ? "this report has no figures for single parts" : "";
  const Json& run = part.runs().front();
  if (run["worst"]["outcome"] == "violated") return "exceeded";
  if (run["is_equation"] == true) return "an equation";
  if (run["worst"]["share"].is_null()) return "least slack " + slack_text(run["least"]);
  return fmt::format("used: first {}, worst {}, last {}", percent_text(run["first"]["share"]),
                     percent_text(run["worst"]["share"]), percent_text(run["last"]["share"]));
}

std::string part_card(const PartView& part, bool open) {
  const Json& claim = *part.claim;
  const std::string id = text_of(claim["id"]);
  std::string body = list_of({mathml(latex_lines(claim, "check").at(part.position))}, "formulas") +
                     element("p", "Its hypotheses are on the card of " + link_to(id) + ".", "aside") +
                     steps_markup(part);
  const auto measures_change = [](const Json& run) {
    return run["measures_change"] == true && run["is_equation"] == false;
  };
  if (std::any_of(part.runs().begin(), part.runs().end(), measures_change))
    body +=
        element("p",
                "One side moves away from a known value, such as its value at the start. The share used is "
                "measured from there, so it can be less than the ratio.",
                "aside");
  if (const Json* best = part.best()) body += element("p", xml_text(best_sentence(*best)));
  if (const std::string constant = constant_sentence(claim); !constant.empty())
    body += element("p", xml_text(constant));
  return fmt::format(R"(<details class="card part" id="{}"{}><summary>{}{}{}</summary>{}</details>)"
                     "\n",
                     anchor_of(part.key(), "part"), open ? " open" : "",
                     element("b", xml_text(part.label().empty() ? "The bound" : part.label()), "sentence"),
                     element("span", xml_text(text_of(claim["title"])), "title"),
                     element("span", xml_text(course_text(part)), "aside"), body + part_charts(part));
}

}  // namespace

std::string lemma_markup(const LemmaView& view, bool all_open) {
  std::string markup;
  for (const PartView& part : view.parts) {
    const bool is_telling = view.share && view.share->part.key() == part.key();
    markup += part_card(part, all_open || is_telling);
  }
  std::string trends;
  for (const Trend& trend : view.trends) trends += trend_chart(trend);
  if (!trends.empty())
    markup +=
        folded("How the allowance used moves with the data",
               element("div", trends, "charts") +
                   element("p",
                           "Each point is a short run inside the hypotheses, from a start near the solution. "
                           "A part that uses none of its allowance there has no line.",
                           "aside"));
  std::vector<std::string> unreached;
  for (const Unreached& missed : view.unreached) unreached.push_back(xml_text(unreached_text(missed)));
  return element("div", markup + list_of(unreached, "aside"), "view");
}

}  // namespace bnv
