#include "prove/classes/example_search.hpp"

#include <algorithm>

#include "kernel/arith/ball.hpp"
#include "prove/classes/multipliers.hpp"

namespace bnv::classes {
namespace {

using Coordinates = std::map<std::size_t, RationalVector>;  // by unknown

Rational rounded_to(const Rational& x, const Rational& unit) {
  return floor(x / unit + Rational(1, 2)) * unit;
}

// The goal, if there is one, comes last and is negated.
std::vector<Fact> demands_of(const Facts& facts, const Fact* failing_goal) {
  std::vector<Fact> demands = facts.facts;
  if (failing_goal != nullptr)
    demands.push_back(
        {Linear() - failing_goal->form, failing_goal->is == Is::positive ? Is::nonnegative : Is::positive});
  for (Fact& demand : demands)
    demand.form = demand.form.changed([&](const Fraction& x) { return facts.approximately(x); });
  return demands;
}

// A least or greatest value was only bounded. It is moved until it meets one of its operands.
Example with_extremes_attained(Example example, const Facts& facts) {
  for (const std::vector<std::size_t>& group : facts.tight_groups) {
    const auto room = [&](std::size_t k) { return example.value_of(facts.facts[k].form); };
    const std::size_t nearest =
        std::ranges::min(group, {}, [&](std::size_t k) { return facts.approximately(room(k)); });
    const std::size_t id = facts.facts[nearest].origin.first;
    const Fraction move = room(nearest) / facts.facts[nearest].form[{id, none}];
    example.numbers[id] = example.numbers[id] - move;
  }
  return example;
}

// The blocks are the number 1, the Gram matrix of the basis, and the slack of each inequality.
std::optional<Example> example_in(const Coordinates& basis, const Facts& facts, const Fact* failing_goal,
                                  Precision highest, Work& work) {
  const std::size_t dimension = basis.empty() ? 0 : basis.begin()->second.size();
  Cone cone{.sizes = {1, dimension}, .wanted = {{0}}};
  for (const Fact& demand : demands_of(facts, failing_goal)) {
    Equation& equation = cone.equations.emplace_back();
    for (const auto& [key, coefficient] : demand.form.terms) {
      if (key.second == none)
        equation[key == key_of_one ? Cell{0} : Cell{Cell::free_block, key.first}] = coefficient.scale();
      if (!basis.contains(key.first) || !basis.contains(key.second)) continue;
      const RationalVector& u = basis.at(key.first);
      const RationalVector& v = basis.at(key.second);
      for (std::size_t p = 0; p < dimension; ++p) {
        for (std::size_t q = 0; q < dimension && !u[p].is_zero(); ++q) {
          if (v[q].is_zero()) continue;
          work.spend(1);
          Rational& entry = equation[{1, std::min(p, q), std::max(p, q)}];
          entry = entry + coefficient.scale() * u[p] * v[q];
        }
      }
    }
    std::erase_if(equation, [](const auto& entry) { return entry.second.is_zero(); });
    if (demand.is == Is::zero) continue;
    if (demand.is == Is::positive) cone.wanted.push_back({cone.sizes.size()});
    equation[{cone.sizes.size()}] = -1;
    cone.sizes.push_back(1);
  }
  std::erase(cone.equations, Equation());
  ConePoint point = point_in(cone, highest, work);
  if (!point.is_found()) return std::nullopt;
  const Rational one = point.blocks[0][0].weight * pow(point.blocks[0][0].vector[0], 2);
  Example example;
  for (const Square& square : point.blocks[1]) {
    example.axes.push_back(square.weight / one);
    for (const auto& [id, coordinates] : basis)
      example.vectors[id].push_back(dot(coordinates, square.vector));
  }
  for (const auto& [id, value] : point.free) example.numbers[id] = value / one;
  example = with_extremes_attained(std::move(example), facts);
  return facts.admit(example, failing_goal) ? std::optional(std::move(example)) : std::nullopt;
}

// With axes of length 1, and each number a multiple of the unit.
Example in_decimals(Example example, const Facts& facts, const Rational& unit) {
  for (std::size_t k = 0; k < example.axes.size(); ++k) {
    const Rational length = midpoint_value(sqrt(Ball(std::exchange(example.axes[k], 1), 128)));
    for (auto& entry : example.vectors) entry.second[k] = rounded_to(entry.second[k] * length, unit);
  }
  for (auto& entry : example.numbers) entry.second = rounded_to(facts.approximately(entry.second), unit);
  return with_extremes_attained(std::move(example), facts);
}

}  // namespace

// Where the facts see only differences such as w - argmin(f), the minimiser can lie at the origin.
std::optional<Example> seek_example(const Facts& facts, const Fact* failing_goal, Precision highest,
                                    Work& work) {
  std::vector<Linear> forms;
  for (Fact& demand : demands_of(facts, failing_goal)) forms.push_back(std::move(demand.form));
  const auto directions = directions_in(forms, facts, work);
  Coordinates basis;
  for (std::size_t k = 0; k < directions.size(); ++k)
    (basis[directions[k].first] = RationalVector(directions.size()))[k] = 1;
  return example_in(basis, facts, failing_goal, highest, work);
}

// The last axis is the least, so it is dropped, and the problem is solved again in the span of the others.
Example smaller_example(Example example, const Facts& facts, const Fact& failing_goal, Work& work) {
  const auto drops_an_axis = [&](const Rational& unit) {
    Coordinates basis = example.vectors;
    for (auto& [id, coordinates] : basis) {
      coordinates.pop_back();
      for (Rational& coordinate : coordinates) coordinate = rounded_to(coordinate, unit);
    }
    std::optional<Example> smaller = example_in(basis, facts, &failing_goal, Precision::doubles, work);
    if (smaller) example = std::move(*smaller);
    return smaller.has_value();
  };
  work.attempt(work.left(), [&] {
    while (example.axes.size() > 1 &&
           (drops_an_axis(Rational(1, 100)) || drops_an_axis(Rational(1, 1'000'000'000)))) {
    }
    return true;
  });
  for (long digits = 0; digits <= 16; ++digits) {
    const bool is_done = work.attempt(work.left(), [&] {
      Example shorter = in_decimals(example, facts, pow(Rational(10), -digits));
      return facts.admit(shorter, &failing_goal) && (example = std::move(shorter), true);
    });
    if (is_done) break;
  }
  return example;
}

}  // namespace bnv::classes
