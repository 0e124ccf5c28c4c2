#include "report/errata/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "kernel/diagnostics/text.hpp"
#include "report/text/markdown_text.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

// GitHub refuses a formula that has \operatorname, so this spells out what the macro stands for. Users' own
// LaTeX and saved reports come this way too.
std::string without_operatorname(std::string_view latex) {
  constexpr std::string_view macro = "\\operatorname";
  std::string text;
  std::vector<const char*> closers;  // what to write for the end of each open group
  while (!latex.empty()) {
    std::size_t length = latex.front() == '\\' ? 2 : 1;  // an escaped brace is no group
    if (latex.starts_with(macro)) {
      const bool has_limits = latex.substr(macro.size()).starts_with('*');
      length = latex.find_first_not_of("* ", macro.size());
      const bool is_group = length != std::string_view::npos && latex[length] == '{';
      text += is_group ? "\\mathop{\\mathrm{" : "\\mathrm ";
      if (is_group) {
        closers.push_back(has_limits ? "}}" : "}}\\nolimits ");
        ++length;
      }
    } else if (latex.front() == '}' && !closers.empty()) {
      text += closers.back();
      closers.pop_back();
    } else {
      if (latex.front() == '{') closers.push_back("}");
      text += latex.substr(0, length);
    }
    latex.remove_prefix(std::min(length, latex.size()));
  }
  return text;
}

// A bar would end a table's cell.
std::string markdown_math(const std::string& latex) {
  std::string text;
  for (const char letter : visible_text(on_one_line(latex))) {
    if (letter == '|') {
      text += text.ends_with('\\') ? "Vert " : "\\vert ";
    } else if (letter != '`') {
      text += letter;
    }
  }
  return std::string(trimmed(without_operatorname(text)));
}

std::string markdown_of(const Prose& prose) {
  std::string text;
  for (const Span& span : prose.spans) {
    switch (span.kind) {
      case Span::Kind::text:
        text += span.content == " "
                    ? " "
                    : (span.content.starts_with(' ') ? " " : "") + markdown_text(trimmed(span.content)) +
                          (span.content.ends_with(' ') ? " " : "");
        break;
      case Span::Kind::strong: text += "**" + markdown_text(span.content) + "**"; break;
      case Span::Kind::math: text += "$`" + markdown_math(span.content) + "`$"; break;
      case Span::Kind::code: text += markdown_code(span.content); break;
      case Span::Kind::claim: text += " (" + markdown_code(span.content) + ")"; break;
    }
  }
  return std::string(trimmed(text));
}

std::string latex_of(const Prose& prose) {
  std::string text;
  for (const Span& span : prose.spans) {
    switch (span.kind) {
      case Span::Kind::text: text += latex_text(span.content); break;
      case Span::Kind::strong: text += "\\textbf{" + latex_text(span.content) + "}"; break;
      case Span::Kind::math:  // fractions in running text are too small to check
        text += (span.content.find("\\frac") != std::string::npos ? "$\\displaystyle " : "$") + span.content +
                "$";
        break;
      case Span::Kind::code: text += "\\texttt{" + latex_text(span.content) + "}"; break;
      case Span::Kind::claim: break;
    }
  }
  return text;
}

template <class Write>
std::vector<std::string> table_rows(const Block& table, const char* between, Write write) {
  std::vector<std::string> rows;
  for (std::size_t k = 0; k < table.parts.size(); ++k)
    (k % table.columns.size() == 0 ? rows.emplace_back() : rows.back() += between) += write(table.parts[k]);
  return rows;
}

std::string markdown_of(const Block& block) {
  const Prose& first = block.parts.front();
  std::string text;
  switch (block.kind) {
    case Block::Kind::section: return "## " + markdown_of(first) + "\n";
    case Block::Kind::subsection: return "### " + markdown_of(first) + "\n";
    case Block::Kind::paragraph: return markdown_of(first) + "\n";
    case Block::Kind::formula: return "```math\n" + markdown_math(first.spans.front().content) + "\n```\n";
    case Block::Kind::list:
      for (const Prose& item : block.parts) text += "- " + markdown_of(item) + "\n";
      return text;
    case Block::Kind::table: break;
  }
  for (const std::string& row : table_rows(block, " | ", [](const Prose& cell) { return markdown_of(cell); }))
    text += "| " + row + " |\n" +
            (text.empty() ? "|" + joined(Row(block.columns.size(), "---"), "|") + "|\n" : "");
  return text;
}

// The empty groups keep a leading "[" or "*" from being read as an argument.
std::string latex_of(const Block& block) {
  const Prose& first = block.parts.front();
  std::string text;
  switch (block.kind) {
    case Block::Kind::section: return "\n\\section*{" + latex_of(first) + "}\n";
    case Block::Kind::subsection: return "\n\\subsection*{" + latex_of(first) + "}\n";
    case Block::Kind::paragraph: return "\n" + latex_of(first) + "\n";
    case Block::Kind::formula: return "\\[ " + first.spans.front().content + " \\]\n";
    case Block::Kind::list:
      for (const Prose& item : block.parts) text += "\\item{} " + latex_of(item) + "\n";
      return "\\begin{itemize}\n" + text + "\\end{itemize}\n";
    case Block::Kind::table: break;
  }
  std::string layout;
  for (const double share : block.columns)
    layout += fmt::format(R"(>{{\raggedright\arraybackslash}}p{{{:.2f}\linewidth}})", share);
  for (const std::string& row : table_rows(block, " & ", [](const Prose& cell) { return latex_of(cell); }))
    text += "{}" + row + " \\\\\n" + (text.empty() ? "\\hline\\endhead\n" : "");
  return "\n{\\small\\renewcommand{\\arraystretch}{1.25}\\begin{longtable}{@{}" + layout + "@{}}\n\\hline\n" +
         text + "\\hline\n\\end{longtable}}\n";
}

}  // namespace

Prose operator+(Prose first, const Prose& second) {
  for (const Span& span : second.spans) {
    const bool continues =
        span.kind == Span::Kind::text && !first.spans.empty() && first.spans.back().kind == span.kind;
    (continues ? first.spans.back() : first.spans.emplace_back(Span{span.kind})).content += span.content;
  }
  return first;
}

Prose strong(const std::string& text) { return Prose(Span::Kind::strong, text) + " "; }

Block displayed(const Span& formula) {
  return {formula.kind == Span::Kind::math ? Block::Kind::formula : Block::Kind::paragraph,
          {{formula.kind, formula.content}}};
}

Document as_list(std::vector<Prose> items) {
  return items.empty() ? Document() : Document{{Block::Kind::list, std::move(items)}};
}

Prose with_math(const std::string& text) {
  Prose prose;
  std::istringstream stream(on_one_line(text));
  bool is_math = false;
  for (std::string part; std::getline(stream, part, '$'); is_math = !is_math) {
    if (!part.empty()) prose.spans.push_back({is_math ? Span::Kind::math : Span::Kind::text, part});
  }
  return prose;
}

Prose enumerated(const std::vector<Prose>& items) {
  Prose prose;
  for (const Prose& item : items)
    prose =
        std::move(prose) + (&item == &items.front() ? "" : (&item == &items.back() ? " and " : ", ")) + item;
  return prose;
}

std::string markdown_of(const Document& document) {
  std::string text;
  for (const Block& block : document) text += "\n" + markdown_of(block);
  return text;
}

std::string latex_of(const Document& document) {
  std::string text;
  for (const Block& block : document) text += latex_of(block);
  return text;
}

}  // namespace bnv
