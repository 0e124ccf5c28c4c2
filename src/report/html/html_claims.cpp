// A card for each claim, grouped by result.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "diagnostics/text.hpp"
#include "output/escape.hpp"
#include "report/errata/errata.hpp"
#include "report/html/html_parts.hpp"
#include "typeset/mathml.hpp"

namespace bnv {
namespace {

using Lines = std::vector<std::string>;

std::string labelled(const std::string& label, const std::string& markup) {
  return markup.empty() ? "" : element("dt", label) + element("dd", markup);
}

// A long list is folded, so that the formula and the evidence stay in sight.
std::string formulas(const Json& claim, const char* key, const std::string& noun = "") {
  Lines lines = latex_lines(claim, key);
  for (std::string& line : lines) line = mathml(line);
  const std::string list = list_of(lines, noun.empty() ? "formulas" : "inline");
  return noun.empty() || lines.size() <= 3 ? list : folded(counted(lines.size(), noun), list);
}

std::string differences(const Json& claim, const Json& other) {
  std::string markup;
  for (const auto& [key, label] : {std::pair("check", ""), std::pair("given", "Hypotheses that differ"),
                                   std::pair("definitions", "Definitions that differ")}) {
    Lines shown;
    for (const ComparedLine& line : compared_mathml(latex_lines(claim, key), latex_lines(other, key))) {
      if (line.differs || *label == '\0') shown.push_back(line.markup);
    }
    if (!shown.empty() && *label != '\0') markup += element("p", label, "aside");
    markup += list_of(shown, "formulas");
  }
  return markup;
}

std::string comparison(const Json& printed, const Json& repair) {
  const bool is_literal = printed["kind"] == "printed" && printed["reading"].is_null();
  const std::string change = repair["change"].is_null() ? "" : " " + xml_text(text_of(repair["change"]));
  return element(
      "div",
      element("div", element("h5", is_literal ? "As printed" : "As checked") + differences(printed, repair),
              "printed") +
          element("div",
                  element("h5", link_to(text_of(repair["id"])) + " " + claim_badge(repair) + change) +
                      differences(repair, printed),
                  "repaired"),
      "comparison");
}

std::string command_block(const Lines& lines) {
  Lines markups;
  for (std::string line : lines) {
    std::ranges::replace(line, '\t', ' ');
    markups.push_back(xml_text(line));
  }
  return element("pre", element("code", joined(markups, "\n")), "command");
}

// Ids are given to flags as globs.
std::string id_word(const Json& claim) {
  std::string glob;
  for (const char letter : text_of(claim["id"])) {
    const bool special =
        std::string_view("*?[\\").find(letter) != std::string_view::npos || (glob.empty() && letter == '-');
    glob += std::string(special ? "\\" : "") + letter;
  }
  return shell_word(glob);
}

std::string claims_flag(const Json& claim) {
  const std::string file = text_of(claim.value("file", Json()));
  const std::string model = claim.value("model", "");
  return (model.empty() ? "" : " --model " + shell_word("./" + model)) +
         (file == model ? "" : " --claims " + shell_word("./" + file));
}

// The witness is part of the command, which therefore runs in any directory.
Lines replay_lines(const Json& claim) {
  if (claim["witness"].is_null()) return {"bnverify explain " + id_word(claim) + claims_flag(claim)};
  const std::string scenario = text_of(claim["counterexample"]["scenario"]);
  std::string end = "END";
  while (scenario.find(end) != std::string::npos) end += '_';
  Lines lines{fmt::format("bnverify verify /dev/stdin --only {}{} --out bnverify-replay <<'{}'",
                          id_word(claim), claims_flag(claim), end)};
  std::istringstream text(scenario);
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  lines.push_back(end);
  return lines;
}

std::string witness_markup(const Json& claim, const std::vector<PlacedCheck>& checks) {
  const Json& found = claim["counterexample"];
  if (found.is_null()) {
    if (claim["verdict"] != "refuted") return {};
    return element("p", "Refuted" + xml_text(first_place(claim, checks)) +
                            ". To see each step, repeat the run with <code>--trace " +
                            xml_text(id_word(claim)) + "</code>. To look for a small witness:") +
           command_block({"bnverify hunt " + id_word(claim) + claims_flag(claim)});
  }
  const auto [left, right] = sides_text(found);
  const std::string point = text_of(found["scenario"]);
  const std::string place =
      !claim["witness"].is_null()
          ? "In " + text_of(claim["witness"]) + " at t = " + step_text(found["t"]) + form_suffix(found)
      : point.empty() ? "As it stands"
                      : "At " + point;
  const std::string part =
      claim["check"].size() > 1 ? fmt::format(" of formula {}", found["part"].get<long>() + 1) : "";
  return element("p", xml_text(fmt::format(
                          "{}, the left side{} is {} and the right side is {} (slack {}). To replay it:",
                          place, part, left, right, number_text(found["slack"], 3)))) +
         command_block(replay_lines(claim));
}

std::string scenario_tally(const std::vector<PlacedCheck>& checks) {
  std::map<std::string, Lines> scenarios;
  for (const PlacedCheck& entry : checks)
    scenarios[text_of((*entry.check)["verdict"])].push_back(text_of((*entry.scenario)["name"]));
  Lines parts;
  for (const auto& [verdict, names] : scenarios)
    parts.push_back(
        fmt::format("{} in {}", verdict == "proved" ? "proved for every t" : verdict,
                    names.size() <= 2 ? links_to(names, "scenario") : counted(names.size(), "scenario")));
  return joined(parts, "; ");
}

std::string evidence(const Json& report, const Json& claim, const std::vector<PlacedCheck>& checks) {
  EvidenceText text = evidence_text(claim, checks, report["bundled"] == false);
  if (std::all_of(text.rows.begin() + 1, text.rows.end(),
                  [](const Row& row) { return row.back().empty(); })) {
    for (Row& row : text.rows) row.pop_back();
  }
  for (std::string& note : text.notes) note = xml_text(note);
  Lines parts;
  if (!claim["proof"].is_null()) parts.push_back(xml_text(text_of(claim["proof"])));
  if (!checks.empty()) parts.push_back(scenario_tally(checks));
  const std::string notes = list_of(text.notes, "aside");
  return (parts.empty() ? "" : element("p", joined(parts, "; ") + ".", "sentence")) +
         linked_table(text.rows, "scenario") +
         (text.notes.size() > 4 ? folded("Where its hypotheses fail", notes) : notes);
}

class ClaimCards {
 public:
  ClaimCards(const Json& report, const ChecksByClaim& checks)
      : report_(report), checks_(checks), index_(report) {
    for (const Erratum& erratum : errata_of(report))
      causes_[text_of((*erratum.cause)["id"])] = text_of((*erratum.cause)["title"]);
    for (const Json& claim : report["claims"]) {
      for (const Json& used : claim["uses"]) users_[text_of(used)].push_back(text_of(claim["id"]));
    }
  }

