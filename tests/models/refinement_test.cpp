#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(refinement_test)

const std::string data = "x = [[2, 1], [-1, 1]]\ny = [1, -1]\n";
const std::string for_all_t = data + "w0 = [1, -0.2]\neta = 1e-2\nsteps = 'all'\n";

// As for a user's claims, which need every t.
struct AllT {
  AllT(const std::string& toml, const std::string& scenario) {
    catalogue.add(parse_document(toml, "c.toml"));
    result = run_scenario(scenario_from(scenario), {.program = catalogue.program(),
                                                    .claims = catalogue.select({}, ""),
                                                    .asks_every_t = [](const ClaimTally&) { return true; }});
  }

  const ClaimTally* operator->() const { return &result.checks.at(0); }

  Catalogue catalogue{vocabulary()};
  ScenarioResult result;
};

Rational first_violation(const ClaimTally& check) { return check.within.first_violation.value().step(); }

BOOST_AUTO_TEST_CASE(a_violation_between_or_beyond_the_samples_is_found) {
  BOOST_CHECK(first_violation(AllT(claim("abs(gamma - 3) >= 0.01"), for_all_t).result.checks[0]) == 1920);
  BOOST_CHECK(first_violation(AllT(claim("gamma <= 240"), for_all_t).result.checks[0]) >
              pow(Rational(10), 106));
  const std::string slow = data + "w0 = [1e-4, -1e-4]\neta = 1e-28\nsteps = 'all'";
  BOOST_CHECK(
      first_violation(
          AllT(claim("exp(1) + t == exp(1) + t + 1e-40*t", "given = 't <= 5'"), slow).result.checks[0]) == 1);
  BOOST_CHECK(AllT(claim("gamma <= 5000"), for_all_t)->verdict() == Verdict::refuted);
  BOOST_CHECK(
      AllT(claim("abs(gamma - 2) >= 1e-6"), data + "w0 = [1, -0.2]\neta = 1e-20\nsteps = 'all'")->verdict() ==
      Verdict::refuted);
}

BOOST_AUTO_TEST_CASE(what_has_no_bound_for_all_t_is_stepped_further_and_is_otherwise_undecided) {
  BOOST_CHECK(first_violation(AllT(claim("gamma_step >= 1e-3"), for_all_t).result.checks[0]) > 500);
  const AllT open(claim("next(gamma) > gamma"), for_all_t);
  BOOST_CHECK(open->verdict() == Verdict::undecided);
  BOOST_CHECK(open->searched_to > 10'000);
}

BOOST_AUTO_TEST_CASE(a_time_that_comes_after_w_has_settled_is_located) {
  const std::string slow = data + "w0 = [0.1, 0]\neta = 1e-4\nsteps = 'all'\n";
  BOOST_CHECK(AllT(claim("gamma >= 1", "given = 't >= T'\n[times]\nT = 'gamma >= 2'"), slow)->verdict() ==
              Verdict::proved);
  BOOST_CHECK(AllT(claim("gamma <= 40", "given = 't <= T'\n[times]\nT = 'gamma >= 50'"), slow)->verdict() ==
              Verdict::refuted);
  BOOST_CHECK(AllT(claim("gamma <= 60", "given = 't <= T'\n[times]\nT = 'gamma >= 50'"), slow)->verdict() ==
              Verdict::proved);
  BOOST_CHECK(AllT(claim("gamma < 0", "given = 't >= T'\n[times]\nT = 'gamma <= 1/2'"), slow)->verdict() ==
              Verdict::untested);
  BOOST_CHECK(AllT(claim("w_norm >= w0_norm"), slow)->verdict() == Verdict::proved);
}

std::string random_claim(Random& random, long number) {
  const auto pick = [&](const auto& list) {
    return list[static_cast<std::size_t>(random.between(0, std::ssize(list) - 1))];
  };
  const std::array terms{"gamma",
                         "loss",
                         "D",
                         "residual",
                         "w_norm",
                         "s",
                         "align",
                         "gamma*loss",
                         "loss*(1 + eta*t)",
                         "gamma - log1p(eta*t)",
                         "tanh(gamma)",
                         "max(i: u[i])",
                         "abs(gamma - 2)",
                         "abs(loss - 0.1)",
                         "D/loss",
                         "align/w_norm"};
  const auto comparison = [&] {
    const char* term = pick(terms);
    const char* relation = pick(std::array{"<=", ">=", "<", ">"});
    return fmt::format("{} {} {}", term, relation,
                       pick(std::array{"0", "0.002", "0.02", "0.1", "0.5", "1", "1.5", "2", "3", "5"}));
  };
  const std::string check = comparison();
  const std::string condition = comparison();
  const std::string given = pick(std::array<std::string, 7>{"", "", "'t >= 300'", "'t <= 700'", "'t >= T'",
                                                            "'t <= T'", "'" + condition + "'"});
  return fmt::format("[[claim]]\nid = 'c{}'\ncheck = '{}'\ngiven = [{}]\n", number, check, given);
}

BOOST_AUTO_TEST_CASE(random_claims_for_all_t_agree_with_stepping) {
  constexpr long steps = 1500;
  Random random(4);
  std::map<Verdict, long> counts;
  for (long trial = 0; trial < trials(3); ++trial) {
    std::string claims = fmt::format("[times]\nT = 'gamma >= {}/10'\n", random.between(12, 45));
    for (long k = 0; k < 25; ++k) claims += random_claim(random, k);
    const long slant = random.between(-3, 3);
    const long tilt = random.between(-9, 9);
    const std::string run =
        fmt::format("x = [[2, {}, 0], [-1, 1, 1]]\ny = [1, -1]\nw0 = [1, '{}/10', 0]\neta = '{}/100'\n",
                    slant, tilt, random.between(1, 5));
    const AllT certified(claims, run + "steps = 'all'");
    const Checked stepped(claims, scenario_from(run + "steps = " + std::to_string(steps)));
    for (const ClaimTally& check : certified.result.checks) {
      const ClaimTally& plain = stepped[check.claim->id];
      const std::string subject = check.claim->id + " of\n" + claims + run;
      ++counts[check.verdict()];
      BOOST_CHECK_MESSAGE(plain.verdict() != Verdict::refuted || check.verdict() == Verdict::refuted,
                          subject);
      BOOST_CHECK_MESSAGE(check.verdict() != Verdict::untested || plain.verdict() == Verdict::untested,
                          subject);
      if (check.verdict() == Verdict::refuted && first_violation(check) < steps) {
        BOOST_CHECK_MESSAGE(plain.verdict() == Verdict::refuted, subject);
        BOOST_CHECK_MESSAGE(first_violation(plain) <= first_violation(check), subject);
      }
    }
  }
  BOOST_CHECK(counts[Verdict::proved] > trials(15));
  BOOST_CHECK(counts[Verdict::refuted] > trials(15));
  BOOST_CHECK(counts[Verdict::holds] == 0);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
