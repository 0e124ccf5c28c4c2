// A card for each root cause, with the text of errata.md.
#include <fmt/format.h>

#include <iterator>
#include <sstream>

#include "kernel/diagnostics/text.hpp"
#include "report/errata/errata.hpp"
#include "report/html/html_parts.hpp"
#include "report/typeset/mathml.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

std::string prose_markup(const Prose& prose) {
  std::string markup;
  for (const Span& span : prose.spans) {
    if (span.kind == Span::Kind::claim) {
      std::istringstream ids(span.content);
      markup += " (" + links_to({std::istream_iterator<std::string>(ids), {}}) + ")";
    } else if (span.kind == Span::Kind::math) {
      markup += mathml(span.content);
    } else {
      const std::string text = xml_text(span.content);
      markup +=
          span.kind == Span::Kind::text ? text : element(span.kind == Span::Kind::code ? "code" : "b", text);
    }
  }
  return markup;
}

std::string cause_card(const Erratum& erratum) {
  const Json& cause = *erratum.cause;
  std::string body;
  for (const Block& block : erratum.passages) {
    const std::string markup = prose_markup(block.parts.front());
    body +=
        block.kind == Block::Kind::formula ? list_of({markup}, "formulas") : element("p", markup, "passage");
  }
  return fmt::format(
      R"(<details class="card cause" id="{}"><summary>{}{}{}</summary>{}</details>)"
      "\n",
      anchor_of(text_of(cause["id"]), "cause"),
      element("b", fmt::format("Error {}, page {}", erratum.number, text_of(cause["page"]))),
      element("span", xml_text(text_of(cause["title"])), "title"),
      element("span",
              xml_text(severity_words.at(static_cast<std::size_t>(erratum.severity())).noun +
                       (erratum.results.empty() ? "" : ": " + joined(erratum.results, ", ")) +
                       (cause["caps"].is_null() ? "" : "; it changes the caps of " + text_of(cause["caps"]))),
              "aside"),
      body);
}

}  // namespace

std::string math_markup(const std::string& text) { return prose_markup(with_math(text)); }

std::string causes_section(const Json& report, const ClaimIndex& index) {
  std::string cards;
  for (const Erratum& erratum : errata_of(report, index)) cards += cause_card(erratum);
  return cards.empty()
             ? ""
             : element("p", math_markup(text_of(report["paper"]["witnesses"])), "aside passage") + cards;
}

}  // namespace bnv
