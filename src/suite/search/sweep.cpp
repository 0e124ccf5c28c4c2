#include "suite/search/hunt.hpp"

#include <algorithm>
#include <cmath>

#include "check/thinned_curve.hpp"

namespace bnv {
namespace {

// Why a slope through these points would mislead; empty if it would not.
std::string obstacle_to_slope(const Sweep& sweep) {
  constexpr std::size_t fewest_points = 4;
  LongDoubles values;
  std::string obstacle;
  for (const SweepPoint& point : sweep.points) {
    if (point.ratio) values.push_back(std::abs(point.value));
    if (point.is_off_the_scale && obstacle.empty()) obstacle = "at some values a side is not positive";
    if (point.verified.undecided > 0) obstacle = "some runs are undecided, and may have larger ratios";
    if (point.violated && !point.ratio) obstacle = "some violations have no ratio";
  }
  if (values.size() < fewest_points) return "too few points have a ratio";
  // The slope's error is the search's relative error over the logarithm of the span.
  if (obstacle.empty() && !sweep.has_one_point && values.back() < 2 * values.front())
    return "the values span less than a factor of 2, too little beside the error of the search";
  return obstacle;
}

using LogPoints = std::vector<std::pair<double, double>>;

// A slope stands for a power, so between any two points the ratio must change at that slope, give or take a
// twentieth of it and 0.05. A search may fall short of the largest ratio, so its points get some room on top,
// though less where the values lie so close that the room would hide a curve.
bool follows_a_power(const LogPoints& logs, double slope, bool is_searched) {
  const double room =
      is_searched ? std::min(std::log10(1.1), (logs.back().first - logs.front().first) / 50) : 0;
  for (std::size_t last = 1; last < logs.size(); ++last) {
    for (std::size_t first = 0; first < last; ++first) {
      const double run = logs[last].first - logs[first].first;
      const double rise = logs[last].second - logs[first].second;
      if (std::abs(rise - slope * run) > (1 + std::abs(slope)) * run / 20 + room) return false;
    }
  }
  return true;
}

void fit_slope(Sweep& sweep) {
  LogPoints logs;
  for (const SweepPoint& point : sweep.points) {
    if (point.ratio)
      logs.emplace_back(static_cast<double>(std::log10(std::abs(point.value))), log_height(*point.ratio));
  }
  double mean_x = 0;
  double mean_y = 0;
  for (const auto& [x, y] : logs) {
    mean_x += x / static_cast<double>(logs.size());
    mean_y += y / static_cast<double>(logs.size());
  }
  double variance = 0;
  double covariance = 0;
  for (const auto& [x, y] : logs) {
    variance += (x - mean_x) * (x - mean_x);
    covariance += (x - mean_x) * (y - mean_y);
  }
  const double slope = covariance / variance;
  if (follows_a_power(logs, slope, !sweep.has_one_point)) {
    sweep.slope = slope;
  } else {
    sweep.remark = "the points do not lie on a line, as the slope changes along them";
  }
}

SweepPoint point_of(LongDouble value, const HuntResult& found) {
  SweepPoint point{.value = value, .violated = found.refuted(), .verified = found.verified};
  if (point.is_undecided()) {  // a short trial's ratio would pass for that of the whole run
    point.remark = found.verified.undecided_because;
  } else if (!found.best) {
    point.remark = found.inside == 0 ? "no trial met the hypotheses" : "no trial could be certified";
  } else if (const std::optional<Real>& ratio = found.best->observation.ratio;
             !ratio || !certainly(less(Real(), *ratio))) {
    point.remark = std::string(point.violated ? "VIOLATED" : "held") + ", and the side claimed " +
                   (ratio ? "smaller" : "larger") + " is not positive";
  } else {
    point.ratio = ratio->ball();
  }
  point.is_off_the_scale = found.best && !point.ratio;
  return point;
}

}  // namespace

std::vector<std::string> sweep_parameters(const ModelRegistry& models) {
  std::set<std::string> names;
  for (const ModelKind* kind : models.kinds()) {
    for (const auto& entry : kind->sweeps) names.insert(entry.first);
  }
  return {names.begin(), names.end()};
}

std::optional<Sweep> sweep(const ModelRegistry& models, const Program& program, const Claim& claim,
                           const std::string& what, HuntOptions options) {
  const auto kind =
      std::ranges::find_if(models.kinds(), [&](const ModelKind* k) { return k->sweeps.contains(what); });
  if (kind == models.kinds().end()) return std::nullopt;
  Sweep result{.forms = std::vector(claim.forms.size(), Verdict::untested)};
  const auto note = [&](const Form& form, const HuntResult& found) {
    result.forms[form.instance] = std::max(result.forms[form.instance], found.verdict());
    if (found.best && !result.by_rule) result.by_rule = found.best->by_rule;
  };
  for (const Form& form : claim.forms) {
    HuntResult found = verify_defaults(models, program, claim, form, options);
    if (found.verdict() != Verdict::holds) note(form, found);  // only the sweep's own values count as a test
    result.at_defaults.add(std::move(found));
  }
  for (const LongDouble value : (*kind)->sweeps.at(what)) {
    options.fixed = FixedParameter{what, value};
    std::optional<HuntResult> worst;
    for (const Form& form : claim.forms) {
      HuntResult found = hunt(models, program, claim, form, options);
      if (!found.searchable) continue;
      note(form, found);
      if (worst) {
        worst->add(std::move(found));
      } else {
        worst = std::move(found);
      }
    }
    if (!worst) return std::nullopt;
    result.steps = worst->has_one_point ? worst->verified.steps : worst->steps;
    result.has_one_point = worst->has_one_point;
    result.points.push_back(point_of(value, *worst));
  }
  result.remark = obstacle_to_slope(result);
  if (result.remark.empty()) fit_slope(result);
  return result;
}

}  // namespace bnv
