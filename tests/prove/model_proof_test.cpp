// Proofs about model files. Whatever is proved is also run, since a run shares no algebra with the prover.
#include "prove/model/model_proof.hpp"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "helpers/file_models.hpp"
#include "helpers/model_project.hpp"

namespace bnv::testing {
BOOST_FIXTURE_TEST_SUITE(model_proof_test, ModelProject)

namespace {

const std::string regression = R"x(steps = 3
[parameters]
eta = "1/7"
"x[i, k]" = [[2, 1, 3], [-1, 5, 2]]
"y[i]" = [3, -2]
"w0[k]" = [1, -2, 4]
[define]
"r[i]" = "dot(x[i], w) - y[i]"
f = "mean(i: r[i]^2)/2"
"g[k]" = "grad(f, w[k])"
[start]
"w[k]" = "w0[k]"
b = 2
[update]
"w[k]" = "w[k] - eta*g[k]"
b = "b/2 + next(w[0])"
)x";

std::string claim_of(const std::string& check, const std::string& given = "", std::size_t number = 0) {
  return fmt::format("[[claim]]\nid = 'c{}'\ngiven = [{}]\ncheck = '{}'\n", number, given, check);
}

std::optional<ModelProof> proof_of(const InlineModel& model, std::size_t number = 0) {
  return model_proof_of(model.suite(), *model.suite().catalogue().find(fmt::format("c{}", number)));
}

bool is_proved(const std::string& check, const std::string& given = "",
               const std::string& model = regression) {
  return proof_of(InlineModel(model + claim_of(check, given))).has_value();
}

}  // namespace

// The formulas of one row are equal, and those of different rows are not.
BOOST_AUTO_TEST_CASE(exactly_the_true_equations_are_proved) {
  const std::vector<std::vector<std::string>> rows{
      {"dot(g, w)", "mean(i: r[i]*(r[i] + y[i]))", "2*f + sum(j: r[j]*y[j])/n"},
      {"sum(i, j: r[i]*r[j])", "sum(i: r[i])^2"},
      {"sum(i: r[i]*r[i])", "2*n*f"},
      {"sum(i, j: dot(x[i], x[j])^2)", "sum(k, l: sum(i: x[i, k]*x[i, l])^2)"},
      {"sum(i, j: dot(x[i], x[i])*dot(x[j], x[j]))", "sum(i, k: x[i, k]^2)^2"},
      {"sum(k: grad(g[k], w[k]))", "mean(i: norm(x[i])^2)"},
      {"sum(k, l: grad(g[k], w[l]))", "mean(i: sum(k: x[i, k])^2)"},
      {"next(f)", "with(w = w - eta*g: f)", "f - eta*dot(g, g) + eta^2*mean(i: dot(x[i], g)^2)/2"},
      {"next(grad(b^2 + w[0], w[0]))", "1"},
      {"grad(next(b), w[0])", "1 - eta*mean(i: x[i, 0]^2)"},
      {"grad(w[0]*w[1] + at(0, w[0])*w[2], w[0])", "w[1]"},
      {"grad(r[t], w[0])", "x[t, 0]"},
      {"next(x[t, 0])", "x[t + 1, 0]"},
      {"next(sum_so_far(f))", "sum_so_far(f) + next(f)"},
      {"sum(k: w[k]*grad(norm(w), w[k]))", "norm(w)"},
      {"sum(k: b + 0*w[k])", "d*b"},
      {"at(0, f)", "with(w = w0: f)"}};
  std::string claims;
  std::vector<std::pair<std::string, bool>> equations;
  for (const auto& row : rows) {
    for (const auto& other : rows) {
      for (std::size_t k = &row == &other ? 1 : 0; k < other.size() && &other <= &row; ++k) {
        claims += claim_of(row.front() + " == " + other[k], "", equations.size());
        equations.emplace_back(row.front() + " == " + other[k], &row == &other);
      }
    }
  }
  InlineModel model(regression + claims);
  for (std::size_t k = 0; k < equations.size(); ++k) {
    BOOST_TEST_CONTEXT(equations[k].first) {
      BOOST_TEST(proof_of(model, k).has_value() == equations[k].second);
      BOOST_TEST((model[fmt::format("c{}", k)].verdict() == Verdict::holds) == equations[k].second);
    }
  }
}

BOOST_AUTO_TEST_CASE(what_is_true_only_at_these_sizes_or_values_is_not_proved) {
  for (const char* check :
       {"sum(i: y[i]) == y[0] + y[1]", "n <= d", "eta <= 1", "f > 0", "x[t + 2, 0] == x[t, 0]", "b >= 0"})
    BOOST_TEST(!is_proved(check), check);
}

