#include "kernel/data/samples.hpp"

#include <map>
#include <utility>

namespace bnv {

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
