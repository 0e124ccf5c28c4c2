// Power series cut off at a fixed length. Each result encloses the coefficients of the true series.
#pragma once

#include "kernel/arith/ball.hpp"

namespace bnv {

using Series = BallVector;  // lowest degree first; the arguments of one call have the same length

Series product(const Series& a, const Series& b);
Series inverse_root(const Series& h);    // h^(-1/2)
Series logistic_slope(const Series& y);  // 1 / (1 + exp(y))

// total += weight * term.
void add_multiple(Series& total, const Ball& weight, const Series& term);

// These two read the series as a polynomial p: p(t), and the coefficients of h -> p(t + h).
Ball value_at(const Series& polynomial, const Ball& t);
Series shifted(const Series& polynomial, const Ball& t);

}  // namespace bnv
