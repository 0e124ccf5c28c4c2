// Each result: its view, and then a card for each of its claims.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "kernel/diagnostics/text.hpp"
#include "report/errata/errata.hpp"
#include "report/html/html_parts.hpp"
#include "report/typeset/mathml.hpp"
#include "report/view/commands.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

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

std::string sides_sentence(const Json& claim, const Json& step, const std::string& place) {
  const auto [left, right] = sides_text(step);
  const std::string part =
      claim["check"].size() > 1 ? fmt::format(" of formula {}", step["part"].get<long>() + 1) : "";
  return element(
      "p",
      xml_text(fmt::format("{}, the left side{} is {} and the right side is {}.", place, part, left, right)),
      "sides");
}

std::string failure_markup(const std::string& sentence, const Lines& command, const std::string& chart) {
  const char* invitation = command.front().find("./") == std::string::npos
                               ? "To see it again:"
                               : "To see it again, in the folder that has these files:";
  return element(
      "div",
      sentence + (command.front().empty() ? "" : element("p", invitation) + command_block(command)) + chart,
      "failure");
}

std::string witness_markup(const Json& claim) {
  const Json& found = claim["counterexample"];
  if (found.is_null()) return {};
  const std::string point = text_of(found["scenario"]);
  const std::string place =
      !claim["witness"].is_null()
          ? "In " + text_of(claim["witness"]) + " at t = " + step_text(found["t"]) + form_suffix(found)
      : point.empty() ? "As it stands"
                      : "At " + point;
  return failure_markup(
      sides_sentence(claim, found, place), counterexample_command(claim),
      violation_chart(claim, found, claim["witness"].is_null() ? "At the counterexample" : place));
}

// In the bundled suite a witness shows the failure best. A user wants to see it in their own run.
std::string run_failure_markup(const Json& report, const Json& claim, const PlacedChecks& checks) {
  const PlacedCheck* run = failing_run(checks);
  if (run == nullptr || (report["bundled"] == true && !claim["counterexample"].is_null())) return {};
  const Json& check = *run->check;
  const std::string place = fmt::format("In {}{} at t = {}", text_of((*run->scenario)["name"]),
                                        form_suffix(check), step_text(check["first_violation"]));
  if (!check.contains("violation")) return element("p", xml_text(place) + ".");
  return failure_markup(sides_sentence(claim, check["violation"], place),
                        {run_command(report, claim, *run->scenario)},
                        violation_chart(claim, check["violation"], place));
}

