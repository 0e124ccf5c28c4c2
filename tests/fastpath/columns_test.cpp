#include <boost/test/unit_test.hpp>

#include "check/fastpath/tape_reader.hpp"
#include "helpers/checking.hpp"
#include "helpers/containment.hpp"
#include "helpers/workspace.hpp"
#include "input/parse/resolver.hpp"
#include "kernel/language/compiler.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(columns_test)

// Equal terms round the same way at every addition, so their errors add up instead of cancelling.
RationalVector hard_terms(Random& random, long count) {
  const Rational base(random.between(1, 999), random.between(1, 999));
  const long kind = random.between(0, 3);
  RationalVector terms;
  for (long k = 0; k < count; ++k) {
    const Rational tiny = pow(Rational(2), -53) * Rational(random.between(90, 99), 100);
    terms.push_back(kind == 0 ? base
                              : (kind == 1 ? (k < 8 ? 1 : tiny)
                                           : (kind == 2 ? (2 * k < count ? base : tiny - base)
                                                        : base * random.normal())));
  }
  return terms;
}

BOOST_AUTO_TEST_CASE(the_arrays_of_the_filter_contain_long_sums_and_are_narrow) {
  Random random(3);
  for (long trial = 0; trial < trials(24); ++trial) {
    const long count = trial % 3 == 0 ? 300 : random.between(2000, 9000);
    const RationalVector a = hard_terms(random, count);
    const RationalVector b = hard_terms(random, count);
    const Scenario scenario =
        scenario_from("model = 'sequences'\na = " + toml_list(a) + "\nb = " + toml_list(b));
    const Model& model = *scenario.model;
    for (const std::string formula :
         {"sum(i: a[i])", "mean(i: a[i])", "sum(i: a[i]*b[i])", "mean(i: (a[i] - b[i])^2)",
          "sum(i: a[i]/(1 + b[i]^2))", "max(i: a[i] - mean(j: b[j]))", "sum(i: tanh(a[i]))",
          "sum(i, j: max(a[i], b[j]))"}) {
      if (count > 300 && has(formula, "i, j")) continue;
      Program program(vocabulary());
      const Operand root =
          Compiler(program).scalar(Resolver(vocabulary(), {}).scalar(parse_expression(formula, {})));
      const Timeline timeline;
      Tape tape(program, model.extents());
      const Slot slot = tape.add(root.node).value();
      Evaluator evaluator(program, timeline, model.extents(), model.trajectory(256), 256);
      TapeReader reader(tape, evaluator);
      const Ball filtered = reader.double_balls(slot)[0].ball();
      const Ball exact = evaluator.value(root).ball();
      BOOST_CHECK_MESSAGE(contains(filtered, exact), formula << " at trial " << trial);
      BOOST_CHECK(certainly(less(1000 * filtered.radius(), 1 + abs(exact))));
      if (count > 300) BOOST_CHECK(overlaps(reader.balls(slot)[0], exact));
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
