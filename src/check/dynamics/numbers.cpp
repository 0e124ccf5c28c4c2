#include "check/dynamics/numbers.hpp"

#include <cmath>

#include "check/dynamics/listed_state.hpp"
#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

// Each parameter is a real number that `point` maps into its variable's domain.
class NumbersSpace final : public SearchSpace {
 public:
  explicit NumbersSpace(std::vector<Variable> variables) : variables_(std::move(variables)) {
    for (const Variable& v : variables_)
      ends_.emplace_back(v.lower ? to_long_double(*v.lower) : -HUGE_VALL,
                         v.upper ? to_long_double(*v.upper) : HUGE_VALL);
  }

  Candidate draw(Random& random) const override {
    Candidate candidate;
    const LongDouble reach = random.between(0, 3) == 0 ? 20 : 3;
    for (std::size_t k = 0; k < variables_.size(); ++k)
      candidate.parameters.push_back(uniform(random, -reach, reach));
    return candidate;
  }

  std::unique_ptr<Simulation> simulate(const Candidate& candidate) const override {
    Listing<LongDouble> values;
    for (const LongDouble value : point(candidate)) values.emplace(values.size(), LongDoubles{value});
    return listed_trajectory<LongDouble>([values] { return values; });
  }

  ExactCandidate exact(const Candidate& candidate) const override {
    return exact_candidate({}, point(candidate));
  }

  std::string scenario_text(const ExactCandidate& exact) const override {
    std::vector<std::string> values;
    for (std::size_t k = 0; k < variables_.size(); ++k)
      values.push_back(variables_[k].name + " = " + toml_number(exact.numbers[k]));
    return "model = \"numbers\"\nvalues = { " + joined(values, ", ") + " }\n";
  }

 private:
  LongDoubles point(const Candidate& candidate) const {
    LongDoubles values;
    for (std::size_t k = 0; k < ends_.size(); ++k) {
      const auto [low, high] = ends_[k];
      const LongDouble x = std::clamp<LongDouble>(candidate.parameters[k], -60, 60);
      if (std::isinf(low)) {
        values.push_back(std::isinf(high) ? std::sinh(x) : high - std::exp(x));
      } else {
        values.push_back(low + (std::isinf(high) ? std::exp(x) : (high - low) / (1 + std::exp(-x))));
      }
    }
    return values;
  }

  std::vector<Variable> variables_;
  std::vector<std::pair<LongDouble, LongDouble>> ends_;
};

std::vector<Scenario> read_point(const ConfigNode& document, Scenario scenario,
                                 const std::filesystem::path& /*directory*/) {
  document.allow_only({"format", "name", "title", "model", "values"});
  std::map<std::string, Rational> values;
  for (const ConfigNode& entry : document.get("values").entries()) values[entry.key()] = entry.number();
  scenario.model = std::make_shared<Numbers>(std::move(values));
  scenario.steps = 1;
  return {scenario};
}

}  // namespace

const ModelKind& numbers_kind() {
  static const ModelKind kind{.name = "numbers",
                              .keys = {"values"},
                              .read = read_point,
                              .search_space = [](const Form& form, const SearchLimits&) {
                                return std::make_unique<NumbersSpace>(form.variables);
                              }};
  return kind;
}

bool Numbers::fits(const Form& form) const {
  return form.about_numbers &&
         std::ranges::equal(form.variables, values_,
                            [](const Variable& v, const auto& entry) { return v.name == entry.first; });
}

Description Numbers::setup() const {
  std::vector<std::string> parts;
  for (const auto& [name, value] : values_) parts.push_back(name + " = " + exact_text(value));
  return {{"data", joined(parts, ", ")}};
}

std::unique_ptr<Trajectory> Numbers::trajectory(Bits precision) const {
  Listing<Real> values;
  for (const auto& entry : values_) values.emplace(values.size(), Table{Real(entry.second, precision)});
  return listed_trajectory<Real>([values] { return values; });
}

}  // namespace bnv
