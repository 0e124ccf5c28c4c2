#include "report/html/html_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "kernel/diagnostics/text.hpp"
#include "report/json/json_values.hpp"
#include "report/text/answer_text.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

// Each is legible on white and on black, and each line of a chart has its own dashes too.
constexpr std::array colours{"#2b8cd6", "#e0701a", "#14a37f", "#c76aa5", "#8a8a8a"};
constexpr std::array dashes{ChartDash::solid, ChartDash::dashed, ChartDash::dash_dot, ChartDash::long_dash,
                            ChartDash::dotted};

ChartLine& add_line(ChartPanel& panel, const std::string& label) {
  const std::size_t style = panel.lines.size() % colours.size();
  return panel.lines.emplace_back(ChartLine{{}, colours.at(style), label, dashes.at(style)});
}

bool has_outcome(const std::vector<const Json*>& curves, std::string_view letters) {
  return std::ranges::any_of(curves, [&](const Json* curve) {
    return text_of((*curve)["outcomes"]).find_first_of(letters) != std::string::npos;
  });
}

// A violation whose larger side is not positive has no ratio, and would not show.
bool is_told_by_ratios(const std::vector<const Json*>& ratios, const std::vector<const Json*>& slacks) {
  return !ratios.empty() && (has_outcome(ratios, "v") || !has_outcome(slacks, "v"));
}

std::string marks_key(const std::vector<const Json*>& curves) {
  const auto any_has = [&](const char* field) {
    return std::ranges::any_of(curves, [&](const Json* curve) { return curve->contains(field); });
  };
  std::string key = has_outcome(curves, "v") ? "× a certified violation, where the slack is negative. " : "";
  if (has_outcome(curves, "HTUV")) key += "○ a step outside the hypotheses, which does not count. ";
  if (any_has("ties")) key += "◇ the sides are equal, so the slack is 0. ";
  if (any_has("bands")) key += "Within a shaded band the curve goes up and down.";
  return key.empty() ? "" : element("p", key, "aside");
}

struct ChartBar {
  std::string label;
  double length = 0;  // from -1 to 1
  std::string style;  // its CSS class
};

// A few numbers as horizontal bars from zero.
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

}  // namespace

void add_curve(ChartPanel& panel, const std::string& label, const Json& curve) {
  ChartLine& line = add_line(panel, label);
  const Json& heights = curve.at(curve.contains("log10") ? "log10" : "value");
  const std::string outcomes = curve.value("outcomes", "");
  for (const Json& t : curve["t"]) {
    const std::size_t k = line.points.size();
    const char outcome = k < outcomes.size() ? outcomes[k] : 'h';
    const ChartMark mark =
        outcome < 'a' ? ChartMark::ring : (outcome == 'v' ? ChartMark::cross : ChartMark::none);
    line.points.push_back({t.get<double>(), heights.at(k).get<double>(), mark});
  }
  for (const Json& band : curve.value("bands", Json::array()))
    line.bands.push_back({band.at(0).get<double>(), band.at(1).get<double>(), band.at(2).get<double>(),
                          band.at(3).get<double>()});
  line.zeros = curve.value("ties", std::vector<double>());
}

void add_level(ChartPanel& panel, double height, const std::string& label) {
  double first = std::numeric_limits<double>::infinity();
  double last = 0;
  for (const ChartLine& line : panel.lines) {
    for (const ChartPoint& point : line.points) {
      first = std::min(first, point.x);
      last = std::max(last, point.x);
    }
  }
  panel.lines.push_back(
      {{{first, height}, {std::max(last, first + 1), height}}, colours.back(), label, ChartDash::dotted});
  panel.lines.back().is_level = true;
}

std::string part_charts(const PartView& part, bool in_brief) {
  std::vector<const Json*> slacks = part.curves("slack");
  const std::vector<const Json*> ratios = part.curves("ratio");
  std::erase_if(slacks, [](const Json* curve) { return (*curve)["t"].empty(); });
  if (in_brief && is_told_by_ratios(ratios, slacks)) slacks.clear();
  std::string charts;
  std::vector<const Json*> drawn;
  const auto draw = [&](const char* title, const char* measure, const std::vector<const Json*>& curves) {
    if (curves.empty()) return;
    ChartPanel panel{title, "t", measure, {}, ChartScale::steps, ChartScale::log, &curves == &slacks};
    for (const Json* curve : curves) add_curve(panel, run_name(*curve), *curve);
    if (&curves == &ratios) add_level(panel, 0, "the bound is reached");
    charts += inline_chart_svg(panel);
    drawn.insert(drawn.end(), curves.begin(), curves.end());
  };
  draw("Slack", "size of the slack", slacks);
  draw("Smaller side over larger", "ratio", ratios);
  if (!in_brief && !has_outcome(slacks, "v")) draw("Allowance used", "share", part.curves("share"));
  return charts.empty() ? "" : element("div", charts, "charts") + marks_key(drawn);
}

std::string trend_chart(const Trend& trend) {
  ChartPanel panel{"As " + trend.parameter + " grows",
                   trend.parameter,
                   "share used",
                   {},
                   ChartScale::log,
                   ChartScale::log};
  for (const TrendLine& shares : trend.lines) {
    ChartLine& line = add_line(panel, shares.part.label().empty() ? "allowance used" : shares.part.label());
    for (std::size_t k = 0; k < trend.values.size(); ++k) {
      if (shares.shares[k] == nullptr) continue;
      line.points.push_back({std::log10(trend.values[k]),
                             log_height(parse_enclosure(*shares.shares[k]).value()), ChartMark::dot});
    }
  }
  add_level(panel, 0, "the bound is reached");
  panel.lines.back().points.back().x = std::log10(trend.values.back());
  return inline_chart_svg(panel);
}

std::string violation_chart(const Json& claim, const Json& step, const std::string& title) {
  const Ball lhs = parse_enclosure(step["lhs"]).value_or(0).midpoint();
  const Ball rhs = parse_enclosure(step["rhs"]).value_or(0).midpoint();
  const auto length = [&](const Ball& side) {
    const double share = plain_height(side / max(abs(lhs), abs(rhs)));
    return std::isfinite(share) ? share : 0;
  };
  const std::optional<Relation> relation = relation_of(claim, step["part"].get<std::size_t>());
  if (!relation) return {};
  const char* claimed =
      relation == Relation::equal ? "equal to" : (says_greater(*relation) ? "above" : "below");
  const auto [left, right] = sides_text(step);
  return bar_chart_svg(
      title, {{fmt::format("left side, claimed {} the right: {}", claimed, left), length(lhs), "failing"},
              {"right side: " + right, length(rhs), "bound"}});
}

}  // namespace bnv
