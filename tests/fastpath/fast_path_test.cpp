#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "kernel/arith/decimal.hpp"
#include "models/paper/batch_norm.hpp"
#include "suite/suite.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(fast_path_test)

// The counts after each step, so that two equal logs mean equal outcomes at every step.
using Counts = std::array<long, 9>;
struct Logged {
  ScenarioResult result;
  std::vector<std::vector<Counts>> steps;
};

Logged run_logged(const Catalogue& catalogue, const std::string& glob, const Scenario& scenario, bool plain) {
  Logged logged;
  Plan plan{catalogue.program(), catalogue.select({glob}, "test"), {}, {.plain = plain}};
  plan.watch = [&](const std::vector<ClaimTally>& checks) {
    std::vector<Counts>& row = logged.steps.emplace_back();
    for (const ClaimTally& c : checks) {
      long unmet = 0;
      for (const auto& entry : c.unmet) unmet += entry.second.steps;
      row.push_back({c.within.held + c.within.tight, c.within.violated, c.within.undecided, c.within.vacuous,
                     c.skipped, unmet,
                     c.beyond.held + c.beyond.tight + c.beyond.undecided + c.beyond.violated,
                     c.beyond.vacuous, c.within.first_violation ? c.within.first_violation->t : -1});
    }
  };
  logged.result = run_scenario(scenario, plan);
  return logged;
}

// Steps that rank alike to 10 digits may be taken for one another, and a slack may be all rounding.
void check_same_room(const PartRoom& ours, const PartRoom& truth) {
  BOOST_TEST_REQUIRE(ours.first.has_value() == truth.first.has_value());
  if (!truth.first) return;
  BOOST_TEST(ours.first->t == truth.first->t);
  BOOST_TEST(ours.last->t == truth.last->t);
  const Ball least = signed_slack(*truth.least).ball();
  const bool both_tie = ours.least->outcome == Outcome::tight && truth.least->outcome == Outcome::tight;
  BOOST_TEST((both_tie || overlaps(signed_slack(*ours.least).ball(), least.widened(least / 100'000'000))));
  BOOST_TEST_REQUIRE(ours.worst->share.has_value() == truth.worst->share.has_value());
  if (!truth.worst->share) return;
  const Ball share = truth.worst->share->ball();
  BOOST_TEST(overlaps(ours.worst->share->ball(),
                      share.widened((share + Ball(truth.measures_change ? 1 : 0, 64)) / 100'000'000)));
}

bool same_ratio(const std::optional<Observation>& a, const std::optional<Observation>& b) {
  if (!a || !b || !a->ratio || !b->ratio) return a.has_value() == b.has_value();
  return overlaps(a->ratio->ball(), b->ratio->ball()) || agree_to(a->ratio->ball(), b->ratio->ball(), 8);
}

FilterCounts require_agreement(const Catalogue& catalogue, const std::string& glob,
                               const Scenario& scenario) {
  const Logged fast = run_logged(catalogue, glob, scenario, false);
  const Logged plain = run_logged(catalogue, glob, scenario, true);
  for (std::size_t k = 0; k < plain.result.checks.size(); ++k) {
    const ClaimTally& ours = fast.result.checks[k];
    const ClaimTally& truth = plain.result.checks[k];
    BOOST_TEST_CONTEXT(ours.claim->id << ": " << ours.form->checks[0].source.text) {
      for (std::size_t t = 0; t < plain.steps.size(); ++t)
        BOOST_REQUIRE_MESSAGE(fast.steps.at(t)[k] == plain.steps[t][k], "t = " << t);
      BOOST_CHECK(same_ratio(ours.within.worst, truth.within.worst));
      BOOST_CHECK(same_ratio(ours.within.last, truth.within.last));
      for (std::size_t part = 0; part < truth.room.parts().size(); ++part)
        check_same_room(ours.room.parts()[part], truth.room.parts()[part]);
      BOOST_CHECK(!truth.within.last || ours.within.last->t == truth.within.last->t);
    }
  }
  return fast.result.filtered;
}

