#include "models/paper/experiments/experiment_tables.hpp"

#include <algorithm>
#include <vector>

#include "kernel/arith/decimal.hpp"
#include "models/paper/experiments/training_curves.hpp"
#include "models/paper/experiments/trial.hpp"
#include "support/output/text_columns.hpp"

namespace bnv {
namespace {

constexpr Bits table_precision = 128;

// The upper of the two middle values, if the count is even.
Real median(std::vector<TestErrors> errors, Real TestErrors::*which) {
  std::ranges::sort(errors, [&](const TestErrors& a, const TestErrors& b) {
    return certainly(less((a.*which).ball().midpoint(), (b.*which).ball().midpoint()));
  });
  return errors[errors.size() / 2].*which;
}

std::vector<Example> chosen_examples(const ExamplesOptions& options) {
  if (options.example != "3.1" && options.example != "3.2")
    throw InputError({"examples"}, "there are 3.1 and 3.2, but no " + in_quotes(options.example));
  std::vector<Example> examples;
  for (const long n : options.sizes) {
    if (options.example == "3.1") {
      examples.push_back(theorem_3_3_example(n, options.patches));
    } else {
      for (const ExampleReading& reading : readings) examples.push_back(example_3_2(n, reading));
    }
  }
  return examples;
}

Row row_of(const Example& example, const std::vector<TestErrors>& errors, long with_weak) {
  const BulletShares shares = bullet_shares(example, errors);
  return {std::to_string(example.n),
          example.weak ? std::string(example.weak->reading.name) : std::to_string(example.patches),
          example.weak ? std::to_string(with_weak) : value_text(Real(example.sigma, table_precision)),
          value_text(median(errors, &TestErrors::uniform)),
          value_text(example.weak ? pow(Real(Rational(example.n), table_precision), -10) : Real()),
          shares.first.text(),
          value_text(median(errors, &TestErrors::maximum)),
          shares.second.text()};
}

std::string chances_table(const std::vector<Example>& examples, bool weak) {
  const auto at_most = [](const Ball& miss) { return outward(miss, 3).upper; };
  std::vector<Row> rows{weak ? Row{"n", "Reading", "First bullet fails", "Second bullet fails"}
                             : Row{"n", "Least error of the maximum margin", "Fails"}};
  for (const Example& example : examples) {
    const long n = example.n;
    if (example.weak) {
      const ExampleReading& reading = example.weak->reading;
      rows.push_back({std::to_string(n), std::string(reading.name),
                      at_most(first_bullet_miss(n, reading, table_precision)),
                      at_most(second_bullet_miss(n, reading, table_precision))});
    } else {
      rows.push_back({std::to_string(n), "1/2 - 1/" + std::to_string(500 * example.dimension),
                      at_most(coin_bullet_miss(n, table_precision))});
    }
  }
  return aligned(rows, std::vector<std::size_t>(rows.front().size(), 40)) + "\n" +
         wrapped(
             std::string("This table uses no seeds. It gives upper bounds on the probability of failure over "
                         "all training samples, from chi-square tails. ") +
                 (weak ? "A bound of 1 says nothing." : "The first bullet holds with probability 1."),
             "");
}

struct Moments {
  long count = 0;
  Rational sum;
  Rational squares;
};

}  // namespace

std::string examples_table(const ExamplesOptions& options,
                           const std::function<void(long, long)>& on_progress) {
  const std::vector<Example> examples = chosen_examples(options);
  const bool weak = options.example == "3.2";
  std::vector<Row> rows{{"n", weak ? "Reading" : "P", weak ? "Weak" : "sigma", "Uniform", "Claimed",
                         "First bullet", "Maximum", "Second bullet"}};
  long done = 0;
  for (const Example& example : examples) {
    const auto error_of = [&](const RationalVector& w) {
      return test_error(example, enclosed(components(example, w), table_precision), table_precision);
    };
    std::vector<TestErrors> errors;
    long with_weak = 0;
    for (long k = 0; k < options.seeds; ++k) {
      const Trial trial(example,
                        static_cast<std::uint64_t>(options.first_seed) + static_cast<std::uint64_t>(k));
      errors.push_back({error_of(trial.uniform), error_of(trial.maximum.vector)});
      if (trial.weak_samples() > 0) ++with_weak;
      on_progress(++done, std::ssize(examples) * options.seeds);
    }
    rows.push_back(row_of(example, errors, with_weak));
  }
  return aligned(rows, std::vector<std::size_t>(rows.front().size(), 32)) + "\n" +
         wrapped(std::string("Uniform and Maximum are median test errors. A bullet's column counts the seeds "
                             "that meet it, with an exact 95% interval. ") +
                     (weak ? "The second asks for an error of at least n^(-3/4)/4. Weak counts the seeds "
                             "whose sample has a weak signal."
                           : "The second asks for an error of at least Phi(-4)."),
                 "") +
         "\n" + chances_table(examples, weak);
}

std::string uniformity_table(const Samples& activations) {
  const std::vector<std::pair<std::string, std::optional<int>>> classes{
      {"+1", 1}, {"-1", -1}, {"both", std::nullopt}};
  std::vector<Row> rows{{"Class", "Samples", "Live neurons", "Dead", "n = activated", "n = all rows"}};
  for (const auto& [name, which] : classes) {
    const Uniformity result = margin_uniformity(activations, which);
    rows.push_back({name, std::to_string(result.samples), std::to_string(result.live),
                    std::to_string(result.dead), value_text(result.per_activated),
                    value_text(result.per_sample)});
  }
  return wrapped(activations.origin + ".") +
         aligned(rows, std::vector<std::size_t>(rows.front().size(), 32)) + "\n";
}

Uniformity margin_uniformity(const Samples& activations, std::optional<int> label) {
  Uniformity result;
  std::vector<Moments> neurons(activations.rows.front().size());
  for (std::size_t i = 0; i < activations.size(); ++i) {
    if (label && activations.labels[i] != *label) continue;
    ++result.samples;
    for (std::size_t k = 0; k < neurons.size(); ++k) {
      const Rational& a = activations.rows[i][k];
      if (a.sign() <= 0) continue;
      Moments& neuron = neurons[k];
      neuron = {neuron.count + 1, neuron.sum + activations.labels[i] * a, neuron.squares + a * a};
    }
  }

  constexpr Bits precision = 128;
  std::vector<Real> per_activated;
  std::vector<Real> per_sample;
  for (const Moments& neuron : neurons) {
    if (neuron.count == 0) continue;
    // The sum over pairs is 2 (|I| sum m^2 - (sum m)^2), for the margins m = y a.
    const Rational times_n = 2 * (neuron.count - neuron.sum * neuron.sum / neuron.squares);
    per_activated.emplace_back(times_n / neuron.count, precision);
    per_sample.emplace_back(times_n / std::ssize(activations.rows), precision);
  }
  result.live = per_activated.size();
  result.dead = neurons.size() - result.live;
  if (result.live > 0) {
    result.per_activated = mean(per_activated);
    result.per_sample = mean(per_sample);
  }
  return result;
}

}  // namespace bnv
