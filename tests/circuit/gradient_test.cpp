#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "helpers/file_models.hpp"
#include "helpers/random_formulas.hpp"
#include "helpers/workspace.hpp"
#include "kernel/arith/decimal.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(gradient_test)

constexpr Bits fine = 600;
const Rational small_step = pow(Rational(2), -150);

// The state after one step holds the formula's value, and its derivatives by a, w[0] and w[1].
Table value_and_gradient(const std::string& formula, const RationalVector& point) {
  const InlineModel file(fmt::format(
      "[define]\nf = '{}'\n[start]\na = '{}'\n'w[k]' = ['{}', '{}']\nvalue = 0\n"
      "[update]\na = 'grad(f, a)'\n'w[k]' = 'grad(f, w[k])'\nvalue = 'f'{}",
      formula, fraction_text(point[0]), fraction_text(point[1]), fraction_text(point[2]), any_claim));
  const Table w = file.at(1, "w", fine);
  return {file.at(1, "value", fine)[0], file.at(1, "a", fine)[0], w[0], w[1]};
}

// By the claims' evaluator, which shares nothing with the circuit. It has no `if`, so a step function stands
// in.
Real plain_value(const RandomFormula& formula, const RationalVector& point) {
  Scope scope;
  scope.add_definitions(parse_document(fmt::format("a = '{}'\nw0 = '{}'\nw1 = '{}'", fraction_text(point[0]),
                                                   fraction_text(point[1]), fraction_text(point[2])),
                                       "p"));
  const Vocabulary none;
  Program program(none);
  return evaluate_constant(
      program, Compiler(program).scalar(Resolver(none, scope).scalar(parse_expression(formula.plain, {}))),
      fine);
}

bool is_near(const Real& a, const Real& b) {
  return certainly(less(abs(a - b), ldexp(1 + abs(b.ball()), -200)));
}

template <class Function>
Real central_difference(Function function, RationalVector point, std::size_t k) {
  point[k] = point[k] + small_step;
  const Real above = function(point);
  point[k] = point[k] - 2 * small_step;
  return (above - function(point)) / Real(2 * small_step, fine);
}

RationalVector random_point(Random& random) {
  return {Rational(random.between(-2000, 2000), 1009), Rational(random.between(-2000, 2000), 1013),
          Rational(random.between(-2000, 2000), 1019)};
}

BOOST_AUTO_TEST_CASE(gradients_agree_with_finite_differences) {
  Random random(1);
  long compared = 0;
  for (long trial = 0; trial < trials(150); ++trial) {
    const RandomFormula formula = random_formula(random, 4);
    const RationalVector point = random_point(random);
    const auto value = [&](const RationalVector& at) { return plain_value(formula, at); };
    if (!value(point).ball().is_finite()) continue;
    const Table found = value_and_gradient(formula.typed, point);
    BOOST_REQUIRE_MESSAGE(is_near(found[0], value(point)), formula.typed);
    for (std::size_t k = 0; k < 3; ++k)
      BOOST_REQUIRE_MESSAGE(is_near(found[k + 1], central_difference(value, point, k)),
                            formula.typed << " by " << k);
    ++compared;
  }
  BOOST_CHECK_GE(compared, 100);
}

BOOST_AUTO_TEST_CASE(so_do_gradients_of_gradients_at_other_points) {
  Random random(2);
  for (long trial = 0; trial < trials(25); ++trial) {
    const std::string formula = fmt::format("with(w[k] = w[k] + a*grad({}, w[k])/10: grad({}, w[1]))",
                                            random_formula(random, 2).typed, random_formula(random, 3).typed);
    const RationalVector point = random_point(random);
    const Table found = value_and_gradient(formula, point);
    const auto value = [&](const RationalVector& at) { return value_and_gradient(formula, at)[0]; };
    for (std::size_t k = 0; k < 3; ++k)
      BOOST_REQUIRE_MESSAGE(is_near(found[k + 1], central_difference(value, point, k)),
                            formula << " by " << k);
  }
}

std::string slope(const std::string& formula, const RationalVector& point) {
  const Real found = value_and_gradient(formula, point)[1];
  return found.is_undefined() ? "undefined"
                              : (found.rational() != nullptr ? fraction_text(*found.rational()) : "inexact");
}

BOOST_AUTO_TEST_CASE(a_tie_takes_the_first_argument) {
  BOOST_CHECK_EQUAL(slope("max(a, 3*a) + 10*min(2*a, a) + 100*abs(a)", {0, 0, 0}), "21");
  BOOST_CHECK_EQUAL(slope("max(k: a*w[k])", {0, 5, 7}), "5");
  BOOST_CHECK_EQUAL(slope("if(a < 0, a, 2*a) + if(a <= 0, 10*a, a) + if(a != 0, a, 100*a)", {0, 0, 0}),
                    "112");
}

BOOST_AUTO_TEST_CASE(only_the_chosen_branch_needs_a_derivative) {
  BOOST_CHECK_EQUAL(slope("if(a > 0, sqrt(a) + log(a)/a, 3*a)", {0, 0, 0}), "3");
  BOOST_CHECK_EQUAL(slope("a/max(1, abs(a)^0.5)", {0, 0, 0}), "1");
  BOOST_CHECK_EQUAL(slope("norm(a*w)^2", {0, 1, 1}), "0");
}

BOOST_AUTO_TEST_CASE(there_is_no_derivative_where_the_function_has_no_value_or_no_slope) {
  for (const char* formula : {"log(a)", "a + log(w[0])", "0*log(a)", "log(w[0])", "sqrt(a + 1)*sqrt(a + 1)",
                              "if(a < 0, 1/(a + 1), 0)"})
    BOOST_CHECK_MESSAGE(slope(formula, {-1, -1, 0}) == "undefined", formula);
}

BOOST_AUTO_TEST_CASE(a_replaced_state_is_a_variable_of_its_own) {
  BOOST_CHECK_EQUAL(
      fraction_text(*value_and_gradient("with(a = 3*a: grad(a^2, a))", {5, 0, 0})[0].rational()), "30");
  BOOST_CHECK_EQUAL(
      fraction_text(
          *value_and_gradient("with(w = a: grad(a*w[0]*w[1], a) + grad(w[0]*w[1], w[0]))", {5, 0, 0})[0]
               .rational()),
      "30");
  BOOST_CHECK_EQUAL(slope("with(a = 3*a: a^2)", {5, 0, 0}), "90");
  BOOST_CHECK_EQUAL(slope("a*at(0, a)", {5, 0, 0}), "5");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
