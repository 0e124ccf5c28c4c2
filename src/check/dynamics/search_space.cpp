#include "check/dynamics/search_space.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv {

LongDouble to_long_double(const Rational& value) {
  if (const std::optional<long> whole = value.to_long()) return static_cast<LongDouble>(*whole);
  return std::strtold(approximate_text(Ball(value, 80), 21).c_str(), nullptr);
}

ExactCandidate exact_candidate(const Extents& shape, const LongDoubles& values) {
  ExactCandidate exact{shape};
  for (const LongDouble value : values)
    exact.numbers.push_back(Rational::try_parse(fmt::format("{:.18e}", value)).value_or(0));
  return exact;
}

LongDouble SearchLimits::preset_or(QuantityId id, LongDouble drawn) const {
  return presets.contains(id) ? to_long_double(presets.at(id)) : drawn;
}

LongDouble uniform(Random& random, LongDouble low, LongDouble high) {
  constexpr long grid = 1L << 52;
  return low + (high - low) * static_cast<LongDouble>(random.between(0, grid)) / grid;
}

void SearchSpace::vary_parameter(Candidate& candidate, Random& random, LongDouble size,
                                 bool /*to_meet_hypotheses*/) const {
  if (candidate.parameters.empty()) return;
  LongDouble& parameter =
      candidate.parameters[static_cast<std::size_t>(random.between(0, std::ssize(candidate.parameters) - 1))];
  parameter += uniform(random, -size, size);
}

std::string toml_number(const Rational& value) {
  const std::string text = exact_text(value);
  const bool plain = text.find('/') == std::string::npos && value.bits() < 900;
  return plain ? text : '"' + text + '"';
}

std::string toml_list(std::span<const Rational> values) {
  std::vector<std::string> texts;
  for (const Rational& value : values) texts.push_back(toml_number(value));
  return "[" + joined(texts, ", ") + "]";
}

}  // namespace bnv
