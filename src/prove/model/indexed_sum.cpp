#include "prove/model/indexed_sum.hpp"

#include <algorithm>

namespace bnv {
namespace {

constexpr std::size_t most_linked_indices = 6;  // each order of them is tried

template <class Rename>
SumTerm with_indices(const SumTerm& term, Rename rename) {
  SumTerm result;
  for (const auto& [factor, power] : term) {
    SumFactor moved = factor;
    std::ranges::transform(moved.second, moved.second.begin(), rename);
    const bool is_delta = moved.first == 0;  // which is symmetric, and is its own square
    if (is_delta) std::ranges::sort(moved.second);
    long& total = result[moved];
    total = is_delta ? 1 : total + power;
    if (total == 0) result.erase(moved);
  }
  return result;
}

SumTerm with_indices(const SumTerm& term, const SumIndices& from, const SumIndices& to) {
  return with_indices(term, [&](SumIndex index) {
    const auto found = std::ranges::find(from, index);
    return found == from.end() ? index : to[static_cast<std::size_t>(found - from.begin())];
  });
}

SumIndices indices_of(const SumTerm& term, bool bound) {
  std::set<SumIndex> indices;
  for (const auto& entry : term)
    std::ranges::copy_if(entry.first.second, std::inserter(indices, indices.end()),
                         [&](SumIndex index) { return index.is_bound() == bound; });
  return {indices.begin(), indices.end()};
}

// The same ranges, with the ids first, first + step, and so on.
SumIndices counted_from(SumIndices indices, long first, long step) {
  for (SumIndex& index : indices) index.id = std::exchange(first, first + step);
  return indices;
}

void multiply(SumTerm& term, const SumFactor& factor, long power) {
  if ((term[factor] += power) == 0) term.erase(factor);
}

}  // namespace

IndexedSum operator+(IndexedSum a, const IndexedSum& b) {
  for (const auto& [term, coefficient] : b) {
    if ((a[term] = a[term] + coefficient).is_zero()) a.erase(term);
  }
  return a;
}

IndexedSum operator*(const Rational& factor, IndexedSum sum) {
  for (auto& entry : sum) entry.second = entry.second * factor;
  return factor.is_zero() ? IndexedSum() : sum;
}

SumIndices free_indices(const IndexedSum& sum) {
  std::set<SumIndex> indices;
  for (const auto& entry : sum)
    std::ranges::copy(indices_of(entry.first, false), std::inserter(indices, indices.end()));
  return {indices.begin(), indices.end()};
}

std::vector<SumTerm> components_of(const SumTerm& term) {
  std::vector<SumTerm> components;
  for (const auto& entry : term) {
    SumTerm joined{entry};
    std::erase_if(components, [&](const SumTerm& other) {
      const SumIndices& own = entry.first.second;
      const SumIndices bound = indices_of(other, true);
      const bool is_linked = std::ranges::find_first_of(own, bound) != own.end();
      if (is_linked) joined.insert(other.begin(), other.end());
      return is_linked;
    });
    components.push_back(std::move(joined));
  }
  for (SumTerm& component : components) {
    SumIndices bound = indices_of(component, true);
    std::ranges::sort(bound, std::greater(), &SumIndex::id);
    component = with_indices(component, bound, counted_from(bound, -1, -1));
  }
  return components;
}

SumAlgebra::SumAlgebra(Work& work)
    : work_(work),
      atoms_{{.sign = KnownSign::nonnegative}},
      pi_(add({.op = Op::pi, .sign = KnownSign::positive})) {}

std::size_t SumAlgebra::add(SumAtom atom) {
  atoms_.push_back(std::move(atom));
  return atoms_.size() - 1;
}

SumIndex SumAlgebra::fixed(Range range, const Rational& position) {
  const SumIndex index = positions_.try_emplace({range, position}, fresh(range)).first->second;
  return *fixed_.insert(index).first;
}

std::size_t SumAlgebra::size_atom(Range range) {
  if (!sizes_.contains(range)) sizes_[range] = add({.sign = KnownSign::positive});
  return sizes_[range];
}

IndexedSum SumAlgebra::number(const Rational& value) { return value * IndexedSum{{SumTerm(), 1}}; }
IndexedSum SumAlgebra::size(Range range, long power) { return factor({size_atom(range), {}}, power); }

IndexedSum SumAlgebra::factor(const SumFactor& factor, long power) {
  IndexedSum sum;
  add_term({{}, {{factor, power}}}, 1, sum);
  return sum;
}

SumAlgebra::OpenTerm SumAlgebra::opened(const SumTerm& term) {
  const SumIndices bound = indices_of(term, true);
  SumIndices names;
  for (const SumIndex index : bound) names.push_back(fresh(index.range));
  return {names, with_indices(term, bound, names)};
}

// Summing over one index of a delta puts the other in its place.
bool SumAlgebra::resolve_a_delta(OpenTerm& term) const {
  for (auto entry = term.factors.begin(); entry != term.factors.end() && entry->first.first == 0; ++entry) {
    SumIndex from = entry->first.second[0];
    SumIndex to = entry->first.second[1];
    if (std::ranges::count(term.bound, from) == 0) std::swap(from, to);
    if (from != to && std::erase(term.bound, from) == 0) continue;
    term.factors.erase(entry);
    term.factors = with_indices(term.factors, {from}, {to});
    return true;
  }
  return false;
}

// Each group of linked factors gets the numbering that makes it least, and the groups are put in order.
SumTerm SumAlgebra::numbered(const SumTerm& term, const SumIndices& bound) {
  std::vector<SumTerm> components = components_of(with_indices(term, bound, counted_from(bound, -1, -1)));
  for (SumTerm& component : components) {
    SumIndices order = indices_of(component, true);
    if (order.size() > most_linked_indices) throw Intractable("too many indices are linked");
    const SumIndices names = counted_from(order, -1, -1);
    const SumTerm original = std::exchange(component, with_indices(component, order, names));
    while (std::next_permutation(order.begin(), order.end())) {
      if (!std::ranges::equal(order, names, {}, &SumIndex::range, &SumIndex::range)) continue;
      work_.spend(std::ssize(original));
      component = std::min(component, with_indices(original, order, names));
    }
  }
  std::sort(components.begin(), components.end());
  SumTerm result;
  long used = 0;
  for (const SumTerm& component : components) {
    result.merge(with_indices(component, [&](SumIndex index) {
      return SumIndex{index.range, index.is_bound() ? index.id - used : index.id};
    }));
    used += std::ssize(indices_of(component, true));
  }
  return result;
}

void SumAlgebra::add_term(OpenTerm term, const Rational& coefficient, IndexedSum& sum) {
  work_.spend(2 + 3 * std::ssize(term.factors) + coefficient.bits() / 100);
  term.factors = with_indices(term.factors, std::identity());
  while (resolve_a_delta(term)) continue;
  for (const auto& [factor, power] : term.factors) {
    if (factor.first == 0 && fixed_.contains(factor.second[0]) && fixed_.contains(factor.second[1])) return;
    if (std::abs(power) > 1'000'000) throw Intractable("a power is too high");
  }
  const SumIndices named = indices_of(term.factors, false);
  std::erase_if(term.bound, [&](SumIndex index) {
    const bool is_idle = std::ranges::count(named, index) == 0;
    if (is_idle) multiply(term.factors, {size_atom(index.range), {}}, 1);
    return is_idle;
  });
  sum = std::move(sum) +
        IndexedSum{{term.bound.empty() ? term.factors : numbered(term.factors, term.bound), coefficient}};
}

IndexedSum SumAlgebra::product(const IndexedSum& a, const IndexedSum& b) {
  IndexedSum result;
  for (const auto& [first, left] : a) {
    const OpenTerm start = opened(first);
    for (const auto& [second, right] : b) {
      OpenTerm term = opened(second);
      term.bound.insert(term.bound.end(), start.bound.begin(), start.bound.end());
      for (const auto& [factor, power] : start.factors) multiply(term.factors, factor, power);
      add_term(std::move(term), left * right, result);
    }
  }
  return result;
}

IndexedSum SumAlgebra::total(const SumIndices& indices, const IndexedSum& sum) {
  IndexedSum result;
  for (const auto& [closed, coefficient] : sum) {
    OpenTerm term = opened(closed);
    term.bound.insert(term.bound.end(), indices.begin(), indices.end());
    add_term(std::move(term), coefficient, result);
  }
  return result;
}

IndexedSum SumAlgebra::renamed(const IndexedSum& sum, const SumIndices& from, const SumIndices& to) {
  IndexedSum result;
  for (const auto& [closed, coefficient] : sum) {
    const OpenTerm term = opened(closed);
    add_term({term.bound, with_indices(term.factors, from, to)}, coefficient, result);
  }
  return result;
}

// The subscripts are put in the order that makes the argument least, so that it is found again under other
// names.
IndexedSum SumAlgebra::atom_of(SumAtom::Kind kind, const IndexedSum& argument, Op op,
                               const SumIndices& inner) {
  SumIndices order = free_indices(argument);
  std::erase_if(order, [&](SumIndex index) { return std::ranges::count(inner, index) > 0; });
  if (order.size() > most_linked_indices) throw Intractable("too many indices are linked");
  SumAtom atom{.kind = kind, .op = op};
  std::optional<SumIndices> subscripts;
  do {
    if (!std::ranges::is_sorted(order, {}, &SumIndex::range)) continue;
    SumIndices all = order;
    all.insert(all.end(), inner.begin(), inner.end());
    atom.formals = counted_from(all, 0, 1);
    if (IndexedSum candidate = renamed(argument, all, atom.formals);
        !subscripts || candidate < atom.argument) {
      atom.argument = std::move(candidate);
      subscripts = order;
    }
  } while (std::next_permutation(order.begin(), order.end()));

  if (kind == SumAtom::Kind::function) {
    const std::optional<long> least = primitive_of(op).values.lower;
    const bool keeps_sign = (op == Op::sqrt || op == Op::abs) && sign_of(argument) == KnownSign::positive;
    if (least >= 0)
      atom.sign = least > 0 || op == Op::exp || keeps_sign ? KnownSign::positive : KnownSign::nonnegative;
  } else if (kind != SumAtom::Kind::slope) {
    atom.sign = kind == SumAtom::Kind::total ? std::min(sign_of(argument), KnownSign::nonnegative)
                                             : sign_of(argument);
  }
  const auto [entry, is_new] = known_.try_emplace({kind, op, atom.formals, atom.argument}, atoms_.size());
  if (is_new) add(std::move(atom));
  return factor({entry->second, subscripts.value()});
}

IndexedSum SumAlgebra::argument_of(const SumFactor& factor, const SumIndices& inner) {
  SumIndices subscripts = factor.second;
  subscripts.insert(subscripts.end(), inner.begin(), inner.end());
  return renamed(atoms_[factor.first].argument, atoms_[factor.first].formals, subscripts);
}

KnownSign SumAlgebra::sign_of(const IndexedSum& sum) const {
  KnownSign result = KnownSign::nonnegative;
  for (const auto& [term, coefficient] : sum) {
    KnownSign sign = coefficient.sign() > 0 ? KnownSign::positive : KnownSign::none;
    for (const auto& [factor, power] : term)
      sign = std::min(sign, std::max(atoms_[factor.first].sign,
                                     power % 2 == 0 ? KnownSign::nonnegative : KnownSign::none));
    if (sign == KnownSign::none) return sign;
    result = std::max(result, sign);
  }
  return result;
}

IndexedSum SumAlgebra::apply(Op op, const IndexedSum& x) {
  return op == Op::negate ? -1 * x : atom_of(SumAtom::Kind::function, x, op);
}

IndexedSum SumAlgebra::power(const IndexedSum& base, const Rational& exponent) {
  constexpr long highest_power = 64;
  if (abs(exponent) > highest_power) throw Intractable("a power is too high");
  if (!exponent.is_integer()) return power(apply(Op::sqrt, base), 2 * exponent);
  const long count = exponent.to_long().value();
  if (count >= 0) return count == 0 ? number(1) : product(base, power(base, count - 1));
  if (base.empty()) throw Intractable("a division by 0");
  const auto& [term, coefficient] = *base.begin();
  const bool is_one_product =
      base.size() == 1 && indices_of(term, true).empty() && (term.empty() || term.begin()->first.first != 0);
  if (!is_one_product) return power(atom_of(SumAtom::Kind::name, base), count);
  SumTerm inverse = term;
  for (auto& entry : inverse) entry.second *= count;
  return {{inverse, pow(coefficient, count)}};
}

IndexedSum SumAlgebra::apply(Op op, const IndexedSum& a, const IndexedSum& b) {
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return product(a, b);
    case Op::divide: return product(a, power(b, -1));
    case Op::min: return Rational(1, 2) * (a + b - apply(Op::abs, a - b));
    case Op::max: return Rational(1, 2) * (a + b + apply(Op::abs, a - b));
    default: break;
  }
  if (b.empty()) return number(1);
  if (b.size() == 1 && b.begin()->first.empty() && (2 * b.begin()->second).is_integer())
    return power(a, b.begin()->second);
  if (sign_of(a) != KnownSign::positive) throw Intractable("a power whose base may not be positive");
  return apply(Op::exp, product(b, apply(Op::log, a)));
}

