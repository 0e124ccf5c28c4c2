#include "check/run/quantity_curves.hpp"

#include <algorithm>

namespace bnv {
namespace {

// A bound from t0 on is not drawn before it, and one for n == 1 is not drawn for other sizes.
bool is_in_range(const Form& form, Evaluator& evaluator) {
  bool inside = true;
  for (const Comparison& hypothesis : form.hypotheses) {
    if (!hypothesis.time && hypothesis.relation() != Relation::equal) continue;
    if (!evaluator.is_due(hypothesis)) return false;
    evaluator.for_each(hypothesis, [&](const Sides& sides) {
      inside = inside && certainly(truth_of(hypothesis.relation(), sides));
    });
  }
  return inside;
}

}  // namespace

QuantityCurves::QuantityCurves(const Model& model, const std::vector<ClaimTally>& checks, Step last_step)
    : last_step_(last_step) {
  for (const Track& track : model.tracks()) tracks_.push_back({track});
  for (std::size_t k = 0; k < checks.size(); ++k) {
    if (!checks[k].runs || !checks[k].claim->step_of.empty()) continue;
    const Form& form = *checks[k].form;
    for (std::size_t part = 0; part < form.checks.size(); ++part) {
      const Comparison& check = form.checks[part];
      if (check.relation() == Relation::equal || !check.ranges.empty()) continue;
      for (const bool on_left : {true, false}) {
        const bool upper = on_left != says_greater(check.relation());
        const std::optional<TrackSide> side =
            model.track_in(on_left ? check.source.lhs : check.source.rhs, upper);
        const auto track = std::ranges::find_if(
            tracks_, [&](const TrackCurve& c) { return side && c.track.name == side->track; });
        if (track == tracks_.end()) continue;
        bounds_.push_back(
            {static_cast<std::size_t>(track - tracks_.begin()), *side, upper, on_left, k, part});
        break;
      }
    }
  }
}

void QuantityCurves::add(double t, const TrackValues& values, const SidesOf& sides) {
  for (TrackCurve& entry : tracks_) entry.curve.add({t, entry.height(values.at(entry.track.name))});
  for (TrackBound& bound : bounds_) {
    if (const auto found = sides(bound))
      bound.curve.add(
          {t, tracks_[bound.track].height(bound.side.bound(found->first, found->second, values))});
  }
}

void QuantityCurves::sample(Step t, Evaluator& evaluator, const std::vector<ClaimTally>& checks) {
  if (t < next_) {
    for (TrackCurve& entry : tracks_)
      entry.curve.add({static_cast<double>(t), entry.height(entry.track.value(evaluator.state()))});
    return;
  }
  next_ = std::min(t + 1 + t / 6, std::max(last_step_, t + 1));
  TrackValues values;
  for (const TrackCurve& entry : tracks_) values[entry.track.name] = entry.track.value(evaluator.state());
  add(static_cast<double>(t), values, [&](const TrackBound& bound) {
    std::optional<std::pair<Ball, Ball>> found;
    const Form& form = *checks[bound.check].form;
    if (!evaluator.is_due(form.checks[bound.part]) || !is_in_range(form, evaluator)) return found;
    evaluator.for_each(form.checks[bound.part], [&](const Sides& sides) {
      found.emplace((bound.on_left ? sides.lhs : sides.rhs).ball(),
                    (bound.on_left ? sides.rhs : sides.lhs).ball());
    });
    return found;
  });
}

}  // namespace bnv
