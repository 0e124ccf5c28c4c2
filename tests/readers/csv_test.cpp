#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "input/readers/data_file.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(csv_test)

Samples parsed(const std::string& text, const DataOptions& options = {}) {
  return parse_data({"f.csv", text}, std::nullopt, options);
}

std::string refusal(const std::string& text, const DataOptions& options = {}) {
  return error_of([&] { parsed(text, options); });
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

BOOST_AUTO_TEST_CASE(the_same_table_is_read_in_many_forms) {
  const std::vector<RationalVector> rows{{Rational(3, 2), -2}, {0, Rational(1, 10)}, {4, 5}};
  for (const char* text :
       {"1.5,-2,1\n0,0.1,-1\n4,5,+1", "a,b,label\n1.5,-2,8\n0,1e-1,3\n\n,,\n4,5,8.0\n",
        "class,a,b\nyes,1.5,-2\nno,0,.1\nyes,4,5\n", "My data;;\n\na;b;c\n1,5;-2;R\n0;0,1;M\n4;5;R\n",
        ",0,1,2\n0,1.5,-2,1\n1,0,0.1,0\n2,4,5,1\n",
        "\"a, x\"\t\"b\"\ty\n\"1.5\"\t -2\tt\n0\t0.1\tn\n4\t5\tt\n", "# note\n1.5  -2 1\n0 0.1 0 \n4 5 1\n",
        "1.5,-2,1,\n0,0.1,0,\n4,5,1,\n", "Export, March 2024\nBy:,Ann,,\n\na,b,k\n1.5,-2,t\n0,0.1,n\n4,5,t\n",
        "A 5\" disk\n,a,b,,k\n,1.5,-2,,t\n,0,0.1,,n\n,4,5,,t\n",
        "\"a\",\"b\",\"k\"\n\"1\",1.5,-2,t\n\"2\",0,0.1,n\n\"3\",4,5,t\n",
        "k,sample_id,a,b,label\nx,17,1.5,-2,+\ny,4,0,0.1,-\nz,9,4,5,+\n",
        "\xEF\xBB\xBFsep=;\r\n1,5;\u22122;1\r\n0;0,1;0\r\n4\u00a0;5;1\r\n\x1A", "1,5 -2 t\n0\t0,1 n\n4 5 t\n",
        "1,5 -2,0 1\n0,0 0,1 0\n4,0 5,0 1\n", "1.5,\t-2,\tt\n0,\t0.1,\tn\n4,\t5,\tt\n",
        "\"two\nlines\",b,y\n1.5,-2,1\n0,0.1,0\n4,5,1\n"}) {
    const Samples samples = parsed(text);
    BOOST_CHECK_MESSAGE(samples.rows == rows, text);
    BOOST_CHECK_MESSAGE(samples.labels == std::vector({1, -1, 1}), text);
  }
}

BOOST_AUTO_TEST_CASE(what_numpy_pandas_and_r_write_is_read_as_they_meant_it) {
  const std::vector<RationalVector> rows{{Rational(3, 2), 1}, {0, 0}, {4, 0}};
  for (const char* text :
       {"# a,label,smoker\n1.5,1,1\n0,0,0\n4,1,0\n", "# by me\n#a label smoker\n1.5 1 1\n0 0 0\n4 1 0\n",
        "# a,label,smoker\n1.5 1 1\n0 0 0\n4 1 0\n", "a,label,smoker\n1.5 1 1\n0 0 0\n4 1 0\n",
        "My data\n# a,label,smoker,\n1.5,1,1,\n0,0,0,\n4,1,0,\n",
        "# id,a,b,label\n777,1.5,1,1\n33,0,0,0\n48,4,0,1\n", "# label is last\n1.5 1 1\n0 0 0\n4 0 1\n",
        ",,a,b,label\n1,0,1.5,1,1\n1,1,0,0,0\n2,0,4,0,1\n", "\"\",\"\",\"y\"\n1.5,1,1\n0,0,0\n4,0,1\n",
        "# 9,9,yes\n1.5,1,yes\n0,0,no\n4,0,yes\n", "1.5,1,'+1'\n0,0,'-1'\n4,0,'+1'\n",
        "1.5,1,b'+1'\n0,0,b'-1'\n4,0,b'+1'\n", "a,label,g_u\n1.5,1,True\n0,0,false\n4,1,FALSE\n",
        "1.5,1,True\n0,0,false\n4,0,TRUE\n",
        "CustomerId,a,b,label\n15634602,1.5,1,1\n15647311,0,0,0\n15619304,4,0,1\n",
        "\"a\" \"b\" \"label\"\n\"3\" 1.5 1 1\n\"51\" 0 0 0\n\"7\" 4 0 1\n"}) {
    const Samples samples = parsed(text);
    BOOST_CHECK_MESSAGE(samples.rows == rows, text);
    BOOST_CHECK_MESSAGE(samples.labels == std::vector({1, -1, 1}), text);
  }
}

BOOST_AUTO_TEST_CASE(ignoring_one_column_settles_nothing_about_another) {
  const std::string table = "n,town,a,label\n1,x,0.5,0\n2,y,1.5,1\n3,x,2.5,0\n4,y,7,1\n";
  BOOST_CHECK(has(refusal(table, {.ignore = {"town"}}), "--ignore town,none"));
  BOOST_CHECK_EQUAL(parsed(table, {.ignore = {"town", "none"}}).rows[0].size(), 2U);
  BOOST_CHECK_EQUAL(parsed(replaced(table, "n,town", "RowNumber,town"), {.ignore = {"town"}}).rows[0].size(),
                    1U);
  BOOST_CHECK(has(refusal("a,customerid,label\n1,70,0\n0,31,1\n1,55,0\n3,9,1\n"), "may be an index"));
}

BOOST_AUTO_TEST_CASE(a_doubtful_header_or_label_column_names_its_flag) {
  BOOST_CHECK(has(refusal("# a label smoker\n1.5,1,1\n0,0,0\n4,1,0\n"), "--header yes or no"));
  BOOST_CHECK(parsed("# a label smoker\n1.5,1,1\n0,0,0\n4,1,0\n", {.header = true}).labels ==
              std::vector({1, -1, 1}));
  BOOST_CHECK(has(refusal("# a,label,b,c\n1.5,1,1\n0,0,0\n"), "4 names for 3 columns"));
  BOOST_CHECK(has(refusal("0,1,2,0\n1.5,1,3,1\n0.5,0,2,0\n"), "--header yes or no"));
  BOOST_CHECK(has(refusal("x,x,x,y\n0,1,2,0\n1.5,1,3,1\n0.5,0,2,0\n"), "second row of headings"));
  BOOST_CHECK_EQUAL(parsed("x,x,x,label\n0,1,0,1\n1,1,0,0\n0,0,1,1\n", {.header = true}).size(), 3U);
  BOOST_CHECK(has(refusal("0,0,1,2\n1,1.5,3,1\n0,0.5,2,0\n", {.label = "1"}), "--header yes or no"));
  for (const char* names : {"label As smoker", "PER id label"})
    BOOST_CHECK(has(refusal(std::string("# ") + names + "\n1 5 1\n0 6 0\n1 8 0\n"), "--header yes or no"));
  BOOST_CHECK_EQUAL(parsed("\"\",\"\",\"age\",\"y\"\n3,1,7,1\n0,0,2,0\n4,0,9,1\n").rows[0].size(), 3U);
  BOOST_CHECK(has(refusal("a,outcome,col_b,col_r\n1.5,1,1,0\n0,0,0,1\n"), "dummy variable"));
  BOOST_CHECK(has(refusal("X,a,label\n2,0.5,0\n5,1.5,1\n6,1,0\n9,3,1\n"), "may be an index"));
  BOOST_CHECK(has(refusal("a,survived,sex_f,sex_m\n1.5,1,True,False\n0,0,False,True\n"), "--label"));
}

BOOST_AUTO_TEST_CASE(a_sample_that_looks_like_a_header_is_kept) {
  BOOST_CHECK_EQUAL(parsed("0,1,-1\n1,0,1\n2,3,1\n").size(), 3U);
  BOOST_CHECK_EQUAL(parsed("5,1,target\n1,0,clutter\n2,3,target\n").size(), 3U);
}

BOOST_AUTO_TEST_CASE(the_reading_is_reported) {
  BOOST_CHECK_EQUAL(
      parsed("k,a,b\n3,1,2\n8,3,4\n", {.label = "k"}).origin,
      "f.csv: 2 rows of 2 features, a header; label in column \"k\", \"8\" as +1 and \"3\" as -1");
  BOOST_CHECK(parsed("3,1,2\n8,3,4\n", {.label = "1"}).rows[1] == RationalVector({3, 4}));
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
      {"1,5;2;a\n3.5;4;b\n", "f.csv:1: column 1 holds \"1,5\", which has a decimal comma, but line 2"},
      {"1,2,a\n#N/A,4,b\n5,6,b\n", "f.csv:2: column 1 holds \"#N/A\""},
      {"5%,7%,a\n1,4,b\n5,6,a\n", "f.csv:1: column 1 holds \"5%\""},
      {"x,y,1\n1,4,0\n5,6,1\n", "f.csv:1: column 1 holds \"x\""},
      {"1;2;a\n1,4,b\n5,6,a\n7,7,b\n", "f.csv:1: this row has 1 columns"},
      {"a,b\n7,2,t\n3,4,n\n7,6,t\n", "f.csv:1: this row has 2 columns"},
      {"1,2,\"a\n3,4,b\n5,6,\"a\n7,8,b\n", "f.csv:1: a quote opens here and closes"},
      {"PK\x03\x04", "zip archive"},
      {"1,\"2,a\n", "never closes"},
      {"a,b,label\n", "no data"},
      {"", "no row"},
  };
  for (const auto& entry : cases) {
    const std::string message = error_of([&] { parsed(entry.first); });
    BOOST_CHECK_MESSAGE(has(message, entry.second), message);
  }
}

