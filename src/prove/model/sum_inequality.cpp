#include "prove/model/sum_inequality.hpp"

#include <algorithm>
#include <array>

#include "prove/branch_and_bound.hpp"

namespace bnv {
namespace {

// A claim about plain numbers, in which each entry of an array and each sum over an index is a variable.
class Abstraction {
 public:
  Abstraction(SumAlgebra& algebra, SumIndices indices, bool with_gradients)
      : algebra_(algebra), indices_(std::move(indices)), with_gradients_(with_gradients) {}

  // A fact about each value of an index is used for those that the goal names.
  void assume(const SumInequality& fact) {
    if (fact.each.empty()) return require(gate(fact.sum), fact.is_strict);
    for (const SumIndex index : indices_) {
      if (index.range != fact.each.back().range) continue;
      assume({algebra_.renamed(fact.sum, {fact.each.back()}, {index}),
              fact.is_strict,
              {fact.each.begin(), fact.each.end() - 1}});
    }
  }

  GateId gate(const IndexedSum& sum) {
    GateId total = Circuit::zero;
    for (const auto& [term, coefficient] : algebra_.written_out(sum, with_gradients_)) {
      GateId product = circuit_->number(coefficient);
      for (const SumTerm& component : components_of(term))
        product = circuit_->apply(Op::multiply, product, component_gate(component));
      total = circuit_->apply(Op::add, total, product);
    }
    return total;
  }

  bool proves(GateId goal, bool is_strict, long work) const {
    constexpr std::size_t most_variables = 16;
    if (domain_.size() > most_variables) return false;
    const ScalarClaim claim(circuit_, domain_, hypotheses_,
                            {{goal, is_strict ? Relation::greater : Relation::greater_equal, Circuit::zero}});
    // A point at which this is false need be no state of any run. It only ends the search.
    const auto at_point = [&](const RationalVector& point) {
      const std::vector<Real> values = claim.at(point, 256);
      const auto fails = [&](const ScalarClaim::Ordering& o) {
        return negated(o.strict ? less(values[o.smaller], values[o.larger])
                                : less_equal(values[o.smaller], values[o.larger]));
      };
      const bool applies =
          std::ranges::none_of(claim.hypotheses(), [&](const auto& o) { return possibly(fails(o)); });
      return applies && certainly(fails(claim.checks().front())) ? Verdict::refuted : Verdict::undecided;
    };
    return prove_scalar(claim, at_point, work).verdict == Verdict::proved;
  }

 private:
  void require(GateId id, bool is_strict) {
    hypotheses_.push_back({id, is_strict ? Relation::greater : Relation::greater_equal, Circuit::zero});
  }

  GateId component_gate(const SumTerm& component) {
    const auto& [factor, power] = *component.begin();
    if (std::ranges::any_of(factor.second, &SumIndex::is_bound)) return variable(component).first;
    const GateId base = factor_gate(factor);
    if (power < 0 && !circuit_->traits(base).positive && divisors_.insert(base).second)
      require(algebra_.atom(factor.first).sign == KnownSign::none ? circuit_->apply(Op::multiply, base, base)
                                                                  : base,
              true);
    return circuit_->apply(Op::power, base, circuit_->number(power));
  }

  GateId factor_gate(const SumFactor& factor) {
    const SumAtom& atom = algebra_.atom(factor.first);
    if (atom.op == Op::pi) return circuit_->pi();
    if (atom.is_a_name() && (with_gradients_ || atom.kind != SumAtom::Kind::gradient))
      return gate(algebra_.argument_of(factor));
    if (atom.kind == SumAtom::Kind::function)
      return function_gate(atom.op, gate(algebra_.argument_of(factor)));
    const auto [id, is_new] = variable({{factor, 1}});
    if (is_new && atom.kind == SumAtom::Kind::slope) domain_.back() = {"", -1, 1, false, false};
    if (is_new && atom.kind == SumAtom::Kind::extremum) {
      const SumIndex each = algebra_.fresh(atom.formals.back().range);
      const IndexedSum excess = algebra_.factor(factor) - algebra_.argument_of(factor, {each});
      assume({(atom.op == Op::greatest ? 1 : -1) * excess, false, {each}});
    }
    return id;
  }

  GateId function_gate(Op op, GateId argument) {
    const std::size_t gates = circuit_->size();
    const GateId id = circuit_->apply(op, argument);
    const Bounds& domain = primitive_of(op).domain;
    if (id < gates || circuit_->is_safe((*circuit_)[id])) return id;
    if (domain.lower)
      require(circuit_->apply(Op::subtract, argument, circuit_->number(*domain.lower)), domain.is_open);
    if (domain.upper)
      require(circuit_->apply(Op::subtract, circuit_->number(*domain.upper), argument), domain.is_open);
    return id;
  }

  std::pair<GateId, bool> variable(const SumTerm& term) {
    const auto [entry, is_new] = variables_.try_emplace(term, domain_.size());
    if (is_new) {
      const KnownSign sign = algebra_.sign_of({{term, 1}});
      domain_.push_back({.lower = sign == KnownSign::none ? std::nullopt : std::optional(Rational()),
                         .lower_open = sign != KnownSign::nonnegative});
    }
    return {circuit_->input(GateKind::parameter, entry->second), is_new};
  }

