// Users' text as text in each format. Control characters are shown as "\x1b", and what is not UTF-8 as
// U+FFFD. Markdown has its own, in report/text/markdown_text.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

namespace bnv {

// One line of well-formed UTF-8, on which every other function builds.
std::string visible_text(std::string_view text);

// For HTML, SVG and XML, between tags or inside a quoted attribute.
std::string xml_text(std::string_view text);

// One cell, which a spreadsheet will not read as a formula. Not for numbers, as it guards a leading "-".
std::string csv_text(std::string_view text);

// For pdfLaTeX, which stops at a character that it has no glyph for. Such a one is written as [U+4E2D].
std::string latex_text(std::string_view text);

// A TOML string, in its quotes.
std::string toml_text(std::string_view text);

// One word of a POSIX shell command.
std::string shell_word(std::string_view text);

// The Greek letters that LaTeX has a command for, by that command's name.
struct GreekLetter {
  std::string_view name;
  std::string_view letter;
};

constexpr auto greek_letters = std::to_array<GreekLetter>(
    {{"alpha", "α"},   {"beta", "β"},  {"gamma", "γ"},  {"delta", "δ"}, {"epsilon", "ε"}, {"zeta", "ζ"},
     {"eta", "η"},     {"theta", "θ"}, {"iota", "ι"},   {"kappa", "κ"}, {"lambda", "λ"},  {"mu", "μ"},
     {"nu", "ν"},      {"xi", "ξ"},    {"pi", "π"},     {"rho", "ρ"},   {"sigma", "σ"},   {"tau", "τ"},
     {"upsilon", "υ"}, {"phi", "φ"},   {"chi", "χ"},    {"psi", "ψ"},   {"omega", "ω"},   {"Gamma", "Γ"},
     {"Delta", "Δ"},   {"Theta", "Θ"}, {"Lambda", "Λ"}, {"Xi", "Ξ"},    {"Pi", "Π"},      {"Sigma", "Σ"},
     {"Upsilon", "Υ"}, {"Phi", "Φ"},   {"Psi", "Ψ"},    {"Omega", "Ω"}});

// Empty if `name` names none.
constexpr std::string_view greek_letter(std::string_view name) {
  const auto* found = std::ranges::find(greek_letters, name, &GreekLetter::name);
  return found == greek_letters.end() ? std::string_view() : found->letter;
}

constexpr bool is_greek_name(std::string_view name) { return !greek_letter(name).empty(); }

}  // namespace bnv
