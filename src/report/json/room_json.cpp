// The room that each part of a claim leaves: the runs that show it best, with their steps and their curves.
#include <algorithm>

#include "report/json/json_values.hpp"
#include "report/json/parts.hpp"

namespace bnv {
namespace {

struct PartRun {
  const Scenario* scenario;
  const ClaimTally* check;
  const PartRoom* room;
};

std::vector<PartRun> runs_of(const Verification& verification, const ClaimResult& result, std::size_t part) {
  std::vector<PartRun> runs;
  for (const CheckPosition& position : result.checks) {
    const ClaimTally& check = verification[position];
    runs.push_back(
        {&verification.scenarios[position.scenario].scenario, &check, &check.room.parts().at(part)});
  }
  return runs;
}

// The run with the worst step, then the one with the least slack, and of a user's runs a few more. A
// contrived run counts only where it is violated, or if there is no other.
std::vector<PartRun> telling_runs(std::vector<PartRun> runs, const Claim& claim, bool is_bundled) {
  constexpr std::size_t most_of_a_user = 4;
  std::erase_if(runs, [](const PartRun& run) { return !run.room->first; });
  const auto is_aside = [](const PartRun& run) {
    return run.scenario->contrived && run.room->worst->outcome != Outcome::violated;
  };
  if (!std::ranges::all_of(runs, is_aside)) std::erase_if(runs, is_aside);
  if (runs.empty()) return runs;

  const auto bring_forward = [&](std::ptrdiff_t place, auto before) {
    const auto found = std::ranges::min_element(runs, before);
    if (found - runs.begin() < place) return false;
    std::rotate(runs.begin() + place, found, found + 1);
    return true;
  };
  bring_forward(0,
                [](const PartRun& a, const PartRun& b) { return is_fuller(*a.room->worst, *b.room->worst); });
  const bool is_second = bring_forward(
      1, [](const PartRun& a, const PartRun& b) { return has_less_slack(*a.room->least, *b.room->least); });
  const std::size_t of_the_suite = is_second && claim.step_of.empty() ? 2 : 1;
  runs.resize(std::min(runs.size(), is_bundled ? of_the_suite : most_of_a_user));
  return runs;
}

// Where a claim never applied, its conclusion can still be drawn.
std::vector<PartRun> run_beyond(const std::vector<PartRun>& runs) {
  const auto length = [](const PartRun& run) { return run.room->curves.slack.added(); };
  const auto longest = std::ranges::max_element(runs, {}, length);
  return longest != runs.end() && length(*longest) > 1 ? std::vector{*longest} : std::vector<PartRun>();
}

Json run_json(const PartRun& run) {
  Json entry{{"scenario", run.scenario->name},
             {"is_equation", run.room->first->relation == Relation::equal},
             {"measures_change", run.room->measures_change},
             {"first", room_step_json(&*run.room->first)},
             {"worst", room_step_json(&*run.room->worst)},
             {"least", room_step_json(&*run.room->least)},
             {"last", room_step_json(&*run.room->last)}};
  name_form(entry, *run.check->claim, *run.check->form);
  return entry;
}

// Every step that the report names is put on the curve. The slack drawn is the least over the part's indices,
// which the worst element need not have.
std::vector<CurvePoint> with_named_steps(const ThinnedCurve& curve, double RoomHeights::*figure,
                                         const PartRun& run, std::size_t part) {
  std::vector<CurvePoint> points = curve.points();
  const bool has_indices = !run.check->form->checks[part].ranges.empty();
  const Tally& tally = run.check->within;
  for (const std::optional<Observation>* named :
       {&run.room->least, &run.room->worst, &tally.first_violation, &tally.worst}) {
    const bool is_of_the_least = named == &run.room->least;
    const bool is_of_another_element = has_indices && named == &run.room->worst &&
                                       figure == &RoomHeights::ratio && run.room->measures_change;
    if (!*named || (*named)->part != part || is_of_another_element ||
        (has_indices && is_of_the_least != (figure == &RoomHeights::slack)))
      continue;
    insert_point({time_on_a_curve(**named), heights_of(**named).*figure, (*named)->outcome}, points);
  }
  return points;
}

Json ties_json(const PartRun& run) {
  std::vector<CurvePoint> points = run.room->curves.ties.points();
  for (const std::optional<Observation>* named : {&run.room->least, &run.room->worst}) {
    if (*named && (*named)->outcome == Outcome::tight) insert_point({time_on_a_curve(**named)}, points);
  }
  Json times = Json::array();
  for (const CurvePoint& point : points) times.push_back(curve_time_json(point.t));
  return times;
}

// A share that is measured from 0 is the ratio again, and a single step makes no curve.
void add_curves(const PartRun& run, std::size_t part, Json& curves) {
  const RoomCurves& drawn = run.room->curves;
  if (drawn.slack.added() + drawn.ties.added() < 2) return;
  for (const auto& [measure, curve, figure] : {std::tuple("ratio", &drawn.ratio, &RoomHeights::ratio),
                                               std::tuple("slack", &drawn.slack, &RoomHeights::slack),
                                               std::tuple("share", &drawn.share, &RoomHeights::share)}) {
    const bool has_ties = curve == &drawn.slack && drawn.ties.added() > 0;
    if ((curve->added() == 0 && !has_ties) || (curve == &drawn.share && !run.room->measures_change)) continue;
    const std::vector<CurvePoint> points = with_named_steps(*curve, figure, run, part);
    std::string outcomes;
    for (const CurvePoint& point : points)
      outcomes +=
          std::string_view(point.applies ? "htuv" : "HTUV").at(static_cast<std::size_t>(point.outcome));
    Json entry{
        {"scenario", run.scenario->name}, {"part", part}, {"measure", measure}, {"outcomes", outcomes}};
    name_form(entry, *run.check->claim, *run.check->form);
    add_points(points, curve->bands(), "log10", entry);
    if (has_ties) entry["ties"] = ties_json(run);
    curves.push_back(std::move(entry));
  }
}

// An edited claim, or a better one that Coq has not proved as it now stands, says nothing of the best.
Json best_json(const Suite& suite, const ClaimResult& result) {
  Json entries = Json::array();
  if (!suite.is_bundled(*result.claim) || result.formal.mark != "proved") return entries;
  for (const BestConstant& best : suite.paper().best) {
    const Claim* better = best.claim == result.claim->id ? suite.catalogue().find(best.by) : nullptr;
    if (better == nullptr || !suite.is_bundled(*better) || suite.formal_status(*better).mark != "proved")
      continue;
    entries.push_back({{"part", best.part},
                       {"change", best.change},
                       {"by", best.by},
                       {"scenario", best.scenario},
                       {"share", Json::array({best.reached, best.at_most})},
                       {"only", text_or_null(best.only)}});
  }
  return entries;
}

Json constant_json(const Claim& claim, const FoundConstant& found) {
  const auto decimal = [](const Rational& value) { return enclosure_json(Real(value, 128)); };
  Json needed;
  if (found.needed) needed = Json::array({decimal(found.needed->first)[0], decimal(found.needed->second)[1]});
  return {{"name", claim.sought->name},
          {"goal", claim.sought->is_least ? "least" : "greatest"},
          {"needed", needed},
          {"enough", found.enough ? decimal(*found.enough) : Json()},
          {"exactly", found.enough ? exact_text(*found.enough) : ""},
          {"scenario", text_or_null(found.scenario)},
          {"at_last_step", found.is_at_the_last_step},
          {"t", found.t ? Json(fraction_text(*found.t)) : Json()}};
}

}  // namespace

void add_room(const Verification& verification, const ClaimResult& result, Json& entry) {
  Json parts = Json::array();
  Json curves = Json::array();
  for (std::size_t part = 0; part < result.claim->forms.front().checks.size(); ++part) {
    const std::vector<PartRun> all = runs_of(verification, result, part);
    const std::vector<PartRun> runs = telling_runs(all, *result.claim, verification.bundled);
    Json& shown = parts.emplace_back(Json::array());
    for (const PartRun& run : runs) shown.push_back(run_json(run));
    for (const PartRun& run : runs.empty() ? run_beyond(all) : runs) add_curves(run, part, curves);
  }
  entry["parts"] = std::move(parts);
  entry["curves"] = std::move(curves);
  entry["best"] = best_json(*verification.suite, result);
  entry["constant"] = result.constant ? constant_json(*result.claim, *result.constant) : Json();
}

}  // namespace bnv
