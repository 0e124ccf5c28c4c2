// The prover for classes of functions, against what shares no code with it: concrete members of the classes,
// and bounds whose exact constants are known.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <valarray>

#include "helpers/workspace.hpp"
#include "kernel/arith/decimal.hpp"
#include "models/file/model_suite.hpp"
#include "suite/class_claims.hpp"
#include "support/io/files.hpp"
#include "support/random/random.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(class_soundness_test)

namespace {

using Values = std::valarray<double>;  // a vector of the plane; a number fills both entries

// A run on one member of each class, each of which is least at the origin. The noise takes two opposite
// values.
class ConcreteRun {
 public:
  ConcreteRun(const classes::Method& method, const Form& form, Random& random)
      : method_(method), random_(random) {
    for (const Variable& range : form.variables) {
      const double low = range.lower ? fmpq_get_d(range.lower->raw()) : -2;
      parameters_[range.name] = between(low, range.upper ? fmpq_get_d(range.upper->raw()) : low + 2);
    }
    for (const Comparison& given : form.hypotheses) {
      if (given.source.relation == Relation::equal && parameters_.contains(given.source.lhs.text))
        parameters_[given.source.lhs.text] = value(given.source.rhs, 0)[0];
    }
    for (std::size_t k = 0; k < 4 * method.members.size(); ++k)
      shares_.push_back(std::clamp(between(-0.3, 1.3), 0.0, 1.0));
  }

  // With a negative tolerance, a strict inequality gets none.
  bool holds(const Proposition& proposition, long t, double tolerance) {
    const double left = value(proposition.lhs, t)[0];
    const double right = value(proposition.rhs, t)[0];
    const double slack = says_greater(proposition.relation) ? left - right : right - left;
    const double allowed = tolerance * (1 + std::abs(left) + std::abs(right));
    if (is_strict(proposition.relation) && tolerance < 0) return slack > 0;
    return proposition.relation == Relation::equal ? std::abs(slack) <= std::abs(allowed)
                                                   : slack >= -std::abs(allowed);
  }

 private:
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(random_.between(1, 9999)) / 10000;
  }
  static Values number(double x) { return {x, x}; }

  double constant(const classes::Member& member, const char* property, double otherwise) {
    return member.has(property) ? value(member.properties.at(property).value(), 0)[0] : otherwise;
  }

  // A function is a sum over the coordinates: of waves if it need not be convex, and else of two half
  // parabolas, which end in straight lines if it is Lipschitz. An operator turns and stretches.
  Values slope(std::size_t which, const Values& x) {
    const classes::Member& member = method_.members[which];
    if (member.kind == classes::Member::Kind::map) {
      const double angle = (member.is_monotone() ? 1.57 : 3.1) * (0.01 + 0.99 * shares_[4 * which]);
      return Values{std::cos(angle) * x[0] - std::sin(angle) * x[1],
                    std::sin(angle) * x[0] + std::cos(angle) * x[1]} *
             constant(member, "lipschitz", 1);
    }
    const double smooth = constant(member, "smooth", 50);
    const double high =
        constant(member, "pl", 0) > smooth ? 0 : smooth;  // only a constant is then in the class
    const double low = constant(member, "strongly_convex", std::min(constant(member, "pl", 0), high));
    const double cap = constant(member, "lipschitz", 1e100) / std::sqrt(2.0);
    if (!member.is_monotone() && !member.has("pl")) return std::sin(x) * high;
    Values result = x;
    for (std::size_t k = 0; k < 2; ++k)
      result[k] = std::clamp(x[k] * (low + (high - low) * shares_[4 * which + 2 * k + (x[k] > 0 ? 1 : 0)]),
                             -cap, cap);
    return result;
  }

  double height(std::size_t which, const Values& x) {
    const classes::Member& member = method_.members[which];
    if (!member.is_monotone() && !member.has("pl"))
      return Values(1.0 - std::cos(x)).sum() * constant(member, "smooth", 0);
    const Values end = slope(which, x);
    const Values curvature = slope(which, Values(x * 1e-100)) / Values(x * 1e-100);
    double sum = 0;
    for (std::size_t k = 0; k < 2; ++k)
      sum += end[k] == 0 ? 0 : end[k] * x[k] - end[k] * end[k] / (2 * curvature[k]);
    return sum;
  }

