// A dependency graph as SVG, drawn in layers from top to bottom.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace bnv {

// Every string is plain text, which this escapes.
struct GraphNode {
  std::vector<std::string> lines;  // the name first
  std::string style;               // its CSS class
  std::string link;
};

struct GraphEdge {
  std::size_t from = 0;
  std::size_t to = 0;
  bool dashed = false;
};

// An edge that would close a cycle is left out. So is one that a longer path implies, if there are many.
std::string graph_svg(const std::vector<GraphNode>& nodes, const std::vector<GraphEdge>& edges);

}  // namespace bnv
