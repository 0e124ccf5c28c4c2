#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "helpers/file_models.hpp"
#include "helpers/project.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(so_far_test)

const std::string forty_steps = replaced(short_run, "steps = 10", "steps = 40");

BOOST_AUTO_TEST_CASE(a_total_runs_from_step_0_to_t) {
  for (const char* identity :
       {"sum_so_far(t) == t*(t + 1)/2", "mean_so_far(t) == t/2", "min_so_far((t - 5)^2) == max(5 - t, 0)^2",
        "max_so_far(-t) == 0", "sum_so_far(1) == t + 1", "sum_so_far(sum_so_far(1)) == (t + 1)*(t + 2)/2",
        "next(next(sum_so_far(t))) == (t + 2)*(t + 3)/2", "sum_so_far(gamma_step) == next(gamma) - gamma0",
        "norm(at(0, w) + sum_so_far(w_step)) == next(w_norm)",
        "all(i: sum_so_far(next(u[i]) - u[i]) == next(u[i]) - at(0, u[i]))",
        "sum(i < j: sum_so_far(u[i]*u[j])) == sum_so_far(sum(i < j: u[i]*u[j]))",
        "sum_so_far(at(0, s)) == (t + 1)*at(0, s)"}) {
    for (const bool plain : {false, true})
      BOOST_CHECK_MESSAGE(check(identity, forty_steps, {.plain = plain})->within.tight == 40, identity);
  }
}

BOOST_AUTO_TEST_CASE(both_paths_and_the_kernel_find_the_same_violation) {
  const Checked fast = check("sum_so_far(loss) <= 6", forty_steps);
  const Checked plain = check("sum_so_far(loss) <= 6", forty_steps, {.plain = true});
  BOOST_REQUIRE(fast->verdict() == Verdict::refuted);
  BOOST_REQUIRE(fast->within.first_violation->t > 8);
  BOOST_CHECK(fast->replayed);
  BOOST_CHECK(fast->reference_digits >= 20);
  BOOST_CHECK(fast->within.violated == plain->within.violated);
  BOOST_CHECK(fast->within.worst->t == plain->within.worst->t);
}

BOOST_AUTO_TEST_CASE(a_total_serves_in_a_time_and_at_one) {
  const std::string names = "given = ['t >= t1']\n[times]\nt1 = ['sum_so_far(t) >= 200']\n";
  const Checked checked(claim("sum_so_far(t) - at(t1, sum_so_far(t)) == (t - 20)*(t + 21)/2", names),
                        scenario_from(forty_steps));
  BOOST_CHECK_EQUAL(checked->within.tight, 20);
  BOOST_CHECK(
      has(error_of([&] { Checked(claim("sum_so_far(at(t1, s)) > 0", names), scenario_from(forty_steps)); }),
          "not yet known"));
}

BOOST_AUTO_TEST_CASE(an_undefined_term_spoils_every_later_total) {
  const Checked checked = check("max_so_far(1/(t - 3)) <= 5", forty_steps);
  BOOST_CHECK(checked->within.held == 3);
  BOOST_CHECK(checked->within.undecided == 37);
}

BOOST_FIXTURE_TEST_CASE(a_total_is_never_proved_for_all_t, UserProject) {
  BOOST_CHECK_EQUAL(verify(claim("sum_so_far(1) <= 1e30"), "", all_t_run).status, 3);
  BOOST_CHECK_EQUAL(verify(claim("sum_so_far(1) == 1")).status, 1);
  BOOST_CHECK(report()["claims"][0]["proof"].is_null());
}

BOOST_AUTO_TEST_CASE(a_model_file_keeps_the_same_totals_in_its_own_formulas) {
  InlineModel file(R"toml(
steps = 30
parameters = { "c[i]" = [3, -1, 2] }
start = { w = 1, total = 0 }
update = { w = "w/2 + c[t]", total = "sum_so_far(w)" }
define = { "lowest[i]" = "min_so_far(c[i]*w)" }
claim = [{ id = "c", check = ["next(total) == sum_so_far(w)", "with(w = mean_so_far(w): w^2) == mean_so_far(w)^2",
                              "if(t >= 0, next(max_so_far(w)), 0) == next(max_so_far(w))",
                              "sum_so_far(lowest[t]) == if(t >= 0, sum_so_far(lowest[t]), 0)"] }]
)toml");
  BOOST_CHECK_EQUAL(file["c"].within.tight, 30);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
