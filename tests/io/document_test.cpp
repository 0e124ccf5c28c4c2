#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/test/unit_test.hpp>
#include <csignal>

#include "helpers/checking.hpp"
#include "helpers/workspace.hpp"
#include "support/io/document.hpp"
#include "support/io/files.hpp"
#include "support/output/output_files.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(document_test)

BOOST_AUTO_TEST_CASE(a_number_means_what_was_typed) {
  const ConfigNode document = parse_document(
      "\"\u00e9\u00e9\" = [0.1, \"0.1\", \"1/10\",\n\t1_0e-2,0.1]\nlong = 0.10000000000000000000000001 # "
      "c\nt = {a=1e-1}",
      "f");
  for (const Rational& value : document.get("\u00e9\u00e9").numbers()) BOOST_CHECK(value == Rational(1, 10));
  BOOST_CHECK(document.get("long").number() == Rational(1, 10) + pow(Rational(10), -26));
  BOOST_CHECK(document.get("t").get("a").number() == Rational(1, 10));
}

BOOST_AUTO_TEST_CASE(errors_name_the_place_and_the_cause) {
  const ConfigNode document = parse_document("a = 1\nstesp = nan\n", "f");
  BOOST_CHECK_EQUAL(error_of([&] {
                      document.allow_only({"a", "steps"});
                    }),
                    "f:2: unknown key \"stesp\"; did you mean \"steps\"?");
  BOOST_CHECK_EQUAL(error_of([&] { document.get("stesp").number(); }),
                    "f:2:9: \"stesp\" holds \"nan\", which is not a number");
  BOOST_CHECK(error_of([] { parse_document("a = 1\nb = [1,", "f"); }).starts_with("f:2:"));
  BOOST_CHECK(has(error_of([] { check_format(parse_document("format = 2", "f"), 1); }), "upgrade"));
}

BOOST_AUTO_TEST_CASE(text_is_utf_8_or_of_the_encoding_that_is_named) {
  BOOST_TEST(decode_text("\xEF\xBB\xBF\xC3\xA9\r\n", "f") == "\u00e9\n");
  BOOST_TEST(decode_text("\xE9\r", "f", "windows-1252") == "\u00e9\n");
  BOOST_TEST(decode_text("\xE9\r", "f", "windows-1251") == "\u0439\n");
  BOOST_TEST(decode_text(std::string("\xFF\xFE\xE9\0\r\0\n\0", 8), "f", "utf-16") == "\u00e9\n");
  BOOST_TEST(decode_text(std::string(100'000, '\xE9'), "f", "latin1").size() == 200'000U);
}

BOOST_AUTO_TEST_CASE(other_bytes_are_refused_with_their_line) {
  const auto error = [](const std::string& bytes, const std::string& encoding = "UTF-8") {
    return error_of([&] { decode_text(bytes, "f", encoding); });
  };
  BOOST_TEST(error("a\r\nb\r\xE9\n").starts_with("f:3: this line is not UTF-8 text"));
  BOOST_TEST(error("a\n\xC3").starts_with("f:2:"));
  BOOST_TEST(error(std::string("a\0\n\0", 4)).starts_with("f:1:"));
  for (const char* name : {"klingon", "", "utf-8//IGNORE"})
    BOOST_TEST(has(error("a", name), "not the name of an encoding"));
}

BOOST_AUTO_TEST_CASE(no_file_is_replaced_unless_all_can_be) {
  const Workspace workspace;
  workspace.write("a", "old");
  std::filesystem::create_directory(workspace.path("b"));
  BOOST_CHECK(has(error_of([&] {
                    replace_files(workspace.path(""), {{"a", "new"}, {"b", "new"}});
                  }),
                  "cannot write"));
  BOOST_CHECK_EQUAL(workspace.read("a"), "old");
  BOOST_CHECK_EQUAL(std::distance(std::filesystem::directory_iterator(workspace.path("")), {}), 2);
}

BOOST_AUTO_TEST_CASE(a_kill_in_the_middle_of_writing_leaves_the_old_files) {
  const Workspace workspace;
  workspace.write("a", "old");
  workspace.write("b", "old");
  const pid_t child = fork();
  if (child == 0) {
    const rlimit size{100, 100};
    setrlimit(RLIMIT_FSIZE, &size);
    std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
    replace_files(workspace.path(""), {{"a", "new"}, {"b", std::string(200, 'x')}});
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  BOOST_CHECK(WIFSIGNALED(status));
  BOOST_CHECK(WTERMSIG(status) == SIGKILL);
  BOOST_CHECK(workspace.read("a") == "old");
  BOOST_CHECK(workspace.read("b") == "old");
}

BOOST_AUTO_TEST_CASE(a_file_above_a_limit_is_refused_by_its_name) {
  const Workspace workspace;
  workspace.write("f", "");
  std::filesystem::resize_file(workspace.path("f"), (16 << 20) + 1);
  BOOST_CHECK(has(error_of([&] { read_document(workspace.path("f")); }), "above the limit of 16 MiB"));
  std::string key = "a";
  while (key.size() < 500'000) key += "." + key;
  BOOST_CHECK(
      has(error_of([&] { parse_document("\n" + key + " = 1", "f"); }), "f:2: this is above the limit"));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
