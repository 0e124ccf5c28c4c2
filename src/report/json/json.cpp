#include "report/json/json.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "embedded/report_schema.hpp"
#include "io/files.hpp"
#include "report/json/json_values.hpp"
#include "report/json/parts.hpp"
#include "threads/parallel.hpp"

namespace bnv {
namespace {

std::string compact(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json texts_by_key(const Paper::OrderedTexts& texts) {
  Json object = Json::object();
  for (const auto& [key, text] : texts) object[key] = text;
  return object;
}

bool is_list_of_objects(const Json& value) {
  return value.is_array() && !value.empty() && value.front().is_object();
}

std::string spread(const Json& value, const std::string& indent) {
  const bool opens = is_list_of_objects(value) || value.contains("scenarios") || value.contains("checks");
  if (!opens) return compact(value);
  std::string text = value.is_array() ? "[" : "{";
  for (const auto& item : value.items()) {
    text +=
        (text.size() > 1 ? ",\n " : "\n ") + indent + (value.is_array() ? "" : compact(item.key()) + ": ");
    text += spread(item.value(), indent + " ");
  }
  return text + "\n" + indent + (value.is_array() ? "]" : "}");
}

// The renderers and the baseline index a report freely, so a saved one must first have the shape that the
// schema gives. This reads only the keywords that decide shape; Debian's one C++ validator would bring Qt
// with it.
class ShapeCheck {
 public:
  explicit ShapeCheck(std::string source) : source_(std::move(source)), schema_(Json::parse(report_schema)) {}

  void check(const Json& report, Fields fields) const {
    check(report, fields == Fields::all ? schema_ : schema_["$defs"]["baseline"], "");
  }

 private:
  static bool has_type(const Json& value, const Json& type) {
    if (type.is_array())
      return std::any_of(type.begin(), type.end(), [&](const Json& t) { return has_type(value, t); });
    return type == value.type_name() || (type == "integer" && value.is_number_integer());
  }

  static bool fits(const Json& value, const Json& rule) {
    if (rule.contains("type") && !has_type(value, rule["type"])) return false;
    if (rule.contains("enum") && std::count(rule["enum"].begin(), rule["enum"].end(), value) == 0)
      return false;
    if (value.is_number() && rule.contains("minimum") && value < rule["minimum"]) return false;
    return !value.is_array() || value.size() >= rule.value("minItems", 0U);
  }

  void check(const Json& value, const Json& rule, const std::string& path) const {
    if (!fits(value, rule)) fail(path);
    if (rule.contains("$ref")) {
      const std::string target = rule["$ref"].get<std::string>().substr(1);
      check(value, schema_.at(Json::json_pointer(target)), path);
      if (target == "/$defs/enclosure" && !value.is_null() && !parse_enclosure(value)) fail(path);
    }
    if (value.is_array() && rule.contains("items")) {
      for (const auto& item : value.items()) check(item.value(), rule["items"], path + "/" + item.key());
    }
    if (value.is_object()) check_members(value, rule, path);
    if (rule.contains("if") && !value.contains(rule["if"]["required"][0].get<std::string>()))
      check(value, rule["else"], path);
  }

  void check_members(const Json& object, const Json& rule, const std::string& path) const {
    for (const Json& key : rule.value("required", Json::array())) {
      if (!object.contains(key.get<std::string>())) fail(path + "/" + key.get<std::string>());
    }
    for (const auto& item : object.items()) {
      if (rule.contains("properties") && rule["properties"].contains(item.key())) {
        check(item.value(), rule["properties"][item.key()], path + "/" + item.key());
      } else if (rule.contains("additionalProperties")) {
        check(item.value(), rule["additionalProperties"], path + "/" + item.key());
      }
    }
  }

  [[noreturn]] void fail(const std::string& path) const {
    throw InputError({source_},
                     "this is not a whole bnverify report: " + in_quotes(path) + " is missing or malformed");
  }

  std::string source_;
  Json schema_;
};

}  // namespace

Json make_report(const Verification& verification, int jobs) {
  const Settings& settings = verification.settings;
  Json report{{"format", report_format},
              {"complete", verification.complete},
              {"bundled", verification.bundled},
              {"paper", verification.suite->paper().citation},
              {"settings",
               {{"digits", settings.digits},
                {"precision", settings.precision},
                {"max_precision", settings.max_precision},
                {"plain", settings.plain}}},
              {"lemmas", lemmas_json(verification)},
              {"equations", equations_json(verification)},
              {"omitted", omitted_json(verification)},
              {"notation", notation_json(verification)},
              {"causes", causes_json(verification)},
              {"corrected", texts_by_key(verification.suite->paper().corrected)},
              {"lessons", texts_by_key(verification.suite->paper().lessons)},
              {"remarks", texts_by_key(verification.suite->paper().remarks)},
              {"claims", claims_json(verification)},
              {"scenarios", Json::array()}};
  if (const ModelKind& kind = *verification.suite->models().kinds().front(); kind.definition)
    report["model"] = kind.definition();
  const auto scenario = [&](std::size_t k) {
    return scenario_json(verification.suite->models(), verification.scenarios[k]);
  };
  for (Json& entry : map_in_parallel(verification.scenarios.size(), jobs, scenario))
    report["scenarios"].push_back(std::move(entry));
  add_standing(report);
  return report;
}

std::string report_text(const Json& report) { return spread(report, "") + "\n"; }

bool is_complete(const Json& report) { return !report.contains("complete") || report["complete"] == true; }

Json read_report(const std::filesystem::path& path, Fields fields) {
  const std::string text = read_text(path);
  Json report;
  try {
    // The JSON library copies values by recursion, so a deep one would overflow the stack.
    report = Json::parse(text, [&](int depth, Json::parse_event_t, Json&) {
      if (depth > 100)
        throw InputError({path.string()}, "this is not a bnverify report: it is nested too deeply");
      return true;
    });
  } catch (const Json::parse_error& error) {
    const std::string_view before =
        std::string_view(text).substr(0, std::max<std::size_t>(error.byte, 1) - 1);
    throw InputError(Place{path.string(), 1, 1}.after(before), "this is not valid JSON");
  } catch (const Json::out_of_range&) {
    throw InputError({path.string()}, "this is not a bnverify report: it holds a number too large for JSON");
  }
  if (report.contains("format") && report["format"].is_number_integer() && report["format"] != report_format)
    throw InputError(
        {path.string()},
        fmt::format("this report has format {}, and this version of bnverify reads formats 1 to {}",
                    report["format"].dump(), report_format));
  ShapeCheck(path.string()).check(report, fields);
  return report;
}

}  // namespace bnv
