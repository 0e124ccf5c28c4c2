#include "kernel/data/samples.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "kernel/arith/decimal.hpp"

namespace bnv {

void split_into_patches(Samples& samples, std::size_t patches, const Place& place) {
  const std::size_t width = samples.rows.front().size();
  if (width % patches != 0)
    throw InputError(place,
                     fmt::format("a row of {} numbers does not divide into {} patches", width, patches));
  samples.patches = patches;
}

void keep_per_class(Samples& samples, std::size_t count) {
  Samples kept{.patches = samples.patches,
               .origin = samples.origin + fmt::format("; the first {} of each class", count)};
  std::map<int, std::size_t> seen;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (seen[samples.labels[i]]++ >= count) continue;
    kept.rows.push_back(std::move(samples.rows[i]));
    kept.labels.push_back(samples.labels[i]);
  }
  samples = std::move(kept);
}

void center(Samples& samples) {
  const std::size_t d = samples.dimension();
  RationalVector mean(d);
  for (const RationalVector& row : samples.rows) {
    for (std::size_t k = 0; k < row.size(); ++k) mean[k % d] = mean[k % d] + row[k];
  }
  for (Rational& entry : mean) entry = entry / static_cast<long>(samples.size() * samples.patches);
  for (RationalVector& row : samples.rows) {
    for (std::size_t k = 0; k < row.size(); ++k) row[k] = row[k] - mean[k % d];
  }
  samples.origin += "; centred";
}

void rescale(Samples& samples, const Rational& factor) {
  for (RationalVector& row : samples.rows) {
    for (Rational& entry : row) entry = entry * factor;
  }
  samples.origin += "; times " + exact_text(factor);
}

Matrix signed_patches(const Samples& samples) {
  RationalVector entries;
  entries.reserve(samples.size() * samples.rows.front().size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    for (const Rational& entry : samples.rows[i]) entries.push_back(samples.labels[i] * entry);
  }
  return {samples.size() * samples.patches, samples.dimension(), entries};
}

DistinctSamples distinct_samples(const Samples& samples) {
  const auto is_before = [&](std::size_t a, std::size_t b) {
    for (std::size_t k = 0; k < samples.rows[a].size(); ++k) {
      const Rational first = samples.labels[a] * samples.rows[a][k];
      const Rational second = samples.labels[b] * samples.rows[b][k];
      if (first != second) return first < second;
    }
    return false;
  };
  std::map<std::size_t, std::size_t, decltype(is_before)> positions(is_before);
  DistinctSamples distinct;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const auto [entry, is_new] = positions.try_emplace(i, distinct.firsts.size());
    if (is_new) {
      distinct.firsts.push_back(i);
      distinct.copies.push_back(0);
    }
    distinct.of_sample.push_back(entry->second);
    ++distinct.copies[entry->second];
  }
  return distinct;
}

}  // namespace bnv
