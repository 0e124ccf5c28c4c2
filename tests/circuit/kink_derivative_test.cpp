#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "helpers/file_models.hpp"
#include "helpers/workspace.hpp"
#include "kernel/arith/decimal.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(kink_derivative_test)

constexpr Bits precision = 1200;

// The value of a formula in a, b and w at that point, with w = 0, and whether the rule for kinks was used.
struct Found {
  Real value;
  bool by_rule = false;
};

Found value_of(const std::string& formula, const Rational& a = 0, const Rational& b = 0) {
  const InlineModel file(fmt::format(
      "parameters = {{zero = 0, two = 2}}\nstart = {{a = '{}', b = '{}', w = [0, 0], value = 0}}\n"
      "update = {{a = 'a', b = 'b', w = 'w', value = '{}'}}{}",
      fraction_text(a), fraction_text(b), formula, any_claim));
  const auto orbit = file.model().trajectory(precision);
  orbit->next();
  const Real value = orbit->next()->quantity(file.id("value")).front();
  return {value, std::ranges::count(orbit->kinks(), KinkMet::Kind::by_rule, &KinkMet::kind) > 0};
}

bool is_near(const Real& x, const Real& y) {
  return certainly(less(abs(x - y), ldexp(1 + abs(y.ball()), -60)));
}

// Each pair is one smooth function of Z, with kinks at Z = 0 and without.
const std::vector<std::pair<std::string, std::string>> spellings{
    {"relu(Z) + log1p(exp(-abs(Z)))", "log1p(exp(Z))"},
    {"max(-Z, 0) + log(1 + exp(-abs(Z)))", "log1p(exp(-Z))"},
    {"max(Z, 0) + log(exp(Z - max(Z, 0)) + exp(-max(Z, 0)))", "log1p(exp(Z))"},
    {"abs(Z) + log1p(exp(-2*abs(Z)))", "log(2*cosh(Z))"},
    {"relu(Z) - relu(-Z)", "Z"},
    {"max(Z, 2*Z) + min(Z, 2*Z)", "3*Z"},
    {"sign(Z)*abs(Z)", "Z"},
    {"sign(Z)*tanh(abs(Z))", "tanh(Z)"},
    {"sign(Z)*erf(abs(Z))", "erf(Z)"},
    {"sign(Z)*sin(sqrt(Z^2))", "sin(Z)"},
    {"exp(min(Z, 0))/(1 + exp(-abs(Z)))", "sigmoid(Z)"},
    {"if(Z > 0, sin(Z), 0) + if(Z < 0, sin(Z), 0)", "sin(Z)"},
    {"if(Z == 0, 0, Z)", "Z"},
    {"abs(Z)*abs(Z) + Z", "Z^2 + Z"},
    {"cos(abs(Z)) + sqrt(Z^4)", "cos(Z) + Z^2"},
    {"floor(Z) + mod(Z, 1)", "Z"}};

