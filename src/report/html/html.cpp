// report.html.
#include "report/render.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "embedded/page_script.hpp"
#include "embedded/page_style.hpp"
#include "kernel/diagnostics/text.hpp"
#include "report/html/html_parts.hpp"
#include "report/text/answer_text.hpp"
#include "report/typeset/mathml.hpp"
#include "report/view/commands.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

constexpr const char* page_head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
)";

std::string words_table() {
  return markup_table(
      {{"Word", "Meaning"},
       {"claim", "One formula with its hypotheses. A lemma is one claim or several, which are its parts."},
       {"run, scenario", "One choice of data, start and step size, followed for some steps."},
       {badge("proved"), "True for all data that meet its hypotheses, and at every step."},
       {badge("holds"), "No step that was checked is a violation. That is evidence, and no proof."},
       {badge("refuted"), "At some step its hypotheses are certainly true, and it is certainly false."},
       {badge("undecided"), "Some step could not be certified either way."},
       {badge("untested"), "No run met its hypotheses."},
       {"where tried", "Every part that applied held, and some part never applied."},
       {"repair", "A changed form of a false claim. A boxed symbol is what differs between the two."},
       {"witness", "A small scenario that refutes a claim."},
       {"ordinary, contrived",
        "A contrived run was built to strain a bound, as each witness was. The others are ordinary."},
       {"surprise", "A verdict other than the one that the claim's file expects. It gives exit status 1."},
       {"slack",
        "The side claimed larger, less the side claimed smaller. Below 0 is a violation, for an equation "
        "too."},
       {"ratio", "The side claimed smaller, over the side claimed larger. Above 1 is a violation."},
       {"allowance used",
        "The ratio, unless a side moves away from a known value, such as its value at the start. Then both "
        "sides are also measured from there, and the lesser figure counts: 1.05 &lt;= 1.5 uses 10% if it "
        "began at 1. "
        "An equality at the start is left out."},
       {"steps", "How many steps were checked, over all runs. A step is tight if its two sides are equal."},
       {"&lt;1e-20, 6-11%", "A distant step is known only within bounds."},
       {"false by argument", "It has no witness, but its root cause gives an argument against it."},
       {"kernel, replayed",
        "The kernel is the small part of bnverify that repeats, or replays, each refutation by itself."},
       {"beyond its hypotheses",
        "The conclusion at steps where a hypothesis is false. It never affects a verdict."},
       {"curves",
        "They are rounded, and thinned to the lowest and highest point of each stretch of time. Point at "
        "one, or give it the focus and use the arrow keys, to read a value."}});
}

std::string key_section(const Json& report) {
  std::vector<Row> names{{"Name", "Meaning"}};
  for (const auto& item : report["glossary"].items())
    names.push_back({element("code", xml_text(item.key())), math_markup(text_of(item.value()))});
  std::vector<Row> symbols{{"Symbol", "In claim files", "Meaning"}};
  for (const Json& entry : report["notation"])
    symbols.push_back({mathml(text_of(entry["latex"])), element("code", xml_text(text_of(entry["name"]))),
                       xml_text(text_of(entry["meaning"]))});
  return words_table() + R"(<h3 id="section:notation">Notation</h3>)" + markup_table(names) +
         markup_table(symbols);
}

std::string checking_section(const Json& report) {
  const bool has_marks = any_has(report["claims"], "formal");
  return element(
             "p",
             "The commands on this page need bnverify, the program that wrote it. It is built from its "
             "source, which is the folder that has <code>proofs_checks</code> and <code>reports</code>: "
             "there, "
             "<code>./run</code> installs what is missing, builds <code>build/bnverify</code> and runs it.") +
         (has_marks ? element("p",
                              "You need not trust bnverify where the page names Coq. In that folder, "
                              "<code>./run prove</code> installs Coq and checks every such proof and "
                              "refutation. With Coq, Interval "
                              "and Coquelicot at hand, this does the same anywhere:") +
                          command_block({coq_command}, "recipe")
                    : "");
}

