#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "input/readers/sample_fields.hpp"
#include "models/paper/batch_norm.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(orbit_test)

std::vector<QuantityId> quantities_of(const Model& model) {
  std::vector<QuantityId> result;
  for (const QuantitySpec& spec : vocabulary().quantities()) {
    if (model.support(spec) == Support::available) result.push_back(spec);
  }
  return result;
}

// At 1024 bits the reference's own error is far below this, and this far below a 64-bit radius.
bool encloses(const Table& certified, const Table& reference) {
  for (std::size_t k = 0; k < reference.size(); ++k) {
    const Ball& ball = certified[certified.size() == 1 ? 0 : k].ball();
    if (!reference[k].ball().is_finite() || !overlaps(ball, reference[k].ball().widened(ldexp(1, -600))))
      return false;
  }
  return true;
}

BOOST_AUTO_TEST_CASE(every_enclosure_contains_the_reference_run_at_much_higher_precision) {
  Random random(8);
  int narrow_runs = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const BatchNorm model(random_problem(random));
    const auto certified = model.trajectory(64);
    const auto reference = model.reference(1024);
    for (Step t = 0; t <= 40; ++t) {
      const auto state = certified->next();
      const auto expected = reference->next();
      if (t > 2 && t % 10 != 0) continue;
      for (const QuantityId quantity : quantities_of(model)) {
        BOOST_CHECK_MESSAGE(encloses(state->quantity(quantity), expected->quantity(quantity)),
                            "trial " << trial << ", t = " << t << ", " << vocabulary()[quantity].name);
      }
      if (t == 40 && scalar(*state, quantity::s).ball().accuracy() > 30) ++narrow_runs;
    }
  }
  BOOST_CHECK_GE(narrow_runs, 45);  // a ball that holds everything would pass the rest
}

BOOST_AUTO_TEST_CASE(a_stable_run_loses_few_bits_and_overlaps_across_precisions) {
  const Scenario scenario = scenario_from(short_run);
  const auto coarse = scenario.model->trajectory(128);
  const auto fine = scenario.model->trajectory(512);
  for (Step t = 0; t < 2000; ++t) {
    const Ball a = scalar(*coarse->next(), quantity::align).ball();
    const Ball b = scalar(*fine->next(), quantity::align).ball();
    BOOST_REQUIRE(overlaps(a, b));
    if (t == 1999) {
      BOOST_CHECK(a.accuracy() > 128 - 40);
      BOOST_CHECK(b.accuracy() > 512 - 40);
    }
  }
}

BOOST_AUTO_TEST_CASE(rescaling_x_leaves_the_orbit_unchanged) {
  Random random(9);
  for (int trial = 0; trial < 20; ++trial) {
    Problem problem = random_problem(random);
    const BatchNorm original(problem);
    Samples samples = problem.geometry->samples();
    rescale(samples, 7 * pow(Rational(10), random.between(-30, 30)));
    problem.geometry = std::make_shared<const Geometry>(samples);
    const BatchNorm rescaled(problem);
    const auto a = original.trajectory(512);
    const auto b = rescaled.trajectory(512);
    for (Step t = 0; t < 20; ++t) {
      const auto first = a->next();
      const auto second = b->next();
      for (const QuantityId quantity : {quantity::w, quantity::gamma}) {
        BOOST_CHECK(std::ranges::equal(
            first->quantity(quantity), second->quantity(quantity), [](const Real& x, const Real& y) {
              return overlaps(x.ball(), y.ball()) && certainly(less(abs(x - y).ball(), ldexp(1, -200)));
            }));
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(on_w_star_the_zeros_are_exact) {
  for (const std::string& start : {three_samples + "start = 'w_star'\nw0_norm = 0.3\n",
                                   three_samples + "start = '-w_star'\nw0_norm = 2\n",
                                   std::string("x = [[1, 2], [-1, -2]]\ny = [1, -1]\nw0 = [1, 0]\n")}) {
    for (const char* zero : {"D", "residual", "sigma_residual", "gain", "growth", "residual_drop",
                             "max(i, j: u[i] - u[j])", "max(i, j: gamma*u[i]/s - gamma*u[j]/s)",
                             "sum(i, j: (slope[i] - slope[j])^2)", "w_norm - w0_norm"}) {
      BOOST_CHECK_MESSAGE(
          check(std::string(zero) + " == 0", start + "eta = 0.1\nsteps = 5")->within.tight == 5, zero);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