BOOST_AUTO_TEST_CASE(a_smooth_function_has_its_derivative_however_it_is_spelled) {
  for (const auto& [kinked, smooth] : spellings) {
    for (const std::string argument : {"a", "(-3*a + b)", "(a*exp(1) + b)", "(tanh(b + 1)*sin(a))"}) {
      for (const std::string outer : {"grad(F, a)", "grad(exp(1/3 + (F)*sqrt(3)) + a*pi, a)"}) {
        const auto formula = [&](const std::string& f) {
          return replaced(outer, "F", replaced(f, "Z", argument));
        };
        const Found found = value_of(formula(kinked));
        BOOST_TEST(is_near(found.value, value_of(formula(smooth)).value), formula(kinked));
        BOOST_TEST(!found.by_rule, formula(kinked));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(so_have_its_second_derivatives) {
  for (const auto& [kinked, smooth] : spellings) {
    for (const std::string outer :
         {"grad(grad(F, a), a)", "grad(grad(F, a), b)", "grad(grad((b + 2)*(F), a), b)"}) {
      for (const std::string argument : {"a", "(2*a - b)"}) {
        const auto formula = [&](const std::string& f) {
          return replaced(outer, "F", replaced(f, "Z", argument));
        };
        BOOST_TEST(is_near(value_of(formula(kinked)).value, value_of(formula(smooth)).value),
                   formula(kinked));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(powers_and_removable_gaps_have_theirs) {
  for (const std::string formula :
       {"norm(w)^4", "norm(w)^3", "norm(w)^1.5", "norm(w)*norm(w)", "norm(w)^two", "norm(w)^pi",
        "w[0]*norm(w)", "w[0]^zero", "abs(w[0])^1.01", "sum(k: abs(w[k])^3)^(2/3)",
        "if(w[0] > 0, exp(-1/w[0]), 0)", "if(w[0] == 0, 1, sin(w[0])/w[0])",
        "if(w[0] == 0, 0, w[0]^2*sin(1/w[0]))", "if(w[0] > 0, w[0]^2*log(w[0]), 0)",
        "relu(w[0])*relu(w[1])"}) {
    const Found found = value_of("grad(" + formula + " + 5*w[0], w[0])");
    BOOST_TEST(certainly(equal(found.value, 5)), formula);
    BOOST_TEST(!found.by_rule, formula);
  }
  BOOST_TEST(is_near(value_of("grad(if(a == 0, 1, expm1(a)/a), a)").value, Real(Rational(1, 2), precision)));
}

BOOST_AUTO_TEST_CASE(the_rule_applies_where_there_is_no_derivative_and_is_noted) {
  for (const auto& [formula, slope] :
       std::vector<std::pair<std::string, long>>{{"abs(a)", 0},
                                                 {"relu(a) - 2*relu(-a)", 0},
                                                 {"max(3*a, a)", 3},
                                                 {"sign(a) + a", 1},
                                                 {"floor(a)", 0},
                                                 {"if(a == 0, 1, a)", 0},
                                                 {"a + 1e-400*abs(a)", 1},
                                                 {"if(a > 0, a*log(a), 0)", 0},
                                                 {"relu(a) + log1p(exp(-abs(a))) + abs(a)/100", 0},
                                                 {"grad(relu(a)^2, a)", 0}}) {
    const Found found = value_of("grad(" + formula + ", a)");
    BOOST_TEST(certainly(equal(found.value, slope)), formula);
    BOOST_TEST(found.by_rule, formula);
  }
  for (const std::string formula : {"norm(w)", "sqrt(abs(w[0]))", "norm(w)^0.5"})
    BOOST_TEST(value_of("grad(" + formula + ", w[0])").value.is_undefined(), formula);
}

// Its kinks are often met at points with small whole coordinates.
std::string kinked_formula(Random& random, int depth) {
  static const std::vector<std::string> leaves{"a", "b", "a", "(a - b)", "(2*a + b)", "1", "(-a)"};
  static const std::vector<std::string> inner{
      "({0} + {1})",     "({0} - {1})",       "({0}*{1})",
      "abs({0})",        "relu({0})",         "max({0}, {1})",
      "min({0}, {1})",   "({0}^2)",           "sign({0})",
      "tanh({0})",       "expm1({0})",        "sqrt({0}^2 + {1}^2)",
      "abs({0})^1.5",    "({0} - relu({0}))", "if({0} < {1}, {0}, 2*{1})",
      "log1p(abs({0}))", "sin({0})"};
  const std::vector<std::string>& choices = depth == 0 ? leaves : inner;
  const std::string& pattern = choices[static_cast<std::size_t>(random.between(0, std::ssize(choices) - 1))];
  if (depth == 0) return pattern;
  const std::string first = kinked_formula(random, depth - 1);
  return fmt::format(fmt::runtime(pattern), first,
                     kinked_formula(random, static_cast<int>(random.between(0, depth - 1))));
}

BOOST_AUTO_TEST_CASE(random_formulas_agree_with_their_one_sided_differences) {
  Random random(3);
  const Rational step = pow(Rational(2), -300);
  std::array<long, 2> counts{};  // with a derivative, and without
  for (long trial = 0; trial < trials(300); ++trial) {
    const std::string f = kinked_formula(random, 3);
    const Rational a = random.between(0, 3) / 3;
    const Rational b = random.between(0, 1);
    const auto quotient = [&](const Rational& h) {
      return (value_of(f, a + h, b).value - value_of(f, a, b).value) / Real(h, precision);
    };
    const Real right = quotient(step);
    const Real left = quotient(-step);
    const Found found = value_of("grad(" + f + ", a)", a, b);
    const bool is_smooth = is_near(right, left) && certainly(less(abs(right), 1'000'000));
    if (right.ball().accuracy() < 100 && !is_near(right, 0)) continue;  // an inexact tie
    BOOST_TEST_CONTEXT(f << " at a = " << fraction_text(a) << ", b = " << fraction_text(b)) {
      if (is_smooth) {
        BOOST_TEST(possibly(less(abs(found.value - right), ldexp(1, -50))));
        BOOST_TEST(!found.by_rule);
        counts[0] += is_near(found.value, right) ? 1 : 0;
      } else {
        counts[1] += found.by_rule ? 1 : 0;
        BOOST_TEST((found.by_rule || found.value.ball().accuracy() < 100));
      }
    }
  }
  BOOST_TEST(counts[0] >= 180);
  BOOST_TEST(counts[1] >= 40);
}

BOOST_AUTO_TEST_CASE(an_orbit_that_stays_on_a_kink_is_followed_in_inexact_numbers) {
  InlineModel orthogonal(
      "steps = 200\nparameters = {'x[i, k]' = [[1, 0.5], [-0.5, 1]]}\nstart = {w = [-0.5, 1]}\n"
      "define = {loss = 'sum(i: exp(-relu(dot(w, x[i]))))'}\nupdate = {w = 'w - 0.1*grad(loss, w)'}\n" +
      claim("next(loss) <= loss"));
  BOOST_TEST(orthogonal["c"].within.held == 200);
  BOOST_TEST(has(orthogonal["c"].by_rule.value().text,
                 R"x("relu(dot(w, x[i]))" in the definition of "loss" (at i = 0))x"));

  InlineModel symmetric("steps = 50\nstart = {a = 1, b = 1}\nupdate = {a = 'sin(a)', b = 'sin(b)'}\n" +
                        claim("if(a < b, 5, 0) <= 1"));
  BOOST_TEST(symmetric["c"].within.held == 50);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
