// Random formulas in a and w[0], w[1] that stay inside their domains.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>

#include "support/random/random.hpp"

namespace bnv::testing {

struct RandomFormula {
  std::string typed;  // for a model file
  std::string plain;  // the same with w0 and w1, and without indices or `if`
};

inline RandomFormula random_formula(Random& random, int depth) {
  using Pattern = std::pair<const char*, const char*>;
  static constexpr std::array<Pattern, 9> leaves{{{"a", "a"},
                                                  {"w[0]", "w0"},
                                                  {"w[1]", "w1"},
                                                  {"w[mod(t, d)]", "w0"},
                                                  {"0.7", "0.7"},
                                                  {"norm(w)", "sqrt(w0^2 + w1^2)"},
                                                  {"max(l: w[l])", "max(w0, w1)"},
                                                  {"mean(l: a*w[l]^3)", "a*(w0^3 + w1^3)/2"},
                                                  {"dot(w, a*w)", "a*(w0^2 + w1^2)"}}};
  static constexpr std::array<Pattern, 23> inner{
      {{"({0} + {1})", nullptr},
       {"({0} - {1})", nullptr},
       {"({0}*{1})", nullptr},
       {"({0}/(1 + {1}^2))", nullptr},
       {"(-{0})", nullptr},
       {"({0}^3)", nullptr},
       {"((2 + {0}^2)^tanh({1}))", nullptr},
       {"((1 + {0}^2)^-1.5)", nullptr},
       {"sqrt(1 + {0}^2)", nullptr},
       {"exp(-{0}^2)", nullptr},
       {"expm1(tanh({0}))", nullptr},
       {"log(2 + {0}^2)", nullptr},
       {"log1p({0}^2)", nullptr},
       {"tanh({0})", nullptr},
       {"erf({0})", nullptr},
       {"sigmoid({0})", "(1/(1 + exp(-{0})))"},
       {"relu({0} - 1/7)", "max(0, {0} - 1/7)"},
       {"clip({0}, -1/7, 3/7)", "min(max({0}, -1/7), 3/7)"},
       {"cosh(tanh({0}))", "((exp(tanh({0})) + exp(-tanh({0})))/2)"},
       {"abs({0} - 1/7)", nullptr},
       {"min({0}, {1} + 1/7)", nullptr},
       {"max({0}, {1} + 1/7)", nullptr},
       {"if({0} > 1/7, {1}, 2*{0})", "(2*{0} + (1 + ({0} - 1/7)/abs({0} - 1/7))/2*({1} - 2*{0}))"}}};
  const auto one_of = [&](const auto& patterns) {
    return patterns.at(static_cast<std::size_t>(random.between(0, std::ssize(patterns) - 1)));
  };
  if (depth == 0) {
    const auto [typed, plain] = one_of(leaves);
    return {typed, fmt::format("({})", plain)};
  }
  const auto [typed, plain] = one_of(inner);
  const RandomFormula first = random_formula(random, depth - 1);
  const RandomFormula second = random_formula(random, static_cast<int>(random.between(0, depth - 1)));
  return {fmt::format(fmt::runtime(typed), first.typed, second.typed),
          fmt::format(fmt::runtime(plain != nullptr ? plain : typed), first.plain, second.plain)};
}

}  // namespace bnv::testing
