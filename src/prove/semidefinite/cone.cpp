#include "prove/semidefinite/cone.hpp"

#include <array>
#include <set>

#include "prove/semidefinite/echelon.hpp"

namespace bnv::classes {
namespace {

using Faces = std::map<std::size_t, Face>;
using Outcome = ConePoint::Outcome;

Cone restricted(Cone cone, const Faces& faces, Work& work) {
  for (Equation& equation : cone.equations) {
    Equation changed;
    for (auto& [cell, coefficient] : equation) {
      const auto face = faces.find(cell.block);
      if (face == faces.end()) {
        changed.emplace_hint(changed.end(), cell, std::move(coefficient));
        continue;
      }
      work.spend(std::ssize(face->second[cell.i]) * std::ssize(face->second[cell.j]) / 2);
      for (const auto& [p, u] : face->second[cell.i]) {
        for (const auto& [q, v] : face->second[cell.j]) {
          Rational& entry = changed[{cell.block, std::min(p, q), std::max(p, q)}];
          entry = entry + coefficient * u * v;
        }
      }
    }
    std::erase_if(changed, [](const auto& entry) { return entry.second.is_zero(); });
    equation = std::move(changed);
  }
  std::erase(cone.equations, Equation());
  for (const auto& [block, face] : faces) {
    cone.sizes[block] = 0;
    for (const auto& row : face) {
      if (!row.empty()) cone.sizes[block] = std::max(cone.sizes[block], row.rbegin()->first + 1);
    }
  }
  return cone;
}

// Diagonal entries that add up to zero are zero.
Faces obvious_faces(const Cone& cone) {
  std::map<std::size_t, std::set<std::size_t>> zeros;
  for (const Equation& equation : cone.equations) {
    const auto adds_up = [&](const auto& entry) {
      return entry.first.block != Cell::free_block && entry.first.i == entry.first.j &&
             entry.second.sign() == equation.begin()->second.sign();
    };
    if (!std::ranges::all_of(equation, adds_up)) continue;
    for (const auto& entry : equation) zeros[entry.first.block].insert(entry.first.i);
  }
  Faces faces;
  for (const auto& [block, rows] : zeros) {
    Face& face = faces[block] = Face(cone.sizes[block]);
    for (std::size_t i = 0, column = 0; i < face.size(); ++i) {
      if (!rows.contains(i)) face[i][column++] = 1;
    }
  }
  return faces;
}

// By completing squares; empty unless the block is positive semidefinite.
std::optional<std::vector<Square>> squares_of(const Equation& point, std::size_t block, std::size_t size,
                                              Work& work) {
  std::vector<RationalVector> m(size, RationalVector(size));
  for (auto entry = point.lower_bound({block}); entry != point.end() && entry->first.block == block; ++entry)
    m[entry->first.i][entry->first.j] = m[entry->first.j][entry->first.i] = entry->second;
  std::vector<Square> squares;
  for (;;) {
    std::size_t p = 0;
    for (std::size_t i = 0; i < size; ++i) {
      if (m[i][i].sign() < 0) return std::nullopt;
      if (m[i][i] > m[p][p]) p = i;
    }
    if (size == 0 || m[p][p].is_zero()) break;
    work.spend(std::ssize(m) * std::ssize(m) * (1 + m[p][p].bits() / 100) / 4);
    const RationalVector row = m[p];
    Square& square = squares.emplace_back(Square{row[p], row});
    for (std::size_t i = 0; i < size; ++i) {
      square.vector[i] = row[i] / row[p];
      for (std::size_t j = 0; j <= i && !row[i].is_zero(); ++j)
        m[j][i] = m[i][j] = m[i][j] - square.vector[i] * row[j];
    }
  }
  const auto is_zero = [](const RationalVector& row) { return std::ranges::all_of(row, &Rational::is_zero); };
  return std::ranges::all_of(m, is_zero) ? std::optional(std::move(squares)) : std::nullopt;
}

// Rounds the entries that are no pivots, ever finer, and solves for the pivots exactly.
ConePoint rounded(const Cone& cone, const Equation& near, const Echelon<Cell, Rational>& echelon,
                  Work& work) {
  Rational unit;
  for (const std::size_t block : cone.wanted.front()) {
    if (cone.sizes[block] > 0) unit = std::max(unit, near.at({block}));
  }
  std::vector<std::size_t> order(cone.sizes.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t block) { return cone.sizes[block]; });
  for (const char* steps : {"1", "2", "4", "12", "60", "840", "1e4", "1e6", "1e9", "1e13", "1e20", "1e30"}) {
    if (unit.sign() <= 0) break;
    const Rational grid = Rational::parse(steps);
    const Rational scale = grid / unit;
    Equation values = near;
    for (auto& entry : values) entry.second = floor(entry.second * scale + Rational(1, 2)) / grid;
    values = echelon.solved(std::move(values));
    work.spend(2 * std::ssize(values));
    ConePoint point{Outcome::found};
    const auto is_semidefinite = [&](std::size_t block) {
      std::optional<std::vector<Square>> squares = squares_of(values, block, cone.sizes[block], work);
      if (squares && !squares->empty()) point.blocks[block] = *squares;
      return squares.has_value();
    };
    const auto is_met = [&](const std::vector<std::size_t>& group) {
      return std::ranges::any_of(group, [&](std::size_t block) { return point.blocks.contains(block); });
    };
    if (!std::ranges::all_of(order, is_semidefinite) || !std::ranges::all_of(cone.wanted, is_met)) continue;
    for (auto entry = values.lower_bound({Cell::free_block}); entry != values.end(); ++entry)
      point.free[entry->first.i] = entry->second;
    return point;
  }
  return {};
}

ConePoint on_the_whole_cone(ConePoint point, const Faces& faces) {
  for (auto& [block, squares] : point.blocks) {
    for (std::size_t k = 0; faces.contains(block) && k < squares.size(); ++k) {
      RationalVector whole;
      for (const auto& row : faces.at(block)) {
        Rational& sum = whole.emplace_back();
        for (const auto& [column, entry] : row) sum = sum + entry * squares[k].vector[column];
      }
      squares[k].vector = std::move(whole);
    }
  }
  return point;
}

Echelon<Cell, Rational> echelon_of(const Cone& cone, Work& work) {
  return {cone.equations, work, [](const Cell& cell) { return cell.block != Cell::free_block; }};
}

// The equations as they were are sparser and better scaled, so they are kept where they can be.
std::vector<Equation> without_free_cells(const Cone& cone, const Echelon<Cell, Rational>& echelon) {
  const auto is_free = [](const auto& entry) { return entry.first.block == Cell::free_block; };
  std::vector<Equation> independent;
  for (const auto& [pivot, row, source] : echelon.rows) {
    if (pivot.block != Cell::free_block)
      independent.push_back(std::ranges::any_of(cone.equations[source], is_free) ? row
                                                                                 : cone.equations[source]);
  }
  return independent;
}

// A face that the numbers showed may be wrong, so after one an empty cone means nothing.
ConePoint point_at(const Cone& cone, Precision precision, Work& work, bool after_a_guess) {
  constexpr std::array<std::size_t, 3> most_equations{900, 300, 130};
  const std::size_t most = most_equations.at(static_cast<std::size_t>(precision));
  ConePoint nothing{after_a_guess ? Outcome::stuck : Outcome::there_is_none};
  for (const std::vector<std::size_t>& group : cone.wanted) {
    if (std::ranges::all_of(group, [&](std::size_t block) { return cone.sizes[block] == 0; })) return nothing;
  }
  Faces faces = obvious_faces(cone);
  if (faces.empty()) {
    if (cone.equations.size() > 3 * most) return {};
    const Echelon<Cell, Rational> echelon = echelon_of(cone, work);
    const std::vector<Equation> independent = without_free_cells(cone, echelon);
    if (independent.size() > most) return {};
    Centre centre = centre_of(independent, cone.sizes, precision, work);
    if (centre.is_empty) return nothing;
    if (!centre.point.empty()) {
      if (ConePoint point = rounded(cone, centre.point, echelon, work); point.is_found()) return point;
    }
    faces = std::move(centre.faces);
    if (faces.empty()) return {};
    after_a_guess = true;
  }
  return on_the_whole_cone(point_at(restricted(cone, faces, work), precision, work, after_a_guess), faces);
}

}  // namespace

std::optional<Rational> best_ratio(const Cone& cone, Ratio ratio, Work& work) {
  if (const Faces faces = obvious_faces(cone); !faces.empty())
    return best_ratio(restricted(cone, faces, work), ratio, work);
  if (cone.sizes[ratio.below] == 0) return std::nullopt;
  const std::vector<Equation> independent = without_free_cells(cone, echelon_of(cone, work));
  const Centre centre = centre_of(independent, cone.sizes, Precision::doubles, work);
  if (centre.point.empty() && !centre.faces.empty())
    return best_ratio(restricted(cone, centre.faces, work), ratio, work);
  return best_ratio(independent, cone.sizes, ratio, work);
}

ConePoint point_in(const Cone& cone, Precision highest, Work& work) {
  ConePoint point;
  for (const Precision precision : {Precision::doubles, Precision::doubled, Precision::quadrupled}) {
    if (precision <= highest && point.outcome == Outcome::stuck)
      point = point_at(cone, precision, work, false);
  }
  return point;
}

}  // namespace bnv::classes
