#include "models/paper/builtin.hpp"

#include <fmt/format.h>

#include <mutex>

#include "check/dynamics/listed_state.hpp"
#include "check/dynamics/model_kind.hpp"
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
  Description setup() const override;  // with the shares of the samples that claims have looked at
  std::unique_ptr<Trajectory> trajectory(Bits precision) const override;

  Real value(QuantityId quantity, Step t, Bits precision) const;

 private:
  const ProofFacts& facts(Step t) const;

  Example example_;
  std::uint64_t first_seed_;
  mutable std::mutex mutex_;
  mutable std::map<Step, ProofFacts> solved_;  // exact, so every precision shares them
};

Description ExampleModel::setup() const {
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

std::unique_ptr<Trajectory> ExampleModel::trajectory(Bits precision) const {
  return computed_trajectory(
      [this, precision](QuantityId id, Step t) { return Table{value(id, t, precision)}; },
      precision >= resolution);  // no error accumulates
}

const ProofFacts& ExampleModel::facts(Step t) const {
  const std::scoped_lock lock(mutex_);
  return solved_.try_emplace(t, example_, first_seed_ + static_cast<std::uint64_t>(t)).first->second;
}

Real ExampleModel::value(QuantityId quantity, Step t, Bits precision) const {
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

Example read_example_3_1(const ConfigNode& document) {
  Example example = theorem_3_3_example(document.get("n").integer(1, Example::most_n),
                                        document.integer_or("patches", 1, 64, 4));
  if (const ConfigNode* sigma = document.find("sigma")) example.sigma = sigma->positive_number();
  return example;
}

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

}  // namespace bnv
