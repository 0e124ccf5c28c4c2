#include "io/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "io/files.hpp"

namespace bnv {

Field::Field(Kind kind, std::string key, Place place, std::string text, std::vector<Field> children)
    : kind_(kind),
      key_(std::move(key)),
      place_(std::move(place)),
      text_(std::move(text)),
      children_(std::move(children)) {}

void Field::fail(const std::string& cause) const { throw InputError(place_, cause); }

void Field::expect(Kind kind, const std::string& description) const {
  if (kind_ != kind) fail(in_quotes(key_) + " must be " + description);
}

const std::string& Field::text() const {
  expect(Kind::text, "text in quotes");
  return text_;
}

Rational Field::number() const {
  if (kind_ != Kind::text) expect(Kind::number, "a number");
  try {
    return Rational::parse(text_);
  } catch (const std::invalid_argument& problem) {
    fail(fmt::format("{} holds {}, which {}", in_quotes(key_), in_quotes(text_), problem.what()));
  }
}

Rational Field::positive_number() const {
  Rational value = number();
  if (value.sign() <= 0) fail(fmt::format("{} must be positive, not {}", in_quotes(key_), text_));
  return value;
}

long Field::integer(long least, long most) const {
  const std::optional<long> value = number().to_long();
  if (!value || *value < least || *value > most) {
    fail(fmt::format("{} must be a whole number from {} to {}, not {}", in_quotes(key_), least, most, text_));
  }
  return *value;
}

bool Field::flag() const {
  expect(Kind::flag, "true or false");
  return text_ == "true";
}

const std::vector<Field>& Field::list() const {
  expect(Kind::list, "a list in square brackets");
  return children_;
}

std::vector<Rational> Field::numbers() const {
  std::vector<Rational> values;
  for (const Field& item : list()) values.push_back(item.number());
  return values;
}

std::vector<Field> Field::one_or_list() const { return kind_ == Kind::list ? children_ : std::vector{*this}; }

const std::vector<Field>& Field::entries() const {
  expect(Kind::table, "a table");
  return children_;
}

const Field* Field::find(std::string_view key) const {
  const auto found = std::ranges::find(entries(), key, &Field::key_);
  return found == children_.end() ? nullptr : &*found;
}

const Field& Field::get(std::string_view key) const {
  const Field* field = find(key);
  if (field == nullptr) fail("the key " + in_quotes(key) + " is missing");
  return *field;
}

std::string Field::text_or(std::string_view key, const std::string& fallback) const {
  const Field* field = find(key);
  return field != nullptr ? field->text() : fallback;
}

void Field::allow_only(const std::vector<std::string>& keys) const {
  for (const Field& entry : entries()) {
    if (std::ranges::find(keys, entry.key_) != keys.end()) continue;
    throw InputError({entry.place_.source, entry.place_.line},
                     "unknown key " + in_quotes(entry.key_) + suggestion(entry.key_, keys));
  }
}

Field read_document(const std::filesystem::path& path) {
  constexpr std::size_t most_mebibytes = 16;
  return parse_document(read_text(path, most_mebibytes), path.string());
}

void check_format(const Field& document, long newest) {
  const Field* format = document.find("format");
  if (format != nullptr && format->integer(1, std::numeric_limits<int>::max()) > newest) {
    format->fail(fmt::format("this version of bnverify reads formats up to {}; upgrade it", newest));
  }
}

}  // namespace bnv
