#include "models/paper/identities.hpp"

#include <algorithm>
#include <numeric>

#include "circuit/system.hpp"
#include "models/paper_engine/quantities.hpp"
#include "models/paper_engine/update_rule.hpp"
#include "prove/symbolic.hpp"

namespace bnv {
namespace {

// An exact expression as a number for the update rule.
struct Symbolic {
  Algebra* algebra = nullptr;
  Polynomial value;

  Symbolic operator+(const Symbolic& other) const { return {algebra, value + other.value}; }
  Symbolic operator-(const Symbolic& other) const { return {algebra, value - other.value}; }
  Symbolic operator*(const Symbolic& other) const { return {algebra, algebra->product(value, other.value)}; }
  Symbolic operator*(long by) const { return {algebra, scaled(value, by)}; }
  Symbolic operator/(long by) const { return {algebra, scaled(value, Rational(1, by))}; }
};

class SymbolicState {
 public:
  SymbolicState(Algebra& algebra, const Shape& extents) : algebra_(algebra), extents_(extents) {
    for (std::size_t k = 0; k < extents.samples * extents.patches; ++k)
      u_.push_back(algebra.variable(2 + extents.samples + k));
    s_ = algebra.power(mean([&](std::size_t k) { return algebra.power(u_[k], 2); }), Rational(1, 2));
  }

  Polynomial quantity(QuantityId id, std::size_t entry) {
    switch (id) {
      case quantity::n: return constant(static_cast<long>(extents_.samples));
      case quantity::patches: return constant(static_cast<long>(extents_.patches));
      case quantity::eta: return algebra_.variable(0);
      case quantity::gamma: return algebra_.variable(1);
      case quantity::slope: return slope(entry);
      case quantity::u_patch: return u_[entry];
      case quantity::u_sample:
        return scaled(
            mean([&](std::size_t k) { return k / extents_.patches == entry ? u_[k] : Polynomial(); }),
            std::ssize(u_));
      case quantity::s: return s_;
      case quantity::discrepancy:
        return over_s(mean([&](std::size_t k) {
                        return mean([&](std::size_t l) { return algebra_.power(u_[k] - u_[l], 2); });
                      }),
                      2);
      case quantity::sigma_residual: return sigma_residual();
      case quantity::gain: return gain();
      default: throw Intractable("this quantity depends on more than the margins");
    }
  }

  // Whether p can be zero only where s or a loss derivative is.
  bool is_safe_divisor(const Polynomial& p) const {
    return p.size() == 1 && std::ranges::all_of(p.begin()->first, [&](const auto& factor) {
             const Atom& atom = algebra_.atom(factor.first);
             return s_.begin()->first.contains(factor.first) || atom.positive ||
                    (atom.kind == Atom::Kind::variable && atom.variable >= 2 &&
                     atom.variable < 2 + extents_.samples);
           });
  }

 private:
  Polynomial slope(std::size_t sample) { return algebra_.variable(2 + sample); }
  Polynomial over_s(const Polynomial& p, long power) {
    return algebra_.product(p, algebra_.power(s_, -power));
  }

  Polynomial mean(const std::function<Polynomial(std::size_t)>& term) const {
    Polynomial total;
    for (std::size_t k = 0; k < u_.size(); ++k) total = std::move(total) + term(k);
    return scaled(total, Rational(1, std::ssize(u_)));
  }

  // As <w*, z_k> = 1, the margins of w - <w*, w>_Sigma w* are u - mean u.
  Polynomial sigma_residual() {
    const Polynomial centre = mean([&](std::size_t k) { return u_[k]; });
    return algebra_.power(mean([&](std::size_t k) { return algebra_.power(u_[k] - centre, 2); }),
                          Rational(1, 2));
  }

