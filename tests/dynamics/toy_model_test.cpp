// A model that no file of src/ knows: cells that each keep a share of their content at every step.
#include <array>
#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "check/dynamics/model_kind.hpp"
#include "check/reference/mpfr.hpp"
#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"
#include "report/render.hpp"
#include "suite/search/hunt.hpp"
#include "suite/verification.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(toy_model_test)

constexpr IndexSet cell_set{Range{'c'}, "cell", "cells", "cells", "c"};
constexpr QuantitySpec share{"share", "", Varies::no, R"(\rho)", "what a step keeps"};
constexpr QuantitySpec content{"content", "c", Varies::yes, "m", "the content of a cell"};
constexpr QuantitySpec total{"total", "", Varies::yes, "M", "the sum of the contents"};

const ModelKind& decay_kind();

template <class Number>
std::function<Listing<Number>()> decay(const Number& kept) {
  return [kept, level = kept / kept]() mutable {
    const Number first = std::exchange(level, level * kept);
    return Listing<Number>{
        {share, {kept}}, {content, {first, first + first}}, {total, {first + first + first}}};
  };
}

struct Decay final : Model {
  Decay(Rational certified, Rational second_opinion)
      : kept(std::move(certified)), kept_by_reference(std::move(second_opinion)) {}

  const ModelKind& kind() const override { return decay_kind(); }
  Extents extents() const override { return {{{cell_set.range, 2}}}; }
  Description setup() const override { return {{"share", toml_number(kept)}}; }
  std::unique_ptr<Trajectory> trajectory(Bits precision) const override {
    return listed_trajectory(decay(Real(kept, precision)));
  }
  std::unique_ptr<Trajectory> reference(Bits precision) const override {
    const MpfrScope scope(precision);
    return reference_trajectory(precision, decay(to_mpfr(kept_by_reference)));
  }
  Step reference_reach() const override { return 1000; }
  std::vector<QuantitySpec> cross_checked() const override { return {content}; }
  std::vector<Track> tracks() const override { return {track_of(total, true)}; }

  Rational kept;
  Rational kept_by_reference;
};

struct DecaySpace final : SearchSpace {
  Candidate draw(Random& random) const override {
    return {{{{cell_set.range, 2}}}, {uniform(random, 0.1L, 2)}};
  }
  std::unique_ptr<Simulation> simulate(const Candidate& candidate) const override {
    return listed_trajectory(decay(candidate.parameters[0]));
  }
  ExactCandidate exact(const Candidate& candidate) const override {
    return exact_candidate(candidate.shape, candidate.parameters);
  }
  std::string scenario_text(const ExactCandidate& exact) const override {
    return "share = " + toml_number(exact.numbers[0]) + "\nsteps = " + std::to_string(exact.steps) + "\n";
  }
};

const ModelKind& decay_kind() {
  static constexpr std::array sets{cell_set};
  static constexpr std::array quantities{share, content, total};
  static const ModelKind kind{
      .name = "decay",
      .index_sets = sets,
      .quantities = quantities,
      .keys = {"share", "wrong_share"},
      .read =
          [](const ConfigNode& document, Scenario scenario, const std::filesystem::path&) {
            scenario.model = std::make_shared<Decay>(
                document.get("share").positive_number(),
                document.get(document.find("wrong_share") != nullptr ? "wrong_share" : "share").number());
            return std::vector{scenario};
          },
      .search_space = [](const Form&, const SearchLimits&) { return std::make_unique<DecaySpace>(); },
      .reported = {share, total},
      .sizes = {"share"}};
  return kind;
}

struct ToyPaper : Workspace {
  ToyPaper() {
    write("paper.toml",
          "[paper]\nauthors = 'The toy suite'\ntitle = 'On Decay'\nvenue = 'a test'\n[results]\nprop = "
          "'Proposition'\n");
    write("claims.toml",
          "[[claim]]\nid = 'prop-1'\ncheck = 'sum(c: content[c]) == total'\n"
          "[[claim]]\nid = 'prop-2'\ncheck = 'all(c: next(content[c]) <= content[c])'\n"
          "[[claim]]\nid = 'prop-3'\ncheck = 'total >= 1/100'\nexpect = 'refuted'\n");
    suite.emplace(models, std::vector<std::filesystem::path>(), Sums::separated, path(""));
  }

  Json report(const std::string& scenario) const {
    return make_report(
        verify(*suite, {.claims = suite->catalogue().select({}, ""),
                        .scenarios = make_scenarios(models, parse_document(scenario, "s.toml"), "s.toml"),
                        .jobs = 1}),
        1);
  }

  ModelRegistry models{{&decay_kind()}};
  std::optional<Suite> suite;
};

BOOST_FIXTURE_TEST_CASE(it_is_checked_replayed_and_reported_with_no_word_of_another_paper, ToyPaper) {
  const Json found = report("share = 0.5\nsteps = 20\n");
  BOOST_CHECK(found["lemmas"][0]["name"] == "Proposition 1");
  BOOST_CHECK(found["claims"][0]["verdict"] == "holds");
  BOOST_CHECK(found["claims"][1]["verdict"] == "holds");
  const Json& refuted = found["scenarios"][0]["checks"][2];
  BOOST_CHECK(refuted["first_violation"] == "9");  // 3/512 < 1/100 < 3/256
  BOOST_CHECK(refuted["replayed"] == true);
  BOOST_CHECK(refuted["reference_digits"] > 20);
  BOOST_CHECK(found["scenarios"][0]["final"].contains("total"));
  for (const OutputFile& file : report_files(found, models, 1)) {
    for (const char* foreign : {"Cao", "Batch", "Theorem 2.2", "lambda_min"})
      BOOST_CHECK_MESSAGE(!has(file.content, foreign), file.name << " has " << foreign);
  }
}

BOOST_FIXTURE_TEST_CASE(a_hunt_searches_its_space, ToyPaper) {
  const auto falls = [&](const char* id) {
    const Claim& claim = *suite->catalogue().find(id);
    return hunt(models, suite->catalogue().program(), claim, claim.forms.front(), {.trials = 500, .jobs = 1})
        .refuted();
  };
  BOOST_CHECK(falls("prop-2"));
  BOOST_CHECK(!falls("prop-1"));
}

BOOST_FIXTURE_TEST_CASE(its_reference_engine_must_agree, ToyPaper) {
  BOOST_CHECK_THROW(report("share = 0.5\nwrong_share = 0.5000000001\nsteps = 20\n"), EngineDisagreement);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
