#include "models/file/special_points.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace bnv {
namespace {

constexpr std::size_t kinds_of_number = 6;

// Empty if the range does not hold the number of that kind.
std::optional<Rational> special_number(const HuntRange& hunted, std::size_t kind) {
  const Variable& range = hunted.range;
  std::optional<Rational> middle;
  if (is_bounded(range)) middle = (*range.lower + *range.upper) / 2;
  if (middle && hunted.whole) middle = floor(*middle);
  const std::array<std::optional<Rational>, kinds_of_number> numbers{0,      1,           -1,
                                                                     middle, range.lower, range.upper};
  return numbers.at(kind) && hunted.admits(*numbers.at(kind)) ? numbers.at(kind) : std::nullopt;
}

// `kind_of` says which number an entry of a parameter takes. Without one, it stays as it is.
ExactCandidate made_special(ExactCandidate point, const RangedEntries& entries,
                            const std::function<std::optional<std::size_t>(const HuntRange*)>& kind_of) {
  auto number = point.numbers.begin();
  for (const auto& [hunted, count] : entries) {
    for (std::size_t k = 0; k < count; ++k, ++number) {
      if (const std::optional<std::size_t> kind = kind_of(hunted))
        *number = special_number(*hunted, *kind).value_or(*number);
    }
  }
  return point;
}

}  // namespace

std::vector<ExactCandidate> special_points(const ExactCandidate& base,
                                           const std::function<ExactCandidate()>& draw,
                                           const std::function<RangedEntries(const Extents&)>& entries_at,
                                           Random& random, std::size_t most) {
  std::vector<ExactCandidate> points;
  std::set<std::pair<decltype(Extents::sizes), RationalVector>> seen;
  const auto add = [&](const ExactCandidate& from, const auto& kind_of) {
    ExactCandidate point = made_special(from, entries_at(from.shape), kind_of);
    if (point.numbers != from.numbers && seen.emplace(point.shape.sizes, point.numbers).second)
      points.push_back(std::move(point));
  };
  const RangedEntries entries = entries_at(base.shape);
  for (std::size_t kind = 0; kind < kinds_of_number; ++kind) {
    for (const auto& chosen : entries)
      add(base, [&](const HuntRange* hunted) {
        return hunted == chosen.first ? std::optional(kind) : std::nullopt;
      });
    add(base, [&](const HuntRange*) { return std::optional(kind); });
  }
  // Two parameters at a time take 0, 1 and -1, in at most half of the points.
  constexpr std::size_t small = 3;
  for (auto second = entries.begin(); second != entries.end(); ++second) {
    for (auto first = entries.begin(); first != second && points.size() < most / 2; ++first) {
      for (std::size_t kinds = 0; kinds < small * small; ++kinds)
        add(base, [&](const HuntRange* hunted) -> std::optional<std::size_t> {
          if (hunted == first->first) return kinds / small;
          return hunted == second->first ? std::optional(kinds % small) : std::nullopt;
        });
    }
  }
  const auto any_kind = [&](const HuntRange*) {
    const auto kind = static_cast<std::size_t>(random.between(0, kinds_of_number));
    return kind < kinds_of_number ? std::optional(kind) : std::nullopt;
  };
  // Most attempts start from `base`, so that few parameters soon give all their combinations.
  for (std::size_t attempt = 0; attempt < 20 * most && points.size() < most; ++attempt)
    add(attempt % 8 == 7 ? draw() : base, any_kind);
  return points;
}

}  // namespace bnv
