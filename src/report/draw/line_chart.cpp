#include "report/draw/line_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string_view>

#include "kernel/diagnostics/text.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

constexpr double heading_height = 36;
constexpr double plot_left = 86;
constexpr double plot_top = 30;
constexpr double legend_row = 16;
constexpr double letter_width = 6.9;

std::string text_at(double x, double y, const std::string& text, std::string_view attributes = "") {
  return fmt::format(R"(<text x="{:.0f}" y="{:.0f}"{}>{}</text>)", x, y, attributes, xml_text(text));
}

bool is_drawable(const ChartPoint& point) { return std::abs(point.x) < 1e300 && std::abs(point.y) < 1e300; }

// "1e-5" for "1e-05".
std::string short_number(double value, int digits) {
  std::string text = fmt::format("{:.{}g}", value, digits);
  const std::size_t mark = text.find('e');
  return mark == std::string::npos
             ? text
             : text.substr(0, mark + 1) + std::to_string(std::stoi(text.substr(mark + 1)));
}

std::string power_text(double exponent) {
  if (std::abs(exponent) >= 1e5) return "10^" + short_number(exponent, 5);
  if (std::abs(exponent) < 3.01) return short_number(std::pow(10, exponent), 4);
  const double whole = std::floor(exponent + 1e-9);
  return fmt::format("{:.4g}e{:.0f}", std::pow(10, exponent - whole), whole);
}

// The least of 1, 2 or 5 times a power of ten that is at least `least`.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * power >= least) return multiple * power;
  }
  return 10 * power;
}

struct Tick {
  double value;
  std::string label;
};

// The range of one coordinate, widened to round ticks.
class Axis {
 public:
  Axis(const ChartPanel& panel, double ChartPoint::*coordinate, ChartScale scale, double from, double to)
      : scale_(scale), from_(from), to_(to) {
    for (const ChartLine& line : panel.lines) {
      for (const ChartPoint& point : line.points) {
        if (!is_drawable(point)) continue;
        low_ = std::min(low_, point.*coordinate);
        high_ = std::max(high_, point.*coordinate);
      }
      if (coordinate != &ChartPoint::x || line.zeros.empty()) continue;
      low_ = std::min(low_, line.zeros.front());
      high_ = std::max(high_, line.zeros.back());
    }
    if (low_ > high_) low_ = high_ = 0;
    if (scale == ChartScale::linear) {
      for (const double value : even_ticks(low_, high_, 0)) ticks_.push_back({value, short_number(value, 6)});
    } else if (scale == ChartScale::log) {
      choose_log_ticks();
    } else {
      choose_step_ticks();
    }
    low_ = std::min(low_, ticks_.front().value);
    high_ = std::max(high_, ticks_.back().value);
  }

  double position(double value) const {
    return from_ + (warped(value) - warped(low_)) / (warped(high_) - warped(low_)) * (to_ - from_);
  }

  const std::vector<Tick>& ticks() const { return ticks_; }
  bool covers(double value) const { return low_ <= value && value <= high_; }

  std::string label(const std::string& name) const {
    if (scale_ == ChartScale::linear) return name;
    return name + (doubly_logarithmic_ ? " (log log scale)" : " (log scale)");
  }

  // What a reader is told who points at it.
  std::string reading(double value) const {
    if (scale_ == ChartScale::log) return power_text(value);
    return short_number(value, scale_ == ChartScale::steps && value < 1e15 ? 15 : 5);
  }

 private:
  static std::vector<double> even_ticks(double low, double high, double least_step) {
    if (high - low <= 1e-4 * std::abs(high) || high - low < 1e-300) {
      const double room = std::abs(high) < 1e-290 ? 1 : std::abs(high) / 100;
      low -= room;
      high += room;
    }
    const double step = round_step(std::max((high - low) / 6, least_step));
    const double first = std::floor(low / step);
    std::vector<double> values;
    for (int k = 0; first + k <= std::ceil(high / step); ++k) values.push_back((first + k) * step + 0.0);
    return values;
  }