  std::string card(const Json& claim) {
    constexpr std::size_t few_claims = 12;
    const std::string id = text_of(claim["id"]);
    const bool open =
        claim["surprise"] == true || falls_short(report_, claim) || report_["claims"].size() <= few_claims;
    std::string statement;
    for (const Json* repair : index_.repairs_of(claim)) statement += comparison(claim, *repair);
    if (statement.empty()) statement = formulas(claim, "check");
    Lines uses;
    for (const Json& used : claim["uses"]) uses.push_back(mention(text_of(used)));
    std::string rows;
    for (const LabelledForm& form : forms_of(claim)) {
      const std::string of = form.label.empty() ? "" : form.label + ": ";
      rows += labelled(of + "Hypotheses", formulas(form.claim, "given", "condition")) +
              labelled(of + "Definitions", formulas(form.claim, "definitions", "definition"));
    }
    if (!claim["adds"].empty())
      rows += labelled("It adds", formulas(claim, "adds", "new or changed condition"));
    rows += labelled("Root cause", cause_link(claim)) +
            labelled("Not in Coq", xml_text(text_of(claim["not_in_coq"]))) +
            labelled("Gap", xml_text(text_of(claim["gap"]))) +
            labelled("Reach", xml_text(joined(reach_texts(claim), " "))) +
            labelled("Evidence", evidence(report_, claim, checks_.at(id))) +
            labelled("Witness", witness_markup(claim, checks_.at(id))) +
            labelled(is_refuted(claim) ? "The violation" : "Over time", claim_charts(claim)) +
            labelled("Rests on", joined(uses, ", ")) + labelled("Used by", links_to(users_[id]));
    return fmt::format(
        R"(<details class="card claim {0}" id="{1}" data-verdict="{0}" data-find="{7}"{2}>{3}{4}{5}{6}</details>)"
        "\n",
        xml_text(text_of(claim["verdict"])), anchor_of(id), open ? " open" : "", summary(claim), about(claim),
        statement, element("dl", rows),
        xml_text(lowercase(
            joined({id, text_of(claim["lemma"]), text_of(claim["where"]), text_of(claim["title"])}, " | "))));
  }