  Values call(const Formula& formula, long t) {
    if (formula.text == "argmin" || formula.text == "zero_of" || formula.text == "fixed_point")
      return number(0);
    if (formula.text == "expected") {
      const Values first = value(formula.arguments[0], t);
      flipped_ = t, states_.clear();
      const Values second = value(formula.arguments[0], t);
      flipped_ = -1, states_.clear();
      return (first + second) / 2.0;
    }
    const std::size_t which = formula.symbol;
    const Values x = value(formula.arguments.back(), t);
    const double radius = constant(method_.members[which], "diameter", 1) / 2;
    const double length = std::sqrt(Values(x * x).sum());
    if (formula.text == "project") return x * std::min(1.0, radius / length);
    if (formula.text == "lmo") return length == 0 ? x : Values(x * (-radius / length));
    if (formula.text != "prox") return formula.free.empty() ? number(height(which, x)) : slope(which, x);
    const double size = value(formula.arguments[1], t)[0];
    return x / (1.0 + size * slope(which, Values(x + 1e-300)) / Values(x + 1e-300));
  }

  Values quantity(const Formula& formula, long t) {
    if (parameters_.contains(formula.text)) return number(parameters_.at(formula.text));
    if (formula.constant && formula.free.empty())
      return number(fmpq_get_d(method_.defaults.at(formula.symbol).front().raw()));
    const StateVariable* state = method_.state(formula.symbol);
    const std::pair key(formula.symbol, formula.constant ? 0 : t);
    if (state != nullptr && !states_.contains(key))
      states_.emplace(key, t == 0 ? value(state->start.value, 0) : value(state->update.value, t - 1));
    if (state != nullptr) return states_.at(key);
    Values drawn = draws_.try_emplace(key, Values{between(-2, 2), between(-2, 2)}).first->second;
    if (formula.constant) return drawn;
    return drawn * (t == flipped_ ? -1.0 : 1.0) *
           std::sqrt(value(method_.noises.front().variance, t)[0] / Values(drawn * drawn).sum());
  }

  Values value(const Formula& formula, long t) {
    const auto part = [&](std::size_t k) { return value(formula.arguments[k], t); };
    switch (formula.op) {
      case Op::number: return number(std::stod(formula.text));
      case Op::now: return number(static_cast<double>(t));
      case Op::quantity: return quantity(formula, t);
      case Op::defined: return value(formula.definition->body, t);
      case Op::oracle: return call(formula, t);
      case Op::next: return value(formula.arguments[0], t + 1);
      case Op::at: return value(formula.arguments[1], std::stol(formula.time->name));
      case Op::negate: return -part(0);
      case Op::add: return part(0) + part(1);
      case Op::subtract: return part(0) - part(1);
      case Op::multiply: return part(0) * part(1);
      case Op::divide: return part(0) / part(1);
      case Op::power: return std::pow(part(0), part(1));
      case Op::abs: return std::abs(part(0));
      case Op::sqrt: return std::sqrt(part(0));
      case Op::max: return number(std::max(part(0)[0], part(1)[0]));
      case Op::dot: return number(Values(part(0) * part(1)).sum());
      case Op::norm: return number(std::sqrt(Values(part(0) * part(0)).sum()));
      default: break;
    }
    BOOST_REQUIRE(is_so_far(formula.op));
    Values total = value(formula.arguments[0], 0);
    for (long step = 1; step <= t; ++step) {
      const Values term = value(formula.arguments[0], step);
      total = formula.op == Op::least_so_far ? number(std::min(total[0], term[0])) : Values(total + term);
    }
    return formula.op == Op::mean_so_far ? Values(total / static_cast<double>(t + 1)) : total;
  }

  const classes::Method& method_;
  Random& random_;
  std::map<std::string, double> parameters_;
  std::vector<double> shares_;
  std::map<std::pair<QuantityId, long>, Values> states_;
  std::map<std::pair<QuantityId, long>, Values> draws_;
  long flipped_ = -1;
};

// Of the steps at which the claim applies in some random runs: how many there are, and how many violate it.
std::pair<long, long> steps_and_violations(const classes::Method& method, const Form& form) {
  Random random(5);
  std::pair<long, long> counts;
  for (long trial = 0; trial < trials(60); ++trial) {
    ConcreteRun run(method, form, random);
    for (long t = 0; t < 7; ++t) {
      if (!std::ranges::all_of(form.hypotheses,
                               [&](const Comparison& given) { return run.holds(given.source, t, -1e-12); }))
        continue;
      ++counts.first;
      counts.second += run.holds(form.checks.front().source, t, 1e-9) ? 0 : 1;
    }
  }
  return counts;
}

// Calls `test` with each claim about classes in the two folders of lemmas.
template <class Test>
void for_each_lemma(Test test) {
  for (const char* folder : {"prove/cases", "prove/lemmas"}) {
    for (const auto& file : toml_files(test_file(folder))) {
      const ModelSuite model(read_document(file), {});
      for (const Claim& claim : model.suite().catalogue().claims()) {
        BOOST_TEST_CONTEXT(file.filename().string() << ": " << claim.id) {
          if (!model.has_runs() && !claim.sought) test(*model.suite().method(), claim);
        }
      }
    }
  }
}

