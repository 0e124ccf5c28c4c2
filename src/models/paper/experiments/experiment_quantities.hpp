// The names that claims about descent without batch normalization and about Examples 3.1 and 3.2 may use.
#pragma once

#include "models/paper_engine/quantities.hpp"

namespace bnv::quantity {

constexpr QuantitySpec varying(std::string_view name, std::string_view latex, std::string_view meaning,
                               std::optional<long> floor = {}, std::optional<long> ceiling = {}) {
  return {name, "", Varies::yes, latex, meaning, floor, ceiling};
}

inline constexpr QuantitySpec plain_u{"plain_u", "ip", Varies::yes, R"(\tilde u)",
                                      "<w, z[i, p]> without batch normalization"};
inline constexpr QuantitySpec plain_w{"plain_w", "#", Varies::yes, R"(\tilde w)",
                                      "the weights without it, projected on the span"};
inline constexpr auto plain_norm = varying("plain_norm", R"(\|\tilde w\|)", "the norm of plain_w", 0);
inline constexpr auto plain_discrepancy =
    varying("plain_D", R"(\tilde D)", "the margin discrepancy of plain_w", 0, 2);
inline constexpr auto plain_loss = varying("plain_loss", R"(\tilde L)", "the training loss of plain_w", 0);
inline constexpr auto max_norm =
    varying("max_norm", R"(\|w_{\max}\|)", "the norm of w_max, which solves (3.1)", 0);

inline constexpr QuantitySpec sigma{"sigma", "", Varies::no, R"(\sigma)",
                                    "the noise level of Example 3.1 or 3.2"};
inline constexpr auto uniform_error =
    varying("uniform_error", R"(\operatorname{err}(w^*))", "the test error of w*", 0, 1);
inline constexpr auto uniform_u = varying("uniform_u", R"(\langle w^*,u\rangle)", "<w*, u> for the signal u");
inline constexpr auto uniform_perp =
    varying("uniform_perp", R"(\|w^*_\perp\|)", "the norm of w* off the signals", 0);
inline constexpr auto uniform_noise_min =
    varying("uniform_noise_min", R"(\min\langle w^*,y\xi\rangle)", "the least <w*, y noise> of a patch");
inline constexpr auto uniform_noise_max =
    varying("uniform_noise_max", R"(\max\langle w^*,y\xi\rangle)", "the largest <w*, y noise> of a patch");
inline constexpr auto max_error =
    varying("max_error", R"(\operatorname{err}(w_{\max}))", "the test error of w_max", 0, 1);
inline constexpr auto max_u = varying("max_u", R"(\langle w_{\max},u\rangle)", "<w_max, u> for the signal u");
inline constexpr auto max_perp =
    varying("max_perp", R"(\|w_{\max,\perp}\|)", "the norm of w_max off the signals", 0);
inline constexpr auto max_margin =
    varying("max_margin", R"(\min\langle w_{\max},z\rangle)", "the least <w_max, z[i]>");

inline constexpr auto max_noise = varying("max_noise", R"(\min\langle w_{\max},\bar\xi\rangle)",
                                          "the least <w_max, column of Gamma> in Example 3.1");
inline constexpr auto noise_rank = varying("noise_rank", R"(\dim\operatorname{span}\Delta\xi)",
                                           "the dimension that the differences in (D.13) span");
inline constexpr auto singular_min =
    varying("singular_min", R"(\sigma_{\min}(\Gamma))", "the least singular value of Gamma", 0);
inline constexpr auto singular_max =
    varying("singular_max", R"(\sigma_{\max}(\Gamma))", "the largest singular value of Gamma", 0);
inline constexpr auto hull_distance =
    varying("hull_distance", R"(\operatorname{dist}(0,\operatorname{aff}\Gamma))",
            "the distance from 0 to the affine hull of Gamma's columns", 0);

inline constexpr QuantitySpec alpha{"alpha", "", Varies::no, R"(\alpha)", "the feature noise of Example 3.2"};
inline constexpr QuantitySpec alpha_root{"alpha_root", "", Varies::no, "k",
                                         "2 or 4: alpha is n^(-1/alpha_root)"};
inline constexpr QuantitySpec projected{"projected", "", Varies::no, R"(\operatorname{projected})",
                                        "1 if the weak noise avoids u and v, else 0"};
inline constexpr auto weak = varying("weak", "n_2", "the number of samples with the weak signal v");
inline constexpr auto uniform_v = varying("uniform_v", R"(\langle w^*,v\rangle)", "<w*, v>");
inline constexpr auto max_v = varying("max_v", R"(\langle w_{\max},v\rangle)", "<w_max, v>");
inline constexpr QuantitySpec error_floor{
    "error_floor", "", Varies::no, R"(\operatorname{err}_0)",
    "a lower bound on the test error of every nonzero w in Example 3.2"};
inline constexpr auto noise_u =
    varying("noise_u", R"(\max|\langle u,\xi\rangle|)", "the largest |<u, noise patch>|", 0);
inline constexpr auto noise_singular =
    varying("noise_singular", R"(\sigma_{\min}(\Xi))",
            "the least singular value of the noise patches, off u and v", 0);
inline constexpr auto candidate_margin = varying("candidate_margin", R"(\min\langle\hat w,z\rangle)",
                                                 "the least margin of the candidate of (D.22)");
inline constexpr auto mended_margin =
    varying("mended_margin", R"(\min\langle\hat w_r,z\rangle)", "the least margin of the repaired candidate");
inline constexpr auto mended_norm =
    varying("mended_norm", R"(\|\hat w_r\|)", "the norm of the repaired candidate", 0);

inline constexpr auto sample_size =
    varying("sample_size", "n", "the number of samples that this step stands for");
inline constexpr auto coin_miss =
    varying("coin_miss", R"(p_{\mathrm{coin}})",
            "a bound on the probability that w_max has an error below 1/2 - 1/(500 d)", 0, 1);
inline constexpr auto first_miss =
    varying("first_miss", "p_1", "a bound on the probability that Theorem 3.4's first bullet fails", 0, 1);
inline constexpr auto second_miss =
    varying("second_miss", "p_2", "a bound on the probability that Theorem 3.4's second bullet fails", 0, 1);

inline constexpr std::array of_sizes_3_1{sample_size, coin_miss};
inline constexpr std::array of_sizes_3_2{sample_size, alpha_root, projected, first_miss, second_miss};
inline constexpr std::array of_plain_descent{
    n,       patches,    dimension,         eta,        lambda_max, plain_u,
    plain_w, plain_norm, plain_discrepancy, plain_loss, max_norm};

// The quantities that both examples have, and then those of one.
constexpr auto of_an_example(const auto&... own) {
  return std::array{n,
                    patches,
                    dimension,
                    max_norm,
                    sigma,
                    uniform_error,
                    uniform_u,
                    uniform_perp,
                    uniform_noise_min,
                    uniform_noise_max,
                    max_error,
                    max_u,
                    max_perp,
                    max_margin,
                    own...};
}

inline constexpr auto of_example_3_1 =
    of_an_example(max_noise, noise_rank, singular_min, singular_max, hull_distance);
inline constexpr auto of_example_3_2 =
    of_an_example(alpha, alpha_root, projected, weak, uniform_v, max_v, error_floor, noise_u, noise_singular,
                  candidate_margin, mended_margin, mended_norm);

}  // namespace bnv::quantity
