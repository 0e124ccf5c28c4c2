// Sparse Gaussian elimination over an exact field.
#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <vector>

#include "prove/work.hpp"

namespace bnv::classes {

// Each row is a linear equation whose right side is 0.
template <class Column, class Number>
struct Echelon {
  using Row = std::map<Column, Number>;

  struct Pivoted {
    Column pivot;
    Row row;  // 1 at the pivot, and 0 at the pivots before it
    std::size_t source = 0;
  };

  // A row's pivot is its column of the least `rank`; among those, one that few rows have. Short rows go first
  // if `reorder` is set. `tidy` is applied to each entry that is computed.
  template <class Rank, class Tidy = std::identity>
  Echelon(const std::vector<Row>& equations, Work& work, Rank rank, bool reorder = true, Tidy tidy = {}) {
    std::map<Column, long> uses;
    for (const Row& row : equations) {
      for (const auto& entry : row) ++uses[entry.first];
    }
    std::vector<std::size_t> order(equations.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    if (reorder) std::ranges::stable_sort(order, {}, [&](std::size_t k) { return equations[k].size(); });
    for (const std::size_t source : order) {
      Row row = equations[source];
      for (const Pivoted& earlier : rows) {
        const auto found = row.find(earlier.pivot);
        if (found == row.end()) continue;
        const Number factor = found->second;
        work.spend(std::ssize(earlier.row) * cost_of(factor) / 3);
        for (const auto& [column, entry] : earlier.row) {
          Number& target = row[column];
          target = tidy(target - factor * entry);
          if (target.is_zero()) row.erase(column);
        }
      }
      if (row.empty()) continue;
      const auto preference = [&](const auto& entry) {
        return std::pair(rank(entry.first), uses[entry.first]);
      };
      const auto [pivot, leading] = *std::ranges::min_element(row, {}, preference);
      const Number inverse = tidy(1 / leading);
      for (auto& entry : row) entry.second = tidy(entry.second * inverse);
      rows.push_back({pivot, std::move(row), source});
    }
  }

  // Gives each pivot the value that solves the equations. A column without a value has 0.
  Row solved(Row values) const {
    for (auto each = rows.rbegin(); each != rows.rend(); ++each) {
      Number sum;
      for (const auto& [column, entry] : each->row) {
        const auto known = values.find(column);
        if (known != values.end() && column != each->pivot && !known->second.is_zero())
          sum = sum - entry * known->second;
      }
      values[each->pivot] = std::move(sum);
    }
    return values;
  }

  std::vector<Pivoted> rows;

 private:
  static long cost_of(const Number& x) {
    if constexpr (requires { x.bits(); }) {
      return 1 + x.bits() / 40;
    } else {
      return 6 * x.size();
    }
  }
};

}  // namespace bnv::classes
