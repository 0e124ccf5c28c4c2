#include "support/output/text_columns.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <sstream>

#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

constexpr std::size_t column_gap = 2;

std::string as_sentences(const std::vector<Row>& rows, const std::string& indent, std::size_t header_rows) {
  std::string text;
  for (std::size_t row = header_rows; row < rows.size(); ++row) {
    std::vector<std::string> cells;
    for (std::size_t k = 1; k < rows[row].size(); ++k) {
      std::string heading;
      for (std::size_t above = 0; above < header_rows; ++above) heading += rows[above][k] + " ";
      cells.push_back(std::string(trimmed(heading)) + " " + rows[row][k]);
    }
    text += wrapped(indent + rows[row].front() + ": " + joined(cells, "; "), indent + "    ");
  }
  return text;
}

}  // namespace

std::size_t screen_width() {
  constexpr long narrowest = 20;
  const char* columns = std::getenv("COLUMNS");
  long width = columns != nullptr ? std::strtol(columns, nullptr, 10) : 0;
  if (winsize size{}; width <= 0 && ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0) width = size.ws_col;
  return width <= 0 ? 80 : static_cast<std::size_t>(std::max(width, narrowest));
}

Lines lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string aligned(std::vector<Row> rows, const std::vector<std::size_t>& widest) {
  std::vector<std::size_t> widths(widest.size());
  for (Row& row : rows) {
    for (std::size_t k = 0; k < row.size(); ++k) {
      row[k] = shortened(printable(row[k]), widest[k]);
      widths[k] = std::max(widths[k], character_count(row[k]));
    }
  }
  std::string text;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t k = 0; k < row.size(); ++k)
      line += row[k] + std::string(widths[k] - character_count(row[k]) + column_gap, ' ');
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string fitted(const std::vector<Row>& rows, const std::string& indent, std::size_t header_rows) {
  if (rows.empty()) return {};
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows) {
    for (std::size_t k = 1; k < row.size(); ++k)
      widths[k] = std::max(widths[k], character_count(printable(row[k])) + column_gap);
  }
  const std::size_t taken = std::accumulate(widths.begin(), widths.end(), indent.size());
  if (taken + character_count(rows.front().front()) > screen_width())
    return as_sentences(rows, indent, header_rows);
  const auto is_too_long = [&](const Row& row) {
    return character_count(printable(row.front())) + taken > screen_width();
  };
  std::vector<Row> shown = rows;
  for (Row& row : shown) {
    if (is_too_long(row)) row.front().clear();
  }
  const Lines lines = lines_of(aligned(shown, std::vector(widths.size(), std::string::npos)));
  std::string text;
  for (std::size_t k = 0; k < rows.size(); ++k)
    text += (is_too_long(rows[k]) ? wrapped(indent + rows[k].front()) : "") + indent + lines[k] + "\n";
  return text;
}

std::string wrapped(const std::string& text, const std::string& indent, std::size_t width) {
  std::string rest = printable(text);
  std::string lines;
  while (character_count(rest) > width) {
    std::size_t space = rest.rfind(' ', width);
    if (space == std::string::npos || space <= indent.size())
      space = rest.find(' ', std::max(width, indent.size() + 1));  // after a long word
    if (space == std::string::npos) break;
    lines += rest.substr(0, space) + "\n";
    rest.replace(0, space + 1, indent);
  }
  return lines + rest + "\n";
}

}  // namespace bnv
