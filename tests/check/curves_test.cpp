#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <cmath>

#include "helpers/checking.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(curves_test)

bool keeps(const ThinnedCurve& curve, double t) {
  return std::ranges::count(curve.points(), t, &CurvePoint::t) == 1;
}

BOOST_AUTO_TEST_CASE(a_long_curve_stays_short_and_keeps_its_ends_and_its_spikes) {
  ThinnedCurve curve;
  for (long t = 0; t < 1'000'000; ++t) {
    const double height = t == 777'777 ? -0.5 : -3 + std::sin(static_cast<double>(t));
    curve.add(
        {static_cast<double>(t), t == 4321 ? -9 : height, t == 4321 ? Outcome::violated : Outcome::held});
  }
  for (const double t : {0, 1, 15, 4321, 777'777, 999'999}) BOOST_TEST(keeps(curve, t), t);
  BOOST_CHECK_LE(curve.points().size(), 2 * ThinnedCurve::most_stretches + 2);
  BOOST_CHECK_GE(curve.points().size(), ThinnedCurve::most_stretches / 2);
  BOOST_CHECK(std::ranges::is_sorted(curve.points(), {}, &CurvePoint::t));
}

BOOST_AUTO_TEST_CASE(a_step_beyond_the_hypotheses_never_displaces_one_within) {
  ThinnedCurve curve;
  for (int t = 0; t < 10'000; ++t) curve.add({1.0 * t, t == 9000 ? 1.0 : t % 3, Outcome::held, t == 9000});
  BOOST_TEST(keeps(curve, 9000));
}

BOOST_AUTO_TEST_CASE(a_dip_is_kept_as_well_as_a_spike) {
  ThinnedCurve curve;
  for (int t = 0; t < 10'000; ++t) curve.add({1.0 * t, t == 9000 ? -7.0 : (t == 9001 ? 7.0 : 0.0)});
  BOOST_TEST(keeps(curve, 9000));
  BOOST_TEST(keeps(curve, 9001));
}

BOOST_AUTO_TEST_CASE(a_cycle_gets_bands_and_a_steady_fall_does_not) {
  ThinnedCurve cycle;
  ThinnedCurve fall;
  for (int t = 0; t < 1000; ++t) {
    cycle.add({1.0 * t, 1.0 * (t % 3)});
    fall.add({1.0 * t, -1.0 * t});
  }
  BOOST_TEST_REQUIRE(!cycle.bands().empty());
  BOOST_TEST(cycle.bands().back().low == 0);
  BOOST_TEST(cycle.bands().back().high == 2);
  BOOST_TEST(fall.bands().empty());
}

BOOST_AUTO_TEST_CASE(a_ratio_far_below_the_range_of_doubles_is_recorded) {
  const Checked checked = check("10^(-20000 - t) <= 1");
  BOOST_CHECK_CLOSE(checked->room.parts().at(0).curves.ratio.points().back().height, -20009, 1e-3);
}

BOOST_AUTO_TEST_CASE(a_bound_is_solved_for_its_track) {
  const std::string two_patches =
      "x = [[2, 1, 1, 1], [0, -2, 1, 3]]\ny = [1, -1]\npatches = 2\nw0 = [1, 2]\neta = 0.1\nsteps = 10\n";
  const Checked checked(claim("rise <= t", "define = { rise = 'P*(gamma - at(0, gamma))' }"),
                        scenario_from(two_patches));
  const TrackBound& bound = checked.result().course.bounds().at(0);
  BOOST_CHECK(bound.side.track == "gamma");
  BOOST_CHECK(bound.upper);
  BOOST_CHECK_CLOSE(bound.curve.points().back().height, 1 + 10 / 2.0, 1e-3);
  BOOST_CHECK(!check("1/100 <= loss").result().course.bounds().at(0).upper);
  BOOST_CHECK(check("D*s <= 100").result().course.bounds().empty());
}

BOOST_AUTO_TEST_CASE(a_bound_is_drawn_only_from_its_own_time_on) {
  const Checked checked(claim("D <= 3", "given = ['t >= t1']\n[times]\nt1 = ['t >= 4']"),
                        scenario_from(short_run));
  BOOST_CHECK_EQUAL(checked.result().course.bounds().at(0).curve.points().front().t, 4);
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
