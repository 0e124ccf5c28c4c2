// A card for each scenario, with the charts of its quantities.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kernel/diagnostics/text.hpp"
#include "report/html/html_parts.hpp"
#include "report/json/json_values.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

const Json* check_behind(const Json& scenario, const Json& bound) {
  const Json& checks = scenario["checks"];
  const auto found =
      std::find_if(checks.begin(), checks.end(), [&](const Json& c) { return c["claim"] == bound["claim"]; });
  return found == checks.end() ? nullptr : &*found;
}

// "Lemma 2, repaired" rather than an id.
std::string claim_name(const ClaimIndex& index, const std::string& id) {
  const Json* claim = index.find(id);
  if (claim == nullptr || !(*claim)["file"].is_null()) return id;
  return text_of((*claim)["lemma"]) + ((*claim)["kind"] == "repair" ? ", repaired" : "");
}

std::string bound_label(const ClaimIndex& index, const Json& scenario, const Json& bound) {
  const Json* check = check_behind(scenario, bound);
  std::string label = text_of(bound["side"]) + " bound of " + claim_name(index, text_of(bound["claim"]));
  if (check != nullptr && (*check)["verdict"] == "refuted") label += " (refuted)";
  return check != nullptr && (*check)["verdict"] == "untested" ? label + " *" : label;
}

std::string unmet_notes(const Json& scenario) {
  std::set<std::string> notes;
  for (const Json& curve : scenario["course"]) {
    const Json* check = curve["bound"].is_null() ? nullptr : check_behind(scenario, curve["bound"]);
    if (check != nullptr && (*check)["verdict"] == "untested" && !curve["t"].empty())
      notes.insert(link_to(text_of((*check)["claim"])) + " needs " + xml_text(unmet_text(*check)) + ".");
  }
  if (notes.empty()) return {};
  return element("p",
                 "* This run does not meet the hypotheses of that bound, which is drawn only for comparison.",
                 "aside") +
         list_of({notes.begin(), notes.end()}, "aside");
}

// The first times that this run reached, at which bounds begin or end.
std::vector<std::pair<double, std::string>> moments_of(const Json& scenario) {
  std::map<double, std::string> moments;
  for (const Json& time : scenario["times"]) {
    if (const std::optional<Ball> t = parse_enclosure(time["range"]); t && certainly(less(0, *t)))
      moments.try_emplace(plain_height(*t), shortened(text_of(time["name"]), 8));
  }
  return {moments.begin(), moments.end()};
}

std::string course_charts(const ClaimIndex& index, const Json& scenario, const ScenarioText& words) {
  const Json& course = scenario["course"];
  std::string markup;
  for (const TrackPanel& layout : words.panels) {
    ChartPanel panel{layout.title, "t", layout.y_label, {}, ChartScale::steps};
    for (const Json& curve : course) {
      const auto label = layout.labels.find(text_of(curve["quantity"]));
      const bool is_bound = !curve["bound"].is_null();
      if (label == layout.labels.end() || curve["t"].empty() || (is_bound && panel.lines.empty())) continue;
      panel.y_scale = curve.contains("log10") ? ChartScale::log : ChartScale::linear;
      add_curve(panel, is_bound ? bound_label(index, scenario, curve["bound"]) : label->second, curve);
    }
    if (panel.lines.empty()) continue;
    panel.moments = moments_of(scenario);
    if (layout.level) add_level(panel, layout.level->first, layout.level->second);
    markup += inline_chart_svg(panel);
  }
  if (markup.empty()) return {};
  std::string note = words.chart_note;
  if (scenario.contains("all_t"))
    note += "After the steps taken one by one, the curves show the outer ends of certified enclosures.";
  return element("div", markup, "charts") + (note.empty() ? "" : element("p", xml_text(note), "aside")) +
         unmet_notes(scenario);
}

std::string scenario_card(const ClaimIndex& index, const Json& scenario, const ScenarioText& words,
                          bool open) {
  std::map<std::string, std::vector<std::string>> claims;
  for (const Json& check : scenario["checks"])
    claims[text_of(check["verdict"])].push_back(text_of(check["claim"]));
  std::vector<std::string> counts;
  for (const auto& [verdict, ids] : claims) counts.push_back(badge(verdict, fmt::format(": {}", ids.size())));
  std::string facts;
  for (const Row& fact : scenario_facts(scenario, words)) {
    if (fact[0] != "About") facts += labelled(fact[0], xml_text(fact[1]));
  }
  facts += labelled("Claims", counts.empty() ? "none" : joined(counts, " "));
  if (claims.contains("refuted")) facts += labelled("Refutes", links_to(claims["refuted"]));
  std::string markup = element("dl", facts, "facts") + course_charts(index, scenario, words);
  if (const std::string table = linked_table(certificate_rows(scenario), ""); !table.empty())
    markup += folded(
        "Certificates for every t",
        table + element("p", fmt::format("A rate is the c of {}.", xml_text(words.rate_form)), "aside"));
  const std::string name = text_of(scenario["name"]);
  const std::string length =
      scenario.contains("all_t") ? "every t" : "to t = " + text_of(scenario["final"]["t"]);
  return fmt::format(R"(<details class="card" id="{}"{}><summary>{}{}{}</summary>{}</details>)"
                     "\n",
                     anchor_of(name, "scenario"), open ? " open" : "", element("b", xml_text(name)),
                     element("span", xml_text(text_of(scenario["title"])), "title"),
                     element("span",
                             xml_text(std::string(scenario["contrived"] == true ? "contrived, " : "") +
                                      (scenario["added"] == true ? "added, " : "") + length),
                             "aside"),
                     markup);
}

}  // namespace

std::string scenarios_section(const Json& report, const ClaimIndex& index, const ModelRegistry& models) {
  constexpr std::ptrdiff_t few_scenarios = 3;
  const Json& scenarios = report["scenarios"];
  const long asked = count_where(scenarios, "added", false);
  std::string markup;
  for (const Json& scenario : scenarios)
    markup += scenario_card(index, scenario, scenario_text(models, scenario),
                            asked <= few_scenarios && scenario["added"] == false);
  return markup;
}

}  // namespace bnv