std::string model_markup(const Json& report) {
  if (!report.contains("model")) return {};
  std::string rows;
  for (const auto& [label, lines] : model_parts(report)) {
    std::vector<std::string> markups;
    for (const Json& line : *lines)
      markups.push_back(line.contains("latex") ? mathml(text_of(line["latex"]))
                                               : element("code", xml_text(text_of(line["text"]))));
    rows += labelled(label, list_of(markups, "formulas"));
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

std::string style_of(Status status) { return word_for(status == Status::argued ? Status::refuted : status); }

std::string style_of(const FormAnswers& answers) {
  if (answers.general.answer != Generality::Answer::open)
    return answers.general.answer == Generality::Answer::yes ? "proved" : "refuted";
  if (answers.held.answer == Holding::Answer::undecided) return "undecided";
  return answers.held.was_exercised() ? "holds" : "untested";
}

std::string claim_badge(const Json& claim) {
  const Status status = status_of_claim(claim);
  if (status == Status::argued) return element("span", "✗ " + word_for(status), "badge refuted");
  if (!claim["formal"].is_null()) return badge(style_of(status), " in Coq");
  return badge(style_of(status),
               status == Status::refuted && claim["verdict"] != "refuted" ? "" : reach_tags(claim));
}

std::string command_block(const std::vector<std::string>& lines, const std::string& css_class) {
  std::vector<std::string> markups;
  for (std::string line : lines) {
    std::ranges::replace(line, '\t', ' ');
    markups.push_back(xml_text(line));
  }
  return element("pre", element("code", joined(markups, "\n")), css_class);
}

std::string element(const std::string& tag, const std::string& markup, const std::string& css_class) {
  return fmt::format("<{0}{1}>{2}</{0}>", tag,
                     css_class.empty() ? "" : " class=\"" + xml_text(css_class) + '"', markup);
}

std::string labelled(const std::string& label, const std::string& markup) {
  return markup.empty() ? "" : element("dt", label) + element("dd", markup);
}

std::string folded(const std::string& summary, const std::string& markup) {
  return element("details", element("summary", xml_text(summary)) + markup);
}

std::string list_of(const std::vector<std::string>& markups, const std::string& css_class) {
  return markups.empty() ? "" : element("ul", element("li", joined(markups, "</li><li>")), css_class);
}

std::string markup_table(const std::vector<Row>& markups) {
  constexpr std::size_t longest_unbroken = 22;  // a number should not break at its exponent's sign
  if (markups.size() < 2) return {};
  std::string markup;
  for (const Row& row : markups) {
    std::string cells;
    for (std::size_t k = 0; k < row.size(); ++k)  // on a narrow screen, each cell shows its own heading
      cells += &row == &markups.front()
                   ? element("th", row[k])
                   : fmt::format(R"(<td data-th="{}"{}>{}</td>)", markups.front()[k],
                                 k > 0 && row[k].size() > longest_unbroken ? R"( class="long")" : "", row[k]);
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

Lines latex_lines(const Json& claim, const char* key) { return claim["latex"][key]; }

std::string html_report(const Json& report, const ModelRegistry& models) {
  const ClaimIndex index(report);
  const LemmaViews views = lemma_views(report);
  std::vector<Row> sections{{"model", "The model", model_markup(report), "Model"},
                            {"claims", "Each result", results_section(report, views, index), "Results"},
                            {"causes", "The paper's errors", causes_section(report, index), "Errors"},
                            {"graph", "What rests on what", results_graph(report, views), "Graph"},
                            {"scenarios", "The runs", scenarios_section(report, index, models), "Runs"},
                            {"check", "How to check this", checking_section(report), "Check"},
                            {"key", "How to read this", key_section(report), "Key"}};
  if (report["bundled"] == false)
    std::rotate(sections.begin() + 1, sections.begin() + 4,
                sections.begin() + 5);  // a user's runs come first
  std::string menu = R"(<a href="#section:findings">Findings</a> )";
  std::string body = answer_section(report, views, index);
  for (const Row& section : sections) {
    if (section[2].empty()) continue;
    const std::string anchor = anchor_of(section[0], "section");
    menu += fmt::format(R"(<a href="#{}">{}</a> )", anchor, section[3]);
    body += fmt::format("\n<section id=\"{}\"><h2>{}</h2>\n{}</section>", anchor, section[1], section[2]);
  }
  return fmt::format(
      "{}<title>{}: bnverify</title>\n<style>\n{}</style></head>\n<body><header><p><b>bnverify</b> on {}</p>"
      "</header><nav>{}</nav>\n<main>{}</main>\n<script>\n{}</script></body></html>\n",
      page_head, xml_text(subject_text(report)), page_style, subject_markup(report), menu, body, page_script);
}

}  // namespace bnv
