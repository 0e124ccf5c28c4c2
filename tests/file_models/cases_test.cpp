// Results from other papers. The expected values come from an independent program in fractions and mpmath.
#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "helpers/file_models.hpp"
#include "helpers/workspace.hpp"
#include "kernel/arith/decimal.hpp"
#include "support/io/files.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(cases_test)

InlineModel case_of(const std::string& name, const std::string& settings = "") {
  return InlineModel(read_text(test_file("file_models/cases/" + name + ".toml")), settings);
}

std::string digits_of(const Real& value, long digits = 10) { return approximate_text(value.ball(), digits); }

std::string violation_of(const ClaimTally& check) {
  BOOST_REQUIRE(check.verdict() == Verdict::refuted);
  BOOST_REQUIRE(check.replayed);
  BOOST_REQUIRE(check.reference_digits >= 20);
  const Observation& seen = *check.within.first_violation;
  return fmt::format("t = {}: {} {} {}", seen.t, digits_of(seen.lhs), symbol(seen.relation),
                     digits_of(seen.rhs));
}

bool holds(const ClaimTally& check) { return check.verdict() == Verdict::holds; }

BOOST_AUTO_TEST_CASE(the_descent_lemma) {
  InlineModel file = case_of("descent", "steps = 100");
  BOOST_CHECK(holds(file["descent"]));
  BOOST_CHECK(holds(case_of("descent", "eta = '1/3'")["half"]));
  BOOST_CHECK_EQUAL(violation_of(file["half"]), "t = 0: 1.5 >= 2.5");
  BOOST_CHECK_EQUAL(case_of("descent", "steps = 100\nw0 = [0, 1]")["descent"].within.tight, 100);
}

BOOST_AUTO_TEST_CASE(drori_and_teboulle) {
  InlineModel file = case_of("huber", "steps = 20");
  const Tally& bound = file["drori-teboulle"].within;
  BOOST_CHECK(bound.held == 19);
  BOOST_CHECK(bound.tight == 1);
  BOOST_CHECK(bound.worst->t == 5);
  BOOST_CHECK(*bound.worst->lhs.rational() == Rational(1, 22));
  BOOST_CHECK_EQUAL(violation_of(file["too-good"]), "t = 4: 0.05371900826 <= 0.05263157895");
}

BOOST_AUTO_TEST_CASE(the_heavy_ball) {
  InlineModel cycle = case_of("heavy_ball");
  BOOST_CHECK_EQUAL(violation_of(cycle["rate"]), "t = 8: 2.045541838 <= 1.845572321");
  BOOST_CHECK(holds(cycle["stays-away"]));
  BOOST_CHECK(agree_to(cycle.at(999, "w")[0].ball(), Ball(Rational(792, 1225), 256), 30));
  InlineModel quadratic = case_of("heavy_ball", "w0 = 0.25");
  BOOST_CHECK_EQUAL(quadratic["rate"].within.tight, 1000);
  BOOST_CHECK_EQUAL(violation_of(quadratic["no-factor"]), "t = 1: 0.4444444444 <= 0.1666666667");
}

BOOST_AUTO_TEST_CASE(reddi_kale_and_kumar) {
  InlineModel adam = case_of("reddi", "steps = 3001");
  BOOST_CHECK_EQUAL(violation_of(adam["rate-falls"]), "t = 0: 0.2703690352 <= 0.1756820922");
  BOOST_CHECK(holds(adam["returns"]));
  BOOST_CHECK(holds(adam["linear-regret"]));
  BOOST_CHECK(adam["returns"].within.inexact_ties == 0);
  BOOST_CHECK_EQUAL(digits_of(adam.at(3000, "regret")[0], 11), "2024.4591718");
  InlineModel amsgrad = case_of("reddi", "steps = 3001\nams = 1");
  BOOST_CHECK(holds(amsgrad["rate-falls"]));
  BOOST_CHECK_EQUAL(digits_of(amsgrad.at(3000, "w")[0], 11), "-0.99362650173");
  BOOST_CHECK_EQUAL(digits_of(amsgrad.at(3000, "regret")[0], 12), "82.0648082786");
}

BOOST_AUTO_TEST_CASE(kingma_and_ba) {
  BOOST_CHECK_EQUAL(violation_of(case_of("kingma_ba")["lemma-10.3"]), "t = 30: 4.027245195 <= 4.013599479");
  BOOST_CHECK_EQUAL(violation_of(case_of("kingma_ba", "G = 0.1")["lemma-10.3"]), "t = 0: 0.1 <= 0.02");
  InlineModel adam = case_of("adam");
  BOOST_CHECK(adam["step-below-alpha"].verdict() == Verdict::untested);
  BOOST_CHECK_EQUAL(digits_of(adam.at(1000, "norm(w)")[0], 12), "3.35702891355");
  BOOST_CHECK_EQUAL(digits_of(adam.at(1000, "loss")[0], 12), "0.0110027578751");
  BOOST_CHECK(holds(case_of("adam", "beta2 = 0.99\nsteps = 300")["step-below-alpha"]));
  BOOST_CHECK_EQUAL(violation_of(case_of("adam", "beta2 = 0.5")["step-below-alpha"]),
                    "t = 1: 0.01001168267 <= 0.01");
}

BOOST_AUTO_TEST_CASE(normalization) {
  InlineModel decay = case_of("bn_decay", "steps = 1001");
  BOOST_CHECK_EQUAL(decay["norm-identity"].within.tight, 1001);
  BOOST_CHECK_EQUAL(violation_of(decay["norm-grows"]), "t = 0: 1.980327778 >= 2");
  BOOST_CHECK_EQUAL(digits_of(decay.at(1000, "norm(w)", 1024)[0], 12), "1.15183076699");
  BOOST_CHECK_EQUAL(digits_of(decay.at(1000, "gamma", 1024)[0], 12), "4.88419612531");
  BOOST_CHECK(holds(case_of("bn_decay", "lambda = 0")["norm-grows"]));
  BOOST_CHECK_EQUAL(case_of("layer_norm")["pythagoras"].within.tight, 1000);
}

BOOST_AUTO_TEST_CASE(logistic_descent) {
  InlineModel file = case_of("logistic");
  BOOST_CHECK(holds(file["ji-telgarsky"]));
  BOOST_CHECK(holds(file["comparator"]));
  BOOST_CHECK(file["ji-telgarsky"].within.worst->t == 2);
  BOOST_CHECK_EQUAL(digits_of(*file["ji-telgarsky"].within.worst->ratio), "0.6062627674");
  BOOST_CHECK_EQUAL(violation_of(file["no-log"]), "t = 2: 0.5054096989 <= 0.5");
}

BOOST_AUTO_TEST_CASE(the_fast_and_the_plain_path_count_alike_and_the_reference_agrees) {
  for (const auto& path : toml_files(test_file("file_models/cases"))) {
    InlineModel file(read_text(path), "steps = 150");
    const std::vector<ClaimTally> plain = file.run({.plain = true}).checks;
    const ScenarioResult& fast = file.run();
    BOOST_CHECK_MESSAGE(fast.agreement, path);
    BOOST_CHECK_MESSAGE(fast.agreement->digits >= 20, path);
    for (std::size_t k = 0; k < plain.size(); ++k) {
      const auto counts = [](const ClaimTally& c) {
        return std::array{c.within.held, c.within.tight, c.within.violated, c.within.undecided, c.skipped};
      };
      BOOST_CHECK_MESSAGE(counts(plain[k]) == counts(fast.checks[k]), path << plain[k].claim->id);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
