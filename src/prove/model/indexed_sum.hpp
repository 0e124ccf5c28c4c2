// Polynomials with sums over indices, such as sum(i, k: x[i, k]^2*w[k]) - 2*eta*n, for all sizes at once.
//
// Whatever is no polynomial is an atom with the subscripts that it depends on. Two sums that differ only in
// the order of their terms and factors, or in the names of their bound indices, are equal as C++ values.
// Every operation here is an identity wherever the functions are defined and the divisors are not 0.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "kernel/language/functions.hpp"
#include "kernel/language/vocabulary.hpp"
#include "prove/work.hpp"

namespace bnv {

struct SumIndex {
  Range range;
  long id = 0;  // negative if the term sums over it

  bool is_bound() const { return id < 0; }
  auto operator<=>(const SumIndex&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

using SumIndices = std::vector<SumIndex>;
using SumFactor = std::pair<std::size_t, SumIndices>;  // an atom and its subscripts
using SumTerm = std::map<SumFactor, long>;             // with their powers
using IndexedSum = std::map<SumTerm, Rational>;

enum class KnownSign : std::uint8_t { none, nonnegative, positive };

struct SumAtom {
  enum class Kind : std::uint8_t {
    unknown,   // any number, within its sign; a parameter, for example
    function,  // `op` of the argument
    name,      // the argument itself, which is written out only when need be
    gradient,  // a name for an entry of a gradient
    frozen,    // a name that counts as a constant in a derivative
    extremum,  // `op` of the argument over its last formal index
    slope,     // that of abs at the argument. It may be anything from -1 to 1, so that it covers a kink
    total,     // of the argument over the earlier steps
  };
  Kind kind = Kind::unknown;
  Op op = Op::number;
  SumIndices formals;  // the subscripts, as the argument calls them
  IndexedSum argument;
  KnownSign sign = KnownSign::none;
  bool is_state = false;  // of the present step

  bool is_a_name() const { return kind == Kind::name || kind == Kind::gradient || kind == Kind::frozen; }
};

IndexedSum operator+(IndexedSum a, const IndexedSum& b);
IndexedSum operator*(const Rational& factor, IndexedSum sum);
inline IndexedSum operator-(IndexedSum a, const IndexedSum& b) { return std::move(a) + -1 * b; }

SumIndices free_indices(const IndexedSum& sum);

// The groups of factors that share bound indices, each numbered as if it stood alone. The term is their
// product.
std::vector<SumTerm> components_of(const SumTerm& term);

// It spends `work`, and throws Intractable for a division by 0 or a term with too many indices.
class SumAlgebra {
 public:
  explicit SumAlgebra(Work& work);

  const SumAtom& atom(std::size_t id) const { return atoms_[id]; }
  std::size_t add(SumAtom atom);  // equal to no other, as far as anyone knows
  SumIndex fresh(Range range) { return {range, next_index_++}; }
  SumIndex fixed(Range range, const Rational& position);  // two of these are known to differ

  static IndexedSum number(const Rational& value);
  IndexedSum pi() { return factor({pi_, {}}); }
  IndexedSum size(Range range, long power = 1);
  IndexedSum delta(SumIndex a, SumIndex b) { return factor({0, {a, b}}); }
  IndexedSum factor(const SumFactor& factor, long power = 1);
  IndexedSum apply(Op op, const IndexedSum& x);
  IndexedSum apply(Op op, const IndexedSum& a, const IndexedSum& b);
  IndexedSum product(const IndexedSum& a, const IndexedSum& b);
  IndexedSum total(const SumIndices& indices, const IndexedSum& sum);
  IndexedSum renamed(const IndexedSum& sum, const SumIndices& from, const SumIndices& to);

  // The atom of that kind and argument. `inner` is the index that an extremum runs over.
  IndexedSum atom_of(SumAtom::Kind kind, const IndexedSum& argument, Op op = Op::number,
                     const SumIndices& inner = {});
  IndexedSum argument_of(const SumFactor& factor, const SumIndices& inner = {});

  KnownSign sign_of(const IndexedSum& sum) const;  // as far as it shows term by term

  // By that entry. The atoms of `held` count as independent of it.
  IndexedSum derivative(const IndexedSum& sum, const SumFactor& by, const std::set<std::size_t>& held);
  bool has_met_a_kink() const {
    return has_met_a_kink_;
  }  // some derivative has, and is right away from it only

  IndexedSum written_out(IndexedSum sum, bool with_gradients);  // its names, unless they divide
  bool is_zero(IndexedSum sum);                                 // false if that was not shown

 private:
  struct OpenTerm {
    SumIndices bound;  // under fresh names
    SumTerm factors;
  };

  OpenTerm opened(const SumTerm& term);
  void add_term(OpenTerm term, const Rational& coefficient, IndexedSum& sum);
  bool resolve_a_delta(OpenTerm& term) const;
  SumTerm numbered(const SumTerm& term, const SumIndices& bound);
  std::size_t size_atom(Range range);
  IndexedSum power(const IndexedSum& base, const Rational& exponent);
  IndexedSum lowered(const IndexedSum& sum, std::size_t atom, long floor);
  IndexedSum slope_of(const SumFactor& factor, const SumFactor& by, const std::set<std::size_t>& held);

  Work& work_;
  std::deque<SumAtom> atoms_;  // each after those of its argument. The first is Kronecker's delta
  std::map<std::tuple<SumAtom::Kind, Op, SumIndices, IndexedSum>, std::size_t> known_;
  std::map<Range, std::size_t> sizes_;
  std::map<std::pair<Range, Rational>, SumIndex> positions_;
  std::set<SumIndex> fixed_;
  std::size_t pi_;
  long next_index_ = 100;  // the ids below are those of formal indices
  bool has_met_a_kink_ = false;
};

}  // namespace bnv
