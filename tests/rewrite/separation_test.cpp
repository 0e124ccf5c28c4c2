#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "models/paper/batch_norm.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(separation_test)

BOOST_AUTO_TEST_CASE(a_separated_sum_equals_the_sum_as_written) {
  Random random(6);
  const std::vector<std::string> sums{
      "sum(i, j: (u[j]-u[i])^2)",
      "mean(i, j: -(u[i] + 2*slope[j])*(loss[i] - u[j])/slope[i])",
      "sum(i, j: slope[i]*slope[j]*(u[j]-u[i])*(u[j]/slope[j]-u[i]/slope[i]))",
      "sum(i, k, j, l: (u[j, l]-u[i, k])^2 + 1)",
      "sum(i, j, p: (u[j, p]-u[i, p])^2)",
      "max(k: sum(i, j: (u[i]-u[k])*(u[j]+slope[k]) + gamma))",
      "mean(i, j, k: (u[i]-u[j])*(slope[i]-u[k]))",
      "norm(sum(i, j: (u[i] - slope[j])*z[i]))",
  };
  std::string toml;
  for (std::size_t k = 0; k < sums.size(); ++k)
    toml += "[[claim]]\nid = '" + std::to_string(k) + "'\ncheck = '" + sums[k] + " <= 1e9'\n";
  for (int trial = 0; trial < 30; ++trial) {
    const Scenario scenario{.model = std::make_shared<BatchNorm>(random_problem(random)), .steps = 3};
    const Checked fast(toml, scenario);
    const Checked plain(toml, scenario, {}, Sums::plain);
    for (std::size_t k = 0; k < sums.size(); ++k) {
      const Ball& a = fast[std::to_string(k)].within.last->lhs.ball();
      const Ball& b = plain[std::to_string(k)].within.last->lhs.ball();
      BOOST_CHECK_MESSAGE(overlaps(a, b), sums[k]);
      BOOST_CHECK_MESSAGE(certainly(less(ldexp(a.radius() + b.radius(), 60), 1 + abs(b))), sums[k]);
    }
  }
}

BOOST_AUTO_TEST_CASE(only_the_separated_program_has_the_cheap_form) {
  for (const Sums sums : {Sums::separated, Sums::plain}) {
    Catalogue catalogue(vocabulary(), sums);
    catalogue.add(parse_document(claim("sum(i, j: (u[j]-u[i])^2) >= 0"), "c.toml"));
    const Op top = catalogue.program().node(catalogue.claims()[0].forms[0].checks[0].lhs.node).op;
    BOOST_CHECK(top == (sums == Sums::separated ? Op::either : Op::sum));
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
