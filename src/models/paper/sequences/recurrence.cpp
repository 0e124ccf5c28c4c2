#include "models/paper/builtin.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "check/reference/mpfr.hpp"
#include "coq/dialect.hpp"
#include "coq/syntax.hpp"
#include "kernel/arith/decimal.hpp"

namespace bnv {
namespace {

constexpr QuantitySpec recurrence_a{"a", "", Varies::yes, "a", "the iterate of Lemma C.2"};
constexpr QuantitySpec recurrence_a0{"a0", "", Varies::no, "a^{(0)}", "that iterate at t = 0"};
constexpr QuantitySpec recurrence_c{"c", "", Varies::no, "c", "the coefficient in a' = a + c exp(-a)"};

// Plain balls will do: the radius grows by 1 + c exp(-a) a step, which is about 1 + 1/t.
template <class Number>
std::function<Listing<Number>()> iterates(const Number& a0, const Number& c) {
  return [a0, c, a = a0]() mutable {
    using std::exp;
    return Listing<Number>{
        {recurrence_a, {std::exchange(a, a + c * exp(-a))}}, {recurrence_a0, {a0}}, {recurrence_c, {c}}};
  };
}

class Recurrence final : public Model {
 public:
  Recurrence(Rational a0, Rational c) : a0_(std::move(a0)), c_(std::move(c)) {}

  const ModelKind& kind() const override { return recurrence_kind(); }
  Extents extents() const override { return {}; }
  Description setup() const override { return {{"a0", exact_text(a0_)}, {"c", exact_text(c_)}}; }

  std::unique_ptr<Trajectory> trajectory(Bits precision) const override {
    return listed_trajectory(iterates(Real(a0_, precision), Real(c_, precision)));
  }

  std::unique_ptr<Trajectory> reference(Bits precision) const override {
    const MpfrScope scope(precision);
    return reference_trajectory(precision, iterates(to_mpfr(a0_), to_mpfr(c_)));
  }
  Step reference_reach() const override { return 100'000; }
  std::vector<QuantitySpec> cross_checked() const override { return {recurrence_a}; }

 private:
  Rational a0_;
  Rational c_;
};

// The parameters are a0 and log c.
class RecurrenceSpace final : public SearchSpace {
 public:
  explicit RecurrenceSpace(SearchLimits limits) : limits_(std::move(limits)) {}

  Candidate draw(Random& random) const override {
    return {{}, {uniform(random, -6, 6), uniform(random, -8, 8)}};
  }
  bool has_dynamics() const override { return true; }

  std::unique_ptr<Simulation> simulate(const Candidate& candidate) const override {
    const LongDoubles& drawn = candidate.parameters;
    if (std::abs(drawn[0]) >= 20 || std::abs(drawn[1]) >= 20) return nullptr;
    return listed_trajectory(iterates(limits_.preset_or(recurrence_a0, drawn[0]),
                                      limits_.preset_or(recurrence_c, std::exp(drawn[1]))));
  }

  ExactCandidate exact(const Candidate& candidate) const override {
    const RationalVector drawn =
        exact_candidate({}, {candidate.parameters[0], std::exp(candidate.parameters[1])}).numbers;
    return {{}, {limits_.preset_or(recurrence_a0, drawn[0]), limits_.preset_or(recurrence_c, drawn[1])}};
  }

  std::string scenario_text(const ExactCandidate& exact) const override {
    return fmt::format("model = \"recurrence\"\na0 = {}\nc = {}\nsteps = {}\n", toml_number(exact.numbers[0]),
                       toml_number(exact.numbers[1]), exact.steps);
  }

 private:
  SearchLimits limits_;
};

std::vector<Scenario> read_recurrences(const ConfigNode& document, const Scenario& common,
                                       const std::filesystem::path& /*directory*/) {
  const std::vector<ConfigNode> coefficients = document.get("c").one_or_list();
  const std::vector<ConfigNode> starts = document.get("a0").one_or_list();
  if (coefficients.empty() || starts.empty())
    document.get(starts.empty() ? "a0" : "c").fail("this list is empty");
  if (coefficients.size() * starts.size() > max_scenarios)
    document.get("c").fail(fmt::format("{} values of c and {} of a0 make {} scenarios, above the limit of {}",
                                       coefficients.size(), starts.size(),
                                       coefficients.size() * starts.size(), max_scenarios));
  std::vector<Scenario> scenarios;
  for (const ConfigNode& c : coefficients) {
    for (const ConfigNode& a0 : starts) {
      Scenario& scenario = scenarios.emplace_back(common);
      scenario.model = std::make_shared<Recurrence>(a0.number(), c.positive_number());
      if (coefficients.size() * starts.size() == 1) continue;
      scenario.name += fmt::format("(c={},a0={})", exact_text(c.number()), exact_text(a0.number()));
    }
  }
  return scenarios;
}

CoqExample recurrence_example(const Model& model, const CoqExampleRequest& /*request*/) {
  const std::unique_ptr<Trajectory> trajectory = model.trajectory(64);
  const std::unique_ptr<State> state = trajectory->next();
  return {fmt::format("#[local] Instance example : setting := {{| a0 := {}; c := {} |}}.\n\n",
                      coq_number(*scalar(*state, recurrence_a0).rational()).text,
                      coq_number(*scalar(*state, recurrence_c).rational()).text)};
}

}  // namespace

const ModelKind& recurrence_kind() {
  static constexpr std::array quantities{recurrence_a, recurrence_a0, recurrence_c};
  static const CoqDialect dialect{.module = "Recurrence",
                                  .terms = {{recurrence_a, "a"}, {recurrence_a0, "a0"}, {recurrence_c, "c"}},
                                  .exact_at_start = {recurrence_a},
                                  .example = recurrence_example};
  static const ModelKind kind{
      .name = "recurrence",
      .quantities = quantities,
      .keys = {"a0", "c"},
      .read = read_recurrences,
      .search_space = [](const Form&,
                         const SearchLimits& limits) { return std::make_unique<RecurrenceSpace>(limits); },
      .coq = &dialect,
      .sizes = {"a0", "c"}};
  return kind;
}

}  // namespace bnv
