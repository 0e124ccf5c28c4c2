#include "models/paper/record/training_record.hpp"

#include "models/paper/all_time/orbit_enclosure.hpp"
#include "report/json/json_values.hpp"

namespace bnv {
namespace {

Json truth_json(Truth truth) { return truth == Truth::unknown ? Json() : Json(certainly(truth)); }

// A lower end of 0 has the logarithm -inf.
Json log_json(const Interval& x) {
  const Interval logarithm = log(x);
  return interval_json(Interval{logarithm.infimum(), logarithm.supremum(), true});
}

Json outlook_json(const OrbitEnclosure& orbit) {
  Json rows = Json::array();
  Rational power = 1;
  for (const StateBounds& sample : orbit.samples) {
    if (sample.first != power) continue;
    power = power * 10;
    const Interval& discrepancy = sample[quantity::discrepancy];
    rows.push_back({{"t", fraction_text(sample.first)},
                    {"gamma", interval_json(sample[quantity::gamma])},
                    {"loss", interval_json(sample[quantity::loss])},
                    {"log_D", discrepancy.is_exactly(0) ? Json() : log_json(discrepancy)}});
  }
  return rows;
}

// log D is a cubic in x = log(1 + pace (t - entry)), with each number somewhere in its interval.
Json region_json(const Region& region) {
  const ExpPolynomial& discrepancy = region.curves.at(quantity::discrepancy);
  Json terms;
  if (!discrepancy.factor[0].is_exactly(0)) {
    for (const Interval& term : log(discrepancy).factor) terms.push_back(interval_json(term));
  }
  return {{"entry", Json::array({fraction_text(region.first), fraction_text(region.last)})},
          {"pace", interval_json(Interval(1) / region.elapsed.ramp.value())},
          {"log_D", terms}};
}

}  // namespace

void TrainingRecord::observe(Step t, const State& state) {
  const Real loss = scalar(state, quantity::loss);
  if (first_loss && certainly(less(0, loss.ball() - last_loss.ball()))) ++loss_rises;
  if (!first_loss) first_loss = loss;
  last_loss = loss;

  const Real gamma = scalar(state, quantity::gamma);
  gamma_positive = both(gamma_positive, less(Real(), gamma));
  if (!first_negative_gamma && certainly(less(gamma, Real()))) first_negative_gamma = t;
}

void TrainingRecord::write(const ScenarioResult& result, Json& entry) const {
  entry["health"] = {{"first_loss", enclosure_json(first_loss)},
                     {"loss_fell", truth_json(loss_fell())},
                     {"loss_rises", loss_rises},
                     {"gamma_positive", truth_json(gamma_positive)},
                     {"first_negative_gamma", time_json(first_negative_gamma)}};
  if (!orbit) return;
  const Region* region = orbit->region ? &*orbit->region : nullptr;
  if (result.featured && orbit->hitting_times[result.featured->id].region)
    region = &*orbit->hitting_times[result.featured->id].region;
  entry["all_t"] = {{"leaps", orbit->leaps},
                    {"order", orbit->effort.order},
                    {"attempts", orbit->attempts},
                    {"leaped_to", fraction_text(orbit->stretches.back().last)},
                    {"obstacle", text_or_null(orbit->obstacle)},
                    {"region", region != nullptr ? region_json(*region) : Json()},
                    {"outlook", outlook_json(*orbit)}};
}

}  // namespace bnv
