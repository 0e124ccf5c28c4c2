// Walks the table of functions, so that a new row is tested without a new test.
#include "kernel/language/functions.hpp"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "check/reference/mpfr.hpp"
#include "circuit/certified_rules.hpp"
#include "helpers/containment.hpp"
#include "helpers/file_models.hpp"
#include "helpers/model_project.hpp"
#include "kernel/arith/decimal.hpp"
#include "kernel/language/operations.hpp"
#include "numerics/interval/interval.hpp"
#include "report/typeset/mathml.hpp"

namespace bnv::testing {
BOOST_FIXTURE_TEST_SUITE(functions_test, ModelProject)

namespace {

constexpr Bits table_precision = 256;

// None is a whole number, where a function may have a kink or a jump.
RationalVector sample_points() {
  RationalVector points;
  for (const char* text :
       {"-40.5", "-3.3", "-1.2", "-0.9", "-0.3", "-1e-9", "1e-9", "0.4", "0.97", "1.7", "5.1", "40.5"})
    points.push_back(Rational::parse(text));
  return points;
}

bool is_inside(const Bounds& bounds, const Rational& x) {
  return (!bounds.lower || Rational(*bounds.lower) < x) && (!bounds.upper || x < Rational(*bounds.upper));
}

Ball value_at(const Primitive& function, const Rational& x) {
  return value_of(function, Ball(x, table_precision));
}

Ball rule_at(const Rule& rule, const Primitive& function, const Rational& x) {
  const std::vector<Real> arguments{{x, table_precision}, value_at(function, x)};
  return evaluate(rule, arguments, CertifiedRules(table_precision)).ball();
}

bool are_near(const Ball& a, const Ball& b, long digits) {
  return certainly(less_equal(abs(a - b) * integer_power(10, digits), abs(b) + Ball(Rational(1, 1000), 64)));
}

void for_each_point(const std::function<void(const Primitive&, const Rational&)>& test) {
  for (const Function& function : function_table()) {
    for (const Rational& x : sample_points()) {
      BOOST_TEST_CONTEXT(function.name << " at " << exact_text(x)) {
        if (function.primitive && is_inside(function.primitive->domain, x)) test(*function.primitive, x);
      }
    }
  }
}

// The call with `x` first, and small constants for any other arguments.
std::string call_of(const Function& function, const std::string& x) {
  return fmt::format("{}({}{})", function.name, x,
                     std::array{"", ", 0.25", ", 0.25, 2"}.at(function.arity - 1));
}

Rational value_by_eval(const Workspace& workspace, const std::string& formula) {
  const Ran ran = workspace.run("eval '" + formula + "'");
  BOOST_TEST_REQUIRE(ran.status == 0, ran.err);
  return Rational::parse(ran.out.substr(1, ran.out.find(',') - 1));
}

}  // namespace

BOOST_AUTO_TEST_CASE(the_first_rows_are_those_that_op_names) {
  for (const auto& [op, name] : {std::pair(Op::abs, "abs"),
                                 {Op::sqrt, "sqrt"},
                                 {Op::exp, "exp"},
                                 {Op::expm1, "expm1"},
                                 {Op::log, "log"},
                                 {Op::log1p, "log1p"},
                                 {Op::erf, "erf"},
                                 {Op::floor, "floor"}})
    BOOST_TEST(function_of(op).name == name);
}

BOOST_AUTO_TEST_CASE(the_three_libraries_and_the_closed_form_agree) {
  const MpfrScope scope(table_precision);
  for_each_point([](const Primitive& function, const Rational& x) {
    const Ball value = value_at(function, x);
    BOOST_TEST(are_near(to_ball(value_of(function, to_mpfr(x)), table_precision), value, 60));
    const auto in_floats = static_cast<double>(value_of(function, to_long_double(x)));
    BOOST_TEST(are_near(Ball(Rational::parse(fmt::format("{}", in_floats)), 64), value, 13));
    if (function.closed_form) BOOST_TEST(are_near(rule_at(*function.closed_form, function, x), value, 50));
  });
}

BOOST_AUTO_TEST_CASE(the_derivative_is_that_of_the_differences) {
  for_each_point([](const Primitive& function, const Rational& x) {
    const Rational step = Rational::parse("1e-25");
    const Ball rise = value_at(function, x + step) - value_at(function, x - step);
    BOOST_TEST(
        are_near(rise / Ball(2 * step, table_precision), rule_at(function.derivative, function, x), 25));
  });
}

// This tests the course and the bounds on the values, which only intervals rely on.
BOOST_AUTO_TEST_CASE(an_interval_encloses_the_value_at_each_of_its_points) {
  for_each_point([](const Primitive& function, const Rational& x) {
    for (const Rational& low : sample_points()) {
      for (const Rational& high : sample_points()) {
        if (x < low || high < x) continue;
        const Interval values = value_of(function, Interval::between(low, high, 64));
        const Ball value = value_at(function, x);
        BOOST_TEST(!certainly(less(value, values.infimum())));
        BOOST_TEST(!certainly(less(values.supremum(), value)));
        BOOST_TEST(values.is_total() ==
                   (is_inside(function.domain, low) && is_inside(function.domain, high)));
        if (low == high) BOOST_TEST(are_near(values.ball(), value, 14));
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(the_domain_is_where_the_c_library_has_a_value) {
  for (const Function& function : function_table()) {
    for (long twice = -6; function.primitive && twice <= 6; ++twice) {
      const Rational x(twice, 2);
      const Real value = value_of(*function.primitive, Real(x, 64));
      BOOST_TEST_CONTEXT(function.name << " at " << exact_text(x)) {
        BOOST_TEST(value.is_undefined() == !std::isfinite(value_of(*function.primitive, to_long_double(x))));
        BOOST_TEST(value.is_undefined() == !value.ball().is_finite());
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(the_defined_functions_have_their_usual_values) {
  for (const auto& [formula, value] : {std::pair("log2(1024)", "10"),
                                       {"sigmoid(log(3))", "0.75"},
                                       {"relu(-2) + relu(3)", "3"},
                                       {"clip(7, 1, 2)", "2"},
                                       {"ceil(-1.5)", "-1"},
                                       {"mod(-1, 3)", "2"},
                                       {"mod(0.3, 0.1)", "0"},
                                       {"sign(-1e-99) + 2*sign(1e99) + sign(0)", "1"}})
    BOOST_TEST(are_near(Ball(value_by_eval(*this, formula), 128), Ball(Rational::parse(value), 128), 30),
               formula);
}

// At 0.6, a bound just above the value holds and one just below it is refuted, in each kind of claim.
BOOST_AUTO_TEST_CASE(every_function_works_in_every_kind_of_claim) {
  std::string built_in;
  std::string model = "steps = 12\n[start]\nw = 0.6\nv = 0\n[update]\nw = 'w'\nv = 'v'\n";
  for (const Function& function : function_table()) {
    const Rational value = value_by_eval(*this, call_of(function, "0.6"));
    for (const int side : {1, -1}) {
      const auto claim = [&](const char* kind, const char* x, const char* more = "") {
        return fmt::format("[[claim]]\nid = 'c-{}-{}{}'\nexpect = '{}'\ncheck = '{} <= {}'\n{}", kind,
                           function.name, side, side < 0 ? "refuted" : (*more != '\0' ? "proved" : "holds"),
                           call_of(function, x), exact_text(value + Rational(side, 1000)), more);
      };
      built_in += claim("run", "0.6 + loss/1e9") + claim("fact", "x", "for = { x = '[0.6, 0.6001]' }\n");
      model += claim("model", "w");
    }
  }
  const Ran ran = verify(built_in);
  BOOST_TEST(ran.status == 0, ran.out + ran.err);
  const Ran of_model = verify_model(model);
  BOOST_TEST(of_model.status == 0, of_model.out + of_model.err);
  for (const Json& claim : report()["claims"])
    BOOST_TEST(mathml(claim["latex"]["check"][0].get<std::string>()).find('\\') == std::string::npos);
}

// The second gradient goes through two kinks that cancel, so it is found by expanding the function.
BOOST_AUTO_TEST_CASE(every_function_has_a_gradient_in_a_model) {
  for (const Function& function : function_table()) {
    const InlineModel model(fmt::format(
        "[start]\nw = 0.6\ng = 0\nh = 0\n[update]\nw = 'w'\ng = 'grad({}, w)'\nh = 'grad({}, w)'\n{}",
        call_of(function, "w"), call_of(function, "0.6 + relu(w - 0.6) - relu(0.6 - w)"), any_claim));
    const Rational rise =
        value_by_eval(*this, call_of(function, "0.6 + 1e-12") + " - " + call_of(function, "0.6 - 1e-12"));
    const Ball slope(rise / Rational::parse("2e-12"), 128);
    BOOST_TEST(are_near(model.at(1, "g").front().ball(), slope, 15), function.name);
    BOOST_TEST(are_near(model.at(1, "h").front().ball(), slope, 15), function.name);
  }
}

BOOST_AUTO_TEST_CASE(a_gradient_passes_the_end_of_a_closed_domain) {
  const InlineModel model(
      "[start]\nw = 2\nv = 0\n[update]\nw = 'w - grad(acos(clip(w, -1, 1)), w)'\nv = 'v + grad(acos(1 - "
      "v^2)^2 + v, v)'\n" +
      any_claim);
  BOOST_TEST(are_near(model.at(1, "w").front().ball(), 2, 30));
  BOOST_TEST(are_near(model.at(1, "v").front().ball(), 1, 30));
}

BOOST_AUTO_TEST_CASE(every_function_but_erf_has_a_statement_in_coq) {
  for (const Function& function : function_table()) {
    write("c.toml", fmt::format("[[claim]]\nid = 'c'\nfor = {{ x = '[0.5, 0.6]' }}\ncheck = '{} <= 9'\n",
                                call_of(function, "x")));
    BOOST_TEST((run("export c --claims c.toml --format coq --out c").status == 0) == (function.name != "erf"),
               function.name);
  }
}

BOOST_AUTO_TEST_CASE(no_slope_hides_a_jump_from_the_prover) {
  for (const char* check : {"floor(x) <= x - 0.01", "mod(x, 0.7) <= 0.69", "sign(x - 1.23456789) <= 0"}) {
    verify(fmt::format("[[claim]]\nid = 'c'\nfor = {{ x = '[0.5, 1.2345679]' }}\ncheck = '{}'\n", check));
    BOOST_CHECK_EQUAL(report()["claims"][0]["verdict"], "refuted");
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
