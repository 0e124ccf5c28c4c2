// The wording for a report about a model file.
#include <fmt/format.h>

#include "report/text/wording.hpp"

namespace bnv {

std::string model_sentence(const Json& report) {
  const Json& model = report["model"];
  const Json& paper = report["paper"];
  std::string text = "The model is that of " + text_of(model["file"]);
  if (!text_of(model["title"]).empty()) text += ": " + text_of(model["title"]);
  if (text_of(paper["authors"]).empty()) return text + ".";
  const std::string venue = text_of(paper["venue"]);
  return fmt::format("{}. It is after {}, \"{}\"{}.", text, text_of(paper["authors"]),
                     text_of(paper["title"]), venue.empty() ? "" : " (" + venue + ")");
}

std::vector<std::pair<std::string, const Json*>> model_parts(const Json& report) {
  std::vector<std::pair<std::string, const Json*>> parts;
  for (const auto& [label, key] :
       {std::pair("Update", "update"), std::pair("Start", "start"), std::pair("Definitions", "definitions"),
        std::pair("Defaults", "parameters")}) {
    if (!report["model"][key].empty()) parts.emplace_back(label, &report["model"][key]);
  }
  return parts;
}

}  // namespace bnv
