#include "file_models.hpp"

#include <fmt/format.h>

#include <ctime>

#include "check/dynamics/search_space.hpp"
#include "check/run/run.hpp"
#include "kernel/diagnostics/text.hpp"
#include "models/file/model_suite.hpp"
#include "models/paper/setup/problem_fields.hpp"

namespace bnv::bench {
namespace {

constexpr Step file_steps = 10'000;
constexpr int repetitions = 3;

// Both kinds of model read these.
constexpr const char* batch_norm_claims = R"toml(
[[claim]]
id = "norm-grows"
check = "next(dot(w, w)) >= dot(w, w)"
[[claim]]
id = "loss-falls"
check = "next(loss) <= loss"
)toml";

constexpr const char* batch_norm_file = R"toml(
start = { "w[k]" = "w0[k]", gamma = 1 }
update = { "w[k]" = "w[k] - eta*grad(loss, w[k])", gamma = "gamma - eta*grad(loss, gamma)" }
[define]
"u[i]" = "y[i]*dot(w, x[i])"
s = "sqrt(mean(i: u[i]^2))"
loss = "mean(i: log1p(exp(-gamma*u[i]/s)))"
)toml";

constexpr const char* adam_file = R"toml(
start = { "w[k]" = 0, "m[k]" = 0, "v[k]" = 0 }
claim = [{ id = "short-steps", check = "all(k: abs(next(w[k]) - w[k]) <= 4*alpha)" }]
[define]
alpha = 0.01
loss = "mean(i: log1p(exp(-y[i]*dot(w, x[i]))))"
"g[k]" = "grad(loss, w[k])"
[update]
"m[k]" = "0.9*m[k] + 0.1*g[k]"
"v[k]" = "0.999*v[k] + 0.001*g[k]^2"
"w[k]" = "w[k] - alpha*next(m[k])/(1 - 0.9^(t + 1))/(sqrt(next(v[k])/(1 - 0.999^(t + 1))) + 1e-8)"
)toml";

constexpr const char* heavy_ball_file = R"toml(
start = { "w[k]" = "w0[k]", "old[k]" = "w0[k]" }
update = { "w[k]" = "w[k] - grad(f, w[k])/2 + 0.9*(w[k] - old[k])", "old[k]" = "w[k]" }
define = { f = "sum(k: w[k]*sum(l: A[k, l]*w[l]))/2" }
claim = [{ id = "bounded", check = "f <= 100*at(0, f)" }]
)toml";

std::string rows_text(const std::vector<RationalVector>& rows) {
  std::vector<std::string> texts;
  for (const RationalVector& row : rows) texts.push_back(toml_list(row));
  return "[" + joined(texts, ", ") + "]";
}

std::string tridiagonal(std::size_t size) {
  std::vector<RationalVector> rows(size, RationalVector(size));
  for (std::size_t k = 0; k < size; ++k) {
    rows[k][k] = 2;
    if (k > 0) rows[k][k - 1] = rows[k - 1][k] = -1;
  }
  return rows_text(rows);
}

// In microseconds of CPU time a step.
struct StepCost {
  double checked = HUGE_VAL;
  double alone = HUGE_VAL;
  Bits precision = 0;
  long undecided = 0;

  // The least of several counts.
  void measure(const Catalogue& catalogue, Scenario scenario) {
    const auto since = [](std::clock_t start) {
      return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / file_steps;
    };
    scenario.steps = file_steps;
    std::clock_t start = std::clock();
    const ScenarioResult result =
        run_scenario(scenario, {catalogue.program(), catalogue.select({}, "bench")});
    checked = std::min(checked, since(start));
    precision = result.state_precision;
    for (const ClaimTally& check : result.checks) undecided += check.verdict() == Verdict::undecided ? 1 : 0;
    start = std::clock();
    const std::unique_ptr<Trajectory> orbit = scenario.model->fast_trajectory(precision);
    for (Step t = 0; t < file_steps; ++t) orbit->next();
    alone = std::min(alone, since(start));
  }

  void print(const char* name) const {
    fmt::print(
        "  {}: {:.1f} us a checked step, {:.1f} us without claims; the state ends at {} bits; {} undecided\n",
        name, checked, alone, precision, undecided);
  }
};

}  // namespace

void file_models(const Suite& suite) {
  const Samples samples = gaussian_samples({.samples = 8, .dimension = 12}, 1);
  const std::string x = rows_text(samples.rows);
  const std::string y = toml_list(RationalVector(samples.labels.begin(), samples.labels.end()));
  const std::string w0 =
      toml_list(samples.rows.front());  // in the span of the data, as the built-in model's start is
  const std::string parameters =
      fmt::format("[parameters]\neta = 0.1\n\"x[i, k]\" = {}\n\"y[i]\" = {}\n\"w0[k]\" = {}\n", x, y, w0);
  const auto read = [](const std::string& text) { return parse_document(text, "bench.toml"); };
  const ModelSuite batch_norm(read(batch_norm_file + parameters + batch_norm_claims), {});
  const ModelSuite adam(read(adam_file + parameters), {});
  const ModelSuite heavy_ball(read(heavy_ball_file + parameters + "\"A[k, l]\" = " + tridiagonal(12)), {});
  Catalogue same_claims(suite.models().vocabulary());
  same_claims.add(read(batch_norm_claims));
  const Scenario built_in =
      make_scenarios(suite.models(), read(fmt::format("eta = 0.1\nx = {}\ny = {}\nw0 = {}\n", x, y, w0)),
                     "bench")
          .front();

  std::array<StepCost, 4> costs;
  for (int again = 0; again < repetitions; ++again) {
    costs[0].measure(heavy_ball.suite().catalogue(), heavy_ball.own_scenario());
    costs[1].measure(adam.suite().catalogue(), adam.own_scenario());
    costs[2].measure(batch_norm.suite().catalogue(), batch_norm.own_scenario());
    costs[3].measure(same_claims, built_in);
  }
  fmt::print("models: {} steps on Gaussian data, n = 8, d = 12\n", file_steps);
  costs[0].print("heavy ball");
  costs[1].print("Adam");
  costs[2].print("batch normalization");
  costs[3].print("the same, built in");
  fmt::print(
      "  the file costs {:.1f} times the built-in model with the same two claims, and {:.1f} times without "
      "claims\n",
      costs[2].checked / costs[3].checked, costs[2].alone / costs[3].alone);
}

}  // namespace bnv::bench
