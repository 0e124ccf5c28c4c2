#include "models/paper/fast/deviation_step.hpp"

namespace bnv {
namespace {

bool is_positive(const Ball& x) { return certainly(less(0, x)); }

struct MarginTerms {
  FixedVector deviations;  // d at the centre,
  Magnitude error;         // and a bound on the Euclidean norm of its error
  Ball stray;              // the multiple of w* in the centre
  Ball residual;
  Ball common;  // mu
  Ball sigma_residual;
  Ball v;
  Ball root;  // r
};

struct GradientTerms {
  Ball output;        // F
  Ball centre_slope;  // l0 at the midpoint of gamma
  Ball common_slope;  // l0
  DoubleBall k;
  Magnitude theta;
  FixedVector slopes;  // dl by sample at the centre, and the error of dl by patch as above
  Magnitude slopes_error;
  Ball excess;  // p - l0
  Ball p;
  Ball mean_weight;
  FixedVector weights;
  Magnitude weights_error;
};

MarginTerms measure(const DeviationFrame& frame, const DeviationPoint& point) {
  const FixedVector& margins = point.margins;
  const Ball shift = mean(margins);
  MarginTerms terms{margins + -shift, frame.stretch() * point.radius, frame.part_along(point.centre)};
  terms.residual = widened(sqrt_nonnegative(frame.norm_squared(point.centre, margins) -
                                            terms.stray * terms.stray * frame.star_norm_squared()),
                           point.radius);
  const long count = std::ssize(margins);
  const Magnitude rms_error =
      (DoubleBall(terms.error) / sqrt(DoubleBall::exactly(static_cast<double>(count)))).magnitude();
  terms.common = widened(point.along.rounded(frame.precision()) + (shift - terms.stray), rms_error);
  terms.sigma_residual =
      widened(sqrt_nonnegative(dot(terms.deviations, terms.deviations) / count), rms_error);
  const Ball tilt = terms.sigma_residual / terms.common;
  terms.v = tilt * tilt;
  terms.root = sqrt(1 + terms.v);
  return terms;
}

// |(log l)'| <= 1 and |dF/dgamma| <= P, which gives l0 from its value at the midpoint of gamma.
void add_common_slope(GradientTerms& gradient, const MarginTerms& terms, const Ball& gamma,
                      long signed_patches) {
  const Bits precision = terms.root.precision();
  const Ball scale = signed_patches / terms.root;
  gradient.output = scale * gamma.rounded(precision);
  gradient.centre_slope = 1 / (1 + exp(scale * gamma.midpoint().rounded(precision)));
  gradient.common_slope = widened(
      gradient.centre_slope, Magnitude(gradient.centre_slope) *
                                 expm1(Magnitude(arb_radref(gamma.raw())) * Magnitude(Ball(signed_patches))));
  const DoubleBall slope(gradient.common_slope);
  gradient.k = slope * (DoubleBall::exactly(1) - slope) * DoubleBall(gradient.output);
  gradient.theta = expm1((DoubleBall(gradient.output) / DoubleBall(terms.common)).magnitude() *
                         (terms.deviations.magnitude() + terms.error));
}

void add_weights(GradientTerms& gradient, const MarginTerms& terms, std::size_t patches) {
  const FixedVector& d = terms.deviations;
  const FixedVector by_sample = sums(d, patches);
  const Ball scale = gradient.output / (terms.common * static_cast<long>(patches));
  gradient.slopes =
      gradient.common_slope * geometric_series((gradient.common_slope - 1) * expm1(scale * by_sample));
  const Magnitude error_of_e = (DoubleBall(terms.error) / DoubleBall(terms.common)).magnitude();
  gradient.slopes_error = gradient.k.magnitude() * (Magnitude(1, 0) + gradient.theta) * error_of_e;

  // |dl| and its error are at most one multiple of |d| and of its error, and |d| = sqrt(count) rms d.
  const Ball centre_mean = mean(gradient.slopes);
  const Ball mean_deviation = widened(centre_mean, gradient.slopes_error);
  const Ball covariance = widened(dot(gradient.slopes, by_sample) / std::ssize(d),
                                  ldexp(gradient.slopes_error * Magnitude(terms.sigma_residual), 1)) /
                          terms.common;
  gradient.mean_weight = (terms.v * (gradient.common_slope + mean_deviation) - covariance) / (1 + terms.v);
  gradient.excess = mean_deviation - gradient.mean_weight;
  gradient.p = gradient.common_slope + gradient.excess;
  gradient.weights = repeated(gradient.slopes, patches) - gradient.p / terms.common * d +
                     (gradient.mean_weight - centre_mean);
  gradient.weights_error = gradient.slopes_error + Magnitude(gradient.p) * error_of_e;
}

// The Lipschitz constant of the header. `rate` is h / mu.
Magnitude contraction(DeviationFrame& frame, const GradientTerms& gradient, const DoubleBall& rate) {
  const DoubleBall p(gradient.p);
  const DoubleBall kappa = gradient.k / p;
  if (!kappa.is_positive()) return Magnitude::infinite();
  const Extremes stiffness = frame.stiffness().at(kappa.ball());
  const DoubleBall one = DoubleBall::exactly(1);
  return max((one - rate * p * DoubleBall(stiffness.least)).magnitude(),
             (rate * p * DoubleBall(stiffness.largest) - one).magnitude()) +
         (rate * gradient.k).magnitude() * gradient.theta * frame.stretch() * frame.stretch();
}

// h = eta gamma / (n s), with s = |mu| r and gamma = F r sign(mu) / P. `gamma_rate` is eta P sign(mu) r.
void set_values(StepValues& values, const DeviationFrame& frame, const DeviationPoint& from,
                const MarginTerms& terms, const GradientTerms& gradient, const Ball& eta,
                const Ball& gamma_rate) {
  const Ball along = from.along.rounded(frame.precision());
  const Ball rate = eta * gradient.output / terms.common;
  values.gamma = from.gamma.rounded(frame.precision());
  values.s = abs(terms.common) * terms.root;
  values.discrepancy = 2 * terms.v / (1 + terms.v);
  values.align = along * frame.star_norm_squared();
  values.w_norm = sqrt_nonnegative(values.align * along + terms.residual * terms.residual);
  values.residual = terms.residual;
  values.sigma_residual = terms.sigma_residual;
  values.gain = rate * gradient.mean_weight;
  values.gamma_step = gamma_rate * gradient.p;
  values.clustered = true;
  values.common_margin = terms.common;
  values.margin_deviations = terms.deviations;
  values.margin_deviations.widen(terms.error);
  values.common_slope = gradient.common_slope;
  values.slope_deviations = gradient.slopes;
  values.slope_deviations.widen(gradient.slopes_error);
  values.along = along - terms.stray;
  values.centre = from.centre;
  values.radius = from.radius;
  values.factor = rate / std::ssize(gradient.weights);
  values.direction = frame.combination(gradient.weights);
  values.direction_error = frame.stretch() * gradient.weights_error;
}

// Moves the centre, and returns how far it may be from where it should be. The direction and its factor are
// made exact first, so that the margins can follow to all their bits: the product that gives `growth` serves
// for both.
Magnitude move_centre(const DeviationFrame& frame, const DeviationPoint& from, StepValues& values,
                      const std::optional<Ball>& stray, DeviationPoint& to) {
  const Magnitude direction_error = frame.round_centre(values.direction);
  values.direction_error = values.direction_error + direction_error;
  values.direction_margins = frame.margins(values.direction);
  const FixedVector factor(values.factor.midpoint(), frame.precision());
  to.centre = from.centre + values.direction * factor;
  const Magnitude rounding_error = frame.settle(to.centre, stray);

  to.margins = from.margins + values.direction_margins * factor;
  if (stray) to.margins = to.margins + -stray->midpoint();
  to.margins.widen(frame.stretch() * rounding_error);
  if (to.margins.error().exponent() > to.margins.exponent() - frame.precision() - 16)
    to.margins = frame.margins(to.centre);
  return rounding_error + Magnitude(values.factor) * direction_error +
         Magnitude(arb_radref(values.factor.raw())) * frame.length_bound(values.direction);
}

}  // namespace

std::optional<DeviationPoint> deviation_step(DeviationFrame& frame, const Ball& eta,
                                             const DeviationPoint& from, StepValues& values) {
  const MarginTerms terms = measure(frame, from);
  if (!terms.root.is_finite()) return std::nullopt;
  const auto patches = static_cast<long>(frame.exact().patches());
  const long signed_patches = is_positive(terms.common) ? patches : -patches;
  GradientTerms gradient;
  add_common_slope(gradient, terms, from.gamma, signed_patches);
  if (!is_positive(gradient.output) || !gradient.k.is_positive() ||
      !gradient.theta.is_at_most_power_of_two(0) || !is_in_fixed_range(Magnitude(gradient.centre_slope)))
    return std::nullopt;
  add_weights(gradient, terms, frame.exact().patches());
  if (!is_positive(gradient.p) || !gradient.weights.is_finite()) return std::nullopt;
  const Ball gamma_rate = eta * signed_patches * terms.root;
  set_values(values, frame, from, terms, gradient, eta, gamma_rate);

  const Ball advance = values.gain / frame.star_norm_squared();
  DeviationPoint to{from.along + advance};

  // The multiple of w* in the centre does no harm until it begins to rival the rest.
  const Ball stray = terms.stray + advance;
  const DoubleBall share = DoubleBall(stray) / DoubleBall(terms.residual);
  const bool small = (share * share * DoubleBall(frame.star_norm_squared())).upper() < 0x1p-8;
  to.radius =
      contraction(frame, gradient, DoubleBall(values.factor) / DoubleBall(terms.common)) * from.radius +
      move_centre(frame, from, values, small ? std::nullopt : std::optional(stray), to);
  if (!to.radius.is_finite()) return std::nullopt;

  // The map gamma -> gamma + eta P sign(mu) r l0 has the derivative 1 - eta P^2 l0 b, and l0 b <= 1/4.
  const Ball lipschitz = max(1, ldexp(eta * (patches * patches), -2) - 1);
  to.gamma = (from.gamma.midpoint() + gamma_rate * (gradient.centre_slope + gradient.excess))
                 .widened(lipschitz * from.gamma.radius());
  return to;
}

}  // namespace bnv
