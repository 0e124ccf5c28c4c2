#include "input/readers/cells.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <stdexcept>
#include <utility>

#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

constexpr std::string_view decimal_digits = "0123456789";
constexpr std::size_t none = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// The minus sign, spaces and apostrophe of word processors become those of ASCII, True and False become 1
// and 0, and single quotes around the cell go.
std::string in_ascii(std::string_view cell) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> twins{
      {{"\u2212", "-"}, {"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "}, {"\u2019", "'"}}};
  if (cell.size() > 2 && cell.front() == '\'' && cell.back() == '\'') cell = cell.substr(1, cell.size() - 2);
  if (is_boolean(cell)) return cell.size() == 4 ? "1" : "0";
  std::string text;
  while (!cell.empty()) {
    const auto is_next = [&](const auto& twin) { return cell.starts_with(twin.first); };
    const auto* twin = is_digit(cell[0]) ? twins.end() : std::ranges::find_if(twins, is_next);
    text += twin == twins.end() ? cell.substr(0, 1) : twin->second;
    cell.remove_prefix(twin == twins.end() ? 1 : twin->first.size());
  }
  return text;
}

// "12,345,678", with any one separator.
bool is_grouped(std::string_view whole) {
  const std::size_t first = whole.find_first_not_of(decimal_digits);
  if (first == 0 || first > 3 || whole[0] == '0' || (whole.size() - first) % 4 != 0) return false;
  for (std::size_t k = first; k < whole.size(); ++k) {
    if ((k - first) % 4 == 0 ? whole[k] != whole[first] : !is_digit(whole[k])) return false;
  }
  return true;
}

}  // namespace

bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 20> words{
      "",  "nan", "-nan", "na",       "n/a",  "#n/a",    "null",    "?",     "inf",   "-inf",
      "-", ".",   "<na>", "infinity", "+inf", "#div/0!", "#value!", "#ref!", "#num!", "#name?"};
  return cell.size() <= 8 && std::ranges::count(words, lowercase(cell)) > 0;
}

bool is_boolean(std::string_view cell) {
  return (cell.size() == 4 || cell.size() == 5) && !is_digit(cell.back()) &&
         (lowercase(cell) == "true" || lowercase(cell) == "false");
}

bool looks_numeric(std::string_view cell) {
  if (is_boolean(cell)) return true;
  if (cell.find_first_of(decimal_digits) == none || cell.starts_with('e') || cell.starts_with('E'))
    return false;
  std::string text = in_ascii(cell);
  for (const std::string_view currency : {"\u20ac", "\u00a3", "\u00a5"}) {
    if (const std::size_t at = text.find(currency); at != none) text.erase(at, currency.size());
  }
  return text.find_first_not_of("0123456789.,+-eE/ '%$()") == none;
}

bool is_word(std::string_view cell) { return !looks_numeric(cell) && !is_missing(cell); }

bool is_label_name(std::string_view cell) {
  const std::string name = lowercase(cell);
  return name == "label" || name == "labels" || name == "class" || name == "target";
}

bool is_identifier_name(std::string_view cell) {
  // Words are parted by anything but a letter, and by a capital after a small letter.
  std::vector<std::string> words(1);
  for (std::size_t k = 0; k < cell.size(); ++k) {
    const auto letter = static_cast<unsigned char>(cell[k]);
    const bool starts_word =
        k > 0 && std::isupper(letter) != 0 && std::islower(static_cast<unsigned char>(cell[k - 1])) != 0;
    if (std::isalnum(letter) == 0 || starts_word) words.emplace_back();
    if (std::isalnum(letter) != 0) words.back() += static_cast<char>(std::tolower(letter));
  }
  std::erase(words, "");
  constexpr std::array<std::string_view, 12> names{"idx",      "index",    "row",       "rowid",
                                                   "rowno",    "rownum",   "rownumber", "rowname",
                                                   "rownames", "rowindex", "level0",    "uid"};
  return cell == "#" ||
         (!words.empty() && (words.back() == "id" || std::ranges::count(names, joined(words, "")) > 0));
}

std::optional<std::string> plain_number(std::string_view cell, char mark) {
  std::string text = in_ascii(cell);
  if (text.find('/') == none && std::ranges::count(text, mark) > 1) return std::nullopt;
  if (const std::size_t at = text.find_first_of(mark == '.' ? ", '" : ". '"); at != none) {
    const std::size_t start = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    const std::size_t end = std::min(text.find(mark), text.size());
    if (at > end || text.find_first_not_of(decimal_digits, end + 1) != none ||
        !is_grouped(std::string_view(text).substr(start, end - start)))
      return std::nullopt;
    std::erase(text, char{text[at]});
  }
  std::ranges::replace(text, mark, '.');
  return text;
}

Rational cell_number(std::string_view cell, char mark) {
  if (const std::optional<std::string> text = plain_number(cell, mark)) return Rational::parse(*text);
  if (!any_number(cell)) throw std::invalid_argument("is not a number");
  throw std::invalid_argument(std::string("is not a number with a decimal ") +
                              (mark == '.' ? "point" : "comma"));
}

std::optional<Rational> any_number(std::string_view cell) {
  if (!looks_numeric(cell)) return std::nullopt;
  std::optional<std::string> text = plain_number(cell, '.');
  if (!text) text = plain_number(cell, ',');
  return text ? Rational::try_parse(*text) : std::nullopt;
}

bool same_label(std::string_view a, std::string_view b) {
  if (a == b) return true;
  const std::optional<Rational> value = any_number(a);
  return value && value == any_number(b);
}

}  // namespace bnv
