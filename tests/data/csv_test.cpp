#include <boost/test/unit_test.hpp>

#include "data/csv.hpp"
#include "support/checking.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(csv_test)

Samples parsed(const std::string& text, const std::string& label = "") {
  return parse_csv(text, "f.csv", label);
}

BOOST_AUTO_TEST_CASE(the_same_table_is_read_in_many_forms) {
  const std::vector<RationalVector> rows{{Rational(3, 2), -2}, {0, Rational(1, 10)}, {4, 5}};
  for (const char* text :
       {"1.5,-2,1\n0,0.1,-1\n4,5,+1", "a,b,label\n1.5,-2,8\n0,1e-1,3\n\n,,\n4,5,8.0\n",
        "class,a,b\nyes,1.5,-2\nno,0,.1\nyes,4,5\n", "My data;;\n\na;b;c\n1,5;-2;R\n0;0,1;M\n4;5;R\n",
        ",0,1,2\n0,1.5,-2,1\n1,0,0.1,0\n2,4,5,1\n",
        "\"a, x\"\t\"b\"\ty\n\"1.5\"\t -2\tt\n0\t0.1\tn\n4\t5\tt\n", "# note\n1.5  -2 1\n0 0.1 0 \n4 5 1\n",
        "1.5,-2,1,\n0,0.1,0,\n4,5,1,\n"}) {
    const Samples samples = parsed(text);
    BOOST_CHECK_MESSAGE(samples.rows == rows && samples.labels == std::vector({1, -1, 1}), text);
  }
}

BOOST_AUTO_TEST_CASE(a_sample_that_looks_like_a_header_is_kept) {
  BOOST_CHECK_EQUAL(parsed("0,1,-1\n1,0,1\n2,3,1\n").size(), 3U);
  BOOST_CHECK_EQUAL(parsed("5,1,target\n1,0,clutter\n2,3,target\n").size(), 3U);
}

BOOST_AUTO_TEST_CASE(the_reading_is_reported) {
  BOOST_CHECK_EQUAL(
      parsed("k,a,b\n3,1,2\n8,3,4\n", "k").origin,
      "f.csv: 2 rows of 2 features, a header; label in column \"k\", \"8\" as +1 and \"3\" as -1");
  BOOST_CHECK(parsed("3,1,2\n8,3,4\n", "1").rows[1] == RationalVector({3, 4}));
}

BOOST_AUTO_TEST_CASE(bad_tables_are_refused_with_their_line) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a,b,label\n1,2,1\n3,n/a,0\n", "f.csv:3: column \"b\" holds \"n/a\", which is not a number"},
      {"1,NaN,1\n3,4,0\n", "f.csv:1: column 2 holds \"NaN\""},
      {"1,2,x3,1\n3,4,5,0\n", "f.csv:1: column 3"},
      {"1,2,1\n3,0\n", "f.csv:2: this row has 2 columns, but line 1 has 3"},
      {"1,2,a\n3,4,b\n5,6,c\n", "f.csv:3: column 3 holds a third label"},
      {"1,2,a\n3,4,\n", "f.csv:2: the label in column 3 is missing"},
      {"1,234;2;a\n3;4;b\n", "decimals or thousands"},
      {"1,\"2,a\n", "never closes"},
      {"a,b,label\n", "no data"},
      {"", "no row"},
  };
  for (const auto& entry : cases) {
    const std::string message = error_of([&] { parsed(entry.first); });
    BOOST_CHECK_MESSAGE(has(message, entry.second), message);
  }
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
