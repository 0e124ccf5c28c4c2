// The first screen. Each sentence follows from the verdicts of this run, and says no more than they do.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "diagnostics/text.hpp"
#include "output/escape.hpp"
#include "report/html/html_parts.hpp"
#include "report/json/json_values.hpp"
#include "report/text/summary_table.hpp"

namespace bnv {
namespace {

using Lines = std::vector<std::string>;

// The card that shows best what is wrong with a result; null if nothing is.
const Json* telling_claim(const ClaimIndex& index, const std::string& name) {
  ClaimEntries claims = index.statement_of(name);
  std::erase_if(
      claims, [](const Json* claim) { return !is_original(text_of((*claim)["kind"])) || !is_false(*claim); });
  const auto repaired =
      std::ranges::find_if(claims, [&](const Json* claim) { return !index.repairs_of(*claim).empty(); });
  if (claims.empty()) return nullptr;
  return repaired != claims.end() ? *repaired : claims.front();
}

// The first words of a cell make the badge, and the rest qualifies it.
std::string verdict_cell(const std::string& text, const std::string& verdict) {
  if (verdict.empty() || text == "-") return xml_text(text);
  const std::size_t end = std::min(text.find_first_of(",;"), text.size());
  const std::string sign = signed_verdict(verdict).substr(0, signed_verdict(verdict).find(' ') + 1);
  std::string rest = text.substr(std::min(end + 2, text.size()));
  if (rest.starts_with("as expected")) rest.erase(0, std::string_view("as expected, ").size());
  return element("span", sign + xml_text(text.substr(0, end)), "badge " + verdict) +
         (rest.empty() ? "" : " " + element("span", xml_text(rest), "aside"));
}

// The gauge is full at a ratio of 1.
std::string bound_cell(const std::string& text, const Json& standing) {
  if (standing["bound"].is_null()) return xml_text(text);
  const std::string nature = text_of(standing["bound"]);
  if (nature == "identity") return element("span", "=", "gauge identity") + xml_text(text);
  const double ratio = plain_height(parse_enclosure(standing["tightest"]["ratio"]).value_or(1));
  return fmt::format(R"(<span class="gauge {}"><i style="width:{:.0f}%"></i></span>{})", xml_text(nature),
                     100 * std::fmin(std::fmax(ratio, 0.02), 1), xml_text(text));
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
  return lines.empty() ? "" : element("h3", "The repairs") + list_of(lines, "repairs");
}

std::string summary_markup(const Json& report) {
  const ClaimIndex index(report);
  std::vector<Row> rows = summary_table(report);
  for (std::size_t k = 1; k < rows.size(); ++k) {
    const Json& lemma = report["lemmas"][k - 1];
    const Row texts = rows[k];
    Row& cells = rows[k];
    std::ranges::transform(texts, cells.begin(), xml_text);
    const std::string& name = texts[result_column];
    const Json* failing = telling_claim(index, name);
    const ClaimEntries statement = index.statement_of(name);
    const bool is_step = statement.size() == 1 && !(*statement.front())["step_of"].is_null();
    const std::string anchor =
        failing != nullptr ? anchor_of(text_of((*failing)["id"])) : anchor_of(name, is_step ? "" : "result");
    cells[result_column] = fmt::format(R"(<a href="#{}"{}>{}</a>)", anchor,
                                       failing != nullptr ? R"( class="false")" : "", xml_text(name));
    cells[printed_column] =
        verdict_cell(texts[printed_column], failing != nullptr ? "refuted" : text_of(lemma["verdict"]));
    if (texts[repaired_column].find("refuted") != std::string::npos)
      cells[repaired_column] = verdict_cell(texts[repaired_column], "refuted");
    if (texts[repaired_column] == "holds, proved in Coq") cells[repaired_column] = "proved in Coq";
    if (const Json& tightest = lemma["standing"]["tightest"]; texts.back() != "-") {
      const std::string scenario = text_of(tightest["scenario"]);
      cells.back() = link_to(scenario, "scenario") + xml_text(texts.back().substr(scenario.size()));
    }
    cells[bound_column] = bound_cell(texts[bound_column], lemma["standing"]);
  }
  return markup_table(rows) + element("p", xml_text(summary_key(report)), "aside");
}

std::string alerts(const Json& report, const ChecksByClaim& checks) {
  std::string markup;
  if (!is_complete(report))
    markup += element(
        "p",
        "<b>Incomplete report.</b> The run was interrupted before its last step. A refutation here is "
        "certified, but every other verdict covers only the steps that were reached.",
        "alert");
  constexpr std::size_t most_shown = 4;
  Lines lines;
  for (const Json& claim : report["claims"]) {
    if (claim["surprise"] == false && !falls_short(report, claim)) continue;
    const std::string outcome = outcome_text(claim, checks.at(text_of(claim["id"])));
    lines.push_back(fmt::format(
        "{} {}{} (expected: {})", link_to(text_of(claim["id"])), badge(text_of(claim["verdict"])),
        xml_text(outcome.substr(text_of(claim["verdict"]).size())), xml_text(text_of(claim["expect"]))));
  }
  if (lines.empty()) return markup;
  const std::string title = element("b", counted(lines.size(), "claim") + " did not come out as expected");
  const auto cut = lines.begin() + static_cast<long>(std::min(lines.size(), most_shown));
  return markup + element("div",
                          title + list_of({lines.begin(), cut}) +
                              (cut == lines.end() ? "" : folded("The others", list_of({cut, lines.end()}))),
                          "alert");
}

std::string scope(const Json& report) {
  const bool whole = report.value("omitted", Json::object()).empty();
  std::string subject = whole ? "The whole suite" : "Part of the suite";
  if (report["bundled"] == false)
    subject = report.contains("model") ? text_of(report["model"]["file"]) : "Your scenarios or data";
  std::string markup = element("p", xml_text(subject + ": " + headline(report)), "lead");
  // Data that lack what the claims presuppose leave most claims untested, which must not look like a fault of
  // the claims.
  std::set<std::string> notices;
  for (const Json& scenario : report["scenarios"]) {
    if (report["bundled"] == false && !scenario["notice"].is_null())
      notices.insert(text_of(scenario["notice"]));
  }
  for (const std::string& notice : notices) markup += element("p", xml_text(notice) + ".", "notice sentence");
  return markup;
}

std::string notes(const Json& report) {
  Lines lines = cautions(report);
  if (!coq_summary(report).empty()) std::ranges::move(not_in_coq_lines(report), std::back_inserter(lines));
  for (std::string& line : lines) line = xml_text(line);
  return lines.empty() ? "" : folded(counted(lines.size(), "note") + " on this run", list_of(lines));
}

}  // namespace

std::string answer_section(const Json& report, const ChecksByClaim& checks, const Json& paper) {
  return R"(<section id="section:findings">)" +
         element("div",
                 alerts(report, checks) + element("h1", "Findings") + scope(report) + summary_markup(report),
                 "answer") +
         element("p", xml_text(text_of(paper["caveat"])), "aside") + repairs_list(report) + notes(report) +
         "</section>";
}

}  // namespace bnv
