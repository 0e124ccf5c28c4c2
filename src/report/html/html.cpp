// report.html.
#include "report/render.hpp"

#include <fmt/format.h>

#include <cctype>
#include <nlohmann/json.hpp>

#include "diagnostics/text.hpp"
#include "embedded/page_script.hpp"
#include "embedded/page_style.hpp"
#include "output/escape.hpp"
#include "report/html/html_parts.hpp"
#include "typeset/mathml.hpp"

namespace bnv {
namespace {

constexpr const char* page_head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>bnverify report</title>
)";

std::string key_section(const Json& report) {
  const std::vector<Row> words{
      {"Word", "Meaning"},
      {badge("refuted"), "A step where every hypothesis is certified true and the claim is certified false."},
      {badge("holds"), "No step checked was a violation. This is evidence, not a proof."},
      {badge("proved"), "True on its whole domain; within one scenario, true for every t."},
      {badge("undecided"), "Some step could not be certified either way."},
      {badge("untested"), "Its hypotheses were never met."},
      {"proved in Coq", "Coq has checked a proof of this very statement, for all data and all t."},
      {"checked in Coq", "Coq has checked the counterexample against this very statement."},
      {"surprise", "A verdict other than the one that the claim file expects. It gives exit status 1."},
      {"ratio", "The side claimed smaller over the side claimed larger. Above 1 is a violation."},
      {"0.3 to 0.7", "A value that is certified only to lie in that range."},
      {"an identity, attained, close, loose",
       "An equation; an inequality whose sides are equal at some step; one whose ratio reaches 1/2; one "
       "whose ratio stays below that."},
      {"realistic", "A scenario that was not built to strain a bound, as each witness was."},
      {"slack", "The side claimed larger minus the side claimed smaller. Below 0 is a violation."},
      {"tight", "The two sides are equal, or agree to every digit asked for."},
      {"false by argument", "It has no witness, but its root cause gives an argument against it."},
      {"beyond its hypotheses",
       "The conclusion at steps where a hypothesis is false. It never affects a verdict."},
      {"a boxed symbol", "What differs between a printed claim and its repair."},
      {"curves",
       "Thinned and rounded, for the eye. A claim's curve keeps the worst step of each stretch of time."}};
  std::vector<Row> symbols{{"Symbol", "In claim files", "Meaning"}};
  for (const Json& entry : report.value("notation", Json::array()))
    symbols.push_back({mathml(text_of(entry["latex"])), element("code", xml_text(text_of(entry["name"]))),
                       xml_text(text_of(entry["meaning"]))});
  return markup_table(words) + R"(<h3 id="section:notation">Notation</h3>)" + markup_table(symbols);
}

std::string model_markup(const Json& report) {
  if (!report.contains("model")) return {};
  std::string rows;
  for (const auto& [label, lines] : model_parts(report)) {
    std::vector<std::string> markups;
    for (const Json& line : *lines)
      markups.push_back(line.contains("latex") ? mathml(text_of(line["latex"]))
                                               : element("code", xml_text(text_of(line["text"]))));
    rows += element("dt", label) + element("dd", list_of(markups, "formulas"));
  }
  return element("p", xml_text(model_sentence(report))) + element("dl", rows);
}

std::string subject_markup(const Json& report) {
  const Json& paper = report["paper"];
  std::string title = element("cite", xml_text(text_of(paper["short_title"])));
  if (report.contains("model")) return title;
  return fmt::format("{}, {} ({})", xml_text(text_of(paper["authors"])), title,
                     xml_text(text_of(paper["venue"])));
}

}  // namespace

std::string anchor_of(const std::string& name, const std::string& kind) {
  std::string anchor = kind.empty() ? "" : kind + ":";
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool plain = std::isalnum(byte) != 0 || letter == '-' || letter == '.' || letter == '_';
    anchor += plain ? std::string(1, letter) : fmt::format("~{:02x}", byte);
  }
  return anchor;
}

