#include "kernel/diagnostics/input_error.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 1; k <= b.size(); ++k) {
      const std::size_t replace = diagonal + (letter == b[k - 1] ? 0 : 1);
      diagonal = std::exchange(row[k], std::min({replace, row[k] + 1, row[k - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

Place Place::after(std::string_view text) const {
  Place place = *this;
  if (line == 0 || column == 0) return place;
  if (byte_map) {
    place.byte = std::min(byte + text.size(), byte_map->size() - 1);
    std::tie(place.line, place.column) = (*byte_map)[place.byte];
    return place;
  }
  for (const char letter : text) {
    if (letter == '\n') {
      ++place.line;
      place.column = 1;
    } else if (starts_character(letter)) {
      ++place.column;
    }
  }
  return place;
}

std::string Place::str() const {
  std::string text = printable(source);
  if (line > 0) text += ":" + std::to_string(line);
  if (line > 0 && column > 0) text += ":" + std::to_string(column);
  return text;
}

InputError::InputError(const Place& place, const std::string& cause)
    : std::runtime_error(place.str() + ": " + cause) {}

std::string in_quotes(std::string_view text) { return '"' + shortened(printable(text), 60) + '"'; }

std::string suggestion(std::string_view typed, const std::vector<std::string>& candidates) {
  std::size_t best = std::min<std::size_t>(2, typed.size() / 2) + 1;
  std::string text;
  for (const std::string& candidate : candidates) {
    if (typed.size() > candidate.size() + best) continue;
    const std::size_t distance = edit_distance(lowercase(typed), lowercase(candidate));
    if (distance >= best) continue;
    best = distance;
    text = "; did you mean " + in_quotes(candidate) + "?";
  }
  return text;
}

}  // namespace bnv
