// toml++ gives the structure. It turns 0.1 into a double, so numbers are read again from the text.
#include <toml++/toml.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>

#include "kernel/diagnostics/text.hpp"
#include "support/io/document.hpp"

namespace bnv {
namespace {

class Converter {
 public:
  Converter(std::string_view text, std::string source) : text_(text), source_(std::move(source)) {
    for (std::size_t k = 0; k < text.size(); ++k) {
      if (k == 0 || text[k - 1] == '\n') line_starts_.push_back(offsets_.size());
      if (starts_character(text[k])) offsets_.push_back(k);
    }
  }

  ConfigNode convert(const toml::node& node, const std::string& key) const {
    const Place place{source_, node.source().begin.line, node.source().begin.column};
    if (const toml::table* table = node.as_table())
      return {ConfigNode::Kind::table, key, place, {}, entries(*table)};
    if (const toml::array* array = node.as_array()) {
      std::vector<ConfigNode> items;
      for (const toml::node& item : *array) items.push_back(convert(item, key));
      return {ConfigNode::Kind::list, key, place, {}, std::move(items)};
    }
    if (const auto* text = node.as_string())
      return {ConfigNode::Kind::text, key, inside_quotes(place, text->get()), text->get()};
    if (const auto* whole = node.as_integer())
      return {ConfigNode::Kind::number, key, place, std::to_string(whole->get())};
    if (const auto* real = node.as_floating_point())
      return {ConfigNode::Kind::number, key, place, typed(place, real->get())};
    if (const auto* flag = node.as_boolean())
      return {ConfigNode::Kind::flag, key, place, flag->get() ? "true" : "false"};
    return {ConfigNode::Kind::other, key, place};
  }

 private:
  std::vector<ConfigNode> entries(const toml::table& table) const {
    std::vector<ConfigNode> fields;
    for (const auto& [key, value] : table) fields.push_back(convert(value, std::string(key.str())));
    std::ranges::stable_sort(fields, {},
                             [](const ConfigNode& f) { return std::pair(f.place().line, f.place().column); });
    return fields;
  }

  std::string_view from(const Place& place) const {
    return text_.substr(offsets_.at(line_starts_.at(place.line - 1) + place.column - 1));
  }

  Place inside_quotes(const Place& place, std::string_view value) const {
    const std::string_view rest = from(place);
    const bool is_long = rest.starts_with(R"(""")") || rest.starts_with("'''");
    const std::size_t opening = !is_long ? 1 : (rest.substr(3).starts_with('\n') ? 4 : 3);
    const Place start = place.after(rest.substr(0, opening));
    const bool has_escapes =
        rest.front() == '"' && rest.substr(opening, value.size() + 1).find('\\') != std::string_view::npos;
    return has_escapes ? with_byte_map(start, rest.substr(opening), value) : start;
  }

  // An escape stands for one character, and a backslash that ends a line for none.
  static Place with_byte_map(Place start, std::string_view typed, std::string_view value) {
    Place::ByteMap map;
    Place here = start;
    const auto skip = [&](std::size_t length) {
      here = here.after(typed.substr(0, length));
      typed.remove_prefix(std::min(length, typed.size()));
    };
    while (map.size() < value.size() && typed.size() > 1) {
      const bool is_escape = typed[0] == '\\';
      if (is_escape && std::isspace(static_cast<unsigned char>(typed[1])) != 0) {
        skip(typed.find_first_not_of(" \t\n", 1));
        continue;
      }
      do map.emplace_back(here.line, here.column);
      while (is_escape && map.size() < value.size() && !starts_character(value[map.size()]));
      skip(!is_escape ? 1 : (typed[1] == 'u' ? 6 : (typed[1] == 'U' ? 10 : 2)));
    }
    map.emplace_back(here.line, here.column);
    start.byte_map = std::make_shared<const Place::ByteMap>(std::move(map));
    return start.after("");
  }

  std::string typed(const Place& place, double parsed) const {
    const std::string_view rest = from(place);
    std::string text(rest.substr(0, rest.find_first_of(" \t\n,]}#")));
    std::erase(text, '_');
    // Guards against a position that points at some other number.
    if (std::isfinite(parsed) && std::strtod(text.c_str(), nullptr) != parsed)
      throw InputError(place, "this number cannot be read exactly; put it in quotes");
    return text;
  }

  std::string_view text_;
  std::string source_;
  std::vector<std::size_t> offsets_;      // of each character, since toml++ counts those
  std::vector<std::size_t> line_starts_;  // as positions in offsets_
};

// toml++ limits the nesting of brackets, but recurses without limit on a key such as a.b.c.
void check_dotted_keys(std::string_view text, const std::string& source) {
  constexpr std::size_t most_parts = 1000;
  std::size_t parts = 1;
  std::size_t line = 1;
  for (std::size_t k = 1; k < text.size(); ++k) {
    if (text[k - 1] == '\n') ++line;
    if (text[k] == '\n' || text[k] == '=' || text[k] == ',') parts = 1;
    if (text[k] != '.' || text[k - 1] == '.' || ++parts <= most_parts) continue;
    throw InputError({source, line},
                     "this is above the limit of " + std::to_string(most_parts) + " dotted parts");
  }
}

}  // namespace

ConfigNode parse_document(const std::string& text, const std::string& source) {
  check_dotted_keys(text, source);
  try {
    return Converter(text, source).convert(toml::parse(text), "the file");
  } catch (const toml::parse_error& error) {
    std::string cause = printable(error.description());
    if (cause.find("integer") != std::string::npos || cause.find("floating-point") != std::string::npos)
      cause += "; write a fraction or a very large number in quotes";
    if (cause.find("saw '['") != std::string::npos)
      cause += R"(; a key with indices goes in quotes, as "w[k]")";
    if (cause.find("while parsing value") != std::string::npos ||
        cause.find("while parsing boolean") != std::string::npos ||
        cause.find("expected a comment or whitespace") != std::string::npos)
      cause += "; a formula goes in quotes";
    throw InputError({source, error.source().begin.line, error.source().begin.column}, cause);
  }
}

}  // namespace bnv