std::string link_to(const std::string& name, const std::string& kind) {
  return fmt::format(R"(<a href="#{}">{}</a>)", anchor_of(name, kind), xml_text(name));
}

std::string links_to(const std::vector<std::string>& names, const std::string& kind) {
  std::vector<std::string> links;
  for (const std::string& name : names) links.push_back(link_to(name, kind));
  return joined(links, ", ");
}

std::string signed_verdict(const std::string& verdict) {
  static const std::map<std::string, std::string> signs{
      {"holds", "✓"}, {"proved", "■"}, {"refuted", "✗"}, {"undecided", "?"}, {"untested", "○"}};
  return signs.at(verdict) + " " + verdict;
}

std::string badge(const std::string& verdict, const std::string& suffix) {
  return element("span", xml_text(signed_verdict(verdict) + suffix), "badge " + verdict);
}

std::string claim_badge(const Json& claim) {
  if (claim["verdict"] == "refuted" || !is_false(claim))
    return badge(text_of(claim["verdict"]), reach_tags(claim));
  return element("span", is_refuted(claim) ? "✗ refuted by a witness" : "✗ false by argument",
                 "badge refuted");
}

std::string element(const std::string& tag, const std::string& markup, const std::string& css_class) {
  return fmt::format("<{0}{1}>{2}</{0}>", tag,
                     css_class.empty() ? "" : " class=\"" + xml_text(css_class) + '"', markup);
}

std::string folded(const std::string& summary, const std::string& markup) {
  return element("details", element("summary", xml_text(summary)) + markup);
}

std::string list_of(const std::vector<std::string>& markups, const std::string& css_class) {
  return markups.empty() ? "" : element("ul", element("li", joined(markups, "</li><li>")), css_class);
}

std::string markup_table(const std::vector<Row>& markups) {
  if (markups.size() < 2) return {};
  std::string markup;
  for (const Row& row : markups) {
    std::string cells;
    for (std::size_t k = 0; k < row.size(); ++k)  // on a narrow screen, each cell shows its own heading
      cells += &row == &markups.front()
                   ? element("th", row[k])
                   : fmt::format(R"(<td data-th="{}">{}</td>)", markups.front()[k], row[k]);
    markup += element("tr", cells);
  }
  return element("div", element("table", markup), "scroll");
}

std::string linked_table(std::vector<Row> rows, const std::string& kind_of_first_column) {
  for (Row& row : rows) {
    for (std::string& cell : row)
      cell = &cell == &row.front() && &row != &rows.front() ? link_to(cell, kind_of_first_column)
                                                            : xml_text(cell);
  }
  return markup_table(rows);
}

// A report from before there was LaTeX in it has only the formulas as typed.
std::vector<std::string> latex_lines(const Json& claim, const char* key) {
  if (claim.contains("latex") && claim["latex"].contains(key))
    return claim["latex"][key].get<std::vector<std::string>>();
  std::vector<std::string> lines;
  for (const auto& item : claim[key].items())
    lines.push_back("\\text{" + (claim[key].is_object() ? item.key() + " = " : "") + text_of(item.value()) +
                    "}");
  return lines;
}

std::string html_report(const Json& report, const ModelRegistry& models) {
  const Json& paper = report["paper"];
  const ChecksByClaim checks = checks_by_claim(report);
  const std::vector<Row> sections{{"model", "The model", model_markup(report), "Model"},
                                  {"causes", "Root causes", causes_section(report), "Causes"},
                                  {"graph", "What rests on what", results_graph(report), "Graph"},
                                  {"claims", "Claims", claims_section(report, checks), "Claims"},
                                  {"scenarios", "Scenarios", scenarios_section(report, models), "Scenarios"},
                                  {"key", "How to read this", key_section(report), "Key"}};
  std::string menu = R"(<a href="#section:findings">Findings</a> )";
  std::string body = answer_section(report, checks, paper);
  for (const Row& section : sections) {
    if (section[2].empty()) continue;
    const std::string anchor = anchor_of(section[0], "section");
    menu += fmt::format(R"(<a href="#{}">{}</a> )", anchor, section[3]);
    body += fmt::format("\n<section id=\"{}\"><h2>{}</h2>\n{}</section>", anchor, section[1], section[2]);
  }
  return fmt::format(
      "{}<style>\n{}</style></head>\n<body><header><p><b>bnverify</b> on {}</p>"
      "</header><nav>{}</nav>\n<main>{}</main>\n<script>\n{}</script></body></html>\n",
      page_head, page_style, subject_markup(report), menu, body, page_script);
}

}  // namespace bnv
