#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"
#include "kernel/diagnostics/text.hpp"
#include "models/paper/all_time/orbit_enclosure.hpp"
#include "suite/suite.hpp"
#include "support/io/files.hpp"

namespace bnv::testing {
namespace {

const std::string two_samples = "x = [[2, 1], [-1, 1]]\ny = [1, 1]\nsteps = \"all\"\n";
const std::string cold = two_samples + "w0 = [1e-4, -1e-4]\neta = 1e-28\n";
const std::string warm = two_samples + "w0 = [5e-7, 1e-4]\neta = 1e-29\n";

std::string bundled(const std::string& file) { return read_text(suite_directory() / file); }
std::string_view verdict(const Checked& checked, const std::string& id) {
  return name_of(checked[id].verdict());
}

// A random formula in x, as a curve and as its value at one x.
struct Formula {
  ExpPolynomial curve;
  Interval value;
};

Formula random_formula(Random& random, const Interval& x, int depth) {
  const Interval c = Ball(Rational(random.between(-12, 20), 4), 128);
  if (depth == 0) {
    switch (random.between(0, 3)) {
      case 0: return {c, c};
      case 1: return {ExpPolynomial::rising(0, c), c * expm1(x)};
      case 2: return {ExpPolynomial::exponential({c, 1}, {}), c + x};
      default: return {ExpPolynomial::exponential({c}, {0, -1, -1}), c * exp(-x - x * x)};
    }
  }
  const Formula a = random_formula(random, x, depth - 1);
  const Formula b = random_formula(random, x, static_cast<int>(random.between(0, depth - 1)));
  switch (random.between(0, 10)) {
    case 0: return {a.curve + b.curve, a.value + b.value};
    case 1: return {a.curve - b.curve, a.value - b.value};
    case 2: return {a.curve * b.curve, a.value * b.value};
    case 3: return {a.curve / b.curve, a.value / b.value};
    case 4: return {abs(a.curve), abs(a.value)};
    case 5: return {exp(a.curve), exp(a.value)};
    case 6: return {log(a.curve), log(a.value)};
    case 7: return {log1p(a.curve), log1p(a.value)};
    case 8: return {sqrt(a.curve), sqrt(a.value)};
    case 9: return {max(a.curve, b.curve), max(a.value, b.value)};
    default: return {pow(a.curve, ExpPolynomial(2)), a.value * a.value};
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(certificates_test)

BOOST_AUTO_TEST_CASE(curves_enclose_their_formulas_and_order_them_truly) {
  Random random(1);
  long ordered = 0;
  for (int trial = 0; trial < 20'000; ++trial) {
    const Interval x = Ball(Rational(random.between(0, 40), random.between(1, 20)), 128);
    try {
      const Formula a = random_formula(random, x, static_cast<int>(random.between(0, 3)));
      const Formula b = random_formula(random, x, 1);
      const Interval bound = a.curve.at(x);
      BOOST_REQUIRE(!certainly(less(a.value, bound)));
      BOOST_REQUIRE(!certainly(less(bound, a.value)));
      if (!stays_below(a.curve, b.curve, false)) continue;
      ++ordered;
      BOOST_REQUIRE(possibly(less_equal(a.value, b.value)));
      if (stays_below(a.curve, b.curve, true)) BOOST_REQUIRE(possibly(less(a.value, b.value)));
    } catch (const OutOfReach&) {
      continue;
    }
  }
  BOOST_TEST(ordered > 1000);
}

BOOST_AUTO_TEST_CASE(both_lemmas_are_proved_and_t0_is_exact) {
  const Checked arrival(bundled("lemma_4_5.toml"), scenario_from(cold));
  for (const char* part : {"1", "2", "3"})
    BOOST_TEST(verdict(arrival, std::string("lemma-4.5.") + part) == "proved");
  const StateBounds& t0 = training(arrival.result()).orbit->hitting_times.at(0).state.value();
  BOOST_TEST(fraction_text(t0.first) == "2234169049914120088719");
  BOOST_TEST(fraction_text(t0.last) == "2234169049914120088719");

  const Checked settling(bundled("lemma_4_6.toml"), scenario_from(cold));
  for (const ClaimTally& check : settling.result().checks)
    BOOST_TEST(name_of(check.verdict()) == "proved", check.claim->id);
  const Rates& rates = settling["lemma-4.6.4"].all_t->rates.value();
  BOOST_TEST(certainly(both(less(Interval(9597), rates.claimed), less(rates.claimed, Interval(9598)))));
  BOOST_TEST(certainly(less(10'000'000, rates.certified)));
}

BOOST_AUTO_TEST_CASE(small_data_refute_the_printed_rate_but_not_its_repair) {
  const Checked checked(
      bundled("lemma_4_6.toml"),
      scenario_from(replaced(cold, "eta = 1e-28", "eta = 1e-62") + "scale = \"1/1048576\"\n"));
  BOOST_TEST(verdict(checked, "lemma-4.6.4") == "refuted");
  BOOST_TEST(verdict(checked, "lemma-4.6.4-repaired") == "proved");
}

BOOST_AUTO_TEST_CASE(each_claim_starts_at_its_own_t0) {
  const Checked checked(bundled("lemma_4_6.toml"),
                        scenario_from(two_samples + "w0 = [5e-7, -1e-4]\neta = 1e-29\n"));
  for (const std::string id : {"lemma-4.6.1", "lemma-4.6.3", "lemma-4.6.5"}) {
    BOOST_TEST(verdict(checked, id) == "refuted");
    BOOST_TEST(verdict(checked, id + "-repaired") == "proved");
  }
}

BOOST_AUTO_TEST_CASE(the_corrected_theorem_2_2_is_certified_from_the_far_side_of_w_star) {
  const Checked checked(bundled("theorem_2_2.toml"), bundled_scenario("scenarios/far-side.toml"));
  for (const std::string part :
       {"-arrival", ".1-repaired", ".2-repaired", ".3-repaired", "-rate-upper", "-rate-lower"})
    BOOST_TEST(verdict(checked, "thm-2.2" + part) == "proved", part);
}

BOOST_AUTO_TEST_CASE(the_corrected_theorem_3_2_is_certified_from_the_far_side_of_w_star) {
  const Checked checked(bundled("theorem_3_2.toml"), bundled_scenario("scenarios/far-side-patches.toml"));
  for (const std::string part : {"-arrival.3", ".1-repaired", ".2-repaired", ".3-repaired"})
    BOOST_TEST(verdict(checked, "thm-3.2" + part) == "proved", part);
}

BOOST_AUTO_TEST_CASE(editing_a_constant_changes_what_is_certified) {
  std::string claims = replaced(bundled("lemma_4_6.toml"), "<= 12/(tau + 1)", "<= 0.5/(tau + 1)");
  claims = replaced(claims, "exp(-decay/1024)", "exp(-decay*1024)");
  claims = replaced(claims, "<= 12/(tau_r + 1)", "<= 2/(tau_r + 1)");
  const Checked checked(claims, scenario_from(warm));
  BOOST_TEST(verdict(checked, "lemma-4.6.6b") == "refuted");
  BOOST_TEST(verdict(checked, "lemma-4.6.4") == "refuted");
  BOOST_TEST(verdict(checked, "lemma-4.6.6b-repaired") == "proved");
}

BOOST_AUTO_TEST_CASE(a_claim_that_fails_only_after_the_last_sample_is_not_proved) {
  const std::string from_t0 = "given = \"t >= t0\"\n[times]\nt0 = [\"residual <= w0_norm/100\"]";
  for (const char* formula : {"gamma <= 1000", "loss >= 1e-500"})
    BOOST_TEST(verdict(Checked(claim(formula, from_t0), scenario_from(warm)), "c") == "refuted", formula);
  for (const char* formula : {"gamma <= 1e6", "log(residual) >= -1e30*gamma^2"})
    BOOST_TEST(verdict(Checked(claim(formula, from_t0), scenario_from(warm)), "c") == "undecided", formula);

  const Checked unsupported(claim("gain >= 0", from_t0), scenario_from(warm));
  BOOST_TEST(verdict(unsupported, "c") == "undecided");
  BOOST_TEST(has(unsupported->undecided_because, "gain has no bound"));
}

BOOST_AUTO_TEST_CASE(a_range_of_t0_is_covered_whole) {
  const std::string times = "[times]\nt0 = [\"residual <= w0_norm/100\", \"align > 0\"]\n";
  const Scenario scenario = scenario_from(two_samples + "w0 = [1e-4, 1e-4]\neta = 1e-40\n");
  const Settings low{.precision = 64, .max_precision = 64};
  const Checked checked(claim("residual <= w0_norm/100", "given = \"t >= t0\"\n" + times), scenario, low);
  const StateBounds& t0 = training(checked.result()).orbit->hitting_times.at(0).state.value();
  BOOST_TEST((t0.first < t0.last));
  BOOST_TEST(verdict(checked, "c") == "proved");

  const std::string early = "t <= " + fraction_text(t0.last - 1);
  BOOST_TEST(verdict(Checked(claim(early, "given = \"t <= t0\"\n" + times), scenario, low), "c") ==
             "undecided");
}

BOOST_AUTO_TEST_CASE(data_of_rank_one_are_certified) {
  const Checked checked(
      bundled("lemma_4_6.toml"),
      scenario_from("x = [[1, 2], [-1, -2]]\ny = [1, -1]\nw0 = [1e-4, 0]\neta = 1e-30\nsteps = \"all\"\n"));
  for (const ClaimTally& check : checked.result().checks)
    BOOST_TEST(name_of(check.verdict()) == "proved", check.claim->id);
}

BOOST_AUTO_TEST_CASE(an_unstable_run_is_retried_and_then_undecided_with_the_cause) {
  const Checked checked(
      claim("gamma > -100", "given = \"t >= t0\"\n[times]\nt0 = [\"residual <= w0_norm/1e300\"]"),
      scenario_from(two_samples + "w0 = [1, -1]\neta = 1\n"));
  BOOST_TEST(verdict(checked, "c") == "undecided");
  BOOST_TEST(training(checked.result()).orbit->attempts == 3);
  BOOST_TEST(has(checked->undecided_because, "t0 was not located"));
}

BOOST_AUTO_TEST_CASE(in_regime_picks_the_largest_powers_of_ten) {
  const Workspace workspace;
  workspace.write("d.csv", "a,b,label\n2,1,1\n1,-1,-1\n");
  const Ran ran =
      workspace.run("verify --data d.csv --in-regime --steps all --start warm --only 'lemma-4.[56]*'");
  BOOST_TEST(ran.status == 0);
  BOOST_TEST(has(ran.out, "eta = 1e-29, w0_norm = 0.0001"), ran.out);  // the caps are 4.2e-29 and 1.04e-4
  BOOST_TEST(has(on_one_line(ran.out), "37 of 39 claims proved"), ran.out);
  BOOST_TEST(workspace.run("verify --data d.csv --in-regime --eta 0.1").status == 2);
}

BOOST_AUTO_TEST_CASE(a_claim_about_t_that_fails_between_the_samples_is_refuted) {
  const std::string scenario =
      "x = [[2, 1], [-1, 1]]\ny = [1, 1]\nw0 = [0.6, 1]\neta = 0.01\nsteps = 'all'\n";
  BOOST_CHECK(check("t <= 1e200", scenario)->verdict() == Verdict::refuted);
  BOOST_CHECK(Checked(claim("gamma <= 0", "given = 't == 5003'"), scenario_from(scenario))->verdict() ==
              Verdict::refuted);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
