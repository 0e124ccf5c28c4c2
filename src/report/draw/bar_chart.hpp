// A few numbers as horizontal bars from zero, in SVG for a web page.
#pragma once

#include <string>
#include <vector>

namespace bnv {

// Every string is plain text, which this escapes.
struct ChartBar {
  std::string label;
  double length = 0;  // from -1 to 1
  std::string style;  // its CSS class
};

std::string bar_chart_svg(const std::string& title, const std::vector<ChartBar>& bars);

}  // namespace bnv