Scenario settling(Random& random, Step steps) {
  return {.name = "s", .model = std::make_shared<BatchNorm>(settling_problem(random)), .steps = steps};
}

BOOST_AUTO_TEST_CASE(every_lemma_has_the_same_outcome_at_every_step) {
  const Suite suite(builtin_models());
  Random random(41);
  FilterCounts total;
  for (int trial = 0; trial < 16; ++trial) {
    const Scenario scenario =
        trial % 4 == 0
            ? Scenario{.name = "r", .model = std::make_shared<BatchNorm>(random_problem(random)), .steps = 40}
            : settling(random, 120);
    BOOST_TEST_CONTEXT("trial " << trial) {
      const FilterCounts counts = require_agreement(suite.catalogue(), "lemma-*", scenario);
      total = {total.by_filter + counts.by_filter, total.by_arb + counts.by_arb,
               total.deferred + counts.deferred};
    }
  }
  BOOST_CHECK(total.by_filter > 3 * total.by_arb);
  BOOST_CHECK(total.by_arb > 3 * total.deferred);
  for (const char* name : {"in-regime-warm", "in-regime-arrival", "near-minus-w-star", "recurrence"}) {
    Scenario scenario = bundled_scenario("scenarios/" + std::string(name) + ".toml");
    scenario.steps = std::min<Step>(scenario.steps, 40);
    BOOST_CHECK_GT(require_agreement(suite.catalogue(), "lemma-*", scenario).by_filter, 0);
  }
}

BOOST_AUTO_TEST_CASE(every_lemma_has_the_same_outcome_on_ill_conditioned_data) {
  const Suite suite(builtin_models());
  for (const bool warm : {false, true}) {
    for (const Shape& shape : {Shape{6, 1, 7}, Shape{3, 2, 7}}) {
      const auto model = std::make_shared<BatchNorm>(ill_conditioned_problem(shape, 8, 3, warm));
      const FilterCounts counts =
          require_agreement(suite.catalogue(), "lemma-*", {.name = "s", .model = model, .steps = 100});
      BOOST_CHECK_GT(counts.by_filter, 10 * counts.deferred);
    }
  }
}

std::string one_of(Random& random, const std::vector<std::string>& choices) {
  return choices[static_cast<std::size_t>(random.between(0, std::ssize(choices) - 1))];
}

// It may name the indices i, j and p.
std::string random_term(Random& random, int depth) {
  if (depth == 0) {
    return one_of(random,
                  {"u[i]", "u[j]", "u[j, p]", "slope[i]", "slope[j]", "loss[i]", "gamma", "D", "s", "3", "t",
                   "dot(z[i], w)", "mean(k: u[k])", "max(k: slope[k])", "min(k, q: u[k, q])"});
  }
  const std::string a = "(" + random_term(random, depth - 1) + ")";
  const std::string b = "(" + random_term(random, depth - 1) + ")";
  return one_of(random, {a + "+" + b, a + "-3*" + b, a + "*" + b, a + "/(2+" + b + "^2)", "-" + a, a + "^2",
                         a + "^3", "exp(1/(2+" + a + "^2))", "log(3+" + a + "^2)", "sqrt(1+abs" + a + ")",
                         "max(" + a + "," + b + ")", "min(" + a + "," + b + ")"});
}

