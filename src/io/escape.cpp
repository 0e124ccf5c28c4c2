#include "io/escape.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/text.hpp"

namespace bnv {
namespace {

bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

// Zero if the text does not start with a character that XML allows.
std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t k) { return k < text.size() ? static_cast<unsigned char>(text[k]) : 0U; };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  unsigned code = lead & (0xFFU >> (length + 1));
  for (std::size_t k = 1; k < length; ++k) {
    if ((byte(k) & 0xC0U) != 0x80U) return 0;
    code = code << 6U | (byte(k) & 0x3FU);
  }
  if (length == 4) return code >= 0x10000 && code <= 0x10FFFF ? 4 : 0;
  return length == 2 || (code >= 0x800 && code < 0xD800) || (code >= 0xE000 && code < 0xFFFE) ? length : 0;
}

}  // namespace

std::string visible_text(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = character_length(text);
    result += length == 0 ? "\uFFFD" : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return printable(result);
}

std::string xml_text(std::string_view text) {
  std::string result;
  for (const char letter : visible_text(text))
    result += is_one_of(letter, "<>&\"'") ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  return result;
}

std::string csv_text(std::string_view text) {
  const std::string plain = visible_text(text);
  std::string cell;
  // A spreadsheet that splits at semicolons starts a cell after each, whatever the quotes say.
  bool starts_cell = true;
  for (const char letter : plain) {
    if (starts_cell && is_one_of(letter, "=+-@")) cell += '\'';
    cell.append(letter == '"' ? 2 : 1, letter);
    starts_cell = letter == ';' || (starts_cell && is_one_of(letter, " \""));
  }
  return plain.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

std::string latex_text(std::string_view text) {
  constexpr std::string_view named = "\\^~<>|";
  constexpr std::array names{"backslash", "asciicircum", "asciitilde", "less", "greater", "bar"};
  std::string result;
  for (const char letter : visible_text(text)) {
    if (is_one_of(letter, named)) {
      result += fmt::format("\\text{}{{}}", names.at(named.find(letter)));
    } else {
      result += std::string(is_one_of(letter, "{}$&#_%") ? "\\" : "") + letter;
    }
  }
  return result;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           is_one_of(letter, "0123456789-_./");
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char letter : visible_text(text)) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

}  // namespace bnv
