// Numbers, times and observations as they appear in report.json, and how to read them back.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "report/json/json.hpp"

namespace bnv {

Json enclosure_json(const Real& value);
Json enclosure_json(const std::optional<Real>& value);
Json interval_json(const std::optional<Interval>& x);
Json time_json(const std::optional<Step>& t);
Json observation_json(const std::optional<Observation>& observation);
// The same with `outcome` and `share`, and with a slack that is negative for any violation.
Json room_step_json(const Observation* seen);

// Sets `form`, if the claim has more than one.
void name_form(Json& entry, const Claim& claim, const Form& form);

Json text_or_null(const std::string& text);

std::string text_of(const Json& value);                 // a string as it is, an integer in digits, null as ""
Ball end_of(const Json& enclosure, std::size_t which);  // the lower or the upper, which must be there

// Empty if `enclosure` is not a pair of decimal strings.
std::optional<Ball> parse_enclosure(const Json& enclosure);

// Of a list of objects: how many have that value in a field, and whether any has something other than null.
long count_where(const Json& list, const char* key, const Json& value);
bool any_has(const Json& list, const char* key);

}  // namespace bnv
