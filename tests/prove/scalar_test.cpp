#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "models/paper/identities.hpp"
#include "numerics/interval/interval.hpp"
#include "suite/evidence.hpp"
#include "support/io/files.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(scalar_test)

ScalarProof proof_of(const std::string& check, const std::string& domain, const std::string& more = "") {
  Catalogue catalogue(vocabulary());
  catalogue.add(parse_document(claim(check, "for = {" + domain + "}\n" + more), "c.toml"));
  return prove_claim(catalogue.program(), catalogue.claims()[0]);
}

Verdict proved(const std::string& check, const std::string& domain, const std::string& more = "") {
  return proof_of(check, domain, more).verdict;
}

BOOST_AUTO_TEST_CASE(a_fact_is_proved_up_to_its_supremum_and_refuted_below_it) {
  BOOST_CHECK(proved("max(z, z^3)*exp(-z) < 2", "z = '(0, inf)'") == Verdict::proved);
  BOOST_CHECK(proved("max(z, z^3)*exp(-z) < 1.345", "z = '(0, inf)'") == Verdict::proved);
  BOOST_CHECK(proved("max(z, z^3)*exp(-z) < 1.34", "z = '(0, inf)'") == Verdict::refuted);
}

BOOST_AUTO_TEST_CASE(equality_matters_exactly_where_it_is_in_the_domain) {
  BOOST_CHECK(proved("exp(x) >= 1 + x", "x = '(-inf, inf)'") == Verdict::proved);
  BOOST_CHECK(proved("exp(x) > 1 + x", "x = '(-inf, inf)'") == Verdict::refuted);
  BOOST_CHECK(proved("exp(x) > 1 + x", "x = '(0, inf)'") == Verdict::proved);
  BOOST_CHECK(proved("exp(x) > 1 + x", "x = '[0, inf)'") == Verdict::refuted);
  BOOST_CHECK(proved("(x + y)^2 == x^2 + 2*x*y + y^2", "x = '(-inf, inf)', y = '[0, 1]'") == Verdict::proved);
}

BOOST_AUTO_TEST_CASE(what_fails_far_out_or_narrowly_or_is_undefined_is_never_proved) {
  for (const char* check :
       {"z^30 < 1e-3*exp(z/1000) + 1e70", "exp(z) >= 1 + z + 1e-60", "(z - 1/3 - 1e-9)^2 > 0",
        "(z^2 - 2)^2 > 0", "z/z == 1", "sqrt(z^2) == z", "sqrt(z)^2 == z", "0*log(z) == 0", "1/z^2 > 0",
        "abs(z) <= z", "min(z, 1) == z"}) {
    BOOST_CHECK_MESSAGE(proved(check, "z = '(-inf, inf)'") != Verdict::proved, check);
  }
}

BOOST_AUTO_TEST_CASE(what_fails_only_far_out_is_refuted_at_the_first_power_of_ten) {
  BOOST_CHECK(proof_of("x + y < 1000", "x = '(0, inf)', y = '(0, inf)'").counterexample ==
              RationalVector({1000, 1}));
  BOOST_CHECK(proof_of("log(x) >= -300", "x = '(0, 1]'").counterexample.at(0) == pow(Rational(10), -131));
  for (const auto& [check, domain] : {std::pair("z < 1e300", "z = '(0, inf)'"),
                                      {"log(1 - z) > -2000", "z = '[0, 1)'"},
                                      {"min(x, -y) < 1e9", "x = '(0, inf)', y = '(-inf, inf)'"},
                                      {"abs(z - 12345.678) > 1e-6", "z = '(0, inf)'"}})
    BOOST_CHECK_MESSAGE(proved(check, domain) == Verdict::refuted, check);
  const ScalarProof beyond = proof_of("log(log(z)) < 100", "z = '[3, inf)'");
  BOOST_CHECK(beyond.verdict == Verdict::undecided);
  BOOST_CHECK(has(beyond.because, "it fails at z = 10^(1e100)"));
}

BOOST_AUTO_TEST_CASE(a_fact_covered_on_a_box_only_holds_and_that_box_lies_in_its_domain) {
  const ScalarProof proof = proof_of("log(log(log(z))) < 1000", "z = '(1e6, inf)'");
  BOOST_REQUIRE(proof.verdict == Verdict::holds);
  BOOST_CHECK(1'000'000 < proof.box.at(0).lower.value());
  BOOST_CHECK(proof.box[0].lower.value() < proof.box[0].upper.value());
  BOOST_CHECK(proved("log(-x) >= 0", "x = '(-inf, -100000)'") == Verdict::proved);
}

BOOST_AUTO_TEST_CASE(kinks_high_powers_and_inverse_functions_are_no_obstacle) {
  for (const char* check : {"0.5^65 > 0", "(1 + x)^65 > 0", "min(x, y) <= x", "abs(x - y) >= 0",
                            "(x - y)^2 >= 0", "log(exp(x)) == x", "(2*x)^(1 + y) <= 5",
                            "(((((2^64)^64)^64)^64)^64)^64 > 0", "1 + exp(-1000) > 1", "pi > 3.14159"})
    BOOST_CHECK_MESSAGE(proved(check, "x = '[0, 1]', y = '[0, 1]'") == Verdict::proved, check);
}

BOOST_AUTO_TEST_CASE(a_function_outside_its_domain_is_named_with_the_place) {
  BOOST_CHECK_EQUAL(proof_of("log(x) < 1", "x = '[-1, 2]'").because,
                    R"x(log is undefined at x = 0: "log(x)" is undefined, as "x" is 0)x");
  BOOST_CHECK(
      has(proof_of("1/(7*x - 3)^2 > 0", "x = '[0, 1]'").because, "a division is undefined at x = 3/7: "));
  BOOST_CHECK(
      has(proof_of("1/(x^2 - 2)^2 > 0", "x = '[0, 2]'").because, "a division may be undefined for x in"));
}

