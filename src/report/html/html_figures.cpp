// The graphs and charts of report.html, and the scenarios' cards, which are mostly charts.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "diagnostics/text.hpp"
#include "draw/bar_chart.hpp"
#include "draw/graph.hpp"
#include "draw/line_chart.hpp"
#include "output/escape.hpp"
#include "report/html/html_parts.hpp"
#include "report/json/claim_index.hpp"
#include "report/json/json_values.hpp"

namespace bnv {
namespace {

// Each is legible on white and on black, and each line of a chart has its own dashes too.
constexpr std::array colours{"#2b8cd6", "#e0701a", "#14a37f", "#c76aa5", "#8a8a8a"};
constexpr std::array dashes{ChartDash::solid, ChartDash::dashed, ChartDash::dash_dot, ChartDash::long_dash,
                            ChartDash::dotted};

ChartLine& add_line(ChartPanel& panel, const std::string& label) {
  const std::size_t style = panel.lines.size() % colours.size();
  return panel.lines.emplace_back(ChartLine{{}, colours.at(style), label, dashes.at(style)});
}

std::vector<ChartPoint> points_of(const Json& curve) {
  const Json& heights = curve.at(curve.contains("log10") ? "log10" : "value");
  std::vector<ChartPoint> points;
  for (const Json& t : curve["t"])
    points.push_back({t.get<double>(), heights.at(points.size()).get<double>()});
  return points;
}

void add_level(ChartPanel& panel, double height, const std::string& label) {
  double first = std::numeric_limits<double>::infinity();
  double last = 0;
  for (const ChartLine& line : panel.lines) {
    for (const ChartPoint& point : line.points) {
      first = std::min(first, point.x);
      last = std::max(last, point.x);
    }
  }
  panel.lines.push_back(
      {{{first, height}, {std::max(last, first + 1), height}}, colours.back(), label, ChartDash::dotted});
}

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
  for (const Json& curve : scenario.value("course", Json())) {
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

// Both sides of a counterexample, on one linear scale.
std::string violation_chart(const Json& claim) {
  const Json& found = claim["counterexample"];
  if (found.is_null()) return {};
  const Ball lhs = parse_enclosure(found["lhs"]).value_or(0).midpoint();
  const Ball rhs = parse_enclosure(found["rhs"]).value_or(0).midpoint();
  const auto length = [&](const Ball& side) {
    const double share = plain_height(side / max(abs(lhs), abs(rhs)));
    return std::isfinite(share) ? share : 0;
  };
  const std::optional<Relation> relation = relation_of(claim, found["part"].get<std::size_t>());
  if (!relation) return {};
  const char* claimed =
      relation == Relation::equal ? "equal to" : (says_greater(*relation) ? "above" : "below");
  const auto [left, right] = sides_text(found);
  return bar_chart_svg(
      claim["witness"].is_null() ? "At the counterexample"
                                 : text_of(claim["witness"]) + " at t = " + step_text(found["t"]),
      {{fmt::format("left side, claimed {} the right: {}", claimed, left), length(lhs), "failing"},
       {"right side: " + right, length(rhs), "bound"}});
}

std::string course_charts(const ClaimIndex& index, const Json& scenario, const ScenarioText& words) {
  const Json course = scenario.value("course", Json::array());
  std::string markup;
  for (const TrackPanel& layout : words.panels) {
    ChartPanel panel{layout.title, "step t", layout.y_label, {}, ChartScale::steps};
    for (const Json& curve : course) {
      const auto label = layout.labels.find(text_of(curve["quantity"]));
      const bool is_bound = !curve["bound"].is_null();
      if (label == layout.labels.end() || curve["t"].empty() || (is_bound && panel.lines.empty())) continue;
      panel.y_scale = curve.contains("log10") ? ChartScale::log : ChartScale::linear;
      add_line(panel, is_bound ? bound_label(index, scenario, curve["bound"]) : label->second).points =
          points_of(curve);
    }
    if (panel.lines.empty()) continue;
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
    if (fact[0] != "About") facts += element("dt", fact[0]) + element("dd", xml_text(fact[1]));
  }
  facts += element("dt", "Claims") + element("dd", counts.empty() ? "none" : joined(counts, " "));
  if (claims.contains("refuted"))
    facts += element("dt", "Refutes") + element("dd", links_to(claims["refuted"]));
  std::string markup = element("dl", facts, "facts") + course_charts(index, scenario, words);
  if (const std::string table = linked_table(certificate_rows(scenario), ""); !table.empty())
    markup += folded(
        "Certificates for every t",
        table + element("p", fmt::format("A rate is the c of {}.", xml_text(words.rate_form)), "aside"));
  const std::string name = text_of(scenario["name"]);
  const std::string length =
      scenario.contains("all_t") ? "every t" : "to t = " + text_of(scenario["final"]["t"]);
  return fmt::format(
      R"(<details class="card" id="{}"{}><summary>{}{}{}</summary>{}</details>)"
      "\n",
      anchor_of(name, "scenario"), open ? " open" : "", element("b", xml_text(name)),
      element("span", xml_text(text_of(scenario["title"])), "title"),
      element("span", xml_text((scenario["contrived"] == true ? "contrived, " : "") + length), "aside"),
      markup);
}

// The edges between the groups that `group_of` gives the claims; one that it gives no group is left out. An
// edge is dashed if it uses nothing as printed.
std::vector<GraphEdge> edges_between(const std::vector<const Json*>& claims,
                                     const std::map<std::string, std::size_t>& group_of) {
  std::map<std::string, bool> printed;
  for (const Json* claim : claims) printed[text_of((*claim)["id"])] = is_original(text_of((*claim)["kind"]));
  std::map<std::pair<std::size_t, std::size_t>, bool> uses_printed;
  for (const Json* claim : claims) {
    const auto to = group_of.find(text_of((*claim)["id"]));
    for (const Json& used : (*claim)["uses"]) {
      const auto from = group_of.find(text_of(used));
      if (to != group_of.end() && from != group_of.end() && from->second != to->second)
        uses_printed[{from->second, to->second}] |= printed[from->first];
    }
  }
  std::vector<GraphEdge> edges;
  for (const auto& [ends, solid] : uses_printed) edges.push_back({ends.first, ends.second, !solid});
  return edges;
}

// Without the nodes that no edge touches, which go to `apart`.
std::string connected_graph(const std::vector<GraphNode>& nodes, std::vector<GraphEdge> edges,
                            std::vector<GraphNode>& apart) {
  constexpr std::size_t most_edges = 400;  // more cannot be read, and their layout is slow
  if (edges.size() > most_edges)
    return element("p", "There are too many arrows to draw; each card says what its claim rests on.",
                   "aside");
  std::vector<GraphNode> kept;
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    bool touched = false;
    for (GraphEdge& edge : edges) {
      for (std::size_t* end : {&edge.from, &edge.to}) {
        touched = touched || *end == k;
        if (*end == k) *end = kept.size();
      }
    }
    (touched ? kept : apart).push_back(nodes[k]);
  }
  return kept.empty() ? "" : element("div", graph_svg(kept, edges), "scroll");
}

}  // namespace

std::string claim_charts(const Json& claim) {
  std::string charts = violation_chart(claim);
  std::string drawn;
  const Json curves = claim.value("curves", Json::array());
  for (const Json& curve : curves) {
    const std::string outcomes = text_of(curve["outcomes"]);
    if (outcomes.find_first_not_of("tT") == std::string::npos) continue;
    const bool of_ratio = curve["measure"] == "ratio";
    const bool misleads = is_refuted(claim) && outcomes.find('v') == std::string::npos;
    ChartPanel panel{text_of(curve["scenario"]) + (misleads ? ": no violation here" : ""),
                     "step t",
                     of_ratio ? "ratio" : "|slack|",
                     {},
                     ChartScale::steps,
                     ChartScale::log};
    std::vector<ChartPoint>& points = add_line(panel, of_ratio ? "ratio" : "size of the slack").points =
        points_of(curve);
    for (std::size_t k = 0; k < std::min(outcomes.size(), points.size()); ++k) {
      if (outcomes[k] == 'v') points[k].mark = ChartMark::cross;
      if (outcomes[k] < 'a') points[k].mark = ChartMark::ring;
    }
    if (of_ratio) add_level(panel, 0, "no slack left");
    charts += inline_chart_svg(panel);
    drawn += outcomes;
  }
  if (charts.empty())
    return curves.empty() ? "" : element("p", "The two sides tie, so there is no slack to plot.", "aside");
  std::string key = drawn.find('v') == std::string::npos ? "" : "× a certified violation. ";
  if (drawn.find_first_of("HTUV") != std::string::npos)
    key += "○ a step beyond its hypotheses, which does not count.";
  return element("div", charts, "charts") + (key.empty() ? "" : element("p", key, "aside"));
}

std::string results_graph(const Json& report) {
  std::vector<GraphNode> nodes;
  std::map<std::string, std::size_t> group_of;
  std::vector<const Json*> claims;
  std::map<std::string, std::vector<std::string>> statements;
  for (const Json& claim : report["claims"]) {
    claims.push_back(&claim);
    if (claim["step_of"].is_null()) statements[text_of(claim["lemma"])].push_back(text_of(claim["id"]));
  }
  for (const Json& lemma : report["lemmas"]) {
    const std::string name = text_of(lemma["name"]);
    if (!statements.contains(name)) continue;
    for (const std::string& id : statements[name]) group_of[id] = nodes.size();
    const std::string verdict = text_of(lemma["verdict"]);
    GraphNode node{{name}, verdict.empty() ? "untested" : verdict, "#" + anchor_of(name, "result")};
    if (!verdict.empty()) node.lines.push_back(signed_verdict(verdict));
    if (!verdict.empty() && verdict != "refuted" &&
        (!lemma["witnesses"].empty() || is_false_by_argument(lemma))) {
      node.lines.back() += " here";
      node.lines.emplace_back(lemma["witnesses"].empty() ? "✗ by argument" : "✗ by a witness");
      node.style = "refuted";
    }
    if (!lemma["repair"].is_null()) node.lines.push_back("repair: " + text_of(lemma["repair"]["verdict"]));
    nodes.push_back(node);
  }
  std::vector<GraphNode> apart;
  const std::string graph = connected_graph(nodes, edges_between(claims, group_of), apart);
  if (graph.empty()) return {};
  std::vector<std::string> others;
  for (const GraphNode& node : apart)
    others.push_back(link_to(node.lines.front(), "result") + " " + badge(node.style));
  return element("p",
                 "An arrow runs from a result to one whose proof uses it, and is dashed if only a repaired "
                 "or sharper form is used. Arrows that a longer path implies are left out.",
                 "aside") +
         graph + (others.empty() ? "" : element("p", "Apart from these: " + joined(others, ", ")));
}

std::string steps_graph(const ClaimEntries& claims, const Json& first_failing) {
  std::vector<GraphNode> nodes;
  std::map<std::string, std::size_t> group_of;
  for (const Json* member : claims) {
    const Json& claim = *member;
    if (!is_original(text_of(claim["kind"]))) continue;
    const std::string id = text_of(claim["id"]);
    const std::string verdict = is_false(claim) ? "refuted" : text_of(claim["verdict"]);
    group_of[id] = nodes.size();
    nodes.push_back({{id, signed_verdict(verdict)}, verdict, "#" + anchor_of(id)});
    if (claim["id"] == first_failing)
      nodes.back() = {{id, "✗ fails first"}, "refuted first", nodes.back().link};
  }
  std::vector<GraphNode> apart;
  const std::string graph = connected_graph(nodes, edges_between(claims, group_of), apart);
  std::vector<std::string> others;
  for (const GraphNode& node : apart)
    others.push_back(link_to(node.lines.front()) +
                     (node.style.starts_with("refuted") ? " " + xml_text(node.lines.back()) : ""));
  const std::string rest =
      others.empty() ? "" : element("p", "Apart from these: " + joined(others, ", "), "aside");
  return graph.empty() ? "" : folded("Which step rests on which", graph + rest);
}

std::string scenarios_section(const Json& report, const ModelRegistry& models) {
  constexpr std::size_t few_scenarios = 3;
  const Json& scenarios = report["scenarios"];
  const ClaimIndex index(report);
  std::string markup;
  for (const Json& scenario : scenarios)
    markup +=
        scenario_card(index, scenario, scenario_text(models, scenario), scenarios.size() <= few_scenarios);
  return markup;
}

}  // namespace bnv
