// The output of `bnverify examples` and `bnverify uniformity`.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "kernel/arith/real.hpp"
#include "kernel/data/samples.hpp"
#include "models/paper/experiments/examples.hpp"

namespace bnv {

struct ExamplesOptions {
  std::string example;
  std::vector<long> sizes{16};
  long patches = 4;
  long seeds = 20;
  long first_seed = 1;
};

std::string examples_table(const ExamplesOptions& options,
                           const std::function<void(long done, long total)>& on_progress);
std::string uniformity_table(const Samples& activations);

// The statistic of Figure 2. For one neuron with activations a_i, and the set I of samples where a_i > 0:
//
//   (1/n^2) sum over i, j in I of (y_j a_j - y_i a_i)^2  /  ((1/n) sum over i in I of a_i^2).
//
// The caption does not say whether n counts I or every sample, so both are given.
struct Uniformity {
  std::size_t samples = 0;  // of the classes in question
  std::size_t live = 0;     // neurons that one of these samples activates
  std::size_t dead = 0;     // the others, where the statistic is 0/0

  // Means over the live neurons, if there are any.
  std::optional<Real> per_activated;  // n = |I|
  std::optional<Real> per_sample;     // n = the number of rows, of both classes
};

// A column of `activations` is a neuron. `label` picks one class; if empty, both count.
Uniformity margin_uniformity(const Samples& activations, std::optional<int> label);

}  // namespace bnv
