#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "models/paper/batch_norm.hpp"
#include "models/paper_engine/curvature.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(derivatives_test)

constexpr Bits precision = 512;

// The loss as the paper defines it, at (w, gamma) + step * direction. The last entry stands for gamma.
Ball loss_at(const Problem& problem, const RationalVector& direction, const Rational& step) {
  RationalVector w = problem.start.direction;
  for (std::size_t k = 0; k < w.size(); ++k) w[k] = w[k] + step * direction[k];
  const RationalVector u = problem.geometry->z() * w;
  const Ball s = sqrt(Ball(dot(u, u) / std::ssize(u), precision));
  const Ball gamma(problem.start.gamma + step * direction.back(), precision);
  const std::size_t patches = problem.geometry->patches();
  Ball total;
  for (std::size_t first = 0; first < u.size(); first += patches) {
    total =
        total +
        log(1 +
            exp(-gamma *
                Ball(dot(std::span(u).subspan(first, patches), RationalVector(patches, 1)), precision) / s));
  }
  return total / static_cast<long>(u.size() / patches);
}

Problem unscaled_problem(Random& random) {
  Problem problem = random_problem(random);
  problem.start.norm.reset();
  return problem;
}

const Rational h = pow(Rational(10), -30);

BOOST_AUTO_TEST_CASE(the_update_agrees_with_finite_differences_of_the_loss) {
  Random random(10);
  for (int trial = 0; trial < 100; ++trial) {
    const Problem problem = unscaled_problem(random);
    const BatchNorm model(problem);
    const auto trajectory = model.trajectory(precision);
    const auto state = trajectory->next();
    const std::size_t d = problem.start.direction.size();
    Table step = state->quantity(quantity::w_step);
    step.resize(d, Real(step.front()));
    step.push_back(scalar(*state, quantity::gamma_step));
    for (std::size_t k = 0; k <= d; ++k) {
      RationalVector axis(d + 1);
      axis[k] = 1;
      const Ball expected =
          (loss_at(problem, axis, -h) - loss_at(problem, axis, h)) * Ball(problem.eta / (2 * h), precision);
      BOOST_CHECK(certainly(less(abs(step[k].ball() - expected), Ball(pow(Rational(10), -50), 64))));
    }
  }
}

BOOST_AUTO_TEST_CASE(second_differences_lie_within_the_curvature_bounds_and_come_near_them) {
  Random random(11);
  bool near_below = false;
  bool near_above = false;
  for (int trial = 0; trial < 300; ++trial) {
    Problem problem = unscaled_problem(random);
    const Rational size = pow(Rational(10), random.between(-1, 1));
    for (Rational& entry : problem.start.direction) entry = entry * size;
    const Geometry& geometry = *problem.geometry;
    const Margins margins = ExactStart(geometry, problem.start).position(precision).margins;
    const Real gamma(problem.start.gamma, precision);
    const Curvature bounds =
        curvature(geometry, margins, gamma.ball(), loss_gradient(margins, gamma, geometry.patches()));
    for (int probe = 0; probe < 20; ++probe) {
      const RationalVector e = random.normals(problem.start.direction.size() + 1);
      const Ball second = (loss_at(problem, e, h) - 2 * loss_at(problem, e, 0) + loss_at(problem, e, -h)) /
                          Ball(h * h * dot(e, e), precision);
      const Ball allowance(h, 64);
      BOOST_CHECK(certainly(less(-bounds.below - allowance, second)));
      BOOST_CHECK(certainly(less(second, bounds.above + allowance)));
      near_below = near_below || certainly(less(second, -bounds.below * 3 / 4 - allowance));
      near_above = near_above || certainly(less(bounds.above * 3 / 4, second));
    }
  }
  BOOST_CHECK(near_below);
  BOOST_CHECK(near_above);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
