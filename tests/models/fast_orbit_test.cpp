#include <boost/test/unit_test.hpp>
#include <set>

#include "helpers/checking.hpp"
#include "helpers/containment.hpp"
#include "models/paper/batch_norm.hpp"
#include "models/paper/fast/switching_orbit.hpp"
#include "models/paper/setup/stable_run.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(fast_orbit_test)

constexpr Bits plain_precision = 2048;

// Every quantity, and the differences between the entries of a clustered one.
void require_enclosure(const Model& model, const State& fast, const State& plain) {
  for (const QuantityId id : vocabulary().quantities()) {
    if (vocabulary()[id].varies == Varies::no || model.support(id) != Support::available) continue;
    const Table ours = fast.quantity(id);
    const Table truth = plain.quantity(id);
    const bool split = fast.has_deviations() && vocabulary()[id].clustered;
    const Table deviations = split ? fast.deviations(id) : Table();
    const auto* arrays = dynamic_cast<const ArrayState*>(&fast);
    const std::optional<Ball> all = arrays != nullptr ? arrays->hull(id, 1) : std::nullopt;
    const FixedVector* array = arrays != nullptr ? arrays->array(id) : nullptr;
    for (std::size_t k = 0; k < truth.size(); ++k) {
      BOOST_REQUIRE_MESSAGE(overlaps(ours.at(k).ball(), truth[k].ball()), vocabulary()[id].name);
      BOOST_REQUIRE_MESSAGE((!all || overlaps(*all, truth[k].ball())), vocabulary()[id].name);
      BOOST_REQUIRE_MESSAGE((array == nullptr || overlaps((*array)[k], truth[k].ball())),
                            vocabulary()[id].name);
      BOOST_REQUIRE_MESSAGE(
          (!split || overlaps((deviations[k] - deviations[0]).ball(), (truth[k] - truth[0]).ball())),
          vocabulary()[id].name);
    }
  }
}

// Returns, for each step, a letter for its method: the kernel's, fixed point or deviations.
std::string run_side_by_side(const Model& model, Bits precision, Step steps) {
  const auto fast = model.fast_trajectory(precision);
  const auto* switching = dynamic_cast<const SwitchingOrbit*>(fast.get());
  const auto plain = model.trajectory(plain_precision);
  std::string modes;
  for (Step t = 0; t < steps; ++t) {
    const auto state = fast->next();
    const auto truth = plain->next();
    if (!truth->is_resolved()) break;
    modes += switching == nullptr ? 'k' : "kfd"[static_cast<std::size_t>(switching->last_method())];
    if (t % 8 == 0 || modes.back() != modes[modes.size() - 2]) require_enclosure(model, *state, *truth);
  }
  return modes;
}

BOOST_AUTO_TEST_CASE(deviation_coordinates_enclose_the_plain_orbit_for_every_kind_of_data) {
  Random random(31);
  std::set<std::string> kinds;
  for (int trial = 0; trial < 80; ++trial) {
    const BatchNorm model(settling_problem(random));
    BOOST_TEST_CONTEXT("trial " << trial) {
      if (!has(run_side_by_side(model, random.between(24, 80), 120), "dddd")) continue;
    }
    const Geometry& geometry = *model.problem().geometry;
    const bool singular = geometry.rank() < geometry.moment().matrix().rows();
    kinds.insert(std::string(geometry.by_weights() ? "wide" : "tall") + (singular ? ", singular" : ""));
    kinds.insert("P = " + std::to_string(geometry.patches()));
    kinds.insert(model.problem().start.gamma.sign() < 0 ? "at -w*" : "at w*");
  }
  BOOST_CHECK_EQUAL(kinds.size(), 9U);
}

BOOST_AUTO_TEST_CASE(fixed_point_encloses_the_plain_orbit_with_and_without_w_star) {
  Random random(32);
  std::set<bool> kinds;
  for (int trial = 0; trial < 60; ++trial) {
    const BatchNorm model(random_problem(random));
    BOOST_TEST_CONTEXT("trial " << trial) {
      if (has(run_side_by_side(model, random.between(2, 130), 100), "ffff"))
        kinds.insert(model.absence().empty());
    }
  }
  BOOST_CHECK_EQUAL(kinds.size(), 2U);
}

