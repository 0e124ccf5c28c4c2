// The paper's (2.1) and (2.2) for any number of patches and any number type. With m_k = <w, z_k> / s and
// Sigma w written out as s * mean(m_k z_k):
//
//   -grad_w L = (P gamma / s) * mean_k (l_k - q m_k) z_k,      -dL/dgamma = P q,      q = mean_k l_k m_k.
//
// Here k runs over all patches, and l_k is the absolute loss derivative of the sample that holds patch k.
// Stepping, Taylor segments, hunts and identity proofs all use this. The reference and the deviation form are
// written apart.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace bnv {

template <class Number>
struct BasicGradient {
  std::vector<Number> outputs;  // y_i f(x_i), by sample
  std::vector<Number> slopes;   // l, by sample
  std::vector<Number> weights;  // l_k - q m_k, by patch
  Number q;
  long samples = 0;

  // A step adds w_factor * sum_k weights[k] z_k to w.
  Number w_factor(const Number& eta, const Number& gamma_over_s) const {
    return eta * gamma_over_s / samples;
  }
  Number gamma_step(const Number& eta) const {
    const std::ptrdiff_t patches = std::ssize(weights) / std::ssize(slopes);
    return eta * q * patches;
  }
};

// `slope` is called on each sample's output in turn, and gives 1 / (1 + exp(output)). With `copies`, each
// sample of `m` stands for that many equal ones, whose weights it carries too.
template <class Number, class Slope>
BasicGradient<Number> gradient_at(const std::vector<Number>& m, const Number& gamma, std::size_t patches,
                                  Slope slope, std::span<const long> copies = {}) {
  BasicGradient<Number> gradient{};
  const auto repeated = [&](Number x, std::size_t k) -> Number {
    if (copies.empty()) return x;
    return x * copies[k / patches];
  };
  for (std::size_t first = 0; first < m.size(); first += patches) {
    Number margin = m[first];
    for (std::size_t p = 1; p < patches; ++p) margin = margin + m[first + p];
    gradient.outputs.push_back(gamma * margin);
    gradient.slopes.push_back(slope(gradient.outputs.back()));
    Number term = repeated(gradient.slopes.back() * margin, first);
    gradient.q = first == 0 ? std::move(term) : gradient.q + term;
    gradient.samples += copies.empty() ? 1 : copies[first / patches];
  }
  gradient.q = gradient.q / (gradient.samples * static_cast<long>(patches));
  for (std::size_t k = 0; k < m.size(); ++k)
    gradient.weights.push_back(repeated(gradient.slopes[k / patches] - gradient.q * m[k], k));
  return gradient;
}

}  // namespace bnv
