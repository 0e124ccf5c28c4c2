#include <boost/test/unit_test.hpp>
#include <regex>
#include <sstream>

#include "check/dynamics/numbers.hpp"
#include "helpers/checking.hpp"
#include "helpers/containment.hpp"
#include "helpers/workspace.hpp"
#include "kernel/diagnostics/text.hpp"
#include "suite/evidence.hpp"
#include "support/io/files.hpp"

namespace bnv::testing {
BOOST_AUTO_TEST_SUITE(inequalities_test)

std::vector<std::string> split(const std::string& text, char delimiter) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, delimiter);) parts.emplace_back(trimmed(part));
  return parts;
}

std::vector<std::string> corpus() {
  std::vector<std::string> lines = split(read_text(test_file("prove/inequalities.txt")), '\n');
  std::erase_if(lines, [](const std::string& line) { return line.starts_with('#'); });
  return lines;
}

struct Fact {
  explicit Fact(const std::string& line) {
    const std::vector<std::string> parts = split(line, '|');
    std::vector<std::string> ranges;
    for (const std::string& range : split(parts[0], ';'))
      ranges.push_back(replaced(range, " ", " = '") + "'");
    const std::string given =
        parts.size() > 2 ? "given = ['" + joined(split(parts[2], ';'), "', '") + "']" : "";
    catalogue.add(
        parse_document(claim(parts[1], "for = {" + joined(ranges, ", ") + "}\n" + given), "c.toml"));
  }

  const Form& form() const { return catalogue.claims()[0].forms[0]; }

  ClaimTally at(const RationalVector& point) const {
    std::map<std::string, Rational> values;
    for (std::size_t k = 0; k < point.size(); ++k) values[form().variables[k].name] = point[k];
    const Scenario scenario{.model = std::make_shared<Numbers>(values), .steps = 1};
    return run_alone(catalogue.program(), catalogue.claims()[0], scenario, {.max_precision = 256})
        .checks.at(0);
  }

  Catalogue catalogue{vocabulary()};
};

BOOST_AUTO_TEST_CASE(classical_inequalities_are_proved) {
  for (const std::string& line : corpus()) {
    const Fact fact(line);
    BOOST_CHECK_MESSAGE(
        prove_claim(fact.catalogue.program(), fact.catalogue.claims()[0]).verdict == Verdict::proved, line);
  }
}

template <class List>
auto one_of(Random& random, const List& choices) {
  return choices[static_cast<std::size_t>(random.between(0, std::ssize(choices) - 1))];
}

RationalVector random_point(const Box& box, Random& random) {
  RationalVector point;
  for (const Variable& v : box) {
    const Rational size = Rational(random.between(0, 12), 4) *
                          pow(Rational(10), one_of(random, std::array{0, 0, 0, 0, 0, -1, -1, -3, -8, 1, 2}));
    Rational value = random.sign() > 0 ? v.lower.value_or(0) + size : v.upper.value_or(0) - size;
    if (!point.empty() && random.between(0, 4) == 0) value = point.back();
    if (!contains(v, value))
      value = is_bounded(v) ? *v.lower + (*v.upper - *v.lower) * random.between(1, 19) / 20 : inner_point(v);
    point.push_back(value);
  }
  return point;
}