IndexedSum SumAlgebra::slope_of(const SumFactor& factor, const SumFactor& by,
                                const std::set<std::size_t>& held) {
  using Kind = SumAtom::Kind;
  const SumAtom& atom = atoms_[factor.first];
  if (factor.first == by.first) {
    IndexedSum result = number(1);
    for (std::size_t k = 0; k < by.second.size(); ++k)
      result = product(result, delta(factor.second[k], by.second[k]));
    return result;
  }
  if (factor.first < by.first || held.contains(factor.first) || atom.kind == Kind::unknown ||
      atom.kind == Kind::frozen || atom.kind == Kind::total)
    return {};
  const SumIndices inner =
      atom.kind == Kind::extremum ? SumIndices{fresh(atom.formals.back().range)} : SumIndices();
  const IndexedSum argument = argument_of(factor, inner);
  IndexedSum below = derivative(argument, by, held);
  if (below.empty() || atom.is_a_name()) return below;
  if (atom.kind == Kind::extremum) throw Intractable("a derivative of an extremum over indices");
  has_met_a_kink_ = has_met_a_kink_ || atom.kind == Kind::slope || atom.op == Op::abs ||
                    atom.op == Op::floor ||
                    (is_partial(atom.op) && !primitive_of(atom.op).domain.is_open &&
                     !(atom.op == Op::sqrt && atom.sign == KnownSign::positive));
  if (atom.kind == Kind::slope) return {};
  if (atom.op == Op::abs) return product(atom_of(Kind::slope, argument), below);
  return product(
      evaluate(primitive_of(atom.op).derivative, std::vector{argument, this->factor(factor)}, *this), below);
}