// Half of them hang on the differences between samples, and the bounds make about half of the steps fail.
BOOST_AUTO_TEST_CASE(random_formulas_have_the_same_outcome_at_every_step) {
  Random random(42);
  for (int trial = 0; trial < 10; ++trial) {
    std::string text;
    for (int k = 0; k < 12; ++k) {
      const std::string term =
          "(" + random_term(random, static_cast<int>(random.between(1, 2))) + ") + u[i]/7";
      const std::string body =
          k % 2 == 0 ? term : "(" + term + " - (" + replaced(term, "[i]", "[j]") + "))^2/D";
      const std::string bound = one_of(random, {"0.013", "0.3", "1.7"}) + "*(t + 0.37)^2/400";
      const std::string indices =
          std::string("(i") + (has(body, "[j") ? ", j" : "") + (has(body, ", p]") ? ", p: " : ": ");
      const std::string formula =
          k % 3 == 0 ? "all" + indices + body + " <= " + bound + ")"
                     : one_of(random, {"sum", "mean", "max"}) + indices + body + ") > " + bound;
      text += "[[claim]]\nid = 'c" + std::to_string(k) + "'\ncheck = '" + formula + "'\n";
    }
    Catalogue catalogue(vocabulary());
    catalogue.add(parse_document(text, "c.toml"));
    BOOST_TEST_CONTEXT("trial " << trial) {
      BOOST_CHECK_GT(require_agreement(catalogue, "*", settling(random, 50)).by_filter, 0);
    }
  }
}

const std::string converging = three_samples + "w0 = [0.02, 0.02, 0.03]\neta = 0.002\nsteps = 400\n";

