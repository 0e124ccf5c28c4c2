// The sections of report.html and what they share. Every function returns markup. An argument is plain text,
// which the function escapes, unless it is called markup.
#pragma once

#include <string>
#include <vector>

#include "report/draw/line_chart.hpp"
#include "report/json/claim_index.hpp"
#include "report/text/scenario_text.hpp"
#include "report/view/lemma_view.hpp"

namespace bnv {

// A claim's anchor is its id. Every other starts with its kind and a colon, which a claim's never holds.
std::string anchor_of(const std::string& name, const std::string& kind = "");
std::string link_to(const std::string& name, const std::string& kind = "");
std::string links_to(const std::vector<std::string>& names, const std::string& kind = "");

// A sign and a word, so that nothing rests on colour.
std::string signed_verdict(const std::string& verdict);  // plain text
std::string badge(const std::string& verdict, const std::string& suffix = "");

// The verdict whose colour and sign it gets.
std::string style_of(Status status);
std::string style_of(const FormAnswers& answers);

std::string claim_badge(const Json& claim);  // of its Status

std::string element(const std::string& tag, const std::string& markup, const std::string& css_class = "");
std::string labelled(const std::string& label, const std::string& markup);  // empty if the markup is
std::string folded(const std::string& summary, const std::string& markup);
std::string list_of(const std::vector<std::string>& markups, const std::string& css_class = "");

// The first row is the header. Both are empty if there is no other.
std::string markup_table(const std::vector<Row>& markups);
std::string linked_table(std::vector<Row> rows, const std::string& kind_of_first_column);

// A claim's "check", "given" or "definitions" in LaTeX.
Lines latex_lines(const Json& claim, const char* key);

std::string command_block(const std::vector<std::string>& lines, const std::string& css_class = "command");
std::string math_markup(const std::string& text);  // in which $...$ is LaTeX

using LemmaViews = std::vector<LemmaView>;

std::string answer_section(const Json& report, const LemmaViews& views, const ClaimIndex& index);
std::string lemma_markup(const LemmaView& view, bool all_open);
std::string results_section(const Json& report, const LemmaViews& views, const ClaimIndex& index);
std::string causes_section(const Json& report, const ClaimIndex& index);
std::string scenarios_section(const Json& report, const ClaimIndex& index, const ModelRegistry& models);

// How the results rest on each other, and the same for the steps of one result's proof; empty if none do.
std::string results_graph(const Json& report, const LemmaViews& views);
std::string steps_graph(const ClaimEntries& claims, const Json& first_failing);

// The charts.
void add_curve(ChartPanel& panel, const std::string& label, const Json& curve);  // of report.json
void add_level(ChartPanel& panel, double height, const std::string& label);

// The slack and the ratio of a part against t. `in_brief` leaves out the slack wherever the ratio tells
// enough.
std::string part_charts(const PartView& part, bool in_brief = false);

std::string trend_chart(const Trend& trend);

// Both sides of a violation, on one linear scale.
std::string violation_chart(const Json& claim, const Json& step, const std::string& title);

}  // namespace bnv