// The prover is told that no point is a counterexample, so that its search cannot cover for its rules.
// Returns whether it proved the line.
bool agrees_with_points(const std::string& line, Random& random) {
  const Fact fact(line);
  const ScalarProof proof = prove_scalar(
      ScalarClaim::of(fact.form()), [](const RationalVector&) { return Verdict::holds; }, 80'000);
  const bool is_vacuous = has(proof.because, "false on the whole domain");
  for (int trial = 0; trial < 120 && proof.verdict != Verdict::undecided; ++trial) {
    const RationalVector point = random_point(proof.box, random);
    const ClaimTally check = fact.at(point);
    const bool is_sound = check.verdict() != Verdict::refuted && !has(check.undecided_because, "domain") &&
                          (!is_vacuous || check.verdict() != Verdict::holds);
    if (is_sound) continue;
    std::vector<std::string> coordinates;
    for (const Rational& x : point) coordinates.push_back(fraction_text(x));
    BOOST_ERROR(line << " is " << name_of(proof.verdict) << ", but not at " << joined(coordinates, ", "));
    break;
  }
  return proof.verdict == Verdict::proved;
}

// Replaces one match of a pattern.
std::string mutated(const std::string& line, Random& random) {
  using Choices = std::vector<std::string>;
  static const std::vector<std::pair<std::regex, Choices>> edits{
      {std::regex(R"([\[(]-?[\w./]+,-?[\w./]+[\])](?=;| \|))"),
       {"(-inf,inf)", "[0,inf)", "(0,inf)", "[-1,1]", "(0,1]", "[0,1]", "(-inf,0]", "[1,inf)", "(-1,3)"}},
      {std::regex(R"( (<=?|>=?|==) )"), {" < ", " <= ", " > ", " >= ", " == "}},
      {std::regex(R"( (<=|>=) )"), {" + 1e-9 <= ", " - 1e-9 >= ", " *1.001 <= ", " *0.999 >= "}},
      {std::regex(R"(\b\d+\b(?=[^|;\],]*$))"), {"1", "2", "3", "0", "0.999", "2.001", "(1/2)", "(-1)"}},
      {std::regex(R"(\b(exp|ln|sqrt|abs|tanh|erf)\()"),
       {"exp(", "ln(", "sqrt(", "abs(", "tanh(", "erf(", "(", "exp(-", "expm1(", "log1p("}},
      {std::regex(R"([-+*/](?=[^|]*[<>=]|[^|;\]]*$))"), {"+", "-", "*", "/"}}};
  while (true) {
    const auto& [pattern, choices] =
        edits[static_cast<std::size_t>(random.between(0, std::ssize(edits) - 1))];
    const std::vector<std::smatch> matches(std::sregex_iterator(line.begin(), line.end(), pattern), {});
    if (matches.empty()) continue;
    const std::smatch match = one_of(random, matches);
    std::string result =
        std::string(line.begin(), match[0].first) + one_of(random, choices) + match.suffix().str();
    if (error_of([&] { const Fact parsed(result); }) == "no error") return result;
  }
}

BOOST_AUTO_TEST_CASE(no_damaged_inequality_is_proved_against_a_point) {
  Random random(1);
  const std::vector<std::string> lines = corpus();
  long proved = 0;
  for (long trial = 0; trial < trials(500); ++trial) {
    const std::string line = mutated(one_of(random, lines), random);
    if (agrees_with_points(trial % 3 == 0 ? mutated(line, random) : line, random)) ++proved;
  }
  BOOST_CHECK_GT(proved, trials(60));
}

std::string random_formula(Random& random, long depth) {
  if (depth <= 0) return one_of(random, std::array{"x", "x", "x", "y", "y", "1", "2", "(1/3)", "pi"});
  const std::string a = random_formula(random, depth - 1);
  const std::string b = random_formula(random, random.between(0, depth - 1));
  switch (random.between(0, 3)) {
    case 0:
      return one_of(random, std::array{"exp(", "exp(-", "log(", "log1p(", "sqrt(", "abs(", "tanh(", "erf("}) +
             a + ")";
    case 1:
      return random.sign() > 0
                 ? one_of(random, std::array{"min(", "max("}) + a + ", " + b + ")"
                 : "(" + a + ")^" +
                       one_of(random, std::array{"2", "2", "3", "(-1)", "(-2)", "(1/2)", "(3/2)", "y"});
    default: return "(" + a + one_of(random, std::array{" + ", " - ", " * ", " / "}) + b + ")";
  }
}

// Comparing a formula with itself at another point makes claims that are tight somewhere.
BOOST_AUTO_TEST_CASE(no_random_claim_is_proved_against_a_point) {
  Random random(2);
  const std::array ranges{"(-inf,inf)", "[0,inf)",  "(0,inf)", "[-1,1]", "(0,1]",
                          "[0,1]",      "(-inf,0)", "[1,inf)", "[1/3,2)"};
  const std::array relations{" <= ", " >= ", " <= ", " >= ", " < ", " > "};
  long proved = 0;
  for (long trial = 0; trial < trials(500); ++trial) {
    const std::string lhs = random_formula(random, random.between(1, 3));
    const std::string rhs =
        random.sign() > 0 ? random_formula(random, random.between(0, 2))
                          : std::regex_replace(lhs, std::regex(R"(\bx\b)"),
                                               one_of(random, std::array{"y", "0", "1", "(x/2)", "(-x)"}));
    std::string line = std::string("x ") + one_of(random, ranges) + "; y ";
    line += one_of(random, ranges) + (" | " + lhs);
    line += one_of(random, relations) + rhs;
    if (random.between(0, 2) == 0) {
      line += " | " + random_formula(random, 1);
      line += one_of(random, relations);
      line += random_formula(random, random.between(0, 1));
    }
    if (agrees_with_points(line, random)) ++proved;
  }
  BOOST_CHECK_GT(proved, trials(50));
}

BOOST_AUTO_TEST_SUITE_END()
}  // namespace bnv::testing
