#include "report/draw/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "kernel/diagnostics/text.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

constexpr double line_height = 17;
constexpr double node_gap = 12;
constexpr double layer_gap = 44;
constexpr std::size_t longest_label = 24;

std::vector<GraphEdge> drawn_edges(std::size_t count, const std::vector<GraphEdge>& edges) {
  constexpr std::size_t most_with_implied_ones = 40;
  std::vector<std::set<std::size_t>> reaches(count);
  std::vector<GraphEdge> acyclic;
  for (const GraphEdge& edge : edges) {
    if (edge.from == edge.to || reaches[edge.to].contains(edge.from)) continue;
    acyclic.push_back(edge);
    for (std::size_t k = 0; k < count; ++k) {
      if (k != edge.from && !reaches[k].contains(edge.from)) continue;
      reaches[k].insert(edge.to);
      reaches[k].insert(reaches[edge.to].begin(), reaches[edge.to].end());
    }
  }
  if (acyclic.size() <= most_with_implied_ones) return acyclic;
  std::erase_if(acyclic, [&](const GraphEdge& edge) {
    return std::ranges::any_of(reaches[edge.from],
                               [&](std::size_t k) { return reaches[k].contains(edge.to); });
  });
  return acyclic;
}

double width_of(const GraphNode& node) {
  std::size_t longest = 0;
  for (const std::string& line : node.lines) longest = std::max(longest, character_count(line));
  return 18 + 8 * static_cast<double>(std::min(longest, longest_label));
}

// A node, or the place where a long edge passes through a layer.
struct GraphSlot {
  std::size_t layer = 0;
  double width = 0;
  double x = 0;  // of its middle
  std::vector<std::size_t> before;
  std::vector<std::size_t> after;
};

class Layout {
 public:
  Layout(const std::vector<GraphNode>& nodes, const std::vector<GraphEdge>& edges) {
    for (const GraphNode& node : nodes) slots.push_back({.width = width_of(node)});
    assign_layers(edges);
    for (const GraphEdge& edge : edges) route(edge);
    for (std::size_t k = 0; k < slots.size(); ++k) {
      layers.resize(std::max(layers.size(), slots[k].layer + 1));
      layers[slots[k].layer].push_back(k);
    }
    // Each slot moves toward the mean of its neighbours, which untangles most crossings.
    for (int sweep = 0; sweep < 6; ++sweep) {
      for (std::size_t k = layers.size(); sweep > 0 && k-- > 0;) settle(layers[k], &GraphSlot::after);
      for (std::vector<std::size_t>& layer : layers) settle(layer, &GraphSlot::before);
    }
  }

  std::vector<GraphSlot> slots;
  std::vector<std::vector<std::size_t>> layers;
  std::vector<std::vector<std::size_t>> routes;  // the slots of each edge

 private:
  void assign_layers(const std::vector<GraphEdge>& edges) {
    for (std::size_t round = 0; round < slots.size(); ++round) {
      for (const GraphEdge& edge : edges)
        slots[edge.to].layer = std::max(slots[edge.to].layer, slots[edge.from].layer + 1);
    }
    // What rests on nothing stands just before its first use.
    for (std::size_t k = 0; k < slots.size(); ++k) {
      std::set<std::size_t> uses;
      for (const GraphEdge& edge : edges) {
        if (edge.from == k) uses.insert(slots[edge.to].layer);
      }
      if (slots[k].layer == 0 && !uses.empty()) slots[k].layer = *uses.begin() - 1;
    }
  }

  void route(const GraphEdge& edge) {
    std::vector<std::size_t>& path = routes.emplace_back(1, edge.from);
    for (std::size_t layer = slots[edge.from].layer + 1; layer < slots[edge.to].layer; ++layer) {
      path.push_back(slots.size());
      slots.push_back({layer});
    }
    path.push_back(edge.to);
    for (std::size_t k = 1; k < path.size(); ++k) {
      slots[path[k - 1]].after.push_back(path[k]);
      slots[path[k]].before.push_back(path[k - 1]);
    }
  }

