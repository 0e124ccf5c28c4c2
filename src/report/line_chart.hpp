// Panels of line charts as one SVG document. For the eye only: the numbers are doubles.
#pragma once

#include <string>
#include <vector>

namespace bnv {

struct ChartPoint {
  double x = 0;
  double y = 0;  // a line has a gap where this is not finite
};

struct ChartLine {
  std::vector<ChartPoint> points;
  std::string colour;
  std::string label;  // a line without one is thin, and is not in the legend
  bool dashed = false;
};

struct ChartPanel {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<ChartLine> lines;
};

// Two panels a row. Every string is plain text, which this escapes.
std::string line_chart_svg(const std::string& title, const std::vector<ChartPanel>& panels);

}  // namespace bnv
