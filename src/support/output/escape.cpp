#include "support/output/escape.hpp"

#include <fmt/format.h>

#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

// Of one character of two or more bytes.
unsigned code_point(std::string_view character) {
  unsigned code = static_cast<unsigned char>(character.front()) & (0xFFU >> (character.size() + 1));
  for (const char byte : character.substr(1)) code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  return code;
}

// Zero if the text does not start with a character that XML allows.
std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t k) { return k < text.size() ? static_cast<unsigned char>(text[k]) : 0U; };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
  for (std::size_t k = 1; k < length; ++k) {
    if ((byte(k) & 0xC0U) != 0x80U) return 0;
  }
  const unsigned code = code_point(text.substr(0, length));
  if (length == 4) return code >= 0x10000 && code <= 0x10FFFF ? 4 : 0;
  return length == 2 || (code >= 0x800 && code < 0xD800) || (code >= 0xE000 && code < 0xFFFE) ? length : 0;
}

std::string latex_character(std::string_view character) {
  constexpr auto signs = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"≤", "\\le"},         {"≥", "\\ge"},   {"≠", "\\ne"},     {"≈", "\\approx"}, {"−", "-"},
       {"×", "\\times"},      {"·", "\\cdot"}, {"±", "\\pm"},     {"∞", "\\infty"},  {"→", "\\to"},
       {"⇒", "\\Rightarrow"}, {"∈", "\\in"},   {"∑", "\\sum"},    {"√", "\\surd"},   {"∇", "\\nabla"},
       {"∂", "\\partial"},    {"‖", "\\|"},    {"⟨", "\\langle"}, {"⟩", "\\rangle"}, {"ℓ", "\\ell"},
       {"²", "{}^2"},         {"³", "{}^3"},   {"₀", "{}_0"},     {"₁", "{}_1"},     {"₂", "{}_2"}});
  if (const auto* sign = std::ranges::find(signs, character, [](const auto& entry) { return entry.first; });
      sign != signs.end())
    return fmt::format("\\ensuremath{{{}}}", sign->second);
  if (const auto* greek = std::ranges::find(greek_letters, character, &GreekLetter::letter);
      greek != greek_letters.end())
    return fmt::format("\\ensuremath{{\\{}}}", greek->name);
  // What LaTeX's default font encoding can set.
  constexpr std::string_view native =
      "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĆćČčĚěŁłŃńŐőŒœŘřŚśŞşŠšŰűŹźŻżŽž§–—‘’“”…"
      "\u00a0";
  if (native.find(character) != std::string_view::npos) return std::string(character);
  return fmt::format("[U+{:04X}]", code_point(character));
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
  const std::string plain = visible_text(text);
  for (std::string_view rest = plain; !rest.empty(); rest.remove_prefix(character_length(rest))) {
    const char letter = rest.front();
    if (character_length(rest) > 1) {
      result += latex_character(rest.substr(0, character_length(rest)));
    } else if (is_one_of(letter, named)) {
      result += fmt::format("\\text{}{{}}", names.at(named.find(letter)));
    } else {
      result += std::string(is_one_of(letter, "{}$&#_%") ? "\\" : "") + letter;
    }
  }
  return result;
}

std::string toml_text(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = byte >= ' ' && byte != 0x7F && letter != '"' && letter != '\\';
    quoted += is_plain ? std::string(1, letter) : fmt::format("\\u{:04X}", byte);
  }
  return quoted + '"';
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
