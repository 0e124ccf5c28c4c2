#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <sstream>

#include "check/dynamics/search_space.hpp"
#include "helpers/checking.hpp"
#include "helpers/file_models.hpp"
#include "helpers/workspace.hpp"
#include "support/io/files.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(paper_model_test)

// Patches on the line <z, w*> = 1 with w* = (1/scale, 0).
std::string random_setting(Random& random, long patches, const Rational& scale) {
  std::string x;
  RationalVector y;
  for (long i = 0; i < 3; ++i) {
    RationalVector row;
    y.emplace_back(random.sign());
    for (long p = 0; p < patches; ++p)
      row.insert(row.end(), {y.back() * scale, y.back() * scale * (i + random.normal())});
    x += (i > 0 ? ", " : "") + toml_list(row);
  }
  const Rational norm = pow(Rational(10), random.between(-1, 1));
  return fmt::format("x = [{}]\ny = {}\npatches = {}\nw0 = {}\neta = {}\nsteps = 25\n", x, toml_list(y),
                     patches, toml_list(RationalVector{norm, norm * random.normal()}),
                     toml_number(norm * norm / 20));
}

BOOST_AUTO_TEST_CASE(it_has_the_states_and_the_verdicts_of_the_built_in_model) {
  std::vector<std::filesystem::path> lemmas;
  const Workspace folder;
  for (const char* name : {"4_1", "4_2", "4_3", "4_4", "D_1", "D_2", "D_3", "D_4"}) {
    // Without the keys that point into the rest of the suite.
    std::istringstream lines(read_text(suite_directory() / fmt::format("lemma_{}.toml", name)));
    std::string text;
    for (std::string line; std::getline(lines, line);)
      text += (line.starts_with("uses") || line.starts_with("cause") ? "" : line) + "\n";
    folder.write(name, text);
    lemmas.push_back(folder.path(name));
  }
  const ModelSuite file(read_document(test_file("file_models/paper_model.toml")), {}, lemmas);
  const Suite bundled(builtin_models());
  std::vector<std::string> ids;
  for (const Claim& claim : file.suite().catalogue().claims()) ids.push_back(claim.id);
  const auto run = [&](const Suite& suite, const Scenario& scenario) {
    return run_scenario(
        scenario,
        {suite.catalogue().program(), suite.catalogue().select(ids, ""), {}, {.max_precision = 2048}});
  };
  Random random(1);
  std::map<std::pair<long, Verdict>, long> verdicts;
  for (long trial = 0; trial < trials(6); ++trial) {
    const long patches = 1 + trial % 2;
    const Rational scale = pow(Rational(10), trial / 2 % 3 - 1);
    const std::string setting = random_setting(random, patches, scale);
    const Scenario built_in = scenario_from(setting);
    const Scenario written = file.own_scenario(
        parse_document(setting + "w_star = " + toml_list(RationalVector{1 / scale, 0}), "s").entries());
    const std::array orbits{built_in.model->fast_trajectory(256), written.model->fast_trajectory(256)};
    for (Step t = 0; t < 200; ++t) {
      const std::array states{orbits[0]->next(), orbits[1]->next()};
      for (const QuantitySpec& spec : {quantity::w, quantity::gamma}) {
        BOOST_REQUIRE(std::ranges::equal(
            states[0]->quantity(spec), states[1]->quantity(spec), [](const Real& a, const Real& b) {
              return overlaps(a.ball(), b.ball()) && certainly(less(abs(a - b), ldexp(1, -100)));
            }));
      }
    }
    std::map<std::string, std::pair<Verdict, long>> expected;
    for (const ClaimTally& check : run(bundled, built_in).checks)
      expected[check.claim->id] = {check.verdict(), check.within.violated};
    for (const ClaimTally& check : run(file.suite(), written).checks) {
      BOOST_CHECK_MESSAGE(expected.at(check.claim->id) == std::pair(check.verdict(), check.within.violated),
                          check.claim->id << " is " << name_of(check.verdict()) << " on\n"
                                          << setting);
      ++verdicts[{patches, check.verdict()}];
    }
  }
  for (const long patches : {1, 2}) {
    BOOST_CHECK(verdicts[std::pair(patches, Verdict::holds)] > 15);
    BOOST_CHECK(verdicts[std::pair(patches, Verdict::refuted)] > 5);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