Verdict verdict_of(const std::string& toml) {
  const ModelSuite model(parse_document(toml, "m.toml"), {});
  return decision_on(*model.suite().method(), model.suite().catalogue().claims().front()).verdict;
}

}  // namespace

BOOST_AUTO_TEST_CASE(each_proved_claim_holds_on_concrete_members_of_its_classes) {
  long false_ones_seen = 0;
  for_each_lemma([&](const classes::Method& method, const Claim& claim) {
    const auto [steps, violations] = steps_and_violations(method, claim.forms.front());
    if (claim.expect == Verdict::refuted) {
      false_ones_seen += violations > 0 ? 1 : 0;
    } else {
      BOOST_TEST(steps > 0);
      BOOST_TEST(violations == 0);
    }
  });
  BOOST_TEST(false_ones_seen >= 8);  // so these members can tell
}

BOOST_AUTO_TEST_CASE(a_certificate_or_a_table_that_is_changed_is_rejected) {
  Random random(11);
  const classes::Fraction nearly_one = 1 + pow(Rational(10), -30);
  long changes = 0;
  for_each_lemma([&](const classes::Method& method, const Claim& claim) {
    const classes::Decision decision = decision_on(method, claim);
    BOOST_TEST((decision.verdict == claim.expect));
    for (const classes::Obligation& obligation : decision.proof) {
      const classes::Facts& facts = obligation.lifted.facts;
      BOOST_TEST(facts.prove(obligation.goal, obligation.certificate));
      if (obligation.certificate.right.empty()) continue;
      const auto is_rejected = [&](auto change) {
        classes::Certificate changed = obligation.certificate;
        change(changed,
               changed.right[static_cast<std::size_t>(random.between(0, std::ssize(changed.right) - 1))]);
        ++changes;
        return !facts.prove(obligation.goal, changed);
      };
      BOOST_TEST(is_rejected(
          [&](auto&, classes::Summand& summand) { summand.weight = summand.weight * nearly_one; }));
      BOOST_TEST(
          is_rejected([](classes::Certificate& whole, auto&) { whole.left.clear(), whole.right.clear(); }));
      // These two keep the identity, and break only a sign.
      BOOST_TEST(is_rejected([](classes::Certificate& whole, auto&) {
        whole.right.insert(whole.right.end(), {{1}, {-1}});
      }));
      BOOST_TEST(is_rejected([](classes::Certificate& whole, auto&) {
        for (auto* side : {&whole.left, &whole.right}) {
          for (classes::Summand& summand : *side) summand.weight = -summand.weight;
        }
      }));
    }
    if (!decision.refutation) return;
    const auto& [broken, example] = *decision.refutation;
    BOOST_TEST(broken.lifted.facts.admit(example, &broken.goal));
    BOOST_TEST((broken.goal.is == classes::Is::positive || !broken.lifted.facts.admit({}, &broken.goal)));
    classes::Example lifted_off = example;
    for (auto& [id, coordinates] : lifted_off.vectors)
      coordinates.front() = coordinates.front() + 1'000'000 * static_cast<long>(id * id + 1);
    BOOST_TEST((example.axes.empty() || broken.lifted.samples.size() < 2 ||
                !broken.lifted.facts.admit(lifted_off, &broken.goal)));
  });
  BOOST_TEST(changes > 200);
}

// Drori and Teboulle's bound, and the contraction of gradient descent, are both attained.
BOOST_AUTO_TEST_CASE(a_tight_constant_is_proved_and_one_that_is_a_millionth_less_is_refuted) {
  Random random(3);
  for (long trial = 0; trial < trials(12); ++trial) {
    const Rational step(random.between(1, 20), 20);
    const long steps = random.between(1, 5);
    const bool is_strong = trial % 2 == 0;
    const Rational best = is_strong ? pow(1 - step / 8, 2 * steps) : 1 / (4 * steps * step + 2);
    const auto file = [&](const Rational& constant) {
      return fmt::format(
          "parameters = {{ L = 1, 'w0[k]' = 1 }}\nprove = {{ L = '(0, inf)' }}\nfunctions = {{ f = '{}, "
          "smooth(L)' }}\n"
          "start = {{ w = 'w0' }}\nupdate = {{ w = 'w - ({})/L*grad(f, w)' }}\n"
          "claim = [{{ id = 'c', given = 't == {}', check = '{} <= ({})*L*norm(w0 - argmin(f))^2' }}]\n",
          is_strong ? "strongly_convex(L/8)" : "convex", exact_text(step), steps,
          is_strong ? "L*norm(w - argmin(f))^2" : "f(w) - f(argmin(f))", exact_text(constant));
    };
    BOOST_TEST_CONTEXT(file(best)) {
      BOOST_TEST(name_of(verdict_of(file(best))) == "proved");
      BOOST_TEST(name_of(verdict_of(file(best * Rational(999'999, 1'000'000)))) == "refuted");
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