  // As <z_k, w*> = 1, it is the sum of the step's weights.
  Polynomial gain() {
    std::vector<Symbolic> m;
    for (const Polynomial& u : u_) m.push_back({&algebra_, over_s(u, 1)});
    std::size_t sample = 0;
    const BasicGradient<Symbolic> gradient =
        gradient_at(m, {&algebra_, algebra_.variable(1)}, extents_.patches, [&](const Symbolic& /*output*/) {
          return Symbolic{&algebra_, slope(sample++)};
        });
    const Symbolic factor =
        gradient.w_factor({&algebra_, algebra_.variable(0)}, {&algebra_, over_s(algebra_.variable(1), 1)});
    return (factor * std::accumulate(gradient.weights.begin(), gradient.weights.end(), Symbolic{&algebra_}))
        .value;
  }

  Algebra& algebra_;
  Shape extents_;
  std::vector<Polynomial> u_;
  Polynomial s_;
};

bool is_identity(const Program& program, const Comparison& check, const Shape& extents, Work& work) {
  if (check.relation() != Relation::equal || !check.ranges.empty()) return false;
  // The quantities of one step are the parameters of a circuit, so a side must look at no other step.
  System system{.place = check.source.lhs.place};
  std::vector<std::pair<QuantityId, std::size_t>> entries;
  std::set<QuantityId> named;
  for (const NodeId side : {check.lhs.node, check.rhs.node}) {
    const NodeTraits& traits = program.traits(side);
    if (traits.lookahead > 0 || traits.names_t || !traits.awaited.empty()) return false;
    named.insert(traits.quantities.begin(), traits.quantities.end());
  }
  for (const QuantityId id : named) {
    const QuantitySpec& spec = system.parameters.emplace_back(program.vocabulary()[id]);
    if (spec.ranges.find_first_not_of("ip") != std::string_view::npos) return false;
    for (std::size_t k = 0; k < entry_count(spec.ranges, extents_of(extents)); ++k)
      entries.emplace_back(id, k);
  }
  const auto sides = unroll(system, std::array{check.source.lhs, check.source.rhs}, extents_of(extents));
  Algebra algebra(work);
  SymbolicState state(algebra, extents);
  // s^3 arrives multiplied out, as s times a polynomial, so a divisor is compared with powers of s too.
  const Polynomial s = state.quantity(quantity::s, 0);
  const auto is_safe = [&](const Polynomial& p) {
    for (long power = 0; power <= 4 && !p.empty(); ++power) {
      const Polynomial multiple = algebra.power(s, power);
      if (scaled(multiple, p.begin()->second / multiple.begin()->second) == p) return true;
    }
    return state.is_safe_divisor(p);
  };
  const SymbolicRules rules{
      [&](std::size_t k) { return state.quantity(entries[k].first, entries[k].second); },
      [&](const Polynomial& p, Need need) {
        if (need != Need::nonzero || !is_safe(p)) throw Intractable("a function may leave its domain");
      }};
  Polynomial difference = to_polynomial(sides->circuit, algebra, rules, sides->terms[0].front()) -
                          to_polynomial(sides->circuit, algebra, rules, sides->terms[1].front());
  for (int round = 0; round < 4; ++round) {
    Monomial denominators = least_exponents(difference);
    std::erase_if(denominators, [](const auto& factor) { return factor.second.sign() > 0; });
    difference = algebra.times_power(difference, denominators, -1);
  }
  return difference.empty();
}

}  // namespace

std::size_t prove_identity(const Program& program, const Form& form) {
  constexpr long most_work = 4'000'000;
  Work work(most_work);
  for (std::size_t patches = 1; patches <= identity_patches; ++patches) {
    for (std::size_t samples = 1; samples <= identity_samples; ++samples) {
      const auto holds = [&](const Comparison& check) {
        return work.attempt(most_work, [&] { return is_identity(program, check, {samples, patches}, work); });
      };
      if (!std::ranges::all_of(form.checks, holds)) return patches - 1;
    }
  }
  return identity_patches;
}

std::string identity_proof(const Program& program, std::span<const Form> forms) {
  std::size_t patches = identity_patches;
  for (const Form& form : forms) patches = std::min(patches, prove_identity(program, form));
  if (patches == 0) return {};
  return "an identity in exact arithmetic for all data with n <= " + std::to_string(identity_samples) +
         " and P <= " + std::to_string(patches);
}

}  // namespace bnv
