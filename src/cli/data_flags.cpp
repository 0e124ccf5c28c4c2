#include "cli/data_flags.hpp"

#include <algorithm>

#include "model/batch_norm.hpp"
#include "model/stable_run.hpp"
#include "verify/problem_fields.hpp"

namespace bnv {
namespace {

Field as_table(const DataFlags& flags) {
  std::vector<Field> fields;
  for (const auto& [key, text] : flags) {
    fields.emplace_back(key == "center" ? Field::Kind::flag : Field::Kind::text, key,
                        Place{key == "data" ? text : flag_name(key)}, text);
  }
  return {Field::Kind::table, "the flags", {"--data"}, {}, fields};
}

RunRequest read_request(const Field& table) {
  RunRequest request{.seed = read_seed(table)};
  if (const Field* eta = table.find("eta")) request.eta = eta->positive_number();
  if (const Field* norm = table.find("w0_norm")) request.w0_norm = norm->positive_number();
  if (const Field* steps = table.find("steps")) request.steps = steps->integer(1, max_steps);
  return request;
}

}  // namespace

std::string flag_name(std::string key) {
  std::ranges::replace(key, '_', '-');
  return "--" + key;
}

std::vector<Scenario> data_scenarios(const DataFlags& flags) {
  const Field table = as_table(flags);
  RunRequest request = read_request(table);
  const std::string start = table.text_or("start", "both");
  if (start != "cold" && start != "warm" && start != "both")
    table.get("start").fail("expected cold, warm or both, not " + in_quotes(start));
  const std::shared_ptr<const Geometry> geometry = read_geometry(table, {});

  // Without w* there is nothing to start near; the report says so.
  std::vector<std::string> starts;
  if (start != "warm" || !geometry->w_star()) starts.emplace_back("cold");
  if (start != "cold" && geometry->w_star()) starts.emplace_back("warm");

  std::vector<Scenario> scenarios;
  for (const std::string& name : starts) {
    request.warm = name == "warm";
    scenarios.push_back(
        {.name = name,
         .title = request.warm ? "A start just inside the cone of Lemma 4.5" : "A random start",
         .model = std::make_shared<BatchNorm>(stable_problem(geometry, request)),
         .steps = request.steps});
  }
  return scenarios;
}

}  // namespace bnv
