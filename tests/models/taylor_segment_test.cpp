// The leaps and the region against the stepped engine, at step sizes where stepping can follow.
#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "helpers/containment.hpp"
#include "kernel/arith/decimal.hpp"
#include "models/paper/all_time/orbit_enclosure.hpp"
#include "models/paper/all_time/segment_planner.hpp"
#include "models/paper/all_time/step_series.hpp"
#include "models/paper/batch_norm.hpp"
#include "models/paper/setup/stable_run.hpp"

namespace bnv::testing {
namespace {

constexpr Bits precision = 256;

// The stepped orbit, kept as far as it has been asked for.
class Steps {
 public:
  explicit Steps(const Problem& problem) : model_(problem), trajectory_(model_.trajectory(precision)) {}

  const State& at(const Rational& t) {
    while (std::ssize(states_) <= t) states_.push_back(trajectory_->next());
    return *states_[static_cast<std::size_t>(t.to_long().value())];
  }

  bool lie_in(const StateBounds& enclosure) {
    for (Rational t = enclosure.first; t <= enclosure.last; t = t + 1) {
      if (!is_in(t, enclosure)) return false;
    }
    return true;
  }

  bool is_in(const Rational& t, const StateBounds& enclosure) {
    for (const auto& [quantity, bound] : enclosure.values) {
      for (const Real& value : at(t).quantity(quantity)) {
        if (!bound.is_finite()) continue;
        if (certainly(less(value.ball(), bound.lower())) || certainly(less(bound.upper(), value.ball())))
          return false;
      }
    }
    return true;
  }

  bool reach(const EnclosedState& point) {
    BallVector gaps = model_.problem().geometry->expand(point.w);
    const Table w = at(point.t).quantity(quantity::w);
    for (std::size_t k = 0; k < gaps.size(); ++k) gaps[k] = gaps[k] - w[k].ball();
    gaps.push_back(point.gamma - scalar(at(point.t), quantity::gamma).ball());
    return possibly(less_equal(norm(gaps), point.radius));
  }