BOOST_AUTO_TEST_CASE(thousands_are_grouped_only_where_the_file_shows_it) {
  const std::vector<RationalVector> rows{{Rational(2469, 2), 2000}, {3, 4}};
  for (const char* text : {"1.234,5;2.000;a\n3;4;b\n", "\"1,234.5\",\"2,000\",a\n3,4,b\n",
                           "1 234,5\t2\u202f000\ta\n3\t4\tb\n", "1'234.5;2'000;a\n3;4;b\n"})
    BOOST_CHECK_MESSAGE(parsed(text).rows == rows, text);
  BOOST_CHECK(has(refusal("12,34.5;1;a\n3;4;b\n"), "not a number"));
}

BOOST_AUTO_TEST_CASE(an_ambiguous_table_names_the_flag_that_settles_it) {
  struct Case {
    std::string text;
    std::string flag;
    DataOptions options;
    RationalVector first_row;
  };
  const std::string indexed = "1,7,a\n2,5,b\n3,9,a\n4,2,b\n";
  const std::string counting = "0,1,2\n5,7,1\n9,3,2\n";
  for (const Case& entry : std::vector<Case>{
           {"1,234;2;a\n3;4;b\n", "--decimal", {.decimal = '.'}, {1234, 2}},
           {"1,250;2;a\n3;4;b\n", "--decimal", {.decimal = ','}, {Rational(5, 4), 2}},
           {"1.234;2;a\n3;4;b\n", "--decimal", {.decimal = ','}, {1234, 2}},
           {"1.234;2,5;a\n3;4;b\n", "--decimal", {.decimal = ','}, {1234, Rational(5, 2)}},
           {indexed, "--ignore 1", {.ignore = {"1"}}, {7}},
           {indexed, "--ignore none", {.ignore = {"none"}}, {1, 7}},
           {"index,b,k\n1.5,2,a\n1.3,4,b\n", "--ignore none", {.ignore = {"none"}}, {Rational(3, 2), 2}},
           {"a,note,k\n1,ok,a\n3,ok,b\n", "--ignore", {.ignore = {"note"}}, {1}},
           {counting, "--header", {.header = true}, {5, 7}},
           {"0,1\n5,1\n9,0\n4,1\n", "--header", {.header = true}, {5}},
           {"id,0,1\na,5,1\nb,9,0\nc,4,1\n", "--header", {.header = true}, {5}},
           {counting, "--header", {.header = false}, {0, 1}},
           {"400,410,kind\n5,7,1\n9,3,2\n", "--header yes", {.header = true}, {5, 7}},
           {repeated("-1,7,0\n1,5,1\n", 4), "--label", {.label = "1"}, {7, 0}},
           {"1,7,1\n-1,5,1\n", "--label", {.label = "1"}, {7, 1}},
           {"class,a,target\n1,7,0\n2,5,1\n", "--label", {.label = "target"}, {1, 7}},
           {"7,a\n5,b\n6,c\n", "--classes", {.classes = {"c", "b"}}, {5}}}) {
    BOOST_CHECK_MESSAGE(has(refusal(entry.text), entry.flag), entry.text << refusal(entry.text));
    BOOST_CHECK_MESSAGE(parsed(entry.text, entry.options).rows.at(0) == entry.first_row, entry.text);
  }
}

