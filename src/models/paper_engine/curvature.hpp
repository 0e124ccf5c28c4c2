// Bounds on the Hessian of the loss in (w, gamma), from which the orbit's error radius follows.
//
// Take a unit direction (e, f). Split <e, z_k>/s = alpha m_k + o_k with mean(m o) = 0, and put G = P gamma,
// b = mean(m_k z_k), g = mean((l_k - q m_k) z_k). Along the direction m' = o and m'' = -2 alpha o - mean(o^2)
// m, with alpha = <b, e>/s, so
//
//   L'' = mean_i l_i (1 - l_i) (f_i')^2  +  G q mean(o^2)  +  2 <(e, f), y1> <(e, f), y2>,
//   y1 = (g/s, 0),   y2 = (G b/s, -P).
//
// By Jensen's inequality over a sample's patches, mean_i (f_i')^2 <= P^2 f^2 + G^2 mean(o^2), and
// mean(o^2) <= lambda_max |e|^2 / s^2. The last term's eigenvalues are <y1, y2> +/- |y1| |y2|.
#pragma once

#include "models/paper_engine/geometry.hpp"
#include "models/paper_engine/position.hpp"

namespace bnv {

// The Hessian's spectrum lies in [-below, above] wherever the arguments of `curvature` enclose the state.
struct Curvature {
  Ball below;
  Ball above;
};

struct CurvatureTerms {
  Ball inner;    // <y1, y2>
  Ball lengths;  // at least |y1| |y2|
  Ball bend;     // at least every l_i (1 - l_i)
  Ball stretch;  // at least lambda_max / s^2
  Ball scale;    // G
  Ball q;
  Ball patches_squared;
};

Curvature curvature_from(const CurvatureTerms& terms);
Curvature curvature(const Geometry& geometry, const Margins& margins, const Ball& gamma,
                    const Gradient& gradient);

// The Jacobian of a step is I - eta * Hessian.
Ball lipschitz_bound(const Curvature& curvature, const Ball& eta);

}  // namespace bnv
