#include "models/paper/all_time/state_bounds.hpp"

#include <algorithm>
#include <utility>

namespace bnv {
namespace {

Interval span_of(const std::vector<Real>& values) {
  Interval span = values.front().ball();
  for (const Real& value : values) span = hull(span, Interval(value.ball()));
  return span;
}

std::vector<Interval> intervals_of(const std::vector<Real>& values) {
  std::vector<Interval> intervals;
  for (const Real& value : values) intervals.emplace_back(value.ball());
  return intervals;
}

Interval nonnegative(const Real& value) { return max(Interval(value.ball()), Interval(0)); }

}  // namespace

StateBounds state_bounds(const Geometry& geometry, const Position& position, const Ball& gamma,
                         Rational first, Rational last, Entries entries) {
  const Gradient gradient = loss_gradient(position.margins, gamma, geometry.patches());
  std::vector<Real> losses;
  for (const Real& output : gradient.outputs) losses.push_back(logistic_loss(output));
  const Interval margins = span_of(position.margins.u);
  StateBounds bounds{std::move(first),
                     std::move(last),
                     {{quantity::gamma, gamma},
                      {quantity::w_norm, nonnegative(position.w_norm)},
                      {quantity::s, nonnegative(position.margins.s)},
                      {quantity::discrepancy, nonnegative(position.discrepancy)},
                      {quantity::loss, mean(losses).ball()},
                      {quantity::align, position.align.ball()},
                      {quantity::residual, nonnegative(position.residual)},
                      {quantity::u_patch, margins},
                      {quantity::u_sample, margins * Interval(static_cast<long>(geometry.patches()))},
                      {quantity::slope, span_of(gradient.slopes)},
                      {quantity::sample_loss, span_of(losses)}}};
  if (entries == Entries::together) return bounds;
  std::vector<Real> sums(losses.size());
  for (std::size_t k = 0; k < position.margins.u.size(); ++k)
    sums[k / geometry.patches()] = sums[k / geometry.patches()] + position.margins.u[k];
  bounds.entries = {{quantity::u_patch, intervals_of(position.margins.u)},
                    {quantity::u_sample, intervals_of(sums)},
                    {quantity::slope, intervals_of(gradient.slopes)},
                    {quantity::sample_loss, intervals_of(losses)}};
  return bounds;
}

StateBounds hull(const StateBounds& a, const StateBounds& b) {
  StateBounds result{std::min(a.first, b.first), std::max(a.last, b.last)};
  for (const auto& [quantity, value] : a.values) result.values[quantity] = hull(value, b[quantity]);
  return result;
}

}  // namespace bnv
