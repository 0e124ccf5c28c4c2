#include "model/vocabulary.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace bnv {
namespace {

std::vector<QuantitySpec> make_vocabulary() {
  using enum Quantity;
  constexpr Range i = Range::sample;
  constexpr Range p = Range::patch;
  constexpr Range vector = Range::coordinate;
  const std::vector<std::pair<Quantity, QuantitySpec>> entries{
      {n, {"n", {}, true, "n", "the number of samples"}},
      {patches, {"P", {}, true, "P", "patches in a sample"}},
      {dimension, {"d", {}, true, "d", "the dimension of a patch"}},
      {rank, {"rank", {}, true, R"(\operatorname{rank})", "the dimension of the span of the data"}},
      {eta, {"eta", {}, true, R"(\eta)", "the step size"}},
      {gamma0, {"gamma0", {}, true, R"(\gamma^{(0)})", "gamma at t = 0"}},
      {lambda_min,
       {"lambda_min", {}, true, R"(\lambda_{\min})", "the least eigenvalue of Sigma on the span"}},
      {lambda_max, {"lambda_max", {}, true, R"(\lambda_{\max})", "the largest eigenvalue of Sigma"}},
      {radius, {"R", {}, true, "R", "the largest norm of a patch"}},
      {w_star_norm, {"w_star_norm", {}, true, R"(\|w^*\|)", "the norm of w*"}},
      {w0_norm, {"w0_norm", {}, true, R"(\|w^{(0)}\|)", "the norm of w at t = 0"}},
      {gamma, {"gamma", {}, false, R"(\gamma)", "the scale parameter"}},
      {w_norm, {"w_norm", {}, false, R"(\|w\|)", "the norm of w", 0}},
      {s, {"s", {}, false, R"(\|w\|_\Sigma)", "the Sigma-norm of w", 0}},
      {discrepancy, {"D", {}, false, "D", "the margin discrepancy, patch-wise if P > 1", 0, 2}},
      {loss, {"loss", {}, false, "L", "the training loss", 0}},
      {align, {"align", {}, false, R"(\langle w,w^*\rangle)", "<w, w*>"}},
      {residual, {"residual", {}, false, "r", "the distance from w to span(w*)", 0}},
      {sigma_residual, {"sigma_residual", {}, false, R"(r_\Sigma)", "that distance in the Sigma-norm", 0}},
      {gain, {"gain", {}, false, R"(\langle \Delta w,w^*\rangle)", "this step's increase of <w, w*>"}},
      {growth, {"growth", {}, false, R"(\Delta(\|w\|^2))", "this step's increase of w_norm^2"}},
      {gamma_step, {"gamma_step", {}, false, R"(\Delta\gamma)", "this step's increase of gamma"}},
      {residual_drop,
       {"residual_drop", {}, false, R"((-\Delta(r^2)))", "this step's decrease of residual^2"}},
      {u_sample, {"u", {i}, false, "u", "<w, z[i]>"}},
      {u_patch, {"u", {i, p}, false, "u", "<w, z[i, p]>"}},
      {slope, {"slope", {i}, false, R"(|\ell'|)", "the absolute loss derivative at sample i", 0, 1}},
      {sample_loss, {"loss", {i}, false, R"(\ell)", "the loss at sample i", 0}},
      {w, {"w", {vector}, false, "w", "the weights, projected on the span"}},
      {w_step, {"w_step", {vector}, false, R"(\Delta w)", "this step's change of w"}},
      {w_star, {"w_star", {vector}, true, "w^*", "the least-norm solution of <w, z[i, p]> = 1"}},
      {z_sample, {"z", {i, vector}, true, "z", "z[i, p] summed over patches"}},
      {z_patch, {"z", {i, p, vector}, true, "z", "patch p of sample i, times its label"}},
      {sequence_a, {"a", {i}, false, "a", "the first sequence of Lemma C.1"}},
      {sequence_b, {"b", {i}, false, "b", "the second sequence of Lemma C.1"}},
      {recurrence_a, {"a", {}, false, "a", "the iterate of Lemma C.2"}},
      {recurrence_a0, {"a0", {}, true, "a^{(0)}", "that iterate at t = 0"}},
      {recurrence_c, {"c", {}, true, "c", "the coefficient in a' = a + c exp(-a)"}},
  };
  std::vector<QuantitySpec> specs(entries.size());
  for (const auto& [quantity, spec] : entries) specs.at(id_of(quantity)) = spec;
  return specs;
}

}  // namespace

Vocabulary vocabulary() {
  static const std::vector<QuantitySpec> specs = make_vocabulary();
  return specs;
}

std::string written_name(const QuantitySpec& spec) {
  const auto has = [&](Range range) { return std::ranges::count(spec.ranges, range) > 0; };
  if (has(Range::patch)) return std::string(spec.name) + "[i, p]";
  return std::string(spec.name) + (has(Range::sample) ? "[i]" : "");
}

bool needs_w_star(Quantity quantity) {
  using enum Quantity;
  return std::ranges::count(
             std::array{w_star_norm, align, residual, sigma_residual, gain, residual_drop, w_star},
             quantity) > 0;
}

}  // namespace bnv
