// A text with formulas, which can be written as Markdown, LaTeX or HTML.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bnv {

struct Span {
  // Only `math` holds LaTeX; the rest is plain text. A claim's id is an aside, which print leaves out.
  enum class Kind : std::uint8_t { text, strong, math, code, claim };

  Kind kind = Kind::text;
  std::string content;
};

using Spans = std::vector<Span>;

struct Prose {
  Prose() = default;
  Prose(std::string text) : spans{{Span::Kind::text, std::move(text)}} {}
  Prose(const char* text) : Prose(std::string(text)) {}
  Prose(Span::Kind kind, std::string content) : spans{{kind, std::move(content)}} {}

  std::vector<Span> spans;
};

Prose operator+(Prose first, const Prose& second);
Prose strong(const std::string& text);              // and a space after it
Prose with_math(const std::string& text);           // in which $...$ is LaTeX
Prose enumerated(const std::vector<Prose>& items);  // "a, b and c"

struct Block {
  enum class Kind : std::uint8_t { section, subsection, paragraph, formula, list, table };

  Kind kind = Kind::paragraph;
  std::vector<Prose> parts;     // one, or a list's items, or a table's cells row by row with the header first
  std::vector<double> columns;  // of a table: each one's share of the width in print
};

inline Block paragraph(Prose prose) { return {Block::Kind::paragraph, {std::move(prose)}}; }
Block displayed(const Span& formula);  // on a line of its own

using Document = std::vector<Block>;

Document as_list(std::vector<Prose> items);  // empty if there are none

std::string markdown_of(const Document& document);
std::string latex_of(const Document& document);  // needs amsmath, and for a table array and longtable

}  // namespace bnv
