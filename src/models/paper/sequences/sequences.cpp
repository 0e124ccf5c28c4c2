#include "models/paper/builtin.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "check/dynamics/listed_state.hpp"
#include "coq/dialect.hpp"
#include "coq/syntax.hpp"
#include "kernel/language/vocabulary.hpp"

namespace bnv {
namespace {

constexpr QuantitySpec sequence_a{"a", "i", Varies::yes, "a", "the first sequence of Lemma C.1"};
constexpr QuantitySpec sequence_b{"b", "i", Varies::yes, "b", "the second sequence of Lemma C.1"};

// Positive and strictly increasing.
RationalVector rising(std::size_t length, Random& random) {
  const long spread = random.between(0, 6);
  RationalVector values;
  Rational total;
  for (std::size_t k = 0; k < length; ++k) {
    const long digits = random.between(1, 9);
    total = total + digits * pow(Rational(10), random.between(-spread, spread));
    values.push_back(total);
  }
  return values;
}

// `a` is strictly increasing, `b` strictly decreasing and positive, with gaps that vary
// over many orders of magnitude.
struct MonotonePair {
  RationalVector a;
  RationalVector b;
};

MonotonePair monotone_pair(std::size_t length, std::uint64_t seed, std::uint64_t which) {
  Random random(seed, which);
  MonotonePair pair;
  pair.a = rising(length, random);
  pair.b = rising(length, random);
  std::ranges::reverse(pair.b);
  return pair;
}

class Sequences final : public Model {
 public:
  Sequences(std::function<MonotonePair(Step)> pair_at, std::string origin)
      : pair_at_(std::move(pair_at)), origin_(std::move(origin)), length_(pair_at_(0).a.size()) {}

  const ModelKind& kind() const override { return sequences_kind(); }
  bool has_dynamics() const override { return false; }
  Extents extents() const override { return {{{sample_set.range, length_}}}; }
  Description setup() const override { return {{"data", origin_}, {"n", std::to_string(length_)}}; }

  std::unique_ptr<Trajectory> trajectory(Bits precision) const override {
    return listed_trajectory<Real>([this, precision, t = Step{0}]() mutable {
      const MonotonePair pair = pair_at_(t++);
      return Listing<Real>{{quantity::n, {Real(Rational(std::ssize(pair.a)), precision)}},
                           {sequence_a, reals(pair.a, precision)},
                           {sequence_b, reals(pair.b, precision)}};
    });
  }

  // The states are the data, so only the formulas have a second opinion.
  std::unique_ptr<Trajectory> reference(Bits precision) const override { return trajectory(precision); }
  Step reference_reach() const override { return 100'000 / static_cast<Step>(length_); }

 private:
  std::function<MonotonePair(Step)> pair_at_;
  std::string origin_;
  std::size_t length_;
};

// The parameters are the logarithms of the gaps of a, then of b.
class SequencesSpace final : public SearchSpace {
 public:
  Candidate draw(Random& random) const override {
    Candidate candidate{{{{sample_set.range, random.between(2, 8)}}}};
    const LongDouble reach = uniform(random, 0, 10);
    for (std::size_t k = 0; k < 2 * candidate.shape.points(); ++k)
      candidate.parameters.push_back(uniform(random, -reach, reach));
    return candidate;
  }

  std::unique_ptr<Simulation> simulate(const Candidate& candidate) const override {
    return listed_trajectory<LongDouble>([candidate] {
      return Listing<LongDouble>{{quantity::n, {static_cast<LongDouble>(candidate.shape.points())}},
                                 {sequence_a, sequence(candidate, false)},
                                 {sequence_b, sequence(candidate, true)}};
    });
  }

  ExactCandidate exact(const Candidate& candidate) const override {
    LongDoubles values = sequence(candidate, false);
    std::ranges::copy(sequence(candidate, true), std::back_inserter(values));
    return exact_candidate(candidate.shape, values);
  }