std::string scenario_tally(const PlacedChecks& checks) {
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

std::string evidence(const Json& report, const Json& claim, const PlacedChecks& checks) {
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

std::string argument_markup(const Json& claim) {
  std::string markup;
  for (const Json& passage : claim.value("argument", Json::array())) {
    Lines lines;
    for (const Json& formula : passage["formulas"]) lines.push_back(mathml(text_of(formula["latex"])));
    markup += element("p", xml_text(text_of(passage["text"]))) + list_of(lines, "formulas");
  }
  return markup;
}

class ClaimCards {
 public:
  ClaimCards(const Json& report, const LemmaViews& views, const ClaimIndex& index)
      : report_(report), index_(index) {
    for (const LemmaView& view : views) {
      for (const PartView& part : view.parts) in_views_.insert(part.claim);
    }
    for (const Erratum& erratum : errata_of(report, index))
      causes_[text_of((*erratum.cause)["id"])] = text_of((*erratum.cause)["title"]);
    for (const Json& claim : report["claims"]) {
      for (const Json& used : claim["uses"]) users_[text_of(used)].push_back(text_of(claim["id"]));
    }
  }

  std::string card(const Json& claim) {
    const std::string id = text_of(claim["id"]);
    const bool open =
        claim["surprise"] == true || falls_short(claim) || report_["claims"].size() <= few_claims;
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
    if (claim.contains("invariant")) rows += labelled("Invariant", formulas(claim, "invariant"));
    rows += labelled("Root cause", cause_link(claim)) +
            labelled("Not in Coq", xml_text(text_of(claim["not_in_coq"]))) +
            labelled("Gap", xml_text(text_of(claim["gap"]))) +
            labelled("Reach", xml_text(joined(reach_texts(claim), " "))) +
            labelled("Evidence", evidence(report_, claim, index_.checks_of(claim))) +
            labelled(claim["verdict"] == "refuted" ? "Counterexample" : "Proof", argument_markup(claim)) +
            labelled("First failure", run_failure_markup(report_, claim, index_.checks_of(claim))) +
            labelled("Witness", witness_markup(claim)) + labelled("Over time", charts(claim)) +
            labelled("Rests on", joined(uses, ", ")) + labelled("Used by", links_to(users_[id]));
    return fmt::format(
        R"(<details class="card claim {0}" id="{1}" data-verdict="{0}" data-find="{7}"{2}>{3}{4}{5}{6}</details>)"
        "\n",
        style_of(status_of_claim(claim)), anchor_of(id), open ? " open" : "", summary(claim), about(claim),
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
  // Beside a witness, the bundled runs in which a false claim happens to hold would only hide the point.
  std::string charts(const Json& claim) const {
    if (in_views_.contains(&claim))
      return fmt::format(R"(<a href="#{}">Its steps and curves</a>)",
                         anchor_of(part_of(claim, 0).key(), "part"));
    std::string markup;
    for (std::size_t k = 0; k < claim["check"].size(); ++k) {
      const PartView part = part_of(claim, k);
      const bool has_failed = !part.runs().empty() && part.runs().front()["worst"]["outcome"] == "violated";
      if (report_["bundled"] == true && is_known_false(claim) && !has_failed) continue;
      const std::string drawn = part_charts(part, report_["bundled"] == true || !claim["step_of"].is_null());
      if (!drawn.empty() && claim["check"].size() > 1)
        markup += element("p", fmt::format("Formula {}", k + 1), "aside");
      markup += drawn;
    }
    return markup;
  }

  std::string mention(const std::string& id) const {
    return index_.find(id) != nullptr ? link_to(id) : xml_text(id);
  }

  static std::string summary(const Json& claim) {
    const Json& tightest = claim["tightest"];
    std::string remark = tightest.is_null() || tightest["ratio"].is_null() || has_identity(claim)
                             ? ""
                             : "largest ratio " + ratio_text(tightest["ratio"]);
    if (claim["verdict"] == "holds" && is_known_false(claim)) remark = "held on these runs";
    if (claim["verdict"] == "untested") remark = "not reached by these runs";
    return element("summary", claim_badge(claim) + element("b", xml_text(text_of(claim["id"]))) +
                                  element("span", xml_text(text_of(claim["title"])), "title") +
                                  (claim["surprise"] == true ? element("strong", "surprise") : "") +
                                  element("span", xml_text(remark), "aside"));
  }

  std::string about(const Json& claim) const {
    Lines parts{xml_text(verdict_text(claim))};
    if (!text_of(claim["where"]).empty()) parts.push_back(xml_text(text_of(claim["where"])));
    if (!claim["reading"].is_null()) parts.push_back("read " + xml_text(text_of(claim["reading"])));
    if (!claim["repairs"].is_null()) {
      parts.push_back("repairs " + mention(text_of(claim["repairs"])) +
                      (claim["change"].is_null() ? "" : ": " + xml_text(text_of(claim["change"]))));
    } else if (!is_original(text_of(claim["kind"])) && !claim.contains("model")) {
      parts.emplace_back("not in the paper");
    }
    if (!text_of(claim["file"]).empty()) parts.push_back("from " + xml_text(text_of(claim["file"])));
    parts.push_back(fmt::format(R"(<a class="permalink" href="#{}">link to this card</a>)",
                                anchor_of(text_of(claim["id"]))));
    return element("p", joined(parts, " · "), "aside sentence") +
           (claim["note"].is_null() ? "" : element("p", xml_text(text_of(claim["note"]))));
  }

  const Json& report_;
  const ClaimIndex& index_;
  std::map<std::string, std::string> causes_;  // the titles of those that have a card
  std::map<std::string, Lines> users_;
  std::set<const Json*> in_views_;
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

std::string results_section(const Json& report, const LemmaViews& views, const ClaimIndex& index) {
  ClaimCards cards(report, views, index);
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
    verdicts.insert(style_of(status_of_claim(claim)));
    (claim["step_of"].is_null() ? statements : steps)[result] += cards.card(claim);
  }
  for (const Json& lemma : report["lemmas"]) proofs[text_of(lemma["name"])] = lemma["proof"];
  // By result. A step that was checked without its lemma has a view too.
  std::map<std::string, std::string> shown;
  for (const LemmaView& view : views) {
    const ClaimEntries claims = index.statement_of(view.name);
    if (claims.empty() || claims.front()->contains("argument")) continue;  // which has no runs to show
    const std::string result = text_of((*claims.front())["lemma"]);
    if (result != view.name)
      shown[result] += fmt::format(R"(<span id="{}"></span>)", anchor_of(view.name, "result"));
    shown[result] += lemma_markup(view, report["claims"].size() <= few_claims);
  }
  // The script reveals the filters, which do nothing without it.
  std::string markup =
      R"(<div class="filters" hidden>)" + menu("Verdict", {verdicts.begin(), verdicts.end()}) +
      menu("Lemma", results) +
      R"(<label>Find <input name="text" type="search" placeholder="name or title"></label>)"
      R"(<button name="clear">Clear</button><button name="open">Open all</button><button name="close">Close all</button><output></output></div>)"
      R"(<p class="nothing" hidden>No claim matches all of these filters. Clear brings them all back.</p>)";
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
        xml_text(result),
        shown[result] +
            (statements[result].empty() ? "" : element("h4", "Its statements, hypotheses and witnesses")) +
            statements[result],
        proof);
  }
  return markup;
}

}  // namespace bnv
