#include "models/file/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/dynamics/search_space.hpp"
#include "circuit/system.hpp"

namespace bnv {
namespace {

constexpr long largest_size = 100'000;

void read_entries(const ConfigNode& field, const QuantitySpec& spec, std::size_t axis,
                  ParameterValue& value) {
  const std::size_t axes = spec.ranges.size();
  if ((field.kind() == ConfigNode::Kind::list) == (axis == axes)) {
    if (axes == 0)
      field.fail(fmt::format(R"({0} is one number; an array is declared with its indices, as "{1}[k]")",
                             in_quotes(spec.name), spec.name));
    field.fail(fmt::format("mismatched shapes: {} has {} {}, so it takes one number or lists nested {} deep",
                           in_quotes(spec.name), axes, axes == 1 ? "index" : "indices", axes));
  }
  if (axis == axes && field.kind() == ConfigNode::Kind::text && field.place().line > 0 &&
      !Rational::try_parse(field.text()))
    field.fail(fmt::format("{} holds {}, which is not a number; a formula belongs in [define]",
                           in_quotes(spec.name), in_quotes(field.text())));
  if (axis == axes) return value.entries.push_back(field.number());
  const std::size_t length = field.list().size();
  if (length == 0) field.fail("this list is empty");
  if (value.shape.size() == axis) value.shape.push_back(length);
  if (value.shape[axis] != length)
    field.fail(fmt::format("mismatched shapes: this row of {} has {} entries, but the first has {}",
                           in_quotes(spec.name), length, value.shape[axis]));
  for (const ConfigNode& item : field.list()) read_entries(item, spec, axis + 1, value);
}

struct FixedSize {
  std::size_t size = 0;
  std::string_view by;
  Place place;
};

std::size_t stated_size(const IndexSet& set, const ParameterValue& value) {
  const long size = value.shape.empty() ? value.entries.front().to_long().value_or(0) : 0;
  if (size < 1 || size > largest_size)
    throw InputError(value.place, fmt::format("{} counts the {}, so it must be a whole number from 1 to {}",
                                              set.size, set.elements, largest_size));
  return static_cast<std::size_t>(size);
}

void append_entries(const ParameterValue& value, std::size_t axis, std::size_t& position, std::size_t room,
                    std::string& text) {
  if (axis == value.shape.size()) {
    text += toml_number(value.entries[position++]);
    return;
  }
  text += '[';
  for (std::size_t k = 0; k < value.shape[axis]; ++k) {
    if (k > 0) text += ", ";
    if (text.size() > room) {
      text += "...";
      break;
    }
    append_entries(value, axis + 1, position, room, text);
  }
  text += ']';
}

}  // namespace

const std::vector<IndexSet>& file_index_sets() {
  static constexpr std::string_view other_letters = "abcdefghmnorstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
  static const std::vector<std::pair<std::string, std::string>> words = [] {
    std::vector<std::pair<std::string, std::string>> texts;
    for (const char letter : other_letters)
      texts.emplace_back(fmt::format("values of {}", letter), fmt::format("n_{}", letter));
    return texts;
  }();
  static const std::vector<IndexSet> sets = [] {
    std::vector<IndexSet> all{sample_set,
                              {Range{'p'}, "part", "parts", "P", "pq", true},
                              {coordinate_range, "coordinate", "coordinates", "d", "kl"}};
    for (std::size_t k = 0; k < words.size(); ++k) {
      const std::string_view letter = other_letters.substr(k, 1);
      all.push_back({Range{letter.front()}, letter, words[k].first, words[k].second, letter});
    }
    return all;
  }();
  return sets;
}

const IndexSet& file_index_set(Range range) {
  return *std::ranges::find(file_index_sets(), range, &IndexSet::range);
}

ParameterValue read_parameter(const ConfigNode& field, const QuantitySpec& spec) {
  ParameterValue value{.place = field.place()};
  read_entries(field, spec, field.kind() == ConfigNode::Kind::list ? 0 : spec.ranges.size(), value);
  return value;
}

Extents extents_of(std::span<const QuantitySpec> parameters, const ParameterValues& values,
                   std::span<const IndexSet> used) {
  Extents extents;
  for (const IndexSet& set : used) {
    std::optional<FixedSize> fixed;
    const auto fix = [&](const FixedSize& other) {
      if (fixed && fixed->size != other.size && fixed->by == other.by)
        throw InputError(
            other.place,
            fmt::format("mismatched shapes: two indices of {} run over the {}, but it is not square. An "
                        "index's first letter says what it runs over: try [i, k] or [p, k]",
                        in_quotes(other.by), set.elements));
      if (fixed && fixed->size != other.size)
        throw InputError(other.place, fmt::format("mismatched shapes: {} makes {} = {}, but {} ({}) makes it "
                                                  "{}. One number in the place of a list fits any size",
                                                  in_quotes(other.by), set.size, other.size,
                                                  in_quotes(fixed->by), fixed->place.str(), fixed->size));
      fixed = fixed.value_or(other);
    };
    for (std::size_t k = 0; k < parameters.size(); ++k) {
      const ParameterValue& value = values[k];
      if (parameters[k].name == set.size) fix({stated_size(set, value), set.size, value.place});
      for (std::size_t axis = 0; axis < value.shape.size(); ++axis) {
        if (Range{parameters[k].ranges[axis]} == set.range)
          fix({value.shape[axis], parameters[k].name, value.place});
      }
    }
    if (fixed) extents.sizes.emplace_back(set.range, fixed->size);
  }
  return extents;
}

RationalVector all_entries(std::span<const QuantitySpec> parameters, const ParameterValues& values,
                           const Extents& extents) {
  RationalVector entries;
  for (std::size_t k = 0; k < parameters.size(); ++k) {
    if (values[k].shape.empty()) {
      entries.insert(entries.end(), entry_count(parameters[k].ranges, extents), values[k].entries.front());
    } else {
      entries.insert(entries.end(), values[k].entries.begin(), values[k].entries.end());
    }
  }
  return entries;
}

std::string parameter_text(const ParameterValue& value, std::size_t room) {
  std::string text;
  std::size_t position = 0;
  append_entries(value, 0, position, room, text);
  return text;
}

}  // namespace bnv
