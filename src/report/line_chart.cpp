#include "report/line_chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

#include "io/text.hpp"

namespace bnv {
namespace {

constexpr double panel_width = 520;
constexpr double panel_height = 350;
constexpr double heading_height = 36;
constexpr double plot_left = 78;
constexpr double plot_right = panel_width - 24;
constexpr double plot_top = 32;
constexpr double plot_bottom = panel_height - 84;

// XML allows only well-formed UTF-8, and a file name need not be.
std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t k) { return k < text.size() ? static_cast<unsigned char>(text[k]) : 0U; };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  unsigned code = lead & (0xFFU >> (length + 1));
  for (std::size_t k = 1; k < length; ++k) {
    if ((byte(k) & 0xC0U) != 0x80U) return 0;
    code = code << 6U | (byte(k) & 0x3FU);
  }
  if (length == 4) return code >= 0x10000 && code <= 0x10FFFF ? 4 : 0;
  return length == 2 || (code >= 0x800 && code < 0xD800) || (code >= 0xE000 && code < 0xFFFE) ? length : 0;
}

std::string xml_text(const std::string& raw) {
  const std::string visible = printable(raw);
  std::string text;
  for (std::string_view rest = visible; !rest.empty();) {
    const std::size_t length = character_length(rest);
    if (length == 0) {
      text += '?';
    } else if (std::string_view("<>&\"").find(rest.front()) != std::string_view::npos) {
      text += fmt::format("&#{};", static_cast<int>(rest.front()));
    } else {
      text += rest.substr(0, length);
    }
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return text;
}

std::string text_at(double x, double y, const std::string& text, std::string_view attributes) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, xml_text(text));
}

bool is_drawable(const ChartPoint& point) { return std::abs(point.y) < 1e300; }

// The range of one coordinate, widened to ticks at multiples of 1, 2 or 5 times a power of ten.
class Axis {
 public:
  Axis(const ChartPanel& panel, double ChartPoint::*coordinate, double from, double to)
      : from_(from), to_(to) {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const ChartLine& line : panel.lines) {
      for (const ChartPoint& point : line.points) {
        if (!is_drawable(point)) continue;
        low = std::min(low, point.*coordinate);
        high = std::max(high, point.*coordinate);
      }
    }
    if (low > high) low = high = 0;
    if (high - low <= 1e-4 * std::abs(high) || high - low < 1e-300) {
      const double room = std::abs(high) < 1e-290 ? 1 : std::abs(high) / 100;
      low -= room;
      high += room;
    }
    const double least_step = (high - low) / 6;
    const double power = std::pow(10, std::floor(std::log10(least_step)));
    for (const double multiple : {10, 5, 2, 1}) {
      if (multiple * power >= least_step) step_ = multiple * power;
    }
    first_ = std::floor(low / step_);
    count_ = std::ceil(high / step_) - first_;
  }

  double position(double value) const { return from_ + (value / step_ - first_) / count_ * (to_ - from_); }

  std::vector<double> ticks() const {
    std::vector<double> values;
    for (int k = 0; k <= count_; ++k) values.push_back((first_ + k) * step_);
    return values;
  }

 private:
  double from_;
  double to_;
  double step_ = 1;
  double first_ = 0;
  double count_ = 1;
};

std::string stroke(const std::string& path, const ChartLine& line) {
  return fmt::format("<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"{}/>\n", path,
                     xml_text(line.colour), line.label.empty() ? 0.8 : 1.8,
                     line.dashed ? " stroke-dasharray=\"6 4\"" : "");
}

std::string grid(const Axis& x, const Axis& y) {
  std::string path;
  std::string labels;
  for (const double tick : x.ticks()) {
    path += fmt::format("M{:.1f} {}V{}", x.position(tick), plot_top, plot_bottom);
    labels +=
        text_at(x.position(tick), plot_bottom + 16, fmt::format("{:g}", tick), "text-anchor=\"middle\"");
  }
  for (const double tick : y.ticks()) {
    path += fmt::format("M{} {:.1f}H{}", plot_left, y.position(tick), plot_right);
    labels += text_at(plot_left - 6, y.position(tick) + 4, fmt::format("{:g}", tick), "text-anchor=\"end\"");
  }
  return stroke(path, {.colour = "#ddd"}) + labels;
}

std::string path_of(const ChartLine& line, const Axis& x, const Axis& y) {
  std::string path;
  bool drawing = false;
  for (const ChartPoint& point : line.points) {
    if (is_drawable(point))
      path += fmt::format("{}{:.1f} {:.1f}", drawing ? 'L' : 'M', x.position(point.x), y.position(point.y));
    drawing = is_drawable(point);
  }
  return path;
}

std::string panel_svg(const ChartPanel& panel) {
  const Axis x(panel, &ChartPoint::x, plot_left, plot_right);
  const Axis y(panel, &ChartPoint::y, plot_bottom, plot_top);
  constexpr double middle = (plot_left + plot_right) / 2;
  std::string svg = grid(x, y) +
                    text_at(middle, 20, panel.title, R"(text-anchor="middle" font-weight="bold")") +
                    text_at(middle, plot_bottom + 32, panel.x_label, "text-anchor=\"middle\"") +
                    text_at(-(plot_top + plot_bottom) / 2, 18, panel.y_label,
                            "text-anchor=\"middle\" transform=\"rotate(-90)\"");
  int entries = 0;
  for (const ChartLine& line : panel.lines) {
    svg += stroke(path_of(line, x, y), line);
    if (line.label.empty()) continue;
    const int row = entries / 2;
    const double left = plot_left + (entries++ % 2) * (middle - plot_left);
    const double top = plot_bottom + 48 + 16 * row;
    svg += stroke(fmt::format("M{} {}h26", left, top), line) +
           text_at(left + 32, top + 4, line.label, "text-anchor=\"start\"");
  }
  return svg;
}

}  // namespace

std::string line_chart_svg(const std::string& title, const std::vector<ChartPanel>& panels) {
  const std::size_t rows = (panels.size() + 1) / 2;
  std::string svg = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
      "font-family=\"sans-serif\" font-size=\"12\">\n<title>{2}</title>\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
      2 * panel_width, heading_height + static_cast<double>(rows) * panel_height, xml_text(title));
  svg += text_at(panel_width, 24, shortened(title, 110), R"(text-anchor="middle" font-size="16")");
  for (std::size_t k = 0; k < panels.size(); ++k) {
    const std::size_t row = k / 2;
    svg +=
        fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n", static_cast<double>(k % 2) * panel_width,
                    heading_height + static_cast<double>(row) * panel_height, panel_svg(panels[k]));
  }
  return svg + "</svg>\n";
}

}  // namespace bnv
