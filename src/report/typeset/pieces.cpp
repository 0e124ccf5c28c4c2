#include "report/typeset/pieces.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "support/output/escape.hpp"

namespace bnv {
namespace {

// The text without what its braces hold.
std::string outermost(const std::string& text) {
  std::string outer;
  int depth = 0;
  for (const char letter : text) {
    depth -= letter == '}' ? 1 : 0;
    if (depth == 0) outer += letter;
    depth += letter == '{' ? 1 : 0;
  }
  return outer;
}

bool ends_in_superscript(const std::string& text) {
  const std::string outer = outermost(text);
  return std::ranges::any_of(std::array{"^{}", "^*", "^{}_{}", "^*_{}", "'"},
                             [&](const char* end) { return outer.ends_with(end); });
}

// A symbol such as "\max_k \|x_k\|", which a factor after it would seem to extend.
bool is_extremum(const Piece& piece) {
  return piece.binding >= Binding::power &&
         (piece.text.starts_with("\\max_") || piece.text.starts_with("\\min_"));
}

bool starts_with_digit(const std::string& text) {
  return std::isdigit(static_cast<unsigned char>(text[0])) != 0;
}

}  // namespace

Piece Piece::at_least(Binding needed) const {
  return binding >= needed ? *this : Piece{fenced("(", text, ")")};
}

std::string fenced(const std::string& open, const std::string& text, const std::string& close) {
  const bool is_tall =
      std::ranges::any_of(std::array{"\\frac", "\\begin", "\\sum", "\\left", "\\operatorname*"},
                          [&](const char* tall) { return text.find(tall) != std::string::npos; });
  return is_tall ? "\\left" + open + text + "\\right" + close : open + text + close;
}

Piece product_of(const std::vector<Piece>& factors) {
  if (factors.size() <= 1) return factors.empty() ? Piece{"1"} : factors.front();
  Piece product{"", Binding::product};
  Piece previous;
  for (const Piece& factor : factors) {
    const Piece next = factor.at_least(&factor == &factors.back() ? Binding::reduction : Binding::product);
    const bool needs_dot =
        starts_with_digit(next.text) || next.text.starts_with("\\frac") || is_extremum(previous);
    if (!product.text.empty()) product.text += needs_dot ? " \\cdot " : "\\,";
    product.text += next.text;
    product.binding = std::min(product.binding, next.binding);
    previous = next;
  }
  return product;
}

// A positive power of a largest norm is the largest of the powers.
Piece raised(const Piece& base, const std::string& exponent) {
  const bool is_bare = base.binding == Binding::atom && !ends_in_superscript(base.text) &&
                       (!is_extremum(base) || exponent.find_first_not_of("0123456789/") == std::string::npos);
  return {(is_bare ? base.text : fenced("(", base.text, ")")) + "^{" + exponent + "}", Binding::power};
}

std::string letters(const std::string& name) {
  for (const std::string accent : {"hat", "bar", "tilde"}) {
    if (name.size() > accent.size() + 1 && name.ends_with("_" + accent))
      return "\\" + accent + "{" + letters(name.substr(0, name.size() - accent.size() - 1)) + "}";
  }
  if (name == "ell") return "\\ell";
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  if (digits < name.size() && is_greek_name(name.substr(0, digits)))
    return fmt::format("\\{}_{{{}}}", name.substr(0, digits), name.substr(digits));
  if (name.size() == 4 && name[1] >= '0' && name[1] <= '9' && name[2] == '_')
    return fmt::format("{}_{{{},{}}}", latex_text(name.substr(0, 1)), name[1], latex_text(name.substr(3)));
  if (name.size() > 2 && name[name.size() - 2] == '_')
    return "{" + letters(name.substr(0, name.size() - 2)) + "}_{" + latex_text(name.substr(name.size() - 1)) +
           "}";
  if (name.size() == 2 && name[1] >= '0' && name[1] <= '9')
    return latex_text(name.substr(0, 1)) + "_{" + name[1] + "}";
  if (is_greek_name(name)) return "\\" + name;
  return name.size() == 1 ? latex_text(name) : "\\mathrm{" + latex_text(name) + "}";
}

}  // namespace bnv