BOOST_AUTO_TEST_CASE(numbers_out_of_range_are_left_to_the_kernel) {
  for (const std::string gamma : {"1e13", "1e30"}) {
    const Scenario scenario =
        scenario_from(three_samples + "w0 = [3, 2, 1]\neta = 1\nsteps = 1\ngamma0 = " + gamma);
    BOOST_CHECK_EQUAL(run_side_by_side(*scenario.model, 128, 10), "kkkkkkkkkk");
  }
}

// The kernel's step of a point, at a precision that leaves no error to speak of.
OrbitBall stepped(const Problem& problem, const ExactStart& start, const OrbitBall& point) {
  Orbit orbit(problem, start, loss_gradient, 512);
  orbit.resume_from(point);
  orbit.next();
  return orbit.ball();
}

// The Jacobian is symmetric, so power iteration on differences of steps rises to its norm.
Ball measured_norm(const Problem& problem, const ExactStart& start, const OrbitBall& from, Random& random) {
  const OrbitBall to = stepped(problem, start, from);
  BallVector w =
      problem.geometry->combination(balls(reals(random.normals(problem.geometry->z().rows()), 512)));
  Ball gamma(1);
  const auto length = [&] { return sqrt(problem.geometry->norm_squared(w) + gamma * gamma); };
  for (int round = 0; round < 40; ++round) {
    const Ball scale = ldexp(1 / length(), -150).midpoint();
    OrbitBall moved = from;
    for (std::size_t k = 0; k < w.size(); ++k) moved.centre[k] = (moved.centre[k] + scale * w[k]).midpoint();
    moved.gamma = (moved.gamma + scale * gamma).midpoint();
    moved = stepped(problem, start, moved);
    for (std::size_t k = 0; k < w.size(); ++k) w[k] = moved.centre[k] - to.centre[k];
    gamma = moved.gamma - to.gamma;
  }
  return ldexp(length(), 150);
}

BOOST_AUTO_TEST_CASE(the_radius_grows_by_the_norm_of_the_jacobian_and_little_more) {
  Random random(33);
  int expanding = 0;
  for (int trial = 0; trial < 80; ++trial) {
    Problem problem = random_problem(random);
    problem.eta = problem.eta * random.between(1, 8);
    const ExactStart start(*problem.geometry, problem.start);
    if (start.is_stationary()) continue;
    Orbit kernel(problem, start, loss_gradient, 512);
    kernel.next();
    const OrbitBall from{kernel.ball().centre, kernel.ball().gamma, 0};
    const Ball norm = measured_norm(problem, start, from, random);

    FixedPointOrbit orbit(kernel.constants(), 240, JacobianBound::tight);
    BOOST_REQUIRE(orbit.resume_from({from.centre, from.gamma, ldexp(1, -100)}));
    BOOST_REQUIRE(orbit.next(1'000'000));
    const Ball bound = ldexp(orbit.ball().radius, 100);
    BOOST_REQUIRE_MESSAGE(certainly(less(norm, bound)), "trial " << trial);
    if (!certainly(less(12, 10 * norm))) continue;
    BOOST_REQUIRE_MESSAGE(certainly(less(10 * (bound - 1), 17 * (norm - 1))), "trial " << trial);
    ++expanding;
  }
  BOOST_CHECK_GT(expanding, 10);
}

// An orbit counts as stable for as long as plain floating point loses under 40 bits on it. The closed form
// alone would lose hundreds on some of these.
BOOST_AUTO_TEST_CASE(a_stable_orbit_on_ill_conditioned_data_keeps_its_precision_and_holds_the_reference) {
  bool needs_the_hessian = false;
  for (const Shape& shape : {Shape{8, 1, 10}, Shape{4, 2, 9}, Shape{14, 1, 9}}) {
    const BatchNorm model(ill_conditioned_problem(shape, 4, 2));
    const auto orbit = model.fast_trajectory(128);
    const auto reference = model.reference(512);
    const auto floating = model.reference(128);
    const ExactStart start(*model.problem().geometry, model.problem().start);
    SwitchingOrbit closed(model.problem(), start, 128, JacobianBound::closed_form);
    Step t = 0;
    for (; t < 4000; ++t) {
      const auto state = orbit->next();
      const auto truth = reference->next();
      if (!agree_to(scalar(*floating->next(), quantity::s).ball(), scalar(*truth, quantity::s).ball(), 26))
        break;
      BOOST_REQUIRE_MESSAGE(state->is_resolved(), "n = " << shape.samples << ", t = " << t);
      for (const QuantityId id :
           {QuantityId(quantity::gamma), QuantityId(quantity::s), QuantityId(quantity::gamma_step)})
        BOOST_REQUIRE(contains(scalar(*state, id).ball(), scalar(*truth, id).ball()));
      needs_the_hessian = needs_the_hessian || !closed.next()->is_resolved();
    }
    BOOST_CHECK_GT(t, 1000);
  }
  BOOST_CHECK(needs_the_hessian);
}

