#include "report/draw/bar_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kernel/diagnostics/text.hpp"
#include "support/output/escape.hpp"

namespace bnv {

std::string bar_chart_svg(const std::string& title, const std::vector<ChartBar>& bars) {
  constexpr double chart_width = 380;
  constexpr double margin = 10;
  constexpr double bar_pitch = 44;
  double least = 0;
  double most = 0;
  for (const ChartBar& bar : bars) {
    least = std::min(least, bar.length);
    most = std::max(most, bar.length);
  }
  const double unit = (chart_width - 2 * margin) / std::max(most - least, 1.0);
  const double zero = margin - least * unit;
  std::string svg = fmt::format(R"(<text x="{}" y="14" font-weight="700">{}</text>)", margin,
                                xml_text(shortened(title, 52)));
  double top = 22;
  for (const ChartBar& bar : bars) {
    svg += fmt::format(
        R"(<text x="{}" y="{}">{}</text><rect class="{}" x="{:.1f}" y="{}" width="{:.1f}" height="16"/>)"
        R"(<rect x="{:.1f}" y="{}" width="1" height="22"/>)",
        margin, top + 14, xml_text(bar.label), xml_text(bar.style), zero + std::min(bar.length, 0.0) * unit,
        top + 21, std::abs(bar.length) * unit, zero, top + 18);
    top += bar_pitch;
  }
  return fmt::format(R"(<svg class="chart bars" role="img" aria-label="{}" viewBox="0 0 {} {}">{}</svg>)",
                     xml_text(title), chart_width, top + 2, svg);
}

}  // namespace bnv
