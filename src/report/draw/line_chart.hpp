// Line charts as SVG. For the eye only: the numbers are doubles. Every string is plain text, which this
// escapes.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "check/thinned_curve.hpp"

namespace bnv {

enum class ChartMark : std::uint8_t { none, dot, ring, cross, diamond };
enum class ChartDash : std::uint8_t { solid, dashed, dotted, dash_dot, long_dash };

enum class ChartScale : std::uint8_t {
  linear,
  log,   // a coordinate is the log10 of the number shown, so that 1e-20000 is -20000
  steps  // a coordinate is a time from 0 on, drawn at log(1 + t)
};

struct ChartPoint {
  double x = 0;
  double y = 0;  // a line has a gap where this is not finite
  ChartMark mark = ChartMark::none;
};

struct ChartLine {
  std::vector<ChartPoint> points;
  std::string colour;
  std::string label;  // a line without one is thin, and is not in the legend
  ChartDash dash = ChartDash::solid;
  std::vector<CurveBand> bands;
  std::vector<double>
      zeros;              // where its value is 0, which a log axis lacks; they are marked on the lower edge
  bool is_level = false;  // it only marks a height, so no reader points at it
};

struct ChartPanel {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<ChartLine> lines;
  ChartScale x_scale = ChartScale::linear;
  ChartScale y_scale = ChartScale::linear;
  bool crosses_are_negative = false;                    // the axis has their size
  std::vector<std::pair<double, std::string>> moments;  // named values of x
};

// A document with two panels a row.
std::string line_chart_svg(const std::string& title, const std::vector<ChartPanel>& panels);

// An element for a web page, whose text colour it takes. Each line is in a group with its label in
// `data-line`, and in `data-points` the x and the y of each point as text, in the order of its paths.
std::string inline_chart_svg(const ChartPanel& panel);

}  // namespace bnv