BOOST_AUTO_TEST_CASE(a_proof_needs_a_point_inside_the_hypotheses) {
  const std::string plane = "x = '(0, inf)', y = '(0, inf)'";
  for (const char* given : {"['x >= 0.31', 'x <= 0.3']", "['x > 2/3', 'x < 1/3']", "['x < y', 'y <= x']",
                            "['x*y >= 1', 'x + y < 2']"})
    BOOST_CHECK_MESSAGE(proved("x >= 0", plane, std::string("given = ") + given) == Verdict::untested, given);
  for (const char* given : {"['x >= 0.37', 'x <= 0.37']", "'x + 3*y == 0.123'", "'x^2 == 2'", "'x > 1e50'"})
    BOOST_CHECK_MESSAGE(proved("x >= 0", plane, std::string("given = ") + given) == Verdict::proved, given);
}

BOOST_AUTO_TEST_CASE(the_names_of_new_functions_stay_free_for_a_file_to_use) {
  BOOST_CHECK(proved("pi < 1", "pi = '[0, 1)'") == Verdict::proved);
  BOOST_CHECK(proved("pi == 3", "", "define = {pi = '3'}") == Verdict::proved);
  BOOST_CHECK(proved("ln(ln) + tanh < erf", "ln = '[1, 2]', tanh = '[0, 1]', erf = '[2, 3]'") ==
              Verdict::proved);
}

BOOST_AUTO_TEST_CASE(a_fact_about_numbers_has_no_instances) {
  BOOST_CHECK(
      has(error_of([] { proved("x < 1", "x = '[0, 1)'", "instance = [{given = 'x > 0'}]"); }), "instance"));
}

BOOST_AUTO_TEST_CASE(hypotheses_discard_boxes) {
  BOOST_CHECK(proved("z^2 > 1", "z = '[0, 9]'", "given = 'z >= 2'") == Verdict::proved);
  BOOST_CHECK(proved("z^2 > 5", "z = '[0, 9]'", "given = 'z >= 2'") == Verdict::refuted);
  BOOST_CHECK(proved("z < 0", "z = '[0, 9]'", "given = 'z >= 20'") == Verdict::untested);
}

BOOST_AUTO_TEST_CASE(intervals_contain_their_points) {
  Random random(12);
  const auto holds = [](const Interval& x, const Rational& p) {
    return (!x.lower().is_finite() || midpoint_value(x.lower()) <= p) &&
           (!x.upper().is_finite() || p <= midpoint_value(x.upper()));
  };
  const auto around = [&](const Rational& p) {
    const auto end = [&](long sign) {
      return random.between(0, 3) == 0 ? std::nullopt
                                       : std::optional(p + sign * Rational(random.between(0, 6), 3));
    };
    const std::optional<Rational> lower = end(-1);
    return Interval::between(lower, end(1), 64);
  };
  for (int trial = 0; trial < 3000; ++trial) {
    const Rational p(random.between(-6, 6), 3);
    const Rational q(random.between(-6, 6), 3);
    const long power = random.between(p.is_zero() ? 1 : -4, 4);
    const Interval x = around(p);
    const Interval y = around(q);
    BOOST_CHECK(holds(x + y, p + q));
    BOOST_CHECK(holds(x * y, p * q));
    BOOST_CHECK((power == 0 || holds(pow(x, Rational(power)), pow(p, power))));
    BOOST_CHECK(holds(x - y, p - q));
    BOOST_CHECK(holds(min(x, y), std::min(p, q)));
    BOOST_CHECK(holds(abs(x), abs(p)));
    BOOST_CHECK((q.is_zero() || holds(x / y, p / q)));
    BOOST_CHECK((q.sign() > 0 || !log(y).is_total()));
    BOOST_CHECK((q.sign() >= 0 || !sqrt(y).is_total()));
    BOOST_CHECK((!q.is_zero() || !(x / y).is_total()));
    BOOST_CHECK(holds(log(exp(x)), p));
    BOOST_CHECK(holds(pow(pow(x, Rational(2)), Rational(1, 2)), abs(p)));
  }
}

std::size_t identity_up_to(const std::string& toml, const std::string& id) {
  Catalogue catalogue(vocabulary());
  catalogue.add(parse_document(toml, "c.toml"));
  return prove_identity(catalogue.program(), catalogue.find(id)->forms[0]);
}

BOOST_AUTO_TEST_CASE(identities_are_proved_for_the_patch_counts_where_they_hold) {
  const auto file = [](const char* name) { return read_text(suite_directory() / name); };
  BOOST_CHECK_EQUAL(identity_up_to(file("lemma_4_1.toml"), "lemma-4.1"), 1U);
  BOOST_CHECK_EQUAL(identity_up_to(file("lemma_4_3.toml"), "lemma-4.3a"), 1U);
  BOOST_CHECK_EQUAL(identity_up_to(file("lemma_D_1.toml"), "lemma-D.1"), identity_patches);
  BOOST_CHECK_EQUAL(identity_up_to(file("lemma_D_2.toml"), "lemma-D.2-repaired"), identity_patches);
  BOOST_CHECK_EQUAL(identity_up_to(file("lemma_D_2.toml"), "lemma-D.2"), 0U);
  BOOST_CHECK_EQUAL(identity_up_to(replaced(file("lemma_4_1.toml"), "s^3", "s^2"), "lemma-4.1"), 0U);
  BOOST_CHECK_EQUAL(identity_up_to(claim("gamma/gamma == 1"), "c"), 0U);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
