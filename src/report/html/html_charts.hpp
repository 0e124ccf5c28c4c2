// The charts of report.html. Each function that returns a string returns markup.
#pragma once

#include "report/draw/line_chart.hpp"
#include "report/view/lemma_view.hpp"

namespace bnv {

void add_curve(ChartPanel& panel, const std::string& label, const Json& curve);  // of report.json
void add_level(ChartPanel& panel, double height, const std::string& label);

// The slack and the ratio of a part against t. `in_brief` leaves out the slack wherever the ratio tells
// enough.
std::string part_charts(const PartView& part, bool in_brief = false);

std::string trend_chart(const Trend& trend);

// Both sides of a violation, on one linear scale.
std::string violation_chart(const Json& claim, const Json& step, const std::string& title);

}  // namespace bnv
