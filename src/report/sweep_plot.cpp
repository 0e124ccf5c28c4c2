#include "report/sweep_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/text.hpp"

namespace bnv {
namespace {

std::string label(double x, double y, const char* anchor, const std::string& text) {
  std::string escaped;
  for (const char c : printable(text))
    escaped += c == '<' || c == '>' || c == '&' ? fmt::format("&#{};", int{c}) : std::string(1, c);
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor, escaped);
}

std::string rule(double y, const char* style) {
  return fmt::format("<path d=\"M80 {:.1f}H600\" {}/>\n", y, style);
}

}  // namespace

std::string sweep_svg(const Sweep& sweep, const std::string& claim, const std::string& parameter) {
  double low = -1;
  double high = 1;
  for (const SweepPoint& point : sweep.points) {
    if (!point.ratio) continue;
    low = std::min(low, std::floor(rough_log10(*point.ratio)));
    high = std::max(high, std::ceil(rough_log10(*point.ratio)));
  }
  const auto height = [&](double exponent) { return 340 - 290 * (exponent - low) / (high - low); };
  const Float first = sweep.points.front().value;
  const auto across = [&](Float value) {
    return static_cast<double>(90 +
                               500 * std::log(value / first) / std::log(sweep.points.back().value / first));
  };

  std::string svg =
      "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 640 400\" font-family=\"sans-serif\" "
      "font-size=\"13\">\n"
      "<rect width=\"640\" height=\"400\" fill=\"white\"/>\n";
  svg += label(340, 25, "middle",
               fmt::format("{}: largest ratio found{}", claim,
                           sweep.slope ? fmt::format(", slope {:.2f}", *sweep.slope) : ""));
  svg += label(340, 388, "middle", parameter);
  const double spacing = std::ceil((high - low) / 8);
  for (int tick = 0; tick <= 8 && low + tick * spacing <= high; ++tick) {
    const double exponent = low + tick * spacing;
    svg += rule(height(exponent), "stroke=\"#ddd\"") +
           label(72, height(exponent) + 4, "end", fmt::format("1e{:.0f}", exponent));
  }
  svg += rule(height(0), R"(stroke="#b00" stroke-dasharray="6 4")") +
         label(84, height(0) - 5, "start", "violated above this line");
  std::string line;
  for (const SweepPoint& point : sweep.points) {
    const double x = across(point.value);
    svg += label(x, 362, "middle", fmt::format("{:g}", static_cast<double>(point.value)));
    if (!point.ratio) continue;
    const double y = height(rough_log10(*point.ratio));
    line += fmt::format("{:.1f},{:.1f} ", x, y);
    svg += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4\" fill=\"#036\"/>\n", x, y);
  }
  return svg + "<polyline fill=\"none\" stroke=\"#036\" points=\"" + line + "\"/>\n</svg>\n";
}

}  // namespace bnv
