#include "helpers/checking.hpp"

#include <algorithm>
#include <stdexcept>

#include "check/dynamics/model_kind.hpp"
#include "kernel/arith/decimal.hpp"
#include "models/paper/setup/stable_run.hpp"
#include "suite/suite.hpp"

namespace bnv::testing {

Scenario scenario_from(const std::string& toml) {
  return make_scenarios(builtin_models(), parse_document(toml, "s.toml"), "s.toml").at(0);
}
Scenario bundled_scenario(const std::string& relative_path) {
  return load_scenarios(builtin_models(), {suite_directory() / relative_path}).at(0);
}

Checked::Checked(const std::string& toml, const Scenario& scenario, const Settings& settings, Sums sums)
    : catalogue_(std::make_unique<Catalogue>(vocabulary(), sums, suite_directory())) {
  catalogue_->add(parse_document(toml, "c.toml"));
  result_ = run_scenario(scenario, {catalogue_->program(), catalogue_->select({}, ""), {}, settings});
}

const ClaimTally& Checked::operator[](const std::string& id) const {
  const auto found = std::ranges::find(result_.checks, catalogue_->find(id), &ClaimTally::claim);
  if (found == result_.checks.end()) throw std::logic_error("no check of " + id);
  return *found;
}

std::string claim(const std::string& check, const std::string& more) {
  return "[[claim]]\nid = \"c\"\ncheck = \"" + check + "\"\n" + more + "\n";
}

Checked check(const std::string& formula, const std::string& scenario, const Settings& settings) {
  return {claim(formula), scenario_from(scenario), settings};
}

Problem random_problem(Random& random) {
  Samples samples{.patches = static_cast<std::size_t>(random.between(1, 3))};
  const long n = random.between(1, 4);
  const long d = random.between(2, 7);
  const bool shared_signal = random.sign() > 0;  // then w* exists at any size
  for (long i = 0; i < n; ++i) {
    samples.labels.push_back(random.sign());
    RationalVector& row = samples.rows.emplace_back();
    for (long k = 0; k < d * static_cast<long>(samples.patches); ++k) {
      row.emplace_back(k % d == 0 ? (shared_signal ? samples.labels.back() : random.between(1, 3))
                                  : random.between(-3, 3));
    }
  }
  if (random.between(0, 3) == 0) {
    samples.rows.push_back(samples.rows.front());
    samples.labels.push_back(samples.labels.front());
  }
  Problem problem{std::make_shared<const Geometry>(samples), {}, Rational(random.between(1, 40), 100)};
  problem.start = cold_start(*problem.geometry, static_cast<std::uint64_t>(random.between(0, 1000)));
  problem.start.gamma = Rational(random.between(-20, 30), 10);
  if (random.sign() > 0) problem.start.norm = Rational(random.between(2, 30), 10);
  return problem;
}

Problem settling_problem(Random& random) {
  Problem problem = random_problem(random);
  while (!problem.geometry->w_star() || problem.geometry->rank() < 2) problem = random_problem(random);
  const Geometry& geometry = *problem.geometry;
  const int side = random.between(0, 3) == 0 ? -1 : 1;
  problem.start = tilted_start(geometry, side, pow(Rational(10), -random.between(2, 8)), 1);
  problem.start.gamma = Rational(side * random.between(5, 20), 10);
  const Ball inertia = geometry.coarse_lambda_max() * Ball(geometry.w_star()->norm_squared * problem.eta, 64);
  problem.start.norm = approximate_value(sqrt(inertia * random.between(4, 12) / 10), 2);
  return problem;
}

Problem ill_conditioned_problem(const Shape& shape, long ratio, std::uint64_t seed, bool warm) {
  Random random(seed);
  Samples samples{.patches = shape.patches};
  for (std::size_t i = 0; i < shape.samples; ++i) {
    samples.labels.push_back(random.sign());
    RationalVector& row = samples.rows.emplace_back(random.normals(shape.patches * shape.dimension));
    for (std::size_t k = 0; k < row.size(); ++k)
      row[k] = row[k] * pow(Rational(ratio), static_cast<long>(k % shape.dimension));
  }
  return stable_problem(std::make_shared<const Geometry>(samples), {.warm = warm, .seed = seed});
}

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  if (!has(text, from)) throw std::logic_error("nothing to replace: " + from);
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace bnv::testing
