// Examples 3.1 and 3.2 as models without dynamics.
#include "models/paper/builtin.hpp"

#include <fmt/format.h>

#include <mutex>

#include "check/dynamics/listed_state.hpp"
#include "models/paper/experiments/trial.hpp"
#include "models/paper/setup/problem_fields.hpp"

namespace bnv {
namespace {

class ExampleModel final : public Model {
 public:
  ExampleModel(Example example, std::uint64_t first_seed)
      : example_(std::move(example)), first_seed_(first_seed) {}

  const ModelKind& kind() const override { return example_.weak ? example_3_2_kind() : example_3_1_kind(); }
  bool has_dynamics() const override { return false; }
  Extents extents() const override { return {}; }

  // With the shares of the samples that claims have looked at.
  Description setup() const override {
    std::string data =
        fmt::format("{}; step t is the sample of seed {} + t", example_.description(), first_seed_);
    std::vector<TestErrors> errors;
    const std::scoped_lock lock(mutex_);
    for (const auto& entry : solved_) errors.push_back(entry.second.errors(128));
    if (!errors.empty()) {
      const BulletShares shares = bullet_shares(example_, errors);
      data +=
          fmt::format("; seeds that meet the theorem, with 95% intervals: first bullet {}, second bullet {}",
                      shares.first.text(), shares.second.text());
    }
    return {{"data", data},
            {"n", std::to_string(example_.n)},
            {"d", std::to_string(example_.dimension)},
            {"P", std::to_string(example_.patches)}};
  }

  std::unique_ptr<Trajectory> trajectory(Bits precision) const override {
    return computed_trajectory(
        [this, precision](QuantityId id, Step t) { return Table{value(id, t, precision)}; },
        precision >= resolution);  // no error accumulates
  }

 private:
  const ProofFacts& facts(Step t) const {
    const std::scoped_lock lock(mutex_);
    return solved_.try_emplace(t, example_, first_seed_ + static_cast<std::uint64_t>(t)).first->second;
  }

  Real value(QuantityId quantity, Step t, Bits precision) const {
    const auto exact = [&](const Rational& number) { return Real(number, precision); };
    switch (quantity) {
      case quantity::n: return exact(example_.n);
      case quantity::patches: return exact(example_.patches);
      case quantity::dimension: return exact(example_.dimension);
      case quantity::sigma: return exact(example_.sigma);
      case quantity::alpha: return exact(example_.weak.value().alpha);
      case quantity::alpha_root: return exact(example_.weak.value().reading.alpha_root);
      case quantity::projected: return exact(example_.weak.value().reading.projected ? 1 : 0);
      case quantity::error_floor: return error_floor(example_, precision);
      default: return facts(t).value(quantity, precision);
    }
  }

  Example example_;
  std::uint64_t first_seed_;
  mutable std::mutex mutex_;
  mutable std::map<Step, ProofFacts> solved_;  // exact, so every precision shares them
};

Example read_example_3_1(const ConfigNode& document) {
  Example example = theorem_3_3_example(document.get("n").integer(1, Example::most_n),
                                        document.integer_or("patches", 1, 64, 4));
  if (const ConfigNode* sigma = document.find("sigma")) example.sigma = sigma->positive_number();
  return example;
}

class SizesModel final : public Model {
 public:
  SizesModel(long first, std::optional<ExampleReading> reading) : first_(first), reading_(reading) {}

  const ModelKind& kind() const override { return reading_ ? sizes_3_2_kind() : sizes_3_1_kind(); }
  bool has_dynamics() const override { return false; }
  Extents extents() const override { return {}; }

  Description setup() const override {
    const std::string example = reading_ ? example_3_2(first_, *reading_).description() : "Example 3.1";
    return {{"data", fmt::format("{}; step t stands for all samples of size {} + t", example, first_)},
            {"n", std::to_string(first_)}};
  }

  std::unique_ptr<Trajectory> trajectory(Bits precision) const override {
    return computed_trajectory(
        [this, precision](QuantityId id, Step t) { return Table{value(id, first_ + t, precision)}; },
        precision >= resolution);  // no error accumulates
  }

 private:
  Real value(QuantityId quantity, long n, Bits precision) const {
    switch (quantity) {
      case quantity::coin_miss: return coin_bullet_miss(n, precision);
      case quantity::first_miss: return first_bullet_miss(n, reading_.value(), precision);
      case quantity::second_miss: return second_bullet_miss(n, reading_.value(), precision);
      case quantity::alpha_root: return {Rational(reading_.value().alpha_root), precision};
      case quantity::projected: return {Rational(reading_.value().projected ? 1 : 0), precision};
      default: return {Rational(n), precision};
    }
  }

  long first_;
  std::optional<ExampleReading> reading_;  // only in Example 3.2
};

ModelKind example_kind(const char* name, std::span<const QuantitySpec> quantities,
                       std::vector<std::string> keys, Example (*read_example)(const ConfigNode&)) {
  const auto read = [=](const ConfigNode& document, Scenario scenario,
                        const std::filesystem::path& /*directory*/) {
    scenario.steps = document.integer_or("steps", 1, 10'000, 20);
    scenario.model = std::make_shared<ExampleModel>(read_example(document), read_seed(document));
    return std::vector{scenario};
  };
  return {.name = name,
          .quantities = quantities,
          .keys = std::move(keys),
          .read = read,
          .sizes = {"n", "d", "P"}};
}

// Only Example 3.2 has readings.
ModelKind sizes_kind(const char* name, std::span<const QuantitySpec> quantities, bool has_reading) {
  const auto read = [=](const ConfigNode& document, Scenario scenario,
                        const std::filesystem::path& /*directory*/) {
    scenario.steps = document.integer_or("steps", 1, 10'000, 100);
    std::optional<ExampleReading> reading;
    if (has_reading) reading = read_example_3_2(document).weak.value().reading;
    scenario.model = std::make_shared<SizesModel>(document.get("n").integer(1, Example::most_n), reading);
    return std::vector{scenario};
  };
  std::vector<std::string> keys{"n"};
  if (has_reading) keys.emplace_back("reading");
  return {.name = name, .quantities = quantities, .keys = keys, .read = read, .sizes = {"n"}};
}

}  // namespace

const ModelKind& example_3_1_kind() {
  static const ModelKind kind = example_kind("example-3.1", quantity::of_example_3_1,
                                             {"n", "patches", "sigma", "seed"}, read_example_3_1);
  return kind;
}

const ModelKind& example_3_2_kind() {
  static const ModelKind kind =
      example_kind("example-3.2", quantity::of_example_3_2, {"n", "reading", "seed"}, read_example_3_2);
  return kind;
}

const ModelKind& sizes_3_1_kind() {
  static const ModelKind kind = sizes_kind("example-3.1-sizes", quantity::of_sizes_3_1, false);
  return kind;
}

const ModelKind& sizes_3_2_kind() {
  static const ModelKind kind = sizes_kind("example-3.2-sizes", quantity::of_sizes_3_2, true);
  return kind;
}

}  // namespace bnv
