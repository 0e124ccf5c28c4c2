#include <boost/test/unit_test.hpp>

#include "helpers/checking.hpp"
#include "input/readers/data_file.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(data_file_test)

using Rows = std::vector<RationalVector>;

std::string bytes_of(const std::string& hex) {
  std::string bytes;
  for (std::size_t k = 0; k < hex.size(); k += 2)
    bytes += static_cast<char>(std::stoi(hex.substr(k, 2), nullptr, 16));
  return bytes;
}

// `hex` is the array's tobytes().hex().
std::string npy(const std::string& type, const std::string& shape, const std::string& hex,
                const std::string& fortran = "False") {
  const std::string header =
      "{'descr': '" + type + "', 'fortran_order': " + fortran + ", 'shape': " + shape + ", } \n";
  return bytes_of("934e554d50590100") + static_cast<char>(header.size()) + '\0' + header + bytes_of(hex);
}

Samples labelled(const std::string& data, const std::string& labels = "1", const DataOptions& options = {}) {
  return parse_data({"x", data}, InputFile{"y", labels}, options);
}

Samples sparse(const std::string& text, const DataOptions& options = {}) {
  return parse_data({"f", text}, std::nullopt, options);
}

BOOST_AUTO_TEST_CASE(a_header_that_looks_like_a_label_is_settled_by_a_flag) {
  const std::string array = npy("|i1", "(2, 1)", "0102");
  BOOST_CHECK(has(error_of([&] { labelled(array, "0\n1\n0\n"); }), "--labels-header yes"));
  BOOST_CHECK(labelled(array, "0\n1\n0\n", {.labels_header = true}).labels == std::vector({1, -1}));
  BOOST_CHECK(labelled(array, "\"x\"\n\"1\" 1\n\"2\" 0\n").labels == std::vector({1, -1}));
  BOOST_CHECK(labelled(array, "\"\",\"x\"\n\"1\",1\n\"2\",0\n").labels == std::vector({1, -1}));
}

BOOST_AUTO_TEST_CASE(each_type_of_element_is_read_exactly) {
  const auto two_to = [](long power) { return pow(Rational(2), power); };
  struct Case {
    std::string type;
    std::string hex;
    RationalVector row;
  };
  for (const Case& entry : std::vector<Case>{
           {"<f8", "9a9999999999b93f0100000000000080", {3602879701896397 * two_to(-55), -two_to(-1074)}},
           {">f8", "7fefffffffffffff8000000000000000", {two_to(1024) - two_to(971), 0}},
           {"<f4", "cdcccc3d000020c0", {13421773 * two_to(-27), Rational(-5, 2)}},
           {">f2", "7bff0001", {65504, two_to(-24)}},
           {"|i1", "807f", {-128, 127}},
           {">i2", "fffe0100", {-2, 256}},
           {"<u4", "ffffffff01000000", {two_to(32) - 1, 1}},
           {"<i8", "0000000000000080ffffffffffffffff", {-two_to(63), -1}},
           {">u8", "ffffffffffffffff0000000000000002", {two_to(64) - 1, 2}},
           {"|b1", "0100", {1, 0}}})
    BOOST_CHECK_MESSAGE(labelled(npy(entry.type, "(1, 2)", entry.hex)).rows.at(0) == entry.row, entry.type);
}

BOOST_AUTO_TEST_CASE(both_memory_orders_give_the_same_patches) {
  for (const std::string& file : {npy("|u1", "(2, 2, 3)", "000102030405060708090a0b"),
                                  npy("|u1", "(2, 2, 3)", "000603090107040a0208050b", "True")}) {
    const Samples samples = labelled(file, "a\nb\n");
    BOOST_CHECK(samples.rows == Rows({{0, 1, 2, 3, 4, 5}, {6, 7, 8, 9, 10, 11}}));
    BOOST_CHECK(samples.patches == 2);
    BOOST_CHECK(has(error_of([&] { labelled(file, "a\nb\n", {.patches = 3}); }), "has 2 patches, not 3"));
  }
}

BOOST_AUTO_TEST_CASE(labels_come_in_many_forms) {
  for (const std::string& labels :
       {std::string("8\r\n3\r\n8\r\n"), std::string("digit\n8\n3\n8.0\n"), std::string("1 0 1\n"),
        std::string("\"b\",\"a\",\"b\""), std::string(",0\n0,1\n1,0\n2,1\n"), npy("|b1", "(3,)", "010001"),
        npy("<f2", "(3, 1)", "003c00bc003c"), npy("|S2", "(3,)", "620061616200"),
        npy(">U1", "(3,)", "000000e900000061000000e9")}) {
    for (const std::string& data : {npy("|u1", "(3, 1)", "050709"), std::string("a,b\n5,1\n7,1\n9,2\n")})
      BOOST_CHECK_MESSAGE(labelled(data, labels).labels == std::vector({1, -1, 1}), labels);
  }
}

