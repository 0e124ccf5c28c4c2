#include "report/errata/errata.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <optional>

#include "report/errata/claim_passages.hpp"

namespace bnv {
namespace {

constexpr std::string_view at_most = " \\le ";
constexpr std::string_view at_least = " \\ge ";

struct Inequality {
  std::string smaller;
  std::string larger;
};

// Empty unless the formula has one sign of order, and no other.
std::optional<Inequality> inequality_in(const Span& formula) {
  const std::string& text = formula.content;
  const std::size_t below = text.find(at_most);
  const std::size_t above = text.find(at_least);
  const std::size_t sign = std::min(below, above);
  if (sign == std::string::npos || std::max(below, above) != std::string::npos ||
      text.find(sign == below ? at_most : at_least, sign + 1) != std::string::npos)
    return std::nullopt;
  Inequality sides{text.substr(0, sign), text.substr(sign + at_most.size())};
  if (sign == above) std::swap(sides.smaller, sides.larger);
  return sides;
}

bool bounds_the_step(const Span& formula) {
  return formula.content.starts_with(fmt::format("t{}", at_most)) ||
         formula.content.starts_with(fmt::format("t{}", at_least));
}

Spans steps_of(const Json* claim) {
  Spans steps = formula_spans(*claim, "given");
  std::erase_if(steps, [](const Span& hypothesis) { return !bounds_the_step(hypothesis); });
  return steps;
}

// "a <= b" and "b <= c" become "a <= b <= c".
Spans chained(const Spans& formulas) {
  Spans chains;
  std::optional<Inequality> open;
  for (const Span& formula : formulas) {
    std::optional<Inequality> sides = inequality_in(formula);
    if (open && sides && open->larger == sides->smaller) {
      chains.back().content =
          fmt::format("{0}{1}{2}{1}{3}", open->smaller, at_most, open->larger, sides->larger);
      sides.reset();
    } else {
      chains.push_back(formula);
    }
    open = std::move(sides);
  }
  return chains;
}

// Each after those that it names.
Spans in_order_of_need(Spans definitions) {
  Spans ordered;
  while (!definitions.empty()) {
    const auto is_ready = [&](const Span& line) {
      return std::ranges::none_of(definitions, [&](const Span& other) {
        const std::string name = other.content.substr(0, other.content.find(" = "));
        return &other != &line && line.content.find(name, line.content.find(" = ")) != std::string::npos;
      });
    };
    auto next = std::ranges::find_if(definitions, is_ready);
    if (next == definitions.end()) next = definitions.begin();
    ordered.push_back(*next);
    definitions.erase(next);
  }
  return ordered;
}

void add_new(Spans& known, const Spans& formulas) {
  for (const Span& formula : formulas) {
    if (!is_among(formula, known)) known.push_back(formula);
  }
}

// The repairs of a result, and then what the findings add to it under the same hypotheses.
ClaimEntries claims_stated(const Json& report, const ClaimIndex& index, const std::string& result) {
  const ClaimEntries all = index.statement_of(result);
  ClaimEntries stated = all;
  std::erase_if(stated, [](const Json* claim) { return (*claim)["kind"] != "repair"; });
  for (const Json& finding : report["findings"]) {
    for (const Json& id : finding["claims"]) {
      const Json* claim = index.find(text_of(id));
      const auto assumes_the_same = [&](const Json* other) { return (*other)["given"] == (*claim)["given"]; };
      if (std::ranges::count(all, claim) > 0 && std::ranges::count(stated, claim) == 0 &&
          std::ranges::any_of(stated, assumes_the_same))
        stated.push_back(claim);
    }
  }
  return stated;
}

// The place "RESULT, the lower bound" gives "The lower bound. ", and "RESULT, conclusion 2" nothing.
std::string subject_of(const Json& claim) {
  const std::string where = text_of(claim["where"]);
  const std::size_t comma = where.find(", ");
  std::string subject = comma == std::string::npos ? "" : where.substr(comma + 2);
  if (subject.empty() || subject.starts_with("conclusion")) return {};
  subject.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(subject.front())));
  return subject + ". ";
}

