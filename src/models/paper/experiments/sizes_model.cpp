#include "models/paper/builtin.hpp"

#include <fmt/format.h>

#include "check/dynamics/listed_state.hpp"
#include "models/paper/experiments/chances.hpp"
#include "models/paper/experiments/experiment_quantities.hpp"
#include "models/paper/setup/problem_fields.hpp"

namespace bnv {
namespace {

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

SizesModel read_sizes_3_1(const ConfigNode& document) {
  return {document.get("n").integer(1, Example::most_n), std::nullopt};
}

SizesModel read_sizes_3_2(const ConfigNode& document) {
  const Example first = read_example_3_2(document);
  return {first.n, first.weak.value().reading};
}

ModelKind sizes_kind(const char* name, std::span<const QuantitySpec> quantities,
                     std::vector<std::string> keys, SizesModel (*read_model)(const ConfigNode&)) {
  const auto read = [=](const ConfigNode& document, Scenario scenario,
                        const std::filesystem::path& /*directory*/) {
    scenario.steps = document.integer_or("steps", 1, 10'000, 100);
    scenario.model = std::make_shared<SizesModel>(read_model(document));
    return std::vector{scenario};
  };
  return {.name = name, .quantities = quantities, .keys = std::move(keys), .read = read, .sizes = {"n"}};
}

}  // namespace

const ModelKind& sizes_3_1_kind() {
  static const ModelKind kind =
      sizes_kind("example-3.1-sizes", quantity::of_sizes_3_1, {"n"}, read_sizes_3_1);
  return kind;
}

const ModelKind& sizes_3_2_kind() {
  static const ModelKind kind =
      sizes_kind("example-3.2-sizes", quantity::of_sizes_3_2, {"n", "reading"}, read_sizes_3_2);
  return kind;
}

}  // namespace bnv
