// Which result rests on which, and which step of a proof.
#include <nlohmann/json.hpp>

#include "kernel/diagnostics/text.hpp"
#include "report/draw/graph.hpp"
#include "report/html/html_parts.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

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
  return kept.empty() ? ""
                      : element("p", "Scroll sideways for the rest of the graph.", "aside scroll-cue") +
                            element("div", graph_svg(kept, edges), "scroll");
}

GraphNode node_of(const LemmaView& view) {
  const FormAnswers& own = view.stated ? *view.stated : view.changed.value();
  const std::string style = style_of(own);
  GraphNode node{{view.title(), signed_verdict(style)}, style, "#" + anchor_of(view.name, "result")};
  if (view.stated && view.changed) node.lines.push_back("repair: " + style_of(*view.changed));
  return node;
}

}  // namespace

// A step of a proof stands for the result that it proves.
std::string results_graph(const Json& report, const std::vector<LemmaView>& views) {
  std::vector<GraphNode> nodes;
  std::map<std::string, std::size_t> positions;
  for (const LemmaView& view : views) {
    if (!view.stated && !view.changed) continue;
    positions[view.name] = nodes.size();
    nodes.push_back(node_of(view));
  }
  std::map<std::string, std::size_t> group_of;
  ClaimEntries claims;
  for (const Json& claim : report["claims"]) {
    claims.push_back(&claim);
    if (const auto found = positions.find(text_of(claim["lemma"])); found != positions.end())
      group_of[text_of(claim["id"])] = found->second;
  }
  std::vector<GraphNode> apart;
  const std::string graph = connected_graph(nodes, edges_between(claims, group_of), apart);
  if (graph.empty()) return {};
  std::vector<std::string> others;
  for (const GraphNode& node : apart)
    others.push_back(link_to(node.lines.front(), "result") + " " + badge(node.style));
  return element("p",
                 "An arrow runs from a result to one whose proof uses it, or a step of its proof. It is "
                 "dashed if only a repaired or sharper form is used.",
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
    const std::string verdict = style_of(status_of_claim(claim));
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

}  // namespace bnv