  double warped(double value) const {
    if (scale_ == ChartScale::steps) return std::log10(1 + std::max(value, 0.0));
    return doubly_logarithmic_ ? std::copysign(std::log10(1 + std::abs(value)), value) : value;
  }

  void choose_log_ticks() {
    // Beside a curve that falls to 1e-20000, one that falls to 1e-200 would look flat.
    doubly_logarithmic_ =
        high_ - low_ > 1000 && std::min(std::abs(low_), std::abs(high_)) < (high_ - low_) / 10;
    if (doubly_logarithmic_) {
      const auto rung = [](double value) {
        return std::abs(value) <= 1 ? value : std::copysign(1 + std::log10(std::abs(value)), value);
      };
      const double step = std::ceil((rung(high_) - rung(low_)) / 6);
      for (int k = static_cast<int>(std::floor(rung(low_) / step)); k <= std::ceil(rung(high_) / step); ++k) {
        const double size = std::pow(10, std::min(std::abs(k) * step - 1, 300.0));
        const double exponent = k == 0 ? 0 : std::copysign(size, k);
        if (k * step < rung(high_) + step / 2 && k * step > rung(low_) - step / 2)
          ticks_.push_back({exponent, power_text(exponent)});
      }
    } else if (high_ - low_ >= 1 || std::abs(low_) >= 1e5) {
      for (const double value : even_ticks(low_, high_, 1)) ticks_.push_back({value, power_text(value)});
    } else {
      const double decade = std::floor(low_);
      for (const double value : even_ticks(std::pow(10, low_ - decade), std::pow(10, high_ - decade), 0.01)) {
        if (value > 0) ticks_.push_back({decade + std::log10(value), power_text(decade + std::log10(value))});
      }
    }
  }

  void choose_step_ticks() {
    high_ = std::max({high_ + 1, 2 * low_, 1.0});  // a run of 1000 steps ends at t = 999
    low_ = low_ < 10 ? 0 : std::pow(10, std::floor(std::log10(low_)));
    const double decades = warped(high_) - warped(low_);
    const double step = round_step(std::max(decades / 6, 1.0));
    if (low_ == 0) ticks_.push_back({0, "0"});
    const double first = decades < 6 ? 0 : step;
    for (int k = static_cast<int>(first); k <= std::log10(high_) + 1e-9; k += static_cast<int>(step)) {
      for (const double multiple : {1, 3}) {
        const double value = multiple * std::pow(10, k);
        if (value >= low_ && value <= high_ * 1.001 && (multiple == 1 || decades < 2.6))
          ticks_.push_back({value, power_text(std::log10(value))});
      }
    }
    if (ticks_.empty()) ticks_.push_back({low_, power_text(std::log10(low_))});
  }

  ChartScale scale_;
  double from_;
  double to_;
  double low_ = std::numeric_limits<double>::infinity();
  double high_ = -std::numeric_limits<double>::infinity();
  bool doubly_logarithmic_ = false;
  std::vector<Tick> ticks_;
};

std::string stroke(const std::string& path, const ChartLine& line) {
  constexpr std::array patterns{"", "6 4", "1.5 3", "8 3 1.5 3", "14 4"};
  const std::string pattern = patterns.at(static_cast<std::size_t>(line.dash));
  if (path.empty()) return {};
  return fmt::format(R"(<path d="{}" stroke="{}"{}{}/>)", path, xml_text(line.colour),
                     line.label.empty() ? R"( stroke-width=".8")" : "",
                     pattern.empty() ? "" : R"( stroke-dasharray=")" + pattern + '"');
}

std::string mark_at(const std::string& place, ChartMark mark) {
  constexpr std::array shapes{"", "m-1.5 0a1.5 1.5 0 1 0 0-.1", "m-3 0a3 3 0 1 0 0-.1", "m-3-3 6 6m0-6-6 6",
                              "m-3 0 3-3 3 3-3 3z"};
  return mark == ChartMark::none ? "" : "M" + place + shapes.at(static_cast<std::size_t>(mark));
}

