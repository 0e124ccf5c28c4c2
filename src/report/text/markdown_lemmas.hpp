// The opening table of report.md, and the view of each lemma to which its figures link.
#pragma once

#include "report/view/lemma_view.hpp"

namespace bnv {

std::string markdown_opening(const Json& report, const std::vector<LemmaView>& views);
std::string markdown_lemmas(const std::vector<LemmaView>& views);

}  // namespace bnv