BOOST_AUTO_TEST_CASE(later_steps_and_pairs_are_on_the_fast_path) {
  for (const char* formula :
       {"next(loss) <= loss", "next(next(gamma)) - gamma > 1.999*gamma_step",
        "all(i: next(slope[i]) < slope[i])", "next(gamma) == gamma + gamma_step",
        "sum(i < j: (u[i] - u[j])^2) == n^2*sigma_residual^2",
        "max(i < j: (slope[i] - slope[j])/(u[i] - u[j])) < -0.2*gamma/s",
        "all(i != j: (u[i] - u[j])^2 > D*s^2/3)", "all(k: mean(i < j: u[k]*u[i]/next(u[j])) < 1.01*s)"}) {
    Catalogue catalogue(vocabulary());
    catalogue.add(parse_document(claim(formula), "c.toml"));
    BOOST_TEST_CONTEXT(formula) {
      const FilterCounts counts =
          require_agreement(catalogue, "*", scenario_from(replaced(converging, "400", "60")));
      BOOST_CHECK_GT(counts.by_filter + counts.by_arb, 50);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_tie_of_constants_is_decided_once) {
  const Checked tied = check("3*eta <= 0.006", converging);
  BOOST_CHECK(tied->within.tight == 400);
  BOOST_CHECK(tied.result().filtered.deferred == 1);
  BOOST_CHECK_EQUAL(check("3*eta <= 0.006 - 1e-900", converging)->within.violated, 400);
}

BOOST_AUTO_TEST_CASE(only_an_unstable_orbit_raises_the_precision_of_its_state) {
  const Checked stable = check("gamma > 0", converging);
  BOOST_CHECK(stable.result().state_precision == 128);
  BOOST_CHECK(!stable.result().instability);
  const Checked chaotic =
      check("s > 0",
            "x = [[2, 1, 0], [0, 2, 1], [1, -1, 2], [-3, 0, -1], [-1, -1, -1]]\ny = [1, 1, 1, 1, 1]\n"
            "w0 = [1, 2, 3]\neta = 12\nsteps = 500\n");
  BOOST_CHECK_EQUAL(chaotic->within.held, 500);
  BOOST_CHECK(chaotic.result().state_precision > 128);
  BOOST_CHECK(chaotic.result().instability);
}

BOOST_AUTO_TEST_CASE(near_ties_are_deferred_and_never_guessed) {
  for (const int digits : {5, 14, 15, 16, 17, 20, 36, 38, 40, 60, 200}) {
    for (const char* sign : {"+", "-"}) {
      const Checked checked = check(
          "exp(gamma)^2 <= exp(2*gamma)*(1 " + std::string(sign) + " 1e-" + std::to_string(digits) + ")",
          converging);
      BOOST_CHECK_EQUAL(*sign == '+' ? checked->within.held : checked->within.violated, 400);
      BOOST_CHECK_EQUAL(checked.result().filtered.by_filter > 0, digits <= 14);
      if (digits >= 60) BOOST_CHECK_GT(checked.result().filtered.deferred, 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(differences_keep_their_digits_at_fixed_precision) {
  for (const char* formula :
       {"max(i: u[i]) - min(i: u[i]) > sigma_residual", "max(i: slope[i]) > mean(i: slope[i])",
        "sum(i, j: (log(loss[i]) - log(loss[j]))*(exp(u[i]) - exp(u[j]))) < 0"}) {
    const Checked checked = check(formula, replaced(converging, "400", "2000"));
    BOOST_CHECK_MESSAGE(checked->within.held == 2000, formula);
    BOOST_CHECK_MESSAGE(checked.result().precision == 128, formula);
    BOOST_CHECK(certainly(less(checked.result().values.at(quantity::discrepancy).ball(), ldexp(1, -600))));
  }
}

const std::string deep = "x = [[2, 1], [-1, 1]]\ny = [1, -1]\nw0 = [0.2, 0]\neta = 0.5\nsteps = 2520\n";

BOOST_AUTO_TEST_CASE(a_gap_of_the_order_of_the_discrepancy_is_no_tie) {
  for (const char* formula : {"align >= w_norm*w_star_norm", "next(w_norm) <= w_norm", "1 + D <= 1",
                              "align == w_norm*w_star_norm"}) {
    const Checked checked(claim(formula, "given = 't >= 2500'"), scenario_from(deep));
    BOOST_CHECK_MESSAGE(checked->within.first_violation.value().t == 2500, formula);
    BOOST_CHECK(certainly(less(checked.result().values.at(quantity::discrepancy).ball(), ldexp(1, -1050))));
  }
}

BOOST_AUTO_TEST_CASE(sides_that_are_known_exactly_do_not_tie) {
  for (const char* formula :
       {"t/3 >= t/3 + 1e-1000*max(0, t - 9)", "t/3 == t/3 + 1e-1000*max(0, t - 9)",
        "min(1/3, gamma) == 1/3 + 1e-1000*max(0, t - 9)", "0*gamma + 1/3 == 1/3 + 1e-1000*max(0, t - 9)"}) {
    for (const Bits precision : {128, 2048})
      BOOST_CHECK_MESSAGE(
          check(formula, replaced(deep, "2520", "20"), {.precision = precision})->within.violated == 10,
          formula);
  }
}

BOOST_AUTO_TEST_CASE(other_steps_can_be_named_in_deviation_coordinates) {
  Catalogue catalogue(vocabulary());
  catalogue.add(parse_document(R"toml(
    define = {spread = "max(i: u[i]) - min(i: u[i])"}
    times = {t1 = "D <= 1e-20"}
    claim = [{id = "a", given = "t >= t1", check = "spread - at(t1, spread) <= 0"},
             {id = "b", given = "t >= t1", check = "spread < at(t1, spread)"},
             {id = "c", given = "t <= 20", check = "gamma >= next(eta)"}])toml",
                               "c.toml"));
  BOOST_CHECK_GT(require_agreement(catalogue, "*", scenario_from(replaced(deep, "2520", "200"))).by_filter,
                 0);
}

BOOST_AUTO_TEST_CASE(cancelling_does_not_hide_what_is_undefined) {
  for (const char* formula :
       {"sum(i, j: (log(-slope[i]) - log(-slope[j]))^2) >= 0",
        "max(i: u[i] + log(-gamma)) > min(i: u[i] + log(-gamma))", "0*sqrt(-gamma) < 1"}) {
    BOOST_CHECK_MESSAGE(check(formula, converging)->within.undecided == 400, formula);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