BOOST_AUTO_TEST_CASE(two_of_many_classes_are_picked) {
  const std::string table = "5,10\n1,9\n7,2\n3,9.0\n8,10\n";
  const Samples samples = parsed(table, {.classes = {"10", "9"}});
  BOOST_CHECK(samples.rows == std::vector<RationalVector>({{5}, {1}, {3}, {8}}));
  BOOST_CHECK(samples.labels == std::vector({1, -1, -1, 1}));
  BOOST_CHECK(has(samples.origin, R"("10" as +1 and "9" as -1; rows of other classes left out (1))"));
  BOOST_CHECK(
      has(refusal(table, {.classes = {"9", "4"}}), R"(names "4", but the labels in column 2 are "10")"));
  BOOST_CHECK(has(refusal(table, {.classes = {"9", "9.0"}}), "twice"));
  BOOST_CHECK(has(refusal("1,yes\n5,no\n3,Yes\n", {.classes = {"yes", "no"}}), "f.csv:3: the label \"Yes\""));
  BOOST_CHECK(has(refusal(repeated("3,7,8\n8,5,3\n5,1,0\n", 3), {.classes = {"3", "8"}}), "--label"));
}

BOOST_AUTO_TEST_CASE(a_table_above_a_limit_is_refused_by_its_name) {
  BOOST_CHECK(has(refusal(repeated("1,a\n", max_samples + 1)), "above the limit of 1000000"));
  BOOST_CHECK(has(refusal(repeated("1,", 2 * max_row_length) + "a"), "above the limit of 1000000 numbers"));
  const std::string rows = repeated("1,", 10'000) + "a\n" + repeated("2,", 10'000) + "b\n";
  BOOST_CHECK(has(refusal(repeated(rows, 2501)), "n * P * d is 50020000, above the limit"));
  BOOST_CHECK_EQUAL(error_of([] { check_data_size(500, 10'000, 4, {"f"}); }), "no error");
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