class Plot {
 public:
  Plot(const ChartPanel& panel, double width, double plot_height, bool has_readings = false)
      : panel_(panel),
        has_readings_(has_readings),
        right_(width - 20),
        bottom_(plot_top + plot_height),
        x_(panel, &ChartPoint::x, panel.x_scale, plot_left, right_),
        y_(panel, &ChartPoint::y, panel.y_scale, bottom_, plot_top) {
    for (const ChartLine& line : panel.lines) {
      if (!line.label.empty()) legend_.push_back(&line);
      if (character_count(line.label) > letters_in((right_ - plot_left) / 2 - 36)) columns_ = 1;
    }
  }

  double height() const { return legend_top(legend_.size() + columns_ - 1); }

  std::string svg() const {
    std::string grid;
    std::string across;
    std::string up;
    double taken = -std::numeric_limits<double>::infinity();  // a label that would touch the last is left out
    for (const Tick& tick : x_.ticks()) {
      const double half = letter_width * static_cast<double>(tick.label.size() + 1) / 2;
      if (x_.position(tick.value) - half < taken) continue;
      taken = x_.position(tick.value) + half;
      grid += fmt::format("M{:.0f} {}V{}", x_.position(tick.value), plot_top, bottom_);
      across += text_at(x_.position(tick.value), bottom_ + 16, tick.label);
    }
    taken = std::numeric_limits<double>::infinity();
    for (const Tick& tick : y_.ticks()) {
      if (y_.position(tick.value) > taken) continue;
      taken = y_.position(tick.value) - legend_row + 2;
      grid += fmt::format("M{} {:.0f}H{}", plot_left, y_.position(tick.value), right_);
      up += text_at(plot_left - 6, y_.position(tick.value) + 4, tick.label);
    }
    const double middle = (plot_left + right_) / 2;
    across += text_at(middle, 18, shortened(panel_.title, letters_in(right_ - plot_left)),
                      R"( font-weight="bold")") +
              text_at(middle, bottom_ + 31, x_.label(panel_.x_label)) +
              text_at(-(plot_top + bottom_) / 2, 12, y_.label(panel_.y_label), " transform=\"rotate(-90)\"");
    std::string lines;
    across += moments_svg();
    for (const ChartLine& line : panel_.lines) lines += line_svg(line);
    std::string labels;
    for (std::size_t k = 0; k < legend_.size(); ++k) {
      const double left = columns_ == 1 ? 8 : plot_left + static_cast<double>(k % 2) * (middle - plot_left);
      lines += stroke(fmt::format("M{} {}h26", left, legend_top(k)), *legend_[k]);
      labels +=
          text_at(left + 32, legend_top(k) + 4, shortened(legend_[k]->label, letters_in(right_ - left - 12)));
    }
    return fmt::format(R"(<path d="{}" stroke="currentColor" opacity=".16"/><g text-anchor="middle">{}</g>)"
                       R"(<g text-anchor="end">{}</g><g fill="none" stroke-width="1.8">{}</g>{})",
                       grid, across, up, lines, labels);
  }

 private:
  static std::size_t letters_in(double width) { return static_cast<std::size_t>(width / letter_width); }

  double legend_top(std::size_t entry) const {
    const std::size_t row = entry / columns_;
    return bottom_ + 46 + legend_row * static_cast<double>(row);
  }

  std::string moments_svg() const {
    std::string svg;
    double taken = 0;
    for (const auto& [x, name] : panel_.moments) {
      if (!x_.covers(x) || x_.position(x) < taken) continue;
      taken = x_.position(x) + letter_width * static_cast<double>(name.size() + 2);
      svg += fmt::format(R"(<path d="M{:.0f} {}V{}" stroke="currentColor" stroke-dasharray="2 3"/>)",
                         x_.position(x), plot_top, bottom_) +
             text_at(x_.position(x) + 3, plot_top + 11, name, R"( text-anchor="start")");
    }
    return svg;
  }

