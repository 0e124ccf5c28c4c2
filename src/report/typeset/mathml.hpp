// The LaTeX that report/typeset/latex.hpp writes, as MathML. Any other text gives harmless, if odd, markup.
#pragma once

#include <string>
#include <vector>

namespace bnv {

// One <math> element, or for a long formula several, between which a line may break.
std::string mathml(const std::string& latex);

struct ComparedLine {
  std::string markup;
  bool differs = false;
};

// Each of `lines`, in which what the most similar of `others` lacks has the class "changed".
std::vector<ComparedLine> compared_mathml(const std::vector<std::string>& lines,
                                          const std::vector<std::string>& others);

}  // namespace bnv