  void settle(std::vector<std::size_t>& layer, std::vector<std::size_t> GraphSlot::*neighbours) {
    for (const std::size_t k : layer) {
      const std::vector<std::size_t>& others = slots[k].*neighbours;
      double total = 0;
      for (const std::size_t other : others) total += slots[other].x;
      if (!others.empty()) slots[k].x = total / static_cast<double>(others.size());
    }
    std::ranges::stable_sort(layer, {}, [&](std::size_t k) { return slots[k].x; });
    double width = 0;
    for (const std::size_t k : layer) {
      slots[k].x = width + slots[k].width / 2;
      width += slots[k].width + node_gap;
    }
    for (const std::size_t k : layer) slots[k].x -= (width - node_gap) / 2;
  }
};

std::string node_svg(const GraphNode& node, double left, double top, double width, double height) {
  std::string svg = fmt::format(
      R"(<a href="{}" class="{}"><title>{}</title><rect x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}" rx="6"/>)",
      xml_text(node.link), xml_text(node.style), xml_text(joined(node.lines, ": ")), left, top, width,
      height);
  for (const std::string& line : node.lines) {
    top += line_height;
    svg += fmt::format(R"(<text x="{:.0f}" y="{:.0f}">{}</text>)", left + width / 2, top,
                       xml_text(shortened(line, longest_label)));
  }
  return svg + "</a>";
}

}  // namespace

std::string graph_svg(const std::vector<GraphNode>& nodes, const std::vector<GraphEdge>& all_edges) {
  const std::vector<GraphEdge> edges = drawn_edges(nodes.size(), all_edges);
  const Layout layout(nodes, edges);
  std::size_t most_lines = 0;
  for (const GraphNode& node : nodes) most_lines = std::max(most_lines, node.lines.size());
  const double height = line_height * static_cast<double>(most_lines) + 10;
  const auto top_of = [&](std::size_t layer) {
    return 2 + static_cast<double>(layer) * (height + layer_gap);
  };
  double middle = 1;
  for (const GraphSlot& slot : layout.slots) middle = std::max(middle, slot.x + slot.width / 2 + 3);

  std::string svg;
  for (std::size_t k = 0; k < edges.size(); ++k) {
    std::string path;
    double x = 0;
    for (const std::size_t index : layout.routes[k]) {
      const GraphSlot& slot = layout.slots[index];
      const double top = top_of(slot.layer);
      const double next = middle + slot.x;
      path += path.empty() ? fmt::format("M{:.0f} {:.0f}", next, top + height)
                           : fmt::format("C{1:.0f} {0:.0f} {2:.0f} {0:.0f} {2:.0f} {3:.0f}V{4:.0f}",
                                         top - layer_gap / 2 - 4, x, next, top - 8,
                                         slot.width > 0 ? top - 7 : top + height);
      x = next;
    }
    svg +=
        fmt::format(R"(<path class="edge{}" d="{}"/><path d="M{:.0f} {:.0f}l-4-8h8z"/>)",
                    edges[k].dashed ? " dashed" : "", path, x, top_of(layout.slots[edges[k].to].layer) - 1);
  }
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    const GraphSlot& slot = layout.slots[k];
    svg += node_svg(nodes[k], middle + slot.x - slot.width / 2, top_of(slot.layer), slot.width, height);
  }
  // It may shrink to fit while it stays legible; beyond that it scrolls.
  return fmt::format(
      R"(<svg class="graph" viewBox="0 0 {0:.0f} {1:.0f}" style="max-width:{0:.0f}px;min-width:{2:.0f}px">{3}</svg>)",
      2 * middle, top_of(layout.layers.size()) - layer_gap + 2, 0.6 * 2 * middle, svg);
}

}  // namespace bnv
