#include "report/json/json_values.hpp"

#include <algorithm>

#include "kernel/arith/decimal.hpp"

namespace bnv {

Json enclosure_json(const Real& value) {
  constexpr long reported_digits = 20;
  const DecimalEnclosure ends = outward(value, reported_digits);
  return Json::array({ends.lower, ends.upper});
}

Json enclosure_json(const std::optional<Real>& value) { return value ? enclosure_json(*value) : Json(); }
Json time_json(const std::optional<Step>& t) { return t ? Json(std::to_string(*t)) : Json(); }
// Each end is printed by itself: a ball around both would reach below zero.
Json interval_json(const std::optional<Interval>& x) {
  return x ? Json::array({enclosure_json(Real(x->lower()))[0], enclosure_json(Real(x->upper()))[1]}) : Json();
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

void name_form(Json& entry, const Claim& claim, const Form& form) {
  if (claim.forms.size() > 1) entry["form"] = form.instance;
}

Json observation_json(const std::optional<Observation>& observation) {
  if (!observation) return nullptr;
  if (const SampledStep* step = observation->sampled.get())
    return {{"t", fraction_text(step->t)},         {"lhs", interval_json(step->lhs)},
            {"rhs", interval_json(step->rhs)},     {"slack", interval_json(step->slack)},
            {"ratio", interval_json(step->ratio)}, {"part", observation->part}};
  return {{"t", time_json(observation->t)},
          {"lhs", enclosure_json(observation->lhs)},
          {"rhs", enclosure_json(observation->rhs)},
          {"slack", enclosure_json(observation->slack)},
          {"ratio", enclosure_json(observation->ratio)},
          {"part", observation->part}};
}

Json room_step_json(const Observation* seen) {
  if (seen == nullptr) return nullptr;
  Json step = observation_json(*seen);
  if (seen->relation == Relation::equal && seen->outcome == Outcome::violated)
    step["slack"] = seen->sampled ? interval_json(signed_slack(*seen)) : enclosure_json(-abs(seen->slack));
  step["outcome"] = name_of(seen->outcome);
  step["share"] = interval_json(seen->share);
  return step;
}

std::string text_of(const Json& value) {
  if (value.is_null()) return {};
  return value.is_string() ? value.get<std::string>() : value.dump();
}

Ball end_of(const Json& enclosure, std::size_t which) {
  return parse_endpoint(text_of(enclosure.at(which))).value();
}

std::optional<Ball> parse_enclosure(const Json& enclosure) {
  if (!enclosure.is_array() || enclosure.size() != 2 || !enclosure[0].is_string() ||
      !enclosure[1].is_string())
    return std::nullopt;
  const std::optional<Ball> lower = parse_endpoint(enclosure[0].get<std::string>());
  const std::optional<Ball> upper = parse_endpoint(enclosure[1].get<std::string>());
  return lower && upper ? std::optional(hull(*lower, *upper)) : std::nullopt;
}

long count_where(const Json& list, const char* key, const Json& value) {
  return std::count_if(list.begin(), list.end(), [&](const Json& entry) { return entry[key] == value; });
}

bool any_has(const Json& list, const char* key) {
  return std::any_of(list.begin(), list.end(), [&](const Json& entry) { return !entry[key].is_null(); });
}

}  // namespace bnv