  std::string bands_svg(const ChartLine& line) const {
    std::string path;
    for (const CurveBand& band : line.bands)
      path += fmt::format("M{0:.0f} {1:.1f}H{2:.0f}V{3:.1f}H{0:.0f}z", x_.position(band.from - 1),
                          y_.position(band.low), x_.position(band.to), y_.position(band.high));
    return path.empty() ? ""
                        : fmt::format(R"(<path class="band" d="{}" fill="{}" opacity=".3"/>)", path,
                                      xml_text(line.colour));
  }

  // Inside a band, a line from one kept point to the next would show a course that the run did not take.
  std::string line_svg(const ChartLine& line) const {
    std::string path;
    std::string marks;
    std::vector<std::string> readings;
    bool drawing = false;
    for (const ChartPoint& point : line.points) {
      const bool is_in_a_band = std::ranges::any_of(
          line.bands, [&](const CurveBand& band) { return band.from <= point.x && point.x <= band.to; });
      if (is_drawable(point)) {
        const std::string place = fmt::format("{:.0f} {:.0f}", x_.position(point.x), y_.position(point.y));
        path += (drawing && !is_in_a_band ? "L" : "M") + place;
        marks += mark_at(place, line.points.size() == 1 || is_in_a_band ? std::max(point.mark, ChartMark::dot)
                                                                        : point.mark);
        const bool is_negative = panel_.crosses_are_negative && point.mark == ChartMark::cross;
        readings.push_back(x_.reading(point.x) + (is_negative ? ",-" : ",") + y_.reading(point.y));
      }
      drawing = is_drawable(point);
    }
    for (const double x : line.zeros) {
      const std::string place = fmt::format("{:.0f} {:.0f}", x_.position(x), bottom_);
      path += "M" + place;
      marks += mark_at(place, ChartMark::diamond);
      readings.push_back(x_.reading(x) + ",0");
    }
    std::string svg =
        stroke(path, line) + stroke(marks, {.colour = line.colour, .label = line.label}) + bands_svg(line);
    if (!has_readings_ || line.is_level || path.empty()) return svg;
    return fmt::format(R"(<g data-line="{}" data-points="{}">{}</g>)", xml_text(line.label),
                       joined(readings, " "), svg);
  }

  const ChartPanel& panel_;
  bool has_readings_;
  double right_;
  double bottom_;
  Axis x_;
  Axis y_;
  std::vector<const ChartLine*> legend_;
  std::size_t columns_ = 2;
};

}  // namespace

std::string line_chart_svg(const std::string& title, const std::vector<ChartPanel>& panels) {
  const double panel_width = panels.size() == 1 ? 680 : 520;
  const double width = panels.size() == 1 ? panel_width : 2 * panel_width;
  std::string body = text_at(width / 2, 24, shortened(title, static_cast<std::size_t>(width / 9.4)),
                             R"( text-anchor="middle" font-size="16")");
  double top = 0;
  double bottom = heading_height;
  for (std::size_t k = 0; k < panels.size(); ++k) {
    const Plot plot(panels[k], panel_width, 234);
    if (k % 2 == 0) top = bottom;
    bottom = std::max(bottom, top + plot.height() + 8);
    body += fmt::format("\n<g transform=\"translate({} {})\">{}</g>",
                        static_cast<double>(k % 2) * panel_width, top, plot.svg());
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
      "font-family=\"sans-serif\" font-size=\"12\">\n<title>{2}</title>\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{3}\n</svg>\n",
      width, bottom, xml_text(title), body);
}

std::string inline_chart_svg(const ChartPanel& panel) {
  constexpr double width = 380;
  const Plot plot(panel, width, 150, true);
  return fmt::format(
      R"(<svg class="chart" role="img" aria-label="{}" data-x="{}" viewBox="0 0 {} {}">{}</svg>)",
      xml_text(panel.title), xml_text(panel.x_label), width, plot.height(), plot.svg());
}

}  // namespace bnv
