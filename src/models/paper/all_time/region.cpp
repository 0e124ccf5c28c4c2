#include "models/paper/all_time/region.hpp"

namespace bnv {
namespace {

// Its positive eigenvalues are nP times those of the patches' covariance. As <z_k, w*> is the same for all
// k, that matrix's range is the part of the span that is orthogonal to w*.
Semidefinite centred_moment(const Matrix& z) {
  const RationalVector sums = z.transposed() * RationalVector(z.rows(), 1);
  RationalVector entries = z.entries();
  for (std::size_t k = 0; k < entries.size(); ++k)
    entries[k] = entries[k] - sums[k % z.columns()] / static_cast<long>(z.rows());
  const Matrix centred(z.rows(), z.columns(), entries);
  return Semidefinite(z.rows() <= z.columns() ? centred * centred.transposed()
                                              : centred.transposed() * centred);
}

void require(Truth test, const char* otherwise) {
  if (!certainly(test)) throw OutOfReach(otherwise);
}

Ball square(const Ball& x) { return x * x; }
Ball cube(const Ball& x) { return x * x * x; }

// The increase of G^2/2 + b G^3/3 from G = g to g + x.
Coefficients cubic_rise(const Ball& g, const Ball& b) {
  return {0, g + b * g * g, ldexp(1, -1) + b * g, b / 3};
}

}  // namespace

RegionConstants::RegionConstants(const Problem& problem, Bits bits)
    : precision(bits),
      patches(static_cast<long>(problem.geometry->patches())),
      eta(problem.eta, bits),
      lambda_min(problem.geometry->lambda_min(bits).ball()),
      lambda_max(problem.geometry->coarse_lambda_max()),
      w_star_norm(sqrt(Ball(problem.geometry->w_star().value().norm_squared, bits))),
      reach(sqrt_nonnegative(square(problem.geometry->radius(bits).ball()) - 1 / square(w_star_norm))) {
  if (problem.geometry->rank() == 1) return;
  const Semidefinite moment = centred_moment(problem.geometry->z());
  const auto count = static_cast<long>(problem.geometry->z().rows());
  least_variance = moment.least_positive_eigenvalue(bits).ball() / count;
  most_variance = moment.largest_eigenvalue(bits).ball() / count;
}

// exp(G) has gained between Ql h and Qh h a step, so the steps are ramp * expm1(x).
Interval Region::rise_at(const Rational& t) const {
  return log1p(Interval(Ball(t - last, precision), Ball(t - first, precision)) / elapsed.ramp.value());
}

StateBounds Region::over(const Rational& from, const Rational& to) const {
  const Interval x = from == to ? rise_at(from) : hull(rise_at(from), rise_at(to));
  StateBounds enclosure{from, to};
  for (const auto& [quantity, curve] : curves) enclosure.values[quantity] = curve.at(x);
  return enclosure;
}

// The rise over the range is small beside what is not known of it at one step.
bool Region::is_blurred(const Rational& from, const Rational& to) const {
  const Interval start = rise_at(from);
  return from == to ||
         certainly(less(8 * (rise_at(to).upper() - start.upper()), start.upper() - start.lower()));
}

// The state moves with log t, so a wide range is split at a power of ten.
Rational Region::middle(const Rational& from, const Rational& to) {
  const long low = static_cast<long>(fmpz_sizeinbase(from.numerator(), 10));
  const long high = static_cast<long>(fmpz_sizeinbase(to.numerator(), 10));
  return high - low >= 3 ? pow(Rational(10), (low + high - 1) / 2) : floor((from + to) / 2);
}

// Write w = a w*/W + r and G = P gamma. The region is
//
//   a >= a0,   |w|^2 + |r|^2 omega / (2 - omega) <= N^2,   |r| <= rho,   G >= g0,   G |r| <= g1 rho.
Region enter_region(const RegionConstants& constants, const StateBounds& entry) {
  const Ball& w_star = constants.w_star_norm;
  const Interval patches(Ball(constants.patches, constants.precision));
  const Ball patches_squared = constants.patches * constants.patches;
  const Ball h = constants.eta * patches_squared;
  const Interval g = entry[quantity::gamma] * patches;
  const Ball g0 = g.lower();
  const Ball g1 = g.upper();
  const Ball a0 = (entry[quantity::align].lower() / w_star).lower();
  const Ball rho = entry[quantity::residual].upper();
  require(less(0, a0), "w is not on the side of w*");
  require(less(0, g0), "gamma is not positive");

  // Every margin m is within delta of 1, and G m within theta of G.
  const Ball y = w_star * constants.reach * rho / a0;
  require(less(10 * y, 3), "w is too far from w*");
  const Ball delta = 2 * y / (1 - y);
  const Ball theta = g1 * delta;
  const Interval slope(1 / (exp(-g0) + exp(theta)), exp(theta));  // times exp(-G), for each slope and loss
  const Interval pace((1 - delta) * slope.lower(), exp(theta + h));

  // At r = 0 the step leaves w alone, and nothing more is needed.
  Ball top = entry[quantity::w_norm].upper();
  Coefficients decay;
  if (!rho.is_zero()) {
    // The squared length of a step is at most omega / (2 - omega) times the drop of |r|^2.
    const Ball omega = 13 * constants.eta * constants.lambda_max * square(w_star / a0) * exp(3 * theta) /
                       (5 * (1 - y) * cube(1 - delta));
    require(less_equal(omega, 1), "eta is too large for the residual to be shown to fall");
    top = sqrt(square(top) + square(rho) * omega / (2 - omega)).upper();

    // -U d(G^2/2 + G^3/3)  <=  d log |r|  <=  -K d(G^2/2 + beta G^3/3).
    const Ball beta = constants.patches > 1 ? 0 : (1 - delta) * exp(-2 * theta) / (1 + exp(theta - g0));
    const Ball k = (1 - omega / 2) * constants.least_variance * square(w_star / top) /
                   (patches_squared * cube(1 + y) * square(1 + h / g0));
    require(less_equal(1, k * square(g0) * (1 + beta * g0)), "gamma may grow faster than the residual falls");
    const Ball u0 = constants.most_variance * square(w_star / a0) * exp(2 * theta) /
                    (patches_squared * cube(1 - y) * (1 - delta));
    const Ball spare = 1 - 2 * u0 * h * exp(theta);
    require(less(0, spare), "eta is too large for the residual to be bounded below");
    const Coefficients fastest = cubic_rise(g1, Ball(1, constants.precision));
    const Coefficients slowest = cubic_rise(g0, beta);
    for (std::size_t j = 0; j < fastest.size(); ++j)
      decay.emplace_back(-u0 / spare * fastest[j].upper(), -k * slowest[j].lower());
  }

  Region region{.first = entry.first,
                .last = entry.last,
                .eta_patches = constants.eta * constants.patches,
                .precision = constants.precision};
  region.elapsed = ExpPolynomial::rising(0, exp(g) / (pace * Interval(h)));
  region.gamma_rise = ExpPolynomial::exponential({0, Interval(1) / patches}, {});
  region.shrinkage = ExpPolynomial::exponential({1}, decay);
  const ExpPolynomial residual = ExpPolynomial(entry[quantity::residual]) * region.shrinkage;
  const Ball gap = constants.reach / a0 + rho / (2 * square(a0) * w_star);
  region.margin_gap = ExpPolynomial(Interval(-gap, gap)) * residual;

  const Interval margin(a0 / w_star * (1 - y), top / w_star * (1 + y));
  // The second lower bound is attained for isotropic data, as is the paper's bound on D.
  const Interval s(max(margin.lower(), sqrt(constants.lambda_min) * entry[quantity::w_norm].lower()),
                   margin.upper());
  const ExpPolynomial loss = ExpPolynomial::exponential({slope * exp(-g)}, {0, -1});
  const Interval spread(2 * constants.least_variance, 2 * constants.most_variance);
  region.curves = {{quantity::gamma, ExpPolynomial(entry[quantity::gamma]) + region.gamma_rise},
                   {quantity::w_norm, Interval(entry[quantity::w_norm].lower(), top)},
                   {quantity::s, s},
                   {quantity::discrepancy, ExpPolynomial(spread / (s * s)) * residual * residual},
                   {quantity::loss, loss},
                   {quantity::align, Interval(a0 * w_star, top * w_star)},
                   {quantity::residual, residual},
                   {quantity::residual_drop, ExpPolynomial(Interval(0, 1)) * residual * residual},
                   {quantity::u_patch, margin},
                   {quantity::u_sample, margin * patches},
                   {quantity::slope, loss},
                   {quantity::sample_loss, loss}};
  return region;
}

}  // namespace bnv
