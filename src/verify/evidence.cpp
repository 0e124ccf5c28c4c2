#include "verify/evidence.hpp"

#include "io/files.hpp"
#include "model/numbers.hpp"
#include "verify/scenario_file.hpp"

namespace bnv {
namespace {

Scenario scenario_at(const Claim& claim, const RationalVector& point) {
  std::map<std::string, Rational> values;
  for (std::size_t k = 0; k < point.size(); ++k) values[claim.forms.front().variables[k].name] = point[k];
  return {.name = claim.id, .model = std::make_shared<Numbers>(values), .steps = 1};
}

constexpr Settings at_a_point{.max_precision = 2048};

}  // namespace

bool concerns(const Claim& claim, const Scenario& scenario) {
  if (const auto* numbers = dynamic_cast<const Numbers*>(scenario.model.get()))
    return numbers->fits(claim.forms.front());
  return !claim.about_numbers() && form_for(claim, *scenario.model) != nullptr;
}

std::optional<Check> check_alone(const Program& program, const Claim& claim, const Scenario& scenario,
                                 const Settings& settings) {
  if (!concerns(claim, scenario)) return std::nullopt;
  return run_scenario(scenario, {program, {&claim}, std::nullopt, settings}).checks.at(0);
}

std::optional<Counterexample> replay_witness(const Suite& suite, const Claim& claim) {
  const std::optional<std::filesystem::path> file = suite.witness_file(claim);
  if (!file) return std::nullopt;
  for (const Scenario& scenario : load_scenarios({*file})) {
    const std::optional<Check> check = check_alone(suite.catalogue().program(), claim, scenario);
    if (check && check->verdict() == Verdict::refuted)
      return Counterexample{claim.witness, read_text(*file), check->within.first_violation.value()};
  }
  return std::nullopt;
}

ScalarProof prove_claim(const Program& program, const Claim& claim) {
  return prove_scalar(program, claim.forms.front(), [&](const RationalVector& point) {
    return check_alone(program, claim, scenario_at(claim, point), at_a_point).value().verdict();
  });
}

Counterexample counterexample_at(const Program& program, const Claim& claim, const RationalVector& point) {
  const Scenario scenario = scenario_at(claim, point);
  return {"", scenario.model->setup().front().second,
          check_alone(program, claim, scenario, at_a_point).value().within.first_violation.value()};
}

}  // namespace bnv
