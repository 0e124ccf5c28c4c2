#include "models/paper/record/training_record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/json/json_values.hpp"
#include "report/text/scenario_text.hpp"
#include "report/text/wording.hpp"

namespace bnv {
namespace {

std::string gamma_text(const Json& health) {
  if (health["gamma_positive"] == true) return "gamma stayed positive";
  if (health["first_negative_gamma"].is_null()) return "gamma was not always certainly positive";
  return "gamma was NEGATIVE at t = " + text_of(health["first_negative_gamma"]);
}

std::string loss_text(const Json& scenario) {
  const Json& health = scenario["health"];
  std::string text = health["loss_fell"] == true ? "the loss fell" : "the loss did NOT fall";
  if (health["loss_fell"].is_null()) text = "the loss moved too little to measure";
  text += fmt::format(" ({} to {})", number_text(health["first_loss"], 3),
                      number_text(scenario["final"]["loss"], 3));
  if (health["loss_rises"] > 0)
    text += ", rising at " + counted(health["loss_rises"].get<std::size_t>(), "step");
  return text;
}

// The region's x is log t up to a bounded term, so the leading term of log D sets the order.
std::string decay_text(const Json& terms) {
  if (terms.is_null()) return "D stays 0";
  const Json& cubic = terms.back();
  if (certainly(less(end_of(cubic, 1), 0)))
    return "D falls like exp(-c log^3 t) with c in " + range_text(cubic, -1);
  return fmt::format("D falls at least like exp(-{} log^2 t) and at most like exp(-{} log^3 t)",
                     end_text(terms[2], false, -1), end_text(cubic, true, -1));
}

std::string all_time_text(const Json& scenario) {
  const Json& all_t = scenario["all_t"];
  if (all_t.is_null()) return "only the first steps were checked, as the method for all t needs w*";
  const Json& checks = scenario["checks"];
  const long proved = count_where(checks, "verdict", "proved");
  const long sampled = count_where(checks, "verdict", "holds");
  const std::string text =
      fmt::format("{} of {} claims proved for all t, and {} held only as far as checked; leaps: {}; ", proved,
                  checks.size(), sampled, text_of(all_t["leaps"]));
  return text +
         (all_t["region"].is_null() ? text_of(all_t["obstacle"]) : decay_text(all_t["region"]["log_D"]));
}

std::vector<Row> outlook_rows(const Json& scenario) {
  if (!scenario.contains("all_t") || scenario["all_t"].is_null()) return {};
  constexpr std::size_t decades_per_row = 5;
  const Json& outlook = scenario["all_t"]["outlook"];
  std::vector<Row> rows{{"t", "gamma", "Loss", "log D"}};
  for (std::size_t decade = 0; decade < outlook.size(); decade += decades_per_row) {
    const Json& row = outlook[decade];
    rows.push_back({fmt::format("1e{}", decade), range_text(row["gamma"]), range_text(row["loss"]),
                    range_text(row["log_D"])});
  }
  return rows;
}

std::string health_text(const Json& scenario) {
  if (scenario["health"].is_null()) return {};
  if (scenario.contains("all_t"))
    return fmt::format("eta = {}, w0_norm = {}{}; {}", scenario["setup"].value("eta", ""),
                       number_text(scenario["constants"]["w0_norm"]), times_text(scenario),
                       all_time_text(scenario));
  return fmt::format("eta = {}, w0_norm = {}; {}; {}; D ended at {}", scenario["setup"].value("eta", ""),
                     number_text(scenario["constants"]["w0_norm"]), gamma_text(scenario["health"]),
                     loss_text(scenario), number_text(scenario["final"]["D"], 2));
}

std::string chart_note(const Json& scenario) {
  const Json& course = scenario["course"];
  const auto curves_of = [&](const char* track, bool bounds) {
    return std::count_if(course.begin(), course.end(), [&](const Json& curve) {
      return curve["quantity"] == track && !curve["t"].empty() && curve["bound"].is_null() != bounds;
    });
  };
  std::string note =
      "D is the mean squared difference between two samples' margins, once w has the Sigma-norm 1. ";
  if (curves_of("D", false) == 0) note += "It is 0 throughout, which a log axis cannot show. ";
  if (curves_of("loss", false) > 0 && curves_of("loss", true) == 0)
    note += "No claim of this run bounds the loss at these steps; the paper's bounds start at t0. ";
  return note;
}

}  // namespace

void describe_training(const Json& scenario, ScenarioText& text) {
  if (!text.start.empty()) text.start += "; gamma0 = " + scenario["setup"].value("gamma0", "");
  text.health = health_text(scenario);
  if (!scenario["health"].is_null() && !scenario.contains("all_t")) text.times = times_text(scenario);
  text.rate_form = "exp(-c log^2(1 + 8/9 eta P (t - t0)))";
  text.outlook = outlook_rows(scenario);
  text.panels = {{"Margins", "u / ‖w‖", {{"least_margin", "least"}, {"largest_margin", "largest"}}},
                 {"Distance from the uniform margin", "largest distance", {{"deviation", "distance"}}},
                 {"Training loss L", "L", {{"loss", "loss"}}},
                 {"Scale parameter γ", "γ", {{"gamma", "gamma"}}},
                 {"Margin discrepancy D", "D", {{"D", "D"}}}};
  if (const std::optional<Ball> norm = parse_enclosure(scenario["constants"]["w_star_norm"]))
    text.panels[0].level = {plain_height(1 / *norm), "uniform: 1/‖w*‖"};
  text.chart_note = chart_note(scenario);
}

}  // namespace bnv
