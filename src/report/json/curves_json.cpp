// The curves of the scenarios in report.json.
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

Json track_json(const Track& track, const Json& bound, const std::vector<CurvePoint>& points,
                const std::vector<CurveBand>& bands = {}) {
  Json entry{{"quantity", track.name}, {"bound", bound}};
  add_points(points, bands, track.logarithmic ? "log10" : "value", entry);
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

// A bound is sampled, which may pass over the step at which it was tightest. The claim's tally has both sides
// there, and where one of them is the track itself, they can be drawn.
void add_worst_step(const TrackCurve& of, const TrackBound& bound, const ClaimTally& check,
                    std::vector<CurvePoint>& track, std::vector<CurvePoint>& limit) {
  const std::optional<Observation>& worst = check.within.worst;
  const Proposition& source = check.form->checks[bound.part].source;
  const Formula& side = bound.on_left ? source.lhs : source.rhs;
  if (!worst || worst->sampled || worst->part != bound.part || side.op != Op::quantity) return;
  const auto t = static_cast<double>(worst->t);
  insert_point({t, of.height((bound.on_left ? worst->lhs : worst->rhs).ball())}, track);
  insert_point({t, of.height((bound.on_left ? worst->rhs : worst->lhs).ball())}, limit);
}

}  // namespace

void insert_point(const CurvePoint& point, std::vector<CurvePoint>& points) {
  const auto place = std::ranges::lower_bound(points, point.t, {}, &CurvePoint::t);
  if (std::isfinite(point.height) && std::isfinite(point.t) && (place == points.end() || place->t != point.t))
    points.insert(place, point);
}

Json curve_time_json(double t) { return short_json(t, 4); }

// A logarithm keeps four decimals, which are four digits of its number.
void add_points(const std::vector<CurvePoint>& points, const std::vector<CurveBand>& bands, const char* key,
                Json& entry) {
  const auto height_json = [&](double height) {
    return key == std::string_view("log10") ? short_json(std::round(height * 1e4) / 1e4, 7)
                                            : short_json(height, 5);
  };
  entry["t"] = Json::array();
  entry[key] = Json::array();
  for (const CurvePoint& point : points) {
    entry["t"].push_back(curve_time_json(point.t));
    entry[key].push_back(height_json(point.height));
  }
  for (const CurveBand& band : bands)
    entry["bands"].push_back({curve_time_json(band.from), curve_time_json(band.to), height_json(band.low),
                              height_json(band.high)});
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
    entries.push_back(track_json(curves[k].track, nullptr, tracks[k], curves[k].curve.bands()));
  for (Json& bound : bounds) entries.push_back(std::move(bound));
  return entries;
}

}  // namespace bnv
