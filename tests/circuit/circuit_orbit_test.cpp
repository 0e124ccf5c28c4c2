#include "circuit/circuit_orbit.hpp"

#include <boost/test/unit_test.hpp>

#include "circuit/box_jacobian.hpp"
#include "helpers/checking.hpp"
#include "helpers/file_models.hpp"
#include "helpers/random_formulas.hpp"
#include "helpers/workspace.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(circuit_orbit_test)

std::unique_ptr<Trajectory> orbit_of(const InlineModel& file, Bits precision, Enclosure enclosure) {
  const FileModel& model = file.model();
  return circuit_orbit(model.file().system, model.unrolled(), model.parameters(), precision, enclosure);
}

// The steps for which both methods at a low precision were finite. They must hold a far more precise run.
long contained_steps(const InlineModel& file, Step steps, Bits precision, const std::string& about) {
  const auto precise = orbit_of(file, 1500, Enclosure::balls);
  const std::array coarse{orbit_of(file, precision, Enclosure::mean_value),
                          orbit_of(file, precision, Enclosure::balls)};
  long finite = 0;
  for (Step t = 0; t < steps; ++t) {
    const auto truth = precise->next();
    for (const auto& orbit : coarse) {
      const auto state = orbit->next();
      finite += &orbit == coarse.data() && state->failure().empty() ? 1 : 0;
      for (const QuantitySpec& spec : file.model().cross_checked()) {
        BOOST_REQUIRE_MESSAGE(
            std::ranges::equal(state->quantity(spec), truth->quantity(spec),
                               [](const Real& a, const Real& b) { return overlaps(a.ball(), b.ball()); }),
            about << spec.name << " at t = " << t);
      }
    }
  }
  return finite;
}

std::string random_model(Random& random) {
  return fmt::format(
      "[start]\na = 'sqrt(2) - 1/3'\n'w[k]' = [0.3, -1.1]\n[update]\na = 'tanh({}) + 0.9*a'\n"
      "'w[k]' = '0.8*w[k] - tanh(grad({}, w[k])) + next(a)/3'{}",
      random_formula(random, 2).typed, random_formula(random, 3).typed, any_claim);
}

// At 20 bits the balls soon grow wide, so that kinks and the Jacobian's own width matter.
BOOST_AUTO_TEST_CASE(random_models_stay_inside_their_balls) {
  Random random(1);
  long finite = 0;
  for (long trial = 0; trial < trials(40); ++trial) {
    const std::string text = random_model(random);
    finite += contained_steps(InlineModel(text), 40, trial % 2 == 0 ? 20 : 80, text);
  }
  BOOST_CHECK_GE(finite, 1000);
}

// The slope at the centre is 0, so only its width accounts for the error.
BOOST_AUTO_TEST_CASE(so_does_a_step_from_a_flat_point) {
  const InlineModel file(
      "start = {a = '(exp(20) + 1/100) - exp(20)', b = 0}\nupdate = {a = 'a', b = 'a^2 + 1000*(a*a - "
      "a*a*1.01)'}" +
      any_claim);
  BOOST_CHECK_EQUAL(contained_steps(file, 4, 24, ""), 4);
}

// Each derivative at a point of the box, by differences at a high precision, is within the row's error.
BOOST_AUTO_TEST_CASE(the_jacobian_holds_on_the_whole_box) {
  Random random(2);
  long compared = 0;
  for (long trial = 0; trial < trials(60); ++trial) {
    const InlineModel file(random_model(random));
    const auto run = certified_run(file.model().unrolled(), file.model().parameters(), 500);
    const long width = -random.between(8, 90);
    Table box;
    Table point;
    for (int k = 0; k < 3; ++k) {
      const Ball centre = Ball(random.normal(), 500).midpoint();
      box.emplace_back(centre.widened(ldexp(1, width)));
      point.emplace_back(centre + ldexp(Ball(Rational(random.between(-99, 99), 100), 500), width));
    }
    Ellipsoid units(3);
    BOOST_REQUIRE(units.advance(std::vector<Ellipsoid::Row>(3, {.noise = {1, width}})));
    CertifiedValues on_box(run, 0, box);
    BoxJacobian jacobian(run->system->circuit, 3);
    jacobian.move_to(on_box, units);
    for (const GateId gate : run->system->update) {
      const BoxJacobian::Row row = jacobian.row(gate);
      for (std::size_t k = 0; k < 3 && row.envelope.is_finite(); ++k, ++compared) {
        Table moved = point;
        moved[k] = moved[k] + ldexp(1, -250);
        const Ball slope =
            ldexp((CertifiedValues(run, 0, moved)[gate] - CertifiedValues(run, 0, point)[gate]).ball(),
                  250 + units.unit(k).value());
        const double entry =
            k >= row.first && k < row.first + row.count ? jacobian.doubles(row)[k - row.first] : 0;
        BOOST_REQUIRE(overlaps(slope.widened(ldexp(1, width - 150)), DoubleBall(entry, row.envelope).ball()));
      }
    }
  }
  BOOST_CHECK_GE(compared, 400);
}

const std::string momentum =
    "parameters = {'a[k]' = [0.1, 1, 3.7]}\nstart = {'w[k]' = 1, 'old[k]' = 1}\n"
    "update = {'w[k]' = 'w[k] - a[k]*tanh(w[k] - 1/3)/2 + 0.9*(w[k] - old[k])', 'old[k]' = 'w[k]'}" +
    any_claim;

BOOST_AUTO_TEST_CASE(momentum_keeps_its_digits_where_balls_lose_them) {
  const InlineModel file(momentum);
  const auto resolved_steps = [&](Enclosure enclosure) {
    const auto orbit = orbit_of(file, 128, enclosure);
    Step t = 0;
    while (t < 3000 && orbit->next()->is_resolved()) ++t;
    return t;
  };
  BOOST_CHECK_EQUAL(resolved_steps(Enclosure::by_cost), 3000);
  BOOST_CHECK_LT(resolved_steps(Enclosure::balls), 50);
  BOOST_CHECK_EQUAL(contained_steps(file, 400, 64, ""), 400);
}

BOOST_AUTO_TEST_CASE(exact_steps_land_on_a_kink) {
  const InlineModel file("start = {w = 0.3}\nupdate = {w = 'w - grad(abs(w), w)/10'}" + any_claim);
  BOOST_CHECK(file.at(3, "w")[0].ball().is_zero());
  BOOST_CHECK(file.at(100, "w")[0].ball().is_zero());
}

BOOST_AUTO_TEST_CASE(a_kink_that_cannot_be_decided_encloses_both_branches) {
  const Ball w = InlineModel("start = {w = 'log(exp(1))'}\nupdate = {w = 'if(w < 1, 5, 7)'}" + any_claim)
                     .at(1, "w")[0]
                     .ball();
  BOOST_CHECK(overlaps(w, 5));
  BOOST_CHECK(overlaps(w, 7));
  BOOST_CHECK(!overlaps(w, 8));
}

BOOST_AUTO_TEST_CASE(a_root_of_squares_is_defined_around_zero) {
  const std::string text =
      "define = {g = 'log(exp(1)) - 1'}\nstart = {v = 0, r = 0}\nupdate = {v = '0.9*v + 0.1*g^2', r = "
      "'sqrt(v/0.3)'}" +
      any_claim;
  BOOST_CHECK(certainly(less(abs(InlineModel(text).at(5, "r")[0]), ldexp(1, -200))));
  BOOST_CHECK(!InlineModel(replaced(text, "g^2", "g")).at(5, "r")[0].ball().is_finite());
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