void add_conclusion(Document& blocks, std::size_t number, const ClaimEntries& claims) {
  const Spans steps = steps_of(claims.front());
  const std::optional<Inequality> range = steps.size() == 1 ? inequality_in(steps.front()) : std::nullopt;
  Spans formulas;
  bool names_the_step = false;
  for (const Json* claim : claims) {
    for (Span formula : formula_spans(*claim, "check")) {
      // That every step up to t0 is at most a constant says that t0 is.
      const std::optional<Inequality> sides = inequality_in(formula);
      const bool bounds_the_end = range && range->smaller == "t" && sides && sides->smaller == "t" &&
                                  sides->larger.find("(t") == std::string::npos;
      if (bounds_the_end) formula.content.replace(0, 1, range->larger);
      names_the_step = names_the_step || !bounds_the_end;
      formulas.push_back(std::move(formula));
    }
  }
  Prose lead = strong(fmt::format("{}.", number)) + subject_of(*claims.front());
  if (names_the_step && !steps.empty()) lead = std::move(lead) + "For all " + listed(steps) + ":";
  blocks.push_back(paragraph(std::move(lead)));
  for (const Span& formula : chained(formulas)) blocks.push_back(displayed(formula));
}

// Hypotheses that only some of the claims need are asked of all, which can only say less.
void add_statement(Document& blocks, const Prose& opening, const ClaimEntries& claims) {
  Spans definitions;
  Spans hypotheses;
  std::vector<ClaimEntries> conclusions;
  for (const Json* claim : claims) {
    add_new(definitions, formula_spans(*claim, "definitions"));
    add_new(hypotheses, formula_spans(*claim, "given"));
    const Json* last = conclusions.empty() ? nullptr : conclusions.back().back();
    const bool continues =
        last != nullptr && (*last)["where"] == (*claim)["where"] &&
        std::ranges::equal(steps_of(last), steps_of(claim), {}, &Span::content, &Span::content);
    (continues ? conclusions.back() : conclusions.emplace_back()).push_back(claim);
  }
  std::erase_if(hypotheses, [&](const Span& hypothesis) {
    return bounds_the_step(hypothesis) || is_among(hypothesis, opening.spans);
  });
  if (!definitions.empty()) blocks.push_back(paragraph(strong("Statement.") + "Define"));
  for (const Span& line : in_order_of_need(definitions)) blocks.push_back(displayed(line));
  blocks.push_back(paragraph(opening));
  for (const Span& hypothesis : chained(hypotheses)) blocks.push_back(displayed(hypothesis));
  blocks.push_back(paragraph("Then the following hold."));
  for (std::size_t k = 0; k < conclusions.size(); ++k) add_conclusion(blocks, k + 1, conclusions[k]);
}

}  // namespace

bool has_corrected_statement(const Json& report, const ClaimIndex& index, const std::string& result) {
  return report["corrected"].contains(result) && !report["omitted"].contains(result) &&
         !claims_stated(report, index, result).empty();
}

Document corrected_statements(const Json& report, const ClaimIndex& index) {
  Document blocks;
  for (const auto& item : report["corrected"].items()) {
    if (!has_corrected_statement(report, index, item.key())) continue;
    const ClaimEntries claims = claims_stated(report, index, item.key());
    blocks.push_back({Block::Kind::subsection, {item.key() + ", corrected"}});
    const auto add = [&](Prose prose) { blocks.push_back(paragraph(std::move(prose))); };
    if (report["what_changes"].contains(item.key()))
      add(strong("What changes.") + with_math(text_of(report["what_changes"][item.key()])));
    add_statement(blocks, with_math(text_of(item.value())), claims);
    if (std::ranges::all_of(claims, [](const Json* claim) { return (*claim)["formal"] == "proved"; }))
      add("All of this is proved in Coq.");
    for (const Json* claim : claims) {
      if (is_refuted(*claim)) add(strong("This run refutes a part of it:") + claim_place(*claim) + ".");
    }
  }
  return blocks;
}

}  // namespace bnv
