#include "models/paper/experiments/experiment_tables.hpp"

#include <vector>

namespace bnv {
namespace {

struct Moments {
  long count = 0;
  Rational sum;
  Rational squares;
};

}  // namespace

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