  // Empty unless the claim is false for a known reason.
  std::string cause_link(const Json& claim) const {
    const auto cause = causes_.find(text_of(claim["cause"]));
    if (cause == causes_.end() || !is_false(claim)) return {};
    return fmt::format(R"(<a href="#{}">{}</a>)", anchor_of(cause->first, "cause"), xml_text(cause->second));
  }

 private:
  std::string mention(const std::string& id) const {
    return index_.find(id) != nullptr ? link_to(id) : xml_text(id);
  }

  static std::string summary(const Json& claim) {
    const Json& tightest = claim["tightest"];
    std::string remark = tightest.is_null() || tightest["ratio"].is_null()
                             ? ""
                             : "worst ratio " + ratio_text(tightest["ratio"]);
    if (claim["verdict"] != "refuted" && is_false(claim)) remark = text_of(claim["verdict"]) + " here";
    return element("summary", claim_badge(claim) + element("b", xml_text(text_of(claim["id"]))) +
                                  element("span", xml_text(text_of(claim["title"])), "title") +
                                  (claim["surprise"] == true ? element("strong", "surprise") : "") +
                                  element("span", xml_text(remark), "aside"));
  }

  std::string about(const Json& claim) const {
    Lines parts{xml_text(full_verdict_text(claim))};
    if (!text_of(claim["where"]).empty()) parts.push_back(xml_text(text_of(claim["where"])));
    if (!claim["reading"].is_null()) parts.push_back("read " + xml_text(text_of(claim["reading"])));
    if (!claim["repairs"].is_null()) {
      parts.push_back("repairs " + mention(text_of(claim["repairs"])) +
                      (claim["change"].is_null() ? "" : ": " + xml_text(text_of(claim["change"]))));
    } else if (!is_original(text_of(claim["kind"])) && !claim.contains("model")) {
      parts.emplace_back("not in the paper");
    }
    if (!text_of(claim.value("file", Json())).empty())
      parts.push_back("from " + xml_text(text_of(claim["file"])));
    parts.push_back(fmt::format(R"(<a class="permalink" href="#{}">link to this card</a>)",
                                anchor_of(text_of(claim["id"]))));
    return element("p", joined(parts, " · "), "aside sentence") +
           (claim["note"].is_null() ? "" : element("p", xml_text(text_of(claim["note"]))));
  }

  const Json& report_;
  const ChecksByClaim& checks_;
  ClaimIndex index_;
  std::map<std::string, std::string> causes_;  // the titles of those that have a card
  std::map<std::string, Lines> users_;
};

// A result can also be reached by its name in lower case, and by the start of its claims' ids.
std::string aliases(const std::string& result, const ClaimEntries& members, std::set<std::string>& taken) {
  const std::size_t space = result.find(' ');
  if (space == std::string::npos) return {};
  const std::string first = text_of((*members.front())["id"]);
  const std::string number = "-" + result.substr(space + 1);
  std::string markup;
  for (const std::string& word : {lowercase(result.substr(0, space)), first.substr(0, first.find(number))}) {
    if (word != first && taken.insert(word + number).second)
      markup += fmt::format(R"(<span id="{}"></span>)", anchor_of(word + number));
  }
  return markup;
}

std::string menu(const std::string& label, const Lines& choices) {
  std::string options = R"(<option value="">all</option>)";
  for (const std::string& choice : choices)
    options +=
        fmt::format(R"(<option value="{}">{}</option>)", anchor_of(choice), xml_text(shortened(choice, 30)));
  return fmt::format(R"(<label>{} <select name="{}">{}</select></label>)", label, lowercase(label), options);
}

}  // namespace

std::string claims_section(const Json& report, const ChecksByClaim& checks) {
  ClaimCards cards(report, checks);
  Lines results;
  std::set<std::string> verdicts;
  std::map<std::string, std::vector<const Json*>> members;
  std::map<std::string, std::string> statements;
  std::map<std::string, std::string> steps;
  std::map<std::string, Json> proofs;
  std::set<std::string> anchors;
  for (const Json& claim : report["claims"]) {
    const std::string result = text_of(claim["lemma"]);
    if (members[result].empty()) results.push_back(result);
    members[result].push_back(&claim);
    anchors.insert(text_of(claim["id"]));
    verdicts.insert(text_of(claim["verdict"]));
    (claim["step_of"].is_null() ? statements : steps)[result] += cards.card(claim);
  }
  for (const Json& lemma : report["lemmas"]) proofs[text_of(lemma["name"])] = lemma["proof"];
  // The script reveals the filters, which do nothing without it.
  std::string markup =
      R"(<div class="filters" hidden>)" + menu("Verdict", {verdicts.begin(), verdicts.end()}) +
      menu("Lemma", results) +
      R"(<label>Find <input name="text" type="search" placeholder="name or title"></label>)"
      R"(<button name="clear">Clear</button><button name="open">Open all</button><button name="close">Close all</button><output></output></div>)";
  for (const std::string& result : results) {
    Json& finding = proofs[result];
    const std::string status = finding.is_null() ? "" : ": " + text_of(finding["status"]);
    const std::string proof =
        steps[result].empty()
            ? ""
            : element("div",
                      element("h4", "Steps of its proof" + xml_text(status)) +
                          steps_graph(members[result], finding["first_failing_step"]) + steps[result],
                      "steps");
    markup += fmt::format(
        "\n"
        R"(<section class="result" id="{}" data-lemma="{}">{}<h3>{}</h3>)"
        "\n{}{}</section>",
        anchor_of(result, "result"), anchor_of(result), aliases(result, members[result], anchors),
        xml_text(result), statements[result], proof);
  }
  return markup;
}

}  // namespace bnv
