#include <boost/test/unit_test.hpp>

#include "io/files.hpp"
#include "prove/bounds.hpp"
#include "prove/identities.hpp"
#include "support/checking.hpp"
#include "verify/evidence.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(scalar_test)

Verdict proved(const std::string& check, const std::string& domain, const std::string& more = "") {
  Catalogue catalogue(vocabulary());
  catalogue.add(parse_document(claim(check, "for = {" + domain + "}\n" + more), "c.toml"));
  return prove_claim(catalogue.program(), catalogue.claims()[0]).verdict;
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

BOOST_AUTO_TEST_CASE(a_fact_covered_on_a_box_only_holds) {
  BOOST_CHECK(proved("z < 1e300", "z = '(0, inf)'") == Verdict::holds);
}

BOOST_AUTO_TEST_CASE(the_box_tried_for_a_distant_half_line_lies_inside_it) {
  BOOST_CHECK(proved("log(-x) >= 0", "x = '(-inf, -100000)'") == Verdict::proved);
  Catalogue catalogue(vocabulary());
  catalogue.add(parse_document(claim("x < 1e300", "for = {x = '(1e6, inf)'}"), "c.toml"));
  const Variable box = prove_claim(catalogue.program(), catalogue.claims()[0]).box.at(0);
  BOOST_CHECK(1'000'000 < box.lower.value() && box.lower.value() < box.upper.value());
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
  const auto holds = [](const Bounds& x, const Rational& p) {
    return (!x.lower || midpoint_value(*x.lower) <= p) && (!x.upper || p <= midpoint_value(*x.upper));
  };
  const auto around = [&](const Rational& p) {
    const auto end = [&](long sign) {
      return random.between(0, 3) == 0 ? std::nullopt
                                       : std::optional(p + sign * Rational(random.between(0, 6), 3));
    };
    const std::optional<Rational> lower = end(-1);
    return Bounds::between(lower, end(1));
  };
  for (int trial = 0; trial < 3000; ++trial) {
    const Rational p(random.between(-6, 6), 3);
    const Rational q(random.between(-6, 6), 3);
    const long power = random.between(p.is_zero() ? 1 : -4, 4);
    const Bounds x = around(p);
    const Bounds y = around(q);
    BOOST_CHECK(holds(x + y, p + q) && holds(x * y, p * q) &&
                (power == 0 || holds(pow(x, power), pow(p, power))));
    BOOST_CHECK(holds(log(exp(x)), p) && holds(pow(pow(x, 2), Rational(1, 2)), abs(p)));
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
