// For a small model: a trajectory from a function that lists all the values of the next state.
#pragma once

#include <algorithm>
#include <functional>
#include <map>

#include "check/dynamics/search_space.hpp"

namespace bnv {

// By quantity, or by the position of a variable.
template <class Number>
using Listing = std::map<std::size_t, std::vector<Number>>;

template <class Number>
using StateOf = std::conditional_t<std::is_same_v<Number, Real>, State, BasicState<Number>>;
template <class Number>
using TrajectoryOf = std::conditional_t<std::is_same_v<Number, Real>, Trajectory, Simulation>;

template <class Number>
class ListedValues : public StateOf<Number> {
 public:
  explicit ListedValues(Listing<Number> values) : values_(std::move(values)) {}
  std::vector<Number> quantity(QuantityId id) const override { return values_.at(id); }
  Number variable(std::size_t position) const override { return values_.at(position).front(); }

 protected:
  Listing<Number> values_;
};

class ListedState final : public ListedValues<Real> {
 public:
  using ListedValues::ListedValues;
  bool is_resolved() const override {
    return std::ranges::all_of(
        values_, [](const auto& entry) { return entry.second.front().ball().accuracy() >= resolution; });
  }
};

template <class Number>
std::unique_ptr<TrajectoryOf<Number>> listed_trajectory(std::function<Listing<Number>()> produce) {
  struct Listed final : TrajectoryOf<Number> {
    std::function<Listing<Number>()> list;
    std::unique_ptr<StateOf<Number>> next() override {
      return std::make_unique<
          std::conditional_t<std::is_same_v<Number, Real>, ListedState, ListedValues<Number>>>(list());
    }
  };
  auto trajectory = std::make_unique<Listed>();
  trajectory->list = std::move(produce);
  return trajectory;
}

// For a model whose values are costly, and follow from t alone.
inline std::unique_ptr<Trajectory> computed_trajectory(std::function<Table(QuantityId, Step)> compute,
                                                       bool resolved) {
  struct Computed final : Trajectory, State {
    std::function<Table(QuantityId, Step)> value;
    bool resolved = true;
    Step t = -1;
    std::unique_ptr<State> next() override { return ++t, std::make_unique<Computed>(*this); }
    Table quantity(QuantityId id) const override { return value(id, t); }
    bool is_resolved() const override { return resolved; }
  };
  auto trajectory = std::make_unique<Computed>();
  trajectory->value = std::move(compute);
  trajectory->resolved = resolved;
  return trajectory;
}

}  // namespace bnv
