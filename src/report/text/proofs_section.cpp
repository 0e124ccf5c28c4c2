#include <nlohmann/json.hpp>

#include "kernel/diagnostics/text.hpp"
#include "report/render.hpp"
#include "report/text/markdown_text.hpp"

namespace bnv {

std::string proofs_section(const Json& report) {
  std::vector<Row> proofs{{"Result", "Finding", "Steps checked", "Steps that fail"}};
  for (const Json& lemma : report["lemmas"]) {
    const Json& proof = lemma["proof"];
    if (proof.is_null()) continue;
    proofs.push_back({text_of(lemma["name"]), text_of(proof["status"]), text_of(proof["steps"]),
                      joined(proof["failing"].get<Row>(), ", ")});
  }
  std::map<std::string, std::string> verdicts;
  for (const Json& claim : report["claims"]) verdicts[text_of(claim["id"])] = text_of(claim["verdict"]);
  std::vector<Row> equations{{"Equation", "Covered by"}};
  for (const Json& equation : report["equations"]) {
    std::vector<std::string> parts;
    for (const Json& id : equation["claims"])
      parts.push_back(text_of(id) + " (" + verdicts[text_of(id)] + ")");
    if (!equation["reason"].is_null()) parts.push_back(text_of(equation["reason"]));
    equations.push_back({"(" + text_of(equation["number"]) + ")", joined(parts, "; ")});
  }
  return (proofs.size() > 1 ? "## Proofs\n\n" + markdown_table(proofs) : "") +
         (equations.size() > 1 ? "## Numbered equations\n\n" + markdown_table(equations) : "");
}

}  // namespace bnv
