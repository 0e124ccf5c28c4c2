// The curves of report.json.
#include "report/json/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <tuple>

namespace bnv {
namespace {

Json short_json(double value, int digits) {
  if (std::abs(value) < 1e15 && value == std::round(value)) return static_cast<long>(value);
  return std::strtod(fmt::format("{:.{}g}", value, digits).c_str(), nullptr);
}

void add_points(const std::vector<CurvePoint>& points, const char* key, Json& entry) {
  Json times = Json::array();
  Json heights = Json::array();
  for (const CurvePoint& point : points) {
    times.push_back(short_json(point.t, 4));
    heights.push_back(short_json(point.height, 5));
  }
  entry["t"] = times;
  entry[key] = heights;
}

Json track_json(const Track& track, const Json& bound, const std::vector<CurvePoint>& points) {
  Json entry{{"quantity", track.name}, {"bound", bound}};
  add_points(points, track.logarithmic ? "log10" : "value", entry);
  return entry;
}

Json curve_json(const std::string& scenario, const SlackCurves& history) {
  const std::vector<CurvePoint> points = history.curve().points();
  std::string outcomes;
  for (const CurvePoint& point : points)
    outcomes += std::string_view(point.applies ? "htuv" : "HTUV").at(static_cast<std::size_t>(point.outcome));
  Json entry{
      {"scenario", scenario}, {"measure", history.shows_ratio() ? "ratio" : "slack"}, {"outcomes", outcomes}};
  add_points(points, "log10", entry);
  return entry;
}

// Many claims bound the same side of a track. One printed bound and one other are enough for a plot: a
// refuted one if there is any, else one that applied; then one made for this size; then the longest.
std::vector<const TrackBound*> telling_bounds(const ScenarioResult& result) {
  const auto merit = [&](const TrackBound* bound) {
    const ClaimTally& check = result.checks[bound->check];
    const bool for_this_model =
        std::ranges::any_of(check.form->hypotheses, [&](const Comparison& hypothesis) {
          return hypothesis.relation() == Relation::equal &&
                 std::ranges::count(result.scenario.model->kind().index_sets, hypothesis.source.lhs.text,
                                    &IndexSet::size) > 0;
        });
    return std::tuple(check.within.violated > 0, check.within.total() > 0, for_this_model,
                      bound->curve.added(), -std::ssize(check.unmet));
  };
  std::map<std::tuple<std::size_t, bool, bool>, const TrackBound*> best;
  for (const TrackBound& bound : result.course.bounds()) {
    if (bound.curve.added() == 0) continue;
    const TrackBound*& incumbent =
        best[{bound.track, !bound.upper, !is_original(result.checks[bound.check].claim->kind)}];
    if (incumbent == nullptr || merit(&bound) > merit(incumbent)) incumbent = &bound;
  }
  std::vector<const TrackBound*> bounds;
  for (const auto& entry : best) bounds.push_back(entry.second);
  return bounds;
}

// Sampling may pass over the step at which a bound was tightest. The claim's tally has both sides there, and
// where one of them is the track itself, they can be drawn.
void add_worst_step(const TrackCurve& of, const TrackBound& bound, const ClaimTally& check,
                    std::vector<CurvePoint>& track, std::vector<CurvePoint>& limit) {
  const std::optional<Observation>& worst = check.within.worst;
  const Proposition& source = check.form->checks[bound.part].source;
  const Formula& side = bound.on_left ? source.lhs : source.rhs;
  if (!worst || worst->sampled || worst->part != bound.part || side.op != Op::quantity) return;
  for (const auto& [points, value] : {std::pair(&track, bound.on_left ? worst->lhs : worst->rhs),
                                      std::pair(&limit, bound.on_left ? worst->rhs : worst->lhs)}) {
    const CurvePoint point{static_cast<double>(worst->t), of.height(value.ball())};
    const auto place = std::ranges::lower_bound(*points, point.t, {}, &CurvePoint::t);
    if (std::isfinite(point.height) && (place == points->end() || place->t != point.t))
      points->insert(place, point);
  }
}

}  // namespace

Json curves_json(const Verification& verification, const ClaimResult& entry, const Json& tightest) {
  using Placed = std::pair<const ScenarioResult*, const ClaimTally*>;
  std::vector<Placed> candidates;
  for (const CheckPosition& position : entry.checks) {
    const ClaimTally* check = &verification[position];
    if (check->history.curve().added() < 2) continue;
    if (!verification.bundled || tightest.is_null() || check->within.total() > 0)
      candidates.emplace_back(&verification.scenarios[position.scenario], check);
  }
  // Curves on which a false claim holds would hide the point, unless they are the user's own.
  const auto holds = [](const Placed& placed) { return placed.second->within.violated == 0; };
  if (verification.bundled ? entry.verdict == Verdict::refuted : !std::ranges::all_of(candidates, holds))
    std::erase_if(candidates, holds);
  std::ranges::stable_sort(candidates, std::greater(), [&](const Placed& placed) {
    const ClaimTally& check = *placed.second;
    return std::tuple(!tightest.is_null() && tightest["scenario"] == placed.first->scenario.name,
                      check.within.violated, check.within.total(), check.history.curve().added());
  });
  candidates.resize(std::min<std::size_t>(candidates.size(), entry.claim->step_of.empty() ? 3 : 2));
  Json curves = Json::array();
  for (const auto& [result, check] : candidates)
    curves.push_back(curve_json(result->scenario.name, check->history));
  return curves;
}

Json course_json(const ScenarioResult& result) {
  const std::vector<TrackCurve>& curves = result.course.tracks();
  std::vector<std::vector<CurvePoint>> tracks;
  for (const TrackCurve& entry : curves) tracks.push_back(entry.curve.points());
  if (tracks.empty() || result.scenario.steps < 2) return nullptr;
  std::vector<Json> bounds;
  for (const TrackBound* bound : telling_bounds(result)) {
    const ClaimTally& check = result.checks[bound->check];
    std::vector<CurvePoint> points = bound->curve.points();
    add_worst_step(curves[bound->track], *bound, check, tracks[bound->track], points);
    bounds.push_back(track_json(curves[bound->track].track,
                                {{"claim", check.claim->id}, {"side", bound->upper ? "upper" : "lower"}},
                                points));
  }
  Json entries = Json::array();
  for (std::size_t k = 0; k < curves.size(); ++k)
    entries.push_back(track_json(curves[k].track, nullptr, tracks[k]));
  for (Json& bound : bounds) entries.push_back(std::move(bound));
  return entries;
}

}  // namespace bnv