BOOST_AUTO_TEST_CASE(a_long_run_gets_a_step_that_stays_stable) {
  const Problem brisk = ill_conditioned_problem({14, 1, 9}, 4, 2);
  const auto is_resolved_to = [](const Problem& problem, Step steps) {
    const BatchNorm model(problem);
    const auto orbit = model.fast_trajectory(128);
    while (steps > 0 && orbit->next()->is_resolved()) --steps;
    return steps == 0;
  };
  BOOST_CHECK(!is_resolved_to(brisk, 12'000));
  BOOST_CHECK(is_resolved_to(stable_problem(brisk.geometry, {.seed = 2, .steps = 12'000}), 12'000));
}

BOOST_AUTO_TEST_CASE(an_orbit_that_w_star_repels_leaves_them_and_returns) {
  const Scenario scenario =
      scenario_from("x = [[1, 0], [0, 1]]\ny = [1, 1]\nw0 = [0.1, 0.1000000001]\neta = 0.3\nsteps = 1");
  const std::string modes = run_side_by_side(*scenario.model, 64, 400);
  BOOST_CHECK_MESSAGE(has(modes, "dkf"), modes);
  BOOST_CHECK_MESSAGE(modes.ends_with('d'), modes);
}

// A contraction that is one per cent too cautious would cost dozens of bits here.
BOOST_AUTO_TEST_CASE(the_precision_stays_fixed_while_the_discrepancy_falls) {
  for (const std::string data :
       {"x = [[2, 1, 0], [0, 2, 1], [1, -1, 2]]\ny = [1, 1, 1]\nw0 = [0.02, 0.02, 0.03]\n",
        "x = [[2, 1, 0], [0, 2, 1], [1, -1, 2], [2, 1, 0]]\ny = [1, 1, 1, 1]\nw0 = [0.02, 0.02, 0.03]\n",
        "x = [[1, 2, 0, 1, -1, 1], [1, 0, 2, 1, -2, -1]]\ny = [1, 1]\npatches = 2\nw0 = [0.04, 0.001, "
        "0.002]\n"}) {
    const Scenario scenario = scenario_from(data + "eta = 0.002\nsteps = 1");
    const auto orbit = scenario.model->fast_trajectory(128);
    for (Step t = 0; t < 6000; ++t) BOOST_REQUIRE_MESSAGE(orbit->next()->is_resolved(), data << "t = " << t);
    BOOST_CHECK_MESSAGE(
        certainly(less(scalar(*orbit->next(), quantity::discrepancy).ball(), ldexp(1, -2000))), data);
  }
}

BOOST_AUTO_TEST_CASE(the_stiffness_between_knots_brackets_the_true_eigenvalues_closely) {
  // Here Z^T Q Z = diag(0, 4, 4), of which only the first 4 is between samples: it alone gains kappa.
  const Geometry geometry(
      {.rows = {{1, 1, 1, 1, 1, -1}, {1, -1, 1, 1, -1, -1}}, .labels = {1, 1}, .patches = 2});
  Stiffness stiffness(geometry);
  for (const Rational& kappa : {Rational(1, 100), Rational(37, 3), Rational(3), Rational(5, 7)}) {
    const Extremes extremes = stiffness.at(Ball(kappa, 64));
    BOOST_CHECK(contains(extremes.least, Rational(4)));
    BOOST_CHECK(contains(extremes.largest, 4 * (1 + kappa)));
    BOOST_CHECK(extremes.least.accuracy() > 30);
    BOOST_CHECK(extremes.largest.accuracy() > 30);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
