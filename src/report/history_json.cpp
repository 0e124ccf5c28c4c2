#include "report/history_json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <tuple>

namespace bnv {
namespace {

Json short_json(double value) {
  if (std::abs(value) < 1e15 && value == std::round(value)) return static_cast<long>(value);
  return std::strtod(fmt::format("{:.7g}", value).c_str(), nullptr);
}

void add_points(const std::vector<HistoryPoint>& points, const char* key, Json& entry) {
  Json times = Json::array();
  Json heights = Json::array();
  for (const HistoryPoint& point : points) {
    times.push_back(short_json(point.t));
    heights.push_back(short_json(point.height));
  }
  entry["t"] = times;
  entry[key] = heights;
}

void add_track(Track track, const std::vector<HistoryPoint>& points, Json& entry) {
  constexpr std::array names{"least_margin", "largest_margin", "deviation", "loss", "gamma", "D"};
  entry["quantity"] = names.at(static_cast<std::size_t>(track));
  add_points(points, is_logarithmic(track) ? "log10" : "value", entry);
}

Json curve_json(const std::string& scenario, const ClaimHistory& history) {
  const std::vector<HistoryPoint> points = history.curve().points();
  std::string outcomes;
  for (const HistoryPoint& point : points)
    outcomes += std::string_view(point.applies ? "htuv" : "HTUV").at(static_cast<std::size_t>(point.outcome));
  Json entry{
      {"scenario", scenario}, {"measure", history.shows_ratio() ? "ratio" : "slack"}, {"outcomes", outcomes}};
  add_points(points, "log10", entry);
  return entry;
}

// Many claims bound the same side of a track. One printed bound and one other are enough for a plot: a
// refuted one if there is any, else one that applied, else the longest.
std::vector<const TrackBound*> telling_bounds(const ScenarioResult& result) {
  const auto merit = [&](const TrackBound* bound) {
    const Check& check = result.checks[bound->check];
    return std::tuple(check.within.violated > 0, check.within.total() > 0, bound->curve.added(),
                      -std::ssize(check.unmet));
  };
  std::map<std::tuple<Track, bool, bool>, const TrackBound*> best;
  for (const TrackBound& bound : result.course.bounds()) {
    if (bound.curve.added() == 0) continue;
    const TrackBound*& incumbent =
        best[{bound.track, !bound.upper, result.checks[bound.check].claim->kind != "printed"}];
    if (incumbent == nullptr || merit(&bound) > merit(incumbent)) incumbent = &bound;
  }
  std::vector<const TrackBound*> bounds;
  for (const auto& entry : best) bounds.push_back(entry.second);
  return bounds;
}

}  // namespace

Json curves_json(const Verification& verification, const Claim& claim, const Json& tightest) {
  using Placed = std::pair<const ScenarioResult*, const Check*>;
  std::vector<Placed> candidates;
  for (const ScenarioResult& result : verification.scenarios) {
    const auto check = std::ranges::find(result.checks, &claim, &Check::claim);
    if (check == result.checks.end() || check->history.curve().added() == 0) continue;
    if (!verification.bundled || tightest.is_null() || check->within.total() > 0)
      candidates.emplace_back(&result, &*check);
  }
  std::ranges::stable_sort(candidates, std::greater(), [&](const Placed& placed) {
    return std::tuple(!tightest.is_null() && tightest["scenario"] == placed.first->scenario.name,
                      placed.second->within.total(), placed.second->history.curve().added());
  });
  const std::size_t most = claim.step_of.empty() ? 3 : 2;
  Json curves = Json::array();
  for (const auto& [result, check] : candidates) {
    const bool same_measure =
        check->history.shows_ratio() == candidates.front().second->history.shows_ratio();
    if (same_measure && curves.size() < most)
      curves.push_back(curve_json(result->scenario.name, check->history));
  }
  return curves;
}

Json course_json(const ScenarioResult& result) {
  if (result.course.tracks().empty()) return nullptr;
  Json entries = Json::array();
  for (const auto& [track, curve] : result.course.tracks()) {
    Json entry{{"quantity", nullptr}, {"bound", nullptr}};
    add_track(track, curve.points(), entry);
    entries.push_back(entry);
  }
  for (const TrackBound* bound : telling_bounds(result)) {
    Json entry{
        {"quantity", nullptr},
        {"bound",
         {{"claim", result.checks[bound->check].claim->id}, {"side", bound->upper ? "upper" : "lower"}}}};
    add_track(bound->track, bound->curve.points(), entry);
    entries.push_back(entry);
  }
  return entries;
}

}  // namespace bnv