  SumAlgebra& algebra_;
  SumIndices indices_;
  bool with_gradients_;
  std::shared_ptr<Circuit> circuit_ = std::make_shared<Circuit>();
  Box domain_;
  std::map<SumTerm, std::size_t> variables_;
  std::set<GateId> divisors_;
  std::vector<GateComparison> hypotheses_;
};

// Such as the terms with dot(w, g), where the gradient g is orthogonal to w.
IndexedSum without_vanishing_sums(SumAlgebra& algebra, IndexedSum sum) {
  std::map<SumTerm, bool> vanishes;
  std::erase_if(sum, [&](const auto& entry) {
    return std::ranges::any_of(components_of(entry.first), [&](const SumTerm& component) {
      if (!vanishes.contains(component)) vanishes[component] = algebra.is_zero({{component, 1}});
      return vanishes[component];
    });
  });
  return sum;
}

// If each term sums over one index of the same range: what stands under that sum.
std::optional<IndexedSum> summand_of(SumAlgebra& algebra, const IndexedSum& sum) {
  std::set<SumIndex> all;
  for (const auto& entry : sum) {
    std::set<SumIndex> bound;
    for (const auto& factor : entry.first)
      std::ranges::copy_if(factor.first.second, std::inserter(bound, bound.end()), &SumIndex::is_bound);
    all.insert(bound.begin(), bound.end());
    if (bound.size() != 1 || all.size() != 1) return std::nullopt;
  }
  if (all.empty()) return std::nullopt;
  const SumIndex index = algebra.fresh(all.begin()->range);
  IndexedSum summand;
  for (const auto& [term, coefficient] : sum) {
    IndexedSum product = SumAlgebra::number(coefficient);
    for (auto [factor, power] : std::vector<std::pair<SumFactor, long>>(term.begin(), term.end())) {
      std::ranges::replace(factor.second, *all.begin(), index);
      product = algebra.product(product, algebra.factor(factor, power));
    }
    summand = std::move(summand) + product;
  }
  return summand;
}

// For the newest entry of the state in which the sum is quadratic: its coefficients, from the constant one
// up.
std::optional<std::array<IndexedSum, 3>> quadratic_coefficients(const SumAlgebra& algebra,
                                                                const IndexedSum& sum) {
  std::map<SumFactor, std::pair<long, long>, std::greater<>> powers;  // the least and the greatest
  for (const auto& entry : sum) {
    for (const auto& [factor, power] : entry.first)
      powers[factor] = {std::min(powers[factor].first, power), std::max(powers[factor].second, power)};
  }
  for (const auto& [x, range] : powers) {
    if (range != std::pair(0L, 2L) || !algebra.atom(x.first).is_state ||
        std::ranges::any_of(x.second, &SumIndex::is_bound))
      continue;
    std::array<IndexedSum, 3> parts;
    for (auto [term, coefficient] : std::vector<std::pair<SumTerm, Rational>>(sum.begin(), sum.end())) {
      const auto power = term.extract(x);
      parts.at(power ? static_cast<std::size_t>(power.mapped()) : 0)[term] = coefficient;
    }
    return parts;
  }
  return std::nullopt;
}

struct Attempt {
  SumAlgebra& algebra;
  const std::vector<SumInequality>& facts;
  SumIndices indices;
  bool with_gradients;
  long budget;
  int tries_left = 12;

  // a x^2 + b x + c is not negative if a, c and 4 a c - b^2 are not. That rids the prover of the states.
  bool proves(const IndexedSum& sum, bool is_strict) {
    if (!is_strict && algebra.sign_of(sum) != KnownSign::none) return true;
    if (const auto parts = is_strict ? std::nullopt : quadratic_coefficients(algebra, sum)) {
      const auto& [c, b, a] = *parts;
      if (proves(a, false) && proves(c, false) &&
          (b.empty() || proves(4 * algebra.product(a, c) - algebra.product(b, b), false)))
        return true;
    }
    if (--tries_left < 0) return false;
    Abstraction plain(algebra, indices, with_gradients);
    for (const SumInequality& fact : facts) plain.assume(fact);
    return plain.proves(plain.gate(sum), is_strict, budget);
  }
};

}  // namespace

// First the gradients keep their names, so that a squared gradient shows as a square.
bool follows_from(SumAlgebra& algebra, const std::vector<SumInequality>& facts, const SumInequality& goal,
                  long budget) {
  std::set<IndexedSum> tried;
  for (const bool with_gradients : {false, true}) {
    const IndexedSum whole = without_vanishing_sums(algebra, algebra.written_out(goal.sum, with_gradients));
    if (algebra.sign_of(whole) >= (goal.is_strict ? KnownSign::positive : KnownSign::nonnegative))
      return true;
    for (const IndexedSum& sum : {whole, summand_of(algebra, whole).value_or(whole)}) {
      if (tried.insert(sum).second &&
          Attempt{algebra, facts, free_indices(sum), with_gradients, budget}.proves(sum, goal.is_strict))
        return true;
    }
  }
  return false;
}

}  // namespace bnv