BOOST_AUTO_TEST_CASE(a_hypothesis_is_used_and_a_constant_that_is_too_good_is_not_proved) {
  const std::string quadratic =
      "[parameters]\neta = 0.1\n'a[k]' = [1, 3]\n[define]\nL = 'max(k: a[k])'\nf = 'sum(k: a[k]*w[k]^2)/2'\n"
      "'g[k]' = 'grad(f, w[k])'\n[start]\n'w[k]' = 1\n[update]\n'w[k]' = 'w[k] - eta*g[k]'\n";
  BOOST_TEST(is_proved("f - next(f) >= eta/2*dot(g, g)", "'eta > 0', 'eta*L <= 1'", quadratic));
  BOOST_TEST(!is_proved("f - next(f) >= eta/2*dot(g, g)", "'eta > 0', 'eta*L <= 1.000001'", quadratic));
  BOOST_TEST(!is_proved("f - next(f) >= 0.500001*eta*dot(g, g)", "'eta > 0', 'eta*L <= 1'", quadratic));
  BOOST_TEST(is_proved("f >= 0", "'all(k: a[k] >= 0)'", quadratic));
  BOOST_TEST(!is_proved("f >= 0", "'a[0] >= 0'", quadratic));
  BOOST_TEST(is_proved("next(f) == f", "'eta == 0'", quadratic));
}

BOOST_AUTO_TEST_CASE(induction_needs_the_start_and_no_hypothesis_about_the_state) {
  const std::string recurrence = "[parameters]\nc = 0.5\n[start]\na = 0\n[update]\na = 'a + c*exp(-a)'\n";
  BOOST_TEST(
      proof_of(InlineModel(recurrence + claim_of("exp(a) >= 1 + c*t", "'c > 0'"))).value().is_by_induction);
  BOOST_TEST(!is_proved("exp(a) >= 1.000001 + c*t", "'c > 0'", recurrence));
  BOOST_TEST(!is_proved("a >= 0", "", recurrence));
  BOOST_TEST(!is_proved("w == 1", "'t >= 3'", halving));
}

// At w = 0 the rule for kinks gives 0.
BOOST_AUTO_TEST_CASE(no_proof_rests_on_a_slope_at_a_kink) {
  for (const char* check : {"grad(relu(w), w) >= 1/2", "grad(abs(w), w)^2 == 1", "grad(sqrt(w^4), w)^2 > 0"})
    BOOST_TEST(!is_proved(check, "'w >= 0'", halving), check);
}

BOOST_AUTO_TEST_CASE(no_proof_differentiates_what_a_run_holds_constant) {
  BOOST_TEST(!is_proved("next(grad(sum_so_far(next(w)), w)) == r + 1", "", halving));
  BOOST_TEST(is_proved("grad(next(sum_so_far(w)), w) == r + 1", "", halving));
  const std::string table =
      "[parameters]\n'a[k]' = [1, 2]\n[define]\n'pos[k]' = 'k + 0*a[k]'\nh = 'floor(w) + floor(-w) + 1'\n"
      "[start]\nw = 0.5\n[update]\nw = 'w'\n";
  BOOST_TEST(!is_proved("grad(w*a[h], w) == a[h]", "", table));
  BOOST_TEST(!is_proved("grad(pos[w], w) == 0", "", table));
}

BOOST_AUTO_TEST_CASE(a_domain_is_shown_or_stated) {
  const auto assumed = [](const std::string& check, const std::string& given) {
    return proof_of(InlineModel(halving + claim_of(check, given))).value().assumed;
  };
  BOOST_TEST(assumed("log(1 + w^2)/exp(w) >= 0", "").empty());
  BOOST_TEST(assumed("next(w)/r == w", "'r > 0'").empty());
  BOOST_TEST(has(assumed("next(w)/r == w", "").at(0), "next(w)/r"));
  BOOST_TEST(has(verify_model(halving + claim_of("next(w)/r == w")).out, "is proved at each step where"));
  BOOST_TEST(verify_model(halving + claim_of("next(w)/r == w"), "--set r=0").status == 3);
}

BOOST_AUTO_TEST_CASE(a_proof_settles_a_tie_with_zero_and_meets_the_expectation_in_every_command) {
  const std::string model = "steps = 5\n[start]\nw = [1, 2]\n[update]\n'w[k]' = 'w[k] + exp(-w[k])'\n" +
                            claim_of("dot(w, grad(w[0]/norm(w), w)) == 0") + "expect = 'proved'\n";
  BOOST_TEST(verify_model(model).status == 0);
  BOOST_CHECK_EQUAL(report()["claims"][0]["verdict"], "proved");
  write("m.toml", halving + claim_of("next(w) == r*w") + "expect = 'proved'\n");
  BOOST_TEST(run("hunt c0 --model m.toml").status == 0);
  BOOST_TEST(verify_model(halving + claim_of("w <= 1") + "expect = 'proved'\n").status == 3);
  BOOST_TEST(verify_model(halving + claim_of("w^2 >= 0", "'t < 0'")).status == 3);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
