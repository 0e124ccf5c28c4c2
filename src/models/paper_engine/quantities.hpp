// The names that claims about batch normalization may use.
#pragma once

#include <array>

#include "kernel/language/vocabulary.hpp"

namespace bnv {

inline constexpr IndexSet patch_set{Range{'p'}, "patch", "patches", "P", "pq", true};
inline constexpr std::array samples_and_patches{sample_set, patch_set};

struct Shape {
  std::size_t samples = 1;
  std::size_t patches = 1;
  std::size_t dimension = 1;
};

inline Extents extents_of(const Shape& shape) {
  return {{{sample_set.range, shape.samples},
           {patch_set.range, shape.patches},
           {coordinate_range, shape.dimension}}};
}

inline Shape shape_of(const Extents& extents) {
  return {extents.of(sample_set.range), extents.of(patch_set.range), extents.of(coordinate_range)};
}

namespace quantity {

inline constexpr QuantitySpec patches{"P", "", Varies::no, "P", "patches in a sample"};
inline constexpr QuantitySpec dimension{"d", "", Varies::no, "d", "the dimension of a patch"};
inline constexpr QuantitySpec rank{"rank", "", Varies::no, R"(\operatorname{rank})",
                                   "the dimension of the span of the data"};
inline constexpr QuantitySpec eta{"eta", "", Varies::no, R"(\eta)", "the step size"};
inline constexpr QuantitySpec gamma0{"gamma0", "", Varies::no, R"(\gamma^{(0)})", "gamma at t = 0"};
inline constexpr QuantitySpec lambda_min{"lambda_min", "", Varies::no, R"(\lambda_{\min})",
                                         "the least eigenvalue of Sigma on the span"};
inline constexpr QuantitySpec lambda_max{"lambda_max", "", Varies::no, R"(\lambda_{\max})",
                                         "the largest eigenvalue of Sigma"};
inline constexpr QuantitySpec radius{"R", "", Varies::no, "R", "the largest norm of a patch"};
inline constexpr QuantitySpec w_star_norm{"w_star_norm", "", Varies::no, R"(\|w^*\|)", "the norm of w*"};
inline constexpr QuantitySpec w0_norm{"w0_norm", "", Varies::no, R"(\|w^{(0)}\|)", "the norm of w at t = 0"};
inline constexpr QuantitySpec gamma{"gamma", "", Varies::yes, R"(\gamma)", "the scale parameter"};
inline constexpr QuantitySpec w_norm{"w_norm", "", Varies::yes, R"(\|w\|)", "the norm of w", 0};
inline constexpr QuantitySpec s{"s", "", Varies::yes, R"(\|w\|_\Sigma)", "the Sigma-norm of w", 0};
inline constexpr QuantitySpec discrepancy{
    "D", "", Varies::yes, "D", "the margin discrepancy, patch-wise if P > 1", 0, 2};
inline constexpr QuantitySpec loss{"loss", "", Varies::yes, "L", "the training loss", 0};
inline constexpr QuantitySpec align{"align", "", Varies::yes, R"(\langle w,w^*\rangle)", "<w, w*>"};
inline constexpr QuantitySpec residual{"residual", "", Varies::yes, "r", "the distance from w to span(w*)",
                                       0};
inline constexpr QuantitySpec sigma_residual{
    "sigma_residual", "", Varies::yes, R"(r_\Sigma)", "that distance in the Sigma-norm", 0};
inline constexpr QuantitySpec gain{"gain", "", Varies::yes, R"(\langle \Delta w,w^*\rangle)",
                                   "this step's increase of <w, w*>"};
inline constexpr QuantitySpec growth{"growth", "", Varies::yes, R"(\Delta(\|w\|^2))",
                                     "this step's increase of w_norm^2"};
inline constexpr QuantitySpec gamma_step{"gamma_step", "", Varies::yes, R"(\Delta\gamma)",
                                         "this step's increase of gamma"};
inline constexpr QuantitySpec residual_drop{"residual_drop", "", Varies::yes, R"((-\Delta(r^2)))",
                                            "this step's decrease of residual^2"};
inline constexpr QuantitySpec u_sample{"u", "i", Varies::yes, "u", "<w, z[i]>", {}, {}, true};
inline constexpr QuantitySpec u_patch{"u", "ip", Varies::yes, "u", "<w, z[i, p]>", {}, {}, true};
inline constexpr QuantitySpec slope{
    "slope", "i", Varies::yes, R"(|\ell'|)", "the absolute loss derivative at sample i", 0, 1, true};
inline constexpr QuantitySpec sample_loss{"loss", "i", Varies::yes, R"(\ell)", "the loss at sample i",
                                          0,      {},  true};
inline constexpr QuantitySpec w{"w", "#", Varies::yes, "w", "the weights, projected on the span"};
inline constexpr QuantitySpec w_step{"w_step", "#", Varies::yes, R"(\Delta w)", "this step's change of w"};
inline constexpr QuantitySpec w_star{"w_star", "#", Varies::no, "w^*",
                                     "the least-norm solution of <w, z[i, p]> = 1"};
inline constexpr QuantitySpec z_sample{"z", "i#", Varies::no, "z", "z[i, p] summed over patches"};
inline constexpr QuantitySpec z_patch{"z", "ip#", Varies::no, "z", "patch p of sample i, times its label"};

inline constexpr std::array of_batch_norm{
    n,       patches,     dimension,      rank,  eta,    gamma0,     lambda_min,    lambda_max,
    radius,  w_star_norm, w0_norm,        gamma, w_norm, s,          discrepancy,   loss,
    align,   residual,    sigma_residual, gain,  growth, gamma_step, residual_drop, u_sample,
    u_patch, slope,       sample_loss,    w,     w_step, w_star,     z_sample,      z_patch};
inline constexpr std::array needing_w_star{w_star_norm, align,         residual, sigma_residual,
                                           gain,        residual_drop, w_star};

}  // namespace quantity
}  // namespace bnv