 private:
  BatchNorm model_;
  std::unique_ptr<Trajectory> trajectory_;
  std::vector<std::unique_ptr<State>> states_;
};

// Data with w* and a modest condition number, at a step size that takes some hundred steps to reach w*.
Problem brisk_problem(std::uint64_t seed) {
  Random random(seed);
  while (true) {
    Samples samples{.patches = 1 + seed % 3};
    const long d = random.between(2, 4);
    for (long i = random.between(2, 3); i > 0; --i) {
      samples.labels.push_back(random.sign());
      RationalVector& row = samples.rows.emplace_back();
      for (long k = 0; k < d * static_cast<long>(samples.patches); ++k)
        row.emplace_back(k % d == 0 ? 2L * samples.labels.back() : random.between(-3, 3));
    }
    Problem problem{std::make_shared<const Geometry>(samples), {}, 1};
    const RegionConstants constants(problem, 64);
    if (!certainly(less(constants.lambda_max, 6 * constants.least_variance))) continue;
    problem.start = cold_start(*problem.geometry, seed);
    const Ball norm = sqrt(constants.least_variance) * constants.w_star_norm / random.between(2, 5);
    problem.start.norm = approximate_value(norm, 2);
    problem.eta =
        approximate_value(integer_power(norm / constants.w_star_norm, 2) / (25 * constants.lambda_max), 2);
    return problem;
  }
}

// Coarse leaps, whose errors are large enough to matter.
bool coarse_leaps_enclose(const Problem& problem) {
  Steps steps(problem);
  const ExactStart start(*problem.geometry, problem.start);
  SegmentPlanner planner(problem, start, {.digits = 5, .order = 3, .precision = 128});
  while (planner.here().t < 60) {
    const std::optional<TaylorSegment> segment = planner.next();
    BOOST_REQUIRE(segment);
    if (!steps.reach(planner.here()) || !steps.lie_in(segment->over(segment->first(), segment->last())))
      return false;
  }
  return true;
}

// Over a slow leap of low order, the Taylor remainder is nearly all of the error, and nearly attained.
bool slow_leap_encloses(Problem problem, const SegmentRules& rules) {
  problem.eta = problem.eta / 10'000;
  const Geometry& geometry = *problem.geometry;
  const EnclosedState from = first_state(problem, ExactStart(geometry, problem.start), precision);
  const Ball eta(problem.eta, precision);
  TaylorSegment segment(geometry, eta, from, predict(geometry, eta, from.w, from.gamma, 3), rules);
  BOOST_REQUIRE(segment.certify(100, segment.defect(100)));
  return Steps(problem).reach(segment.end());
}

// Near -w* with a small gamma, an error across w grows nearly as fast as the curvature bound allows.
bool growing_error_is_enclosed(const SegmentRules& rules) {
  const Scenario scenario =
      scenario_from("x = [[1, 0], [0, 1]]\ny = [1, 1]\nw0 = [-0.01, -0.01001]\ngamma0 = 0.1\neta = 1e-5\n");
  const Problem& problem = dynamic_cast<const BatchNorm&>(*scenario.model).problem();
  const Geometry& geometry = *problem.geometry;
  EnclosedState from = first_state(problem, ExactStart(geometry, problem.start), precision);
  const Ball error = ldexp(Ball(1, precision), -40);
  from.w = {(from.w[0] + error).midpoint(), (from.w[1] - error).midpoint()};
  from.radius = error * 1415 / 1000;

  const Ball eta(problem.eta, precision);
  TaylorSegment segment(geometry, eta, from, predict(geometry, eta, from.w, from.gamma, 16), rules);
  BOOST_REQUIRE(segment.certify(100, segment.defect(100)));
  return Steps(problem).reach(segment.end());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(taylor_segment_test)

BOOST_AUTO_TEST_CASE(leaps_t0_and_region_enclose_the_stepped_orbit) {
  const std::string arrival =
      claim("gamma > 0", "given = \"t >= t0\"\n[times]\nt0 = [\"residual <= w0_norm/50\", \"align > 0\"]");
  for (std::uint64_t seed = 0; seed < 54; ++seed) {
    BOOST_TEST_CONTEXT("seed " << seed) {
      const Problem problem = brisk_problem(seed);
      const Checked checked(arrival,
                            {.model = std::make_shared<BatchNorm>(problem), .steps = 1, .all_steps = true});
      const OrbitEnclosure& orbit = *training(checked.result()).orbit;
      const HittingTimeRange& t0 = orbit.hitting_times.at(0);
      BOOST_REQUIRE_MESSAGE(t0.reached, t0.obstacle);
      BOOST_REQUIRE_MESSAGE(t0.region, t0.obstacle);
      BOOST_TEST((checked->verdict() == Verdict::proved));

      Steps steps(problem);
      Rational stepped;
      const auto has_arrived = [](const State& state) {
        return certainly(
            both(less_equal(50 * scalar(state, quantity::residual), scalar(state, quantity::w0_norm)),
                 less(Real(), scalar(state, quantity::align))));
      };
      while (!has_arrived(steps.at(stepped))) stepped = stepped + 1;
      BOOST_TEST((t0.state->first == stepped));
      BOOST_TEST((t0.state->last == stepped));
      for (const StateBounds& sample : orbit.samples) {
        if (sample.first <= stepped) BOOST_TEST(steps.lie_in(sample));
      }
      for (Rational t = stepped; t < stepped + 150; t = t + 1) BOOST_REQUIRE(steps.lie_in(t0.region->at(t)));
      BOOST_TEST(coarse_leaps_enclose(problem));
    }
  }
}

BOOST_AUTO_TEST_CASE(a_remainder_that_is_too_small_is_noticed) {
  SegmentRules rules;
  rules.remainder = [](const Geometry& geometry, const Ball& eta, const MarginPath& path) {
    return step_along(geometry, eta / 2, path);
  };
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    BOOST_TEST(slow_leap_encloses(brisk_problem(seed), {}), "seed " << seed);
    BOOST_TEST(!slow_leap_encloses(brisk_problem(seed), rules), "seed " << seed);
  }
}

BOOST_AUTO_TEST_CASE(a_curvature_bound_that_is_too_small_is_noticed) {
  BOOST_TEST(growing_error_is_enclosed({}));
  SegmentRules rules;
  rules.curvature = [](const auto&... arguments) {
    const Curvature bounds = curvature(arguments...);
    return Curvature{bounds.below * 3 / 4, bounds.above};
  };
  BOOST_TEST(!growing_error_is_enclosed(rules));
}

BOOST_AUTO_TEST_CASE(long_leaps_on_stiff_data_contain_the_stepped_orbit) {
  Problem problem = ill_conditioned_problem({9, 1, 9}, 2, 1);
  problem.eta = problem.eta / 16;
  const ExactStart start(*problem.geometry, problem.start);
  SegmentPlanner planner(problem, start, effort_for(problem, start, 0));
  const BatchNorm model(problem);
  const auto orbit = model.fast_trajectory(128);
  Step t = 0;
  for (int leap = 1; leap <= 450; ++leap) {
    const TaylorSegment segment = planner.next().value();
    if (leap % 50 != 0) continue;
    for (; t < segment.last(); ++t) orbit->next();
    const auto state = orbit->next();
    const StateBounds bounds = segment.over(t, t);
    ++t;
    for (const QuantityId id : {QuantityId(quantity::gamma), QuantityId(quantity::discrepancy)}) {
      BOOST_REQUIRE(contains(bounds[id].ball(), scalar(*state, id).ball()));
      BOOST_REQUIRE(bounds[id].ball().accuracy() > 10);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