IndexedSum SumAlgebra::derivative(const IndexedSum& sum, const SumFactor& by,
                                  const std::set<std::size_t>& held) {
  IndexedSum result;
  for (const auto& [closed, coefficient] : sum) {
    const OpenTerm term = opened(closed);
    for (const auto& [factor, power] : term.factors) {
      const IndexedSum slope = slope_of(factor, by, held);
      SumTerm rest = term.factors;
      multiply(rest, factor, -1);
      result = std::move(result) + total(term.bound, product({{rest, coefficient * power}}, slope));
    }
  }
  return result;
}

// Brings each power of the atom down toward `floor`: a name to its argument, and the square of a root or of
// an absolute value to what that is.
IndexedSum SumAlgebra::lowered(const IndexedSum& sum, std::size_t atom, long floor) {
  const long step = atoms_[atom].is_a_name() ? 1 : 2;
  IndexedSum done;
  for (IndexedSum pending = sum; !pending.empty();) {
    for (const auto& [closed, coefficient] : std::exchange(pending, {})) {
      OpenTerm term = opened(closed);
      if (atoms_[atom].formals.empty()) term.factors.try_emplace({atom, {}}, 0);
      const auto high = std::ranges::find_if(term.factors, [&](const auto& entry) {
        return entry.first.first == atom && entry.second >= floor + step;
      });
      if (high == term.factors.end()) {
        done = std::move(done) + IndexedSum{{closed, coefficient}};
        continue;
      }
      const SumFactor factor = high->first;
      const IndexedSum argument = argument_of(factor);
      multiply(term.factors, factor, -step);
      pending = std::move(pending) +
                total(term.bound, product({{term.factors, coefficient}},
                                          power(argument, atoms_[atom].op == Op::abs ? 2 : 1)));
    }
  }
  return done;
}

