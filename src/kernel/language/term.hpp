// A node together with the names of its free indices: what a formula is while it is being compiled.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "kernel/language/program.hpp"

namespace bnv {

struct Term {
  NodeId node = 0;
  std::vector<std::string> indices;  // one for each free index of the node; a name may repeat
};

// Builds nodes from terms. It numbers indices by first appearance, so that renaming them changes nothing.
class TermBuilder {
 public:
  TermBuilder(Program& program, Place place) : program_(program), place_(std::move(place)) {}

  Term apply(Op op, const std::vector<Term>& operands, std::size_t symbol = 0);
  Term reduce(Op op, const Binder& binder, const Term& body);
  Comparison compare(const Proposition& proposition, const Term& lhs, const Term& rhs);

 private:
  std::size_t slot(const std::string& name, Range range);
  Operand operand(const Term& term);
  void bind(const Binder& binder);
  Term finish(const Node& node, std::size_t free_count);

  Program& program_;
  Place place_;
  std::vector<std::string> names_;
  std::vector<Range> ranges_;
};

}  // namespace bnv
