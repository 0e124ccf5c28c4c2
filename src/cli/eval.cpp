#include <fmt/format.h>

#include "cli/commands.hpp"
#include "input/parse/resolver.hpp"
#include "kernel/arith/decimal.hpp"
#include "kernel/formula_evaluator.hpp"
#include "kernel/language/compiler.hpp"

namespace bnv {

ExitStatus eval_command(const std::string& expression, Bits precision) {
  const Place start{"expression", 1, 1};
  const Vocabulary no_names;
  Program program(no_names);
  const Operand root =
      Compiler(program).scalar(Resolver(no_names, {}).scalar(parse_expression(expression, start)));
  if (program.traits(root.node).needs_model)
    throw InputError(start, "t and sums over indices need a scenario; this is not a constant");
  const Real value = evaluate_constant(program, root, precision);
  if (value.is_undefined())
    throw InputError(start, "a function is applied outside its domain, or there is a division by zero");
  const DecimalEnclosure ends = outward(value, precision * 30'103 / 100'000 + 2);
  fmt::print("[{}, {}]\n", ends.lower, ends.upper);
  return value.ball().is_finite() ? ExitStatus::ok : ExitStatus::undecided;
}

}  // namespace bnv