IndexedSum SumAlgebra::written_out(IndexedSum sum, bool with_gradients) {
  for (std::size_t id = atoms_.size(); id-- > 0;) {
    const SumAtom& atom = atoms_[id];
    const bool is_root = atom.kind == SumAtom::Kind::function && (atom.op == Op::sqrt || atom.op == Op::abs);
    if ((is_root || atom.is_a_name()) && (with_gradients || atom.kind != SumAtom::Kind::gradient))
      sum = lowered(sum, id, 0);
  }
  return sum;
}

// Once each atom has only its least power, and for a root the next, equal terms are written alike. The newest
// atoms go first, so that much cancels before it is written out.
bool SumAlgebra::is_zero(IndexedSum sum) {
  for (std::size_t id = atoms_.size(); id-- > 0 && !sum.empty();) {
    const SumAtom& atom = atoms_[id];
    if (!atom.is_a_name() &&
        (atom.kind != SumAtom::Kind::function || (atom.op != Op::sqrt && atom.op != Op::abs)))
      continue;
    std::optional<long> floor;
    for (const auto& entry : sum) {
      for (const auto& [factor, power] : entry.first) {
        if (factor.first == id) floor = std::min(floor.value_or(0), power);
      }
    }
    if (floor) sum = lowered(sum, id, *floor);
  }
  return sum.empty();
}

}  // namespace bnv
