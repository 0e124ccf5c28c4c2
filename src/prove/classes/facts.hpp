// What is known of a method once it has been run on symbols, and the check of a proof or of an example from
// those facts. Every fact is linear in function values and in dot products of vectors that are otherwise
// unknown. Its coefficients are fractions in the parameters.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "kernel/language/formula.hpp"
#include "prove/classes/fraction.hpp"

namespace bnv::classes {

// Two unknowns for their dot product; one and `none` for a number or a vector; and `none` twice for 1.
constexpr std::size_t none = SIZE_MAX;
using Key = std::pair<std::size_t, std::size_t>;
constexpr Key key_of_one{none, none};

// A number or a vector. The product of two vectors is their dot product.
struct Linear {
  Linear(const Fraction& plain = {}) { add(key_of_one, plain); }
  static Linear of(Key key, const Fraction& coefficient = 1);

  void add(Key key, const Fraction& coefficient);
  bool is_zero() const { return terms.empty(); }
  bool is_plain() const { return is_zero() || terms.begin()->first == key_of_one; }  // it has no unknown
  Fraction operator[](Key key) const { return terms.contains(key) ? terms.at(key) : Fraction(); }
  Fraction plain() const { return (*this)[key_of_one]; }
  Symbols symbols() const;
  long size() const;
  bool operator==(const Linear&) const = default;

  template <class Change>
  Linear changed(Change change) const {
    Linear result;
    for (const auto& [key, coefficient] : terms) result.add(key, change(coefficient));
    return result;
  }

  std::map<Key, Fraction> terms;  // none is zero
};

Linear operator+(Linear a, const Linear& b);
Linear operator-(Linear a, const Linear& b);
Linear operator*(const Linear& a, const Linear& b);

enum class Is : std::uint8_t { nonnegative, positive, zero };

// weight * facts * scalar^2 * |vector|^2, where a vector that is zero is left out. The weight is positive,
// unless one of the facts is an equation.
struct Summand {
  Fraction weight = 1;
  std::vector<std::size_t> facts;
  Fraction scalar = 1;
  Linear vector;
};

// sum(left) * goal = sum(right), where the first sum is positive and the second is not negative.
struct Certificate {
  std::vector<Summand> left{Summand()};
  std::vector<Summand> right;
};

// A step of the run from the start, or so many steps after any step t.
struct Moment {
  bool is_any = false;
  long step = 0;

  Moment after(long steps) const { return {is_any, step + steps}; }
  auto operator<=>(const Moment&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

// Why a fact is true. Only the written proofs read this.
struct Origin {
  std::string rule;          // "given", "invariant", "lemma", or the name of a property of a class
  std::size_t first = none;  // the samples that it is about
  std::size_t second = none;
  const Proposition* stated = nullptr;
  Moment moment;
  bool is_squared = false;                   // both sides of what was stated are, as one is a norm
  std::shared_ptr<const Certificate> proof;  // of a lemma, from the facts before it
  std::array<Fraction, 2> constants;  // of the property; for "smooth", the least and the greatest curvature

  bool is_of_a_class() const {
    return first != none && rule != "variance" && rule != "unbiased" && rule != "extreme";
  }
};

struct Fact {
  Linear form;
  Is is = Is::nonnegative;
  Origin origin;
};

struct Symbol {
  std::string name;
  std::optional<Fraction> square;    // if it is the root of that polynomial in earlier symbols
  Rational usual = 1;                // a value for searches to try first
  bool is_root = false;              // of the parameter of this name
  std::optional<Fraction> power_of;  // if it is that number to the power t
};

struct Unknown {
  std::string name;
  bool is_vector = true;
  long last_draw = -1;       // the last step on whose noise it depends
  bool is_solution = false;  // such as argmin(f)
};

// Values for the unknowns. Coordinate k of a vector is its entry k times the square root of axes[k].
struct Example {
  RationalVector axes;
  std::map<std::size_t, RationalVector> vectors;  // one that is missing is zero
  std::map<std::size_t, Fraction> numbers;

  Fraction value_of(const Linear& number) const;
};

class Facts {
 public:
  std::vector<Symbol> symbols;
  std::vector<Unknown> unknowns;
  std::vector<Fact> facts;

  // What else an example must meet, so that members of the classes pass through it.
  bool are_sufficient = true;                                   // otherwise that is not known even then
  std::vector<std::vector<std::size_t>> tight_groups;           // in each, some fact holds with equality
  std::vector<std::vector<std::pair<Linear, Linear>>> choices;  // in each, equal inputs have equal outputs

  Symbols numeric_roots() const;
  bool is_number(const Fraction& x) const { return (x.symbols() & ~numeric_roots()).none(); }
  Fraction::Factors factors_of(const Fraction& x) const { return x.factors(numeric_roots()); }
  Rational approximately(const Fraction& number) const;

  // The same value, with no square of a root above, and no number below that has a root.
  Fraction simplified(Fraction x) const;
  Linear simplified(const Linear& x) const;

  // 1 or -1 if each factor is a number or a fact that is positive, up to its sign. Otherwise 0.
  int evident_sign(const Fraction& x) const;
  // x as a weight that is evidently positive, times at most one fact. For both, `is` is not `zero`.
  std::optional<Summand> as_known(const Fraction& x, Is is) const;
  bool know(const Fraction& x, Is is) const;

  Linear value_of(const Summand& summand) const;
  bool prove(const Fact& goal, const Certificate& certificate) const;
  bool add_lemma(const Fraction& x, Is is, const Certificate& certificate);  // false if that is no proof

  // Whether the example meets every fact and, if there is a goal, does not meet that.
  bool admit(const Example& example, const Fact* failing_goal) const;

 private:
  std::optional<int> sign_of_number(const Fraction& x) const;
  bool is_defined(const Fraction& x) const { return evident_sign(x.below()) != 0; }
  bool is_nonnegative(const Summand& summand) const;
  bool is_positive(const Summand& summand) const;
};

}  // namespace bnv::classes
