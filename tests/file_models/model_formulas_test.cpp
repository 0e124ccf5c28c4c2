// The value of each form that a model file may write, worked out on paper.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "helpers/project.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(model_formulas_test)

const std::string model = R"x(steps = 5
[parameters]
"A[k, l]" = [[1, 2], [30, 40]]
"y[i]" = [5, -1, 7]
"M[c, e]" = [[1, 2, 3, 4]]
[start]
w = [1, 3]
"u[i]" = "y[i]^2"
"z[k]" = 0
h = 1
[update]
w = "w"
"u[i]" = "u[i]"
"z[k]" = "dot(A[k], w)"
h = "h/2"
[define]
"by_first[i, j]" = "grad(sum(i2: u[i2]^2), u[i])"
"by_last[i, k]" = "grad(norm(w)^2, w[k])"
"copied[i, k]" = "w[k]"
"first[i]" = "y[0]"
"one[k]" = "1"
half = "w/2"
last_term = "grad(sum_so_far(next(h)), h)"
)x";

struct Values : UserProject {
  // Inside `if` the circuit evaluates the whole formula, and outside it the claim's own compiler does.
  void expect(const std::vector<std::pair<std::string, std::string>>& values) const {
    std::string text = model;
    int count = 0;
    for (const auto& [formula, value] : values) {
      for (const std::string& side : {formula, fmt::format("if(t >= 0, {}, 0)", formula)}) {
        text += fmt::format("[[claim]]\nid = 'c{}'\ncheck = '{} == {}'\n", ++count, side, value);
        text += fmt::format("[[claim]]\nid = 'c{}'\ncheck = '{} == 1e-9 + {}'\nexpect = 'refuted'\n", ++count,
                            side, value);
      }
    }
    write("m.toml", text);
    const Ran ran = run("verify m.toml");
    BOOST_CHECK_MESSAGE(ran.status == 0, ran.out << ran.err);
    BOOST_CHECK_MESSAGE(!has(ran.out, "untested"), ran.out << ran.err);
  }
};

BOOST_FIXTURE_TEST_CASE(a_row_of_a_square_matrix_keeps_its_index, Values) {
  expect({{"next(z[1])", "150"},
          {"sum(k: dot(A[k], w))", "157"},
          {"max(k: norm(A[k]))", "50"},
          {"with(w[k] = dot(A[k], w): w[1])", "150"},
          {"grad(sum(k: w[k]*dot(A[k], w)), w[1])", "272"}});
}

BOOST_FIXTURE_TEST_CASE(a_definition_may_leave_an_index_unused, Values) {
  expect({{"sum(i < j: by_first[i, j])", "102"},
          {"sum(i, k: y[i]*by_last[i, k])", "88"},
          {"sum(i: y[i]*dot(copied[i], half))", "55"},
          {"sum(i: y[i]*first[i])", "55"},
          {"dot(one, w)", "4"}});
}

BOOST_FIXTURE_TEST_CASE(earlier_steps_are_constants_whenever_the_derivative_is_taken, Values) {
  expect({{"last_term", "1/2"},
          {"next(last_term)", "1/2"},
          {"next(next(last_term))", "1/2"},
          {"at(0, next(last_term))", "1/2"},
          {"grad(next(sum_so_far(h)), h)", "3/2"},
          {"next(grad(next(sum_so_far(h)), h))", "3/2"}});
}

BOOST_FIXTURE_TEST_CASE(a_subscript_may_be_any_formula, Values) {
  expect({{"sum(k: k*w[d - 1 - k] + w[k])", "5"},
          {"sum(i: if(i > 0, y[i - 1], 0))", "4"},
          {"y[argmin(i: y[i])] + 10*argmax(i: abs(y[i] - 3))", "9"},
          {"y[t + 1] - y[mod(t + 1, 3)] + 1", "1"},
          {"y[1 + t] - y[t + 1] + 1", "1"},
          {"u[mod(t, n)]", "y[t]^2"},
          {"sum(i, k: y[i]*w[mod(i + k, d)])", "44"},
          {"sum(k: with(w[k2] = if(k2 == k, 0, w[k2]): norm(w)^2))", "10"},
          {"half[floor(w[1]/2)]", "3/2"},
          {"grad(norm(w)^2, w[argmax(k: w[k])])", "6"},
          {"sum(c, e: e*M[c, e]) + n_e", "24"}});
}

BOOST_FIXTURE_TEST_CASE(the_functions_of_a_model_file, Values) {
  expect({{"sum(i: 2^i*sign(y[i] - 5))", "2"},
          {"sum(i: relu(y[i]))", "12"},
          {"sum(i: clip(y[i], 0, 6))", "11"},
          {"floor(-5/2) + 10*ceil(-5/2)", "-23"},
          {"mod(-7, 3) + 10*mod(7, -3)", "-18"},
          {"sigmoid(h)*(1 + exp(h))", "exp(h)"},
          {"sin(pi/6) + cos(pi/3)", "1"},
          {"sinh(h)/cosh(h)", "tanh(h)"},
          {"grad(sin(h)^2, h)", "sin(2*h)"}});
}

BOOST_FIXTURE_TEST_CASE(a_subscript_out_of_range_never_holds, UserProject) {
  for (const std::string formula :
       {"y[2*t]", "first[2*t]", "y[t/2]", "sum(k: w[k + 1])", "grad(h, w[2*t])", "sum_so_far(y[2*t])"}) {
    write("m.toml", model + claim(formula + " < 100"));
    BOOST_CHECK_MESSAGE(run("verify m.toml").status == 3, formula);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
