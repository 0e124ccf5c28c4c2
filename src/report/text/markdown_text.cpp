#include "report/text/markdown_text.hpp"

#include <algorithm>
#include <cctype>

#include "kernel/diagnostics/text.hpp"
#include "support/output/escape.hpp"

namespace bnv {
namespace {

bool is_word_character(std::string_view text, std::size_t k) {
  return k < text.size() && std::isalnum(static_cast<unsigned char>(text[k])) != 0;
}

bool needs_escape(std::string_view text, std::size_t k) {
  const std::string_view rest = text.substr(k);
  if (rest.starts_with('_'))
    return k == 0 || !is_word_character(text, k - 1) || !is_word_character(text, k + 1);
  if ((rest.starts_with(". ") || rest.starts_with(") ")) && k > 0 &&
      text.find_first_not_of("0123456789") == k)
    return true;                                                         // it would start a numbered list
  if (rest.starts_with('.')) return text.substr(0, k).ends_with("www");  // GitHub links bare addresses
  if (rest.starts_with(':')) return rest.starts_with("://");
  if (k == 0 && text.size() > 1 &&
      (rest.starts_with("- ") || rest.starts_with("+ ") || rest.starts_with("--")))
    return true;
  return std::string_view("\\`*[]<>|&~$#@").find(rest.front()) != std::string_view::npos;
}

}  // namespace

std::string markdown_text(std::string_view text) {
  const std::string plain = visible_text(on_one_line(text));
  std::string result;
  for (std::size_t k = 0; k < plain.size(); ++k) {
    if (needs_escape(plain, k)) result += '\\';
    result += plain[k];
  }
  return result;
}

std::string markdown_code(std::string_view text) {
  const std::string plain = visible_text(on_one_line(text));
  const std::string fence(static_cast<std::size_t>(std::ranges::count(plain, '`')) + 1, '`');
  return fence.size() == 1 ? fence + plain + fence : fence + " " + plain + " " + fence;
}

std::string markdown_bullets(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text += "- " + markdown_text(line) + "\n";
  return lines.empty() ? text : text + "\n";
}

std::string markdown_table(const std::vector<Row>& rows) {
  std::string text;
  for (const Row& row : rows) {
    Row cells;
    for (const std::string& cell : row) cells.push_back(markdown_text(cell));
    text += "| " + joined(cells, " | ") + " |\n";
    if (&row == &rows.front()) text += "|" + joined(Row(row.size(), "---"), "|") + "|\n";
  }
  return text + "\n";
}

}  // namespace bnv
