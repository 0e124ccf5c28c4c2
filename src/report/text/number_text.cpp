// Counts, steps and enclosures in digits.
#include "report/text/wording.hpp"

#include <fmt/format.h>

#include "kernel/arith/decimal.hpp"

namespace bnv {
namespace {

// Near 100 it gets the digits that tell it from 100.
std::string percentage(const Ball& share) {
  const Ball percent = share * Ball(100, 64);
  const Ball missing = 100 - percent;
  if (certainly(less(0, missing)) && certainly(less(100 * missing, 1))) return ">99.99";
  return approximate_text(percent, certainly(less(missing, 1)) ? 4 : (certainly(less(percent, 10)) ? 2 : 3));
}

}  // namespace

std::string counted(std::size_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string step_text(const Json& t) {
  std::string digits = text_of(t);
  const std::size_t kept = digits.find_last_not_of('0') + 1;
  constexpr std::size_t most_digits = 12;
  if (kept > most_digits)
    return fmt::format("about {}.{}e{}", digits.front(), digits.substr(1, 3), digits.size() - 1);
  if (digits.size() < kept + 7) return digits;
  return fmt::format("{}{}{}e{}", digits.front(), kept > 1 ? "." : "", digits.substr(1, kept - 1),
                     digits.size() - 1);
}

std::string number_text(const Json& enclosure, long digits) {
  const std::optional<Ball> value = parse_enclosure(enclosure);
  if (!value) return "-";
  // A bound for a distant step can span many orders of magnitude, and its midpoint would mislead.
  const Ball lower = end_of(enclosure, 0);
  const Ball upper = end_of(enclosure, 1);
  if (certainly(less(0, lower * upper)) && !agree_to(lower, upper, 2))
    return outward(lower, 2).lower + " to " + outward(upper, 2).upper;
  if (!value->is_finite() || value->is_zero() || certainly(less(0, abs(*value))))
    return approximate_text(*value, digits);
  return outward(lower, 1).lower + " to " + outward(upper, 1).upper;
}

std::string brief_number_text(const Json& enclosure) {
  constexpr std::size_t longest = 24;
  std::string text = number_text(enclosure);
  if (text.size() <= longest) return text;
  return certainly(less(abs(parse_enclosure(enclosure).value()), 1)) ? "near 0" : "huge";
}

std::string ratio_text(const Json& enclosure) {
  const std::optional<Ball> ratio = parse_enclosure(enclosure);
  if (ratio && certainly(less(integer_power(Ball(10, 64), 1000), end_of(enclosure, 0))))
    return "above 1e1000";
  if (!ratio || !certainly(less(100 * abs(*ratio - 1), 1))) return number_text(enclosure, 3);
  const Ball excess = *ratio - 1;
  if (possibly(less_equal(abs(excess), 0))) return "1";
  if (certainly(less(1, 100'000 * abs(excess)))) return approximate_text(*ratio, 6);
  return certainly(less(0, excess)) ? "just above 1" : "just below 1";
}

std::pair<std::string, std::string> sides_text(const Json& observation) {
  constexpr long most_digits = 20;
  long digits = 5;
  while (digits < most_digits &&
         number_text(observation["lhs"], digits - 1) == number_text(observation["rhs"], digits - 1))
    ++digits;
  return {number_text(observation["lhs"], digits), number_text(observation["rhs"], digits)};
}

std::string slack_text(const Json& step) {
  constexpr std::size_t longest_exponent = 6;  // "e-9999"
  if (step["outcome"] == "tight") return "0";
  const Ball lower = end_of(step["slack"], 0);
  const Ball upper = end_of(step["slack"], 1);
  const bool is_sharp = agree_to(lower, upper, 2) || (lower.is_zero() && upper.is_zero());
  std::string text = is_sharp ? approximate_text(hull(lower, upper), 2) : "<" + outward(upper, 2).upper;
  const std::size_t exponent = text.find("e-");
  if (exponent == std::string::npos || text.size() - exponent <= longest_exponent) return text;
  return step["outcome"] == "violated" ? "just below 0" : "<1e-9999";
}

std::string percent_text(const Json& enclosure) {
  if (enclosure.is_null()) return "-";
  const Ball lower = end_of(enclosure, 0);
  const Ball upper = end_of(enclosure, 1);
  const bool is_noise = !agree_to(lower, upper, 1) && certainly(less(upper * 1'000'000'000, 1));
  if (is_noise || certainly(less(upper * integer_power(Ball(10, 64), 99), 1))) return "0%";
  if (agree_to(lower, upper, 2) || percentage(lower) == percentage(upper))
    return percentage(hull(lower, upper).midpoint()) + "%";
  return outward(lower * Ball(100, 64), 2).lower + "-" + outward(upper * Ball(100, 64), 2).upper + "%";
}

}  // namespace bnv
