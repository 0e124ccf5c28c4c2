#include "support/io/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "support/io/files.hpp"

namespace bnv {

ConfigNode::ConfigNode(Kind kind, std::string key, Place place, std::string text,
                       std::vector<ConfigNode> children)
    : kind_(kind),
      key_(std::move(key)),
      place_(std::move(place)),
      text_(std::move(text)),
      children_(std::move(children)) {}

void ConfigNode::fail(const std::string& cause) const { throw InputError(place_, cause); }

void ConfigNode::expect(Kind kind, const std::string& description) const {
  if (kind_ != kind) fail(in_quotes(key_) + " must be " + description);
}

const std::string& ConfigNode::text() const {
  expect(Kind::text, "text in quotes");
  return text_;
}

Rational ConfigNode::number() const {
  if (kind_ != Kind::text) expect(Kind::number, "a number");
  try {
    return Rational::parse(text_);
  } catch (const std::invalid_argument& problem) {
    fail(fmt::format("{} holds {}, which {}", in_quotes(key_), in_quotes(text_), problem.what()));
  }
}

Rational ConfigNode::positive_number() const {
  Rational value = number();
  if (value.sign() <= 0) fail(fmt::format("{} must be positive, not {}", in_quotes(key_), text_));
  return value;
}

long ConfigNode::integer(long least, long most) const {
  const std::optional<long> value = number().to_long();
  if (!value || *value < least || *value > most)
    fail(fmt::format("{} must be a whole number from {} to {}, not {}", in_quotes(key_), least, most, text_));
  return *value;
}

bool ConfigNode::flag() const {
  expect(Kind::flag, "true or false");
  return text_ == "true";
}

const std::vector<ConfigNode>& ConfigNode::list() const {
  expect(Kind::list, "a list in square brackets");
  return children_;
}

std::vector<Rational> ConfigNode::numbers() const {
  std::vector<Rational> values;
  for (const ConfigNode& item : list()) values.push_back(item.number());
  return values;
}

std::vector<ConfigNode> ConfigNode::one_or_list() const {
  return kind_ == Kind::list ? children_ : std::vector{*this};
}

const std::vector<ConfigNode>& ConfigNode::entries() const {
  expect(Kind::table, "a table");
  return children_;
}

const ConfigNode* ConfigNode::find(std::string_view key) const {
  const auto found = std::ranges::find(entries(), key, &ConfigNode::key_);
  return found == children_.end() ? nullptr : &*found;
}

const ConfigNode& ConfigNode::get(std::string_view key) const {
  const ConfigNode* field = find(key);
  if (field == nullptr) fail("the key " + in_quotes(key) + " is missing");
  return *field;
}

std::string ConfigNode::text_or(std::string_view key, const std::string& fallback) const {
  const ConfigNode* field = find(key);
  return field != nullptr ? field->text() : fallback;
}

long ConfigNode::integer_or(std::string_view key, long least, long most, long fallback) const {
  const ConfigNode* field = find(key);
  return field != nullptr ? field->integer(least, most) : fallback;
}

void ConfigNode::allow_only(const std::vector<std::string>& keys) const {
  for (const ConfigNode& entry : entries()) {
    if (std::ranges::find(keys, entry.key_) != keys.end()) continue;
    throw InputError({entry.place_.source, entry.place_.line},
                     "unknown key " + in_quotes(entry.key_) + suggestion(entry.key_, keys));
  }
}

ConfigNode read_document(const std::filesystem::path& path) {
  constexpr std::size_t most_mebibytes = 16;
  return parse_document(read_text(path, most_mebibytes), path.string());
}

void check_format(const ConfigNode& document, long newest) {
  const ConfigNode* format = document.find("format");
  if (format != nullptr && format->integer(1, std::numeric_limits<int>::max()) > newest)
    format->fail(fmt::format("this version of bnverify reads formats up to {}; upgrade it", newest));
}

}  // namespace bnv