  std::vector<ExactCandidate> smaller(const ExactCandidate& exact) const override {
    std::vector<ExactCandidate> all;
    const auto n = static_cast<std::ptrdiff_t>(exact.shape.points());
    for (std::ptrdiff_t k = 0; n > 1 && k < n; ++k) {
      ExactCandidate& less = all.emplace_back(exact);
      less.numbers.erase(less.numbers.begin() + n + k);
      less.numbers.erase(less.numbers.begin() + k);
      --less.shape.sizes[0].second;
    }
    return all;
  }

  std::string scenario_text(const ExactCandidate& exact) const override {
    const std::span<const Rational> all = exact.numbers;
    return "model = \"sequences\"\na = " + toml_list(all.first(exact.shape.points())) +
           "\nb = " + toml_list(all.last(exact.shape.points())) + "\n";
  }

 private:
  static LongDoubles sequence(const Candidate& candidate, bool second) {
    const std::size_t n = candidate.shape.points();
    LongDoubles values(n);
    LongDouble total = 0;
    for (std::size_t k = 0; k < n; ++k)
      values[second ? n - 1 - k : k] = total +=
          std::exp(std::clamp<LongDouble>(candidate.parameters[second ? n + k : k], -15, 15));
    return values;
  }
};

std::vector<Scenario> read_sequences(const ConfigNode& document, Scenario scenario,
                                     const std::filesystem::path& /*directory*/) {
  if (const ConfigNode* generator = document.find("generator")) {
    if (document.find("a") != nullptr || document.find("b") != nullptr)
      generator->fail("give a and b or a generator, not both");
    generator->allow_only({"kind", "n", "seed"});
    if (generator->text_or("kind", "monotone") != "monotone")
      generator->get("kind").fail("the only kind here is \"monotone\"");
    const auto length = static_cast<std::size_t>(generator->get("n").integer(1, 10'000));
    const std::uint64_t seed = read_seed(*generator);
    scenario.model = std::make_shared<Sequences>(
        [=](Step t) { return monotone_pair(length, seed, static_cast<std::uint64_t>(t)); },
        fmt::format("a new monotone pair at each step, seed {}", seed));
    return {scenario};
  }
  const MonotonePair pair{document.get("a").numbers(), document.get("b").numbers()};
  if (pair.a.empty() || pair.a.size() != pair.b.size())
    document.get("b").fail("a and b must have the same, positive length");
  if (document.find("steps") == nullptr) scenario.steps = 1;
  scenario.model =
      std::make_shared<Sequences>([=](Step) { return MonotonePair(pair); }, "listed in the scenario");
  return {scenario};
}

CoqExample sequences_example(const Model& model, const CoqExampleRequest& request) {
  const std::unique_ptr<Trajectory> trajectory = model.trajectory(64);
  std::unique_ptr<State> state = trajectory->next();
  for (Step t = 0; t < request.last; ++t) state = trajectory->next();
  const auto listed = [&](QuantityId id) {
    RationalVector values;
    for (const Real& value : state->quantity(id)) values.push_back(*value.rational());
    return coq_list(values);
  };
  return {fmt::format(
      "#[local] Instance example : setting := {{|\n  n := {};\n  a := row {};\n  b := row {}\n|}}.\n\n"
      "Lemma example_valid : valid.\nProof. cbv; lia. Qed.\n\n",
      model.extents().points(), listed(sequence_a), listed(sequence_b))};
}

}  // namespace

const ModelKind& sequences_kind() {
  static constexpr std::array quantities{quantity::n, sequence_a, sequence_b};
  static const CoqDialect dialect{.module = "Sequences",
                                  .has_orbit = false,
                                  .terms = {{quantity::n, "INR n"}, {sequence_a, "a"}, {sequence_b, "b"}},
                                  .sizes = {{sample_set.range, "n"}},
                                  .premises = {{"valid"}},
                                  .exact_at_start = {sequence_a, sequence_b},
                                  .example = sequences_example};
  static const ModelKind kind{
      .name = "sequences",
      .index_sets = {&sample_set, 1},
      .quantities = quantities,
      .keys = {"a", "b", "generator"},
      .read = read_sequences,
      .search_space = [](const Form&, const SearchLimits&) { return std::make_unique<SequencesSpace>(); },
      .coq = &dialect,
      .sizes = {"n"}};
  return kind;
}

}  // namespace bnv
