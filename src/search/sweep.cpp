#include "search/sweep.hpp"

#include <cmath>
#include <map>

#include "verify/history.hpp"

namespace bnv {
namespace {

const std::map<std::string, Floats>& grids() {
  static const Floats scales{1e-6L, 1e-4L, 1e-2L, 1, 1e2L, 1e4L, 1e6L};
  static const std::map<std::string, Floats> all{{"x", scales},
                                                 {"w", scales},
                                                 {"conditioning", {1, 10, 1e2L, 1e3L, 1e4L, 1e5L, 1e6L}},
                                                 {"n", {2, 3, 4, 6, 8, 12, 16}},
                                                 {"P", {1, 2, 3, 4, 6, 8, 12}},
                                                 {"gamma", {0.25L, 0.5L, 1, 2, 4, 8, 16}},
                                                 {"eta", {1e-12L, 1e-10L, 1e-8L, 1e-6L, 1e-4L, 1e-2L, 1}}};
  return all;
}

std::optional<double> fitted_slope(const std::vector<SweepPoint>& points) {
  double count = 0;
  double sum_x = 0;
  double sum_y = 0;
  double sum_xx = 0;
  double sum_xy = 0;
  for (const SweepPoint& point : points) {
    if (!point.ratio) continue;
    const auto x = static_cast<double>(std::log10(point.value));
    const double y = log_height(*point.ratio);
    count += 1;
    sum_x += x;
    sum_y += y;
    sum_xx += x * x;
    sum_xy += x * y;
  }
  if (count < 2) return std::nullopt;
  return (count * sum_xy - sum_x * sum_y) / (count * sum_xx - sum_x * sum_x);
}

}  // namespace

std::vector<std::string> sweep_parameters() {
  std::vector<std::string> names;
  for (const auto& entry : grids()) names.push_back(entry.first);
  return names;
}

std::optional<Sweep> sweep(const Program& program, const Claim& claim, const std::string& what,
                           HuntOptions options) {
  Sweep result;
  for (const Float value : grids().at(what)) {
    options.pin = Pin{what, value};
    const HuntResult found = hunt(program, claim, options);
    if (!found.searchable) return std::nullopt;
    SweepPoint& point = result.points.emplace_back(SweepPoint{value});
    if (!found.best) continue;
    const std::optional<Real>& ratio = found.best->observation.ratio;
    if (ratio && certainly(less(Real(), *ratio))) point.ratio = ratio->ball();
  }
  result.slope = fitted_slope(result.points);
  return result;
}

}  // namespace bnv
