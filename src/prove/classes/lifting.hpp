// Runs a method on symbols, and so turns comparisons into facts. Whatever it cannot express, it refuses with
// an Intractable that says why.
#pragma once

#include <set>

#include "kernel/language/claim.hpp"
#include "prove/classes/oracle.hpp"
#include "prove/work.hpp"

namespace bnv::classes {

// A comparison that the facts left open, and the answer that a lifting took.
struct Branch {
  Linear condition;
  Is is = Is::nonnegative;
  bool holds = true;
};

// What is settled before a lifting begins.
struct Setting {
  std::map<std::string, Rational> fixed;      // values for parameters that have a range
  std::map<std::string, Rational> constants;  // values in the place of definitions, for `find`
  std::set<std::string> squared;  // parameters that are not negative, and are written as squares of symbols
  std::vector<Branch> branches;   // the first of them
  // Where the hypotheses leave open whether the two curvatures of this member's class are equal, one of the
  // two cases. The lower one must be a parameter.
  const Member* narrowed = nullptr;
  bool is_a_parabola = false;
  long first_step = 0;  // any step t is at least this
};

// A state, a parameter or a call, as it was evaluated. The proof for Coq retraces these.
struct Evaluation {
  const Formula* formula = nullptr;
  Moment moment;
  Linear value;
  std::size_t sample = none;
  std::size_t facts_before = 0;
  bool is_divisor = false;  // then it is noted for its sign alone
};

// All that a lifting leaves.
struct Lifted {
  Setting setting;  // with a branch for each comparison that was left open, and the squares that would help
  Facts facts;
  std::vector<Sample> samples;
  std::vector<Linear> hints;  // vectors that a proof may well square
  std::vector<Evaluation> evaluations;
  std::map<std::string, Fraction> parameters;  // those that were used
  std::optional<Fraction> any_step;            // the symbol t
  std::array<Linear, 2> sides;                 // of the last comparison
  std::optional<long> averaged_step;           // the facts are about means over the noise of that step
};

class Lifting : public Lifted {
 public:
  Lifting(const Method& method, const Form& form, Setting given, Work& work);
  Lifting(const Lifting&) = delete;
  Lifting& operator=(const Lifting&) = delete;

  void assume(std::vector<Origin> hypotheses);
  // The larger side less the smaller. Of an equation, the right side less the left.
  Fact comparison(const Proposition& proposition, Moment moment);
  Fraction curvatures_apart(const Member& member);  // L - mu
  bool shows(const Fraction& x, Is is);
  void follow_every_state(Moment moment);
  void assume_that_noise_exists(Moment moment);  // no variance is negative
  void name_every_range();                       // gives each parameter that has one its symbol
  Lifted finish();                               // with the inequalities of the classes

 private:
  struct Value {
    enum class Shape : std::uint8_t { number, vector, root };  // a root is that of its terms

    Linear terms;
    Shape shape = Shape::number;
    long last_draw = -1;  // as typed, outside expected(...)
    bool is_mean = false;

    bool is_plain() const { return shape == Shape::number && terms.is_plain(); }
  };

  Value value(const Formula& formula, Moment moment);
  void note(const Formula& formula, Moment moment, const Linear& found, std::size_t sample = none) {
    evaluations.push_back({&formula, moment, found, sample, facts.facts.size()});
  }
  Value operation(const Formula& formula, Moment moment);
  Value quantity(const Formula& formula, Moment moment);
  Value state(const StateVariable& variable, Moment moment);
  Value call(const Formula& formula, Moment moment);
  void require_a_meaning(const Formula& call, const std::vector<std::size_t>& members) const;
  Value mean(const Formula& formula, Moment moment);
  Value so_far(const Formula& formula, Moment moment);
  Value extreme(const Formula& formula, Moment moment, const std::vector<Value>& operands, bool is_least);
  Value product(const Formula& formula, Value a, Value b);
  Value power(const Formula& formula, Moment moment);
  Value entry(const Formula& selection, Moment moment);
  Linear squared(const Formula& formula, const Value& side);

  // In plain_values.cpp: the numbers that have no unknown.
  Fraction plain(const Formula& formula, Moment moment);
  Fraction parameter(const std::string& name);
  Fraction step_at(Moment moment);
  Fraction new_symbol(Symbol symbol, std::optional<Is> is, const char* rule);
  Fraction inverse(const Formula& formula, const Fraction& divisor);
  Fraction root(const Formula& formula, const Fraction& radicand);
  Fraction raised(const Formula& formula, const Fraction& base, const Fraction& exponent);
  bool is_true(const Linear& x, Is is);
  void require(const Fraction& x, Is is, const std::string& hypothesis);
  bool is_about_vectors(const Formula& formula, std::set<const void*>& seen) const;

  Oracle oracle_;
  const Method& method_;
  const Form& form_;
  Work& work_;
  std::set<std::string> squared_;  // as the setting began
  std::size_t branches_taken_ = 0;
  bool may_branch_ = true;
  bool has_its_solutions_ = false;
  long last_draw_stated_ = -1;  // by a hypothesis or the goal
  bool is_from_any_step_ = false;
  std::set<std::string> being_solved_;
  std::set<std::pair<const void*, Moment>> being_evaluated_;
  std::map<std::pair<const void*, Moment>, Value> known_;  // definitions, states and draws
  std::map<QuantityId, Linear> vector_parameters_;
  std::vector<std::pair<const Formula*, std::map<Moment, Value>>> totals_;
  std::vector<std::pair<Fraction, Fraction>> powers_;  // a base, and the symbol for its power t
};

// The calls of argmin, zero_of and fixed_point whose points a claim assumes to exist: those of its checks and
// hypotheses, of the model's rules and of pl, but not those of an invariant. Every lifting has just these.
std::vector<const Formula*> solutions_assumed(const Method& method, const Form& form);

std::vector<std::size_t> members_in(const Formula& sum);  // in their order in the file
std::string as_typed(const Formula& formula);
std::string quoted(const Formula& formula);
[[noreturn]] void refuse(const Formula& formula, const std::string& why);

}  // namespace bnv::classes