BOOST_AUTO_TEST_CASE(bad_arrays_and_labels_are_refused) {
  const std::string good = npy("|u1", "(3, 1)", "050709");
  for (const auto& entry : std::vector<std::array<std::string, 3>>{
           {npy("<f2", "(1, 2)", "003c007e"), "1", "x: the element [0, 1] is NaN or infinite"},
           {npy("<f8", "(1, 2)", "00"), "1", "too short"},
           {npy("|u1", "(4294967296, 4294967296)", ""), "1", "too short"},
           {good + good, "1", "the array takes 3 bytes"},
           {good.substr(0, 30), "1", "ends within"},
           {replaced(good, "shape", "shake"), "1", "malformed"},
           {npy("|u1", "(0, 2)", ""), "1", "empty"},
           {npy("|u1", "(2,)", "0102"), "1", "reshape"},
           {npy("<c8", "(1, 1)", "0000000000000000"), "1", "cannot read the type \"<c8\""},
           {npy("|O", "(1, 1)", "00"), "1", "cannot read the type"},
           {npy("=i2", "(1, 1)", "0100"), "1", "cannot read the type"},
           {good, "1\n0\n", "y: there are 2 labels, but \"x\" has 3 rows"},
           {good, "label\n1\n0\n", "there are 2 labels"},
           {good, "1\nnan\n0\n", "y:2: the label in y is missing"},
           {good, npy("|u1", "(3, 2)", "010000010100"), "one-hot"},
           {"a,label\n5,1\n7,0\n", "1\n0\n", "seems to hold labels too"}}) {
    const std::string message = error_of([&] { labelled(entry[0], entry[1]); });
    BOOST_CHECK_MESSAGE(has(message, entry[2]), message);
  }
  BOOST_CHECK(has(error_of([&] { sparse(good); }), "--labels FILE"));
}

BOOST_AUTO_TEST_CASE(omitted_features_are_zeros) {
  const Samples samples = sparse("# note\r\n+1 qid:7 1:0.1 3:-2 \r\n\r\n-1\t2:1e-2 # why\r\n1\r\n");
  BOOST_CHECK(samples.rows == Rows({{Rational(1, 10), 0, -2}, {0, Rational(1, 100), 0}, {0, 0, 0}}));
  BOOST_CHECK(samples.labels == std::vector({1, -1, 1}));
  BOOST_CHECK(has(samples.origin, "3 rows of 3 features, libsvm format with indices 1 to 3"));
  BOOST_CHECK(sparse("2 1:5\n4 0:3\n").rows == Rows({{0, 5}, {3, 0}}));
  BOOST_CHECK(sparse("2 1:5\n4 2:3\n", {.indices = {{0, 3}}, .patches = 2}).rows ==
              Rows({{0, 5, 0, 0}, {0, 0, 3, 0}}));
}

BOOST_AUTO_TEST_CASE(bad_libsvm_files_are_refused_with_their_line) {
  for (const auto& entry : std::vector<std::pair<std::string, std::string>>{
           {"0 2:1 2:3", "f:2: index 2 occurs twice"},
           {"0 2:nan", "f:2: index 2 holds \"nan\""},
           {"0 1:1 2", "f:2: expected index:value, but found \"2\""},
           {"0 -2:1", "f:2: expected index:value"},
           {"1:1 2:1", "f:2: this line has no label"},
           {"0,1 2:1", "f:2: \"0,1\" is several labels"},
           {"0 99999999999:1", "above the limit of 1000000"}}) {
    const std::string message = error_of([&] { sparse("1 1:1\n" + entry.first); });
    BOOST_CHECK_MESSAGE(has(message, entry.second), message);
  }
  const std::string good = "1 1:1\n0 4:1\n";
  BOOST_CHECK(has(error_of([&] { sparse(good, {.patches = 2}); }), "--indices 1-4"));
  BOOST_CHECK(has(error_of([&] { sparse(good, {.indices = {{1, 3}}}); }), "f:2: index 4 lies outside"));
  BOOST_CHECK(has(error_of([&] { sparse(good, {.label = "2"}); }), "--label does not apply"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
