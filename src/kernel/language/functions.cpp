#include "kernel/language/functions.hpp"

#include <algorithm>
#include <cmath>

namespace bnv {
namespace {
namespace rules {

Rule number(long value) { return {Op::number, value}; }
Rule call(std::string_view function, Rule argument) {
  return {.operands = {std::move(argument)}, .function = function};
}
Rule operator-(Rule a) { return {Op::negate, 0, {std::move(a)}}; }
Rule binary(Op op, Rule a, Rule b) { return {op, 0, {std::move(a), std::move(b)}}; }
Rule operator+(Rule a, Rule b) { return binary(Op::add, std::move(a), std::move(b)); }
Rule operator-(Rule a, Rule b) { return binary(Op::subtract, std::move(a), std::move(b)); }
Rule operator*(Rule a, Rule b) { return binary(Op::multiply, std::move(a), std::move(b)); }
Rule operator/(Rule a, Rule b) { return binary(Op::divide, std::move(a), std::move(b)); }
Rule square(Rule a) { return binary(Op::power, std::move(a), number(2)); }
Rule clipped(Rule a, Rule low, Rule high) {
  return binary(Op::min, binary(Op::max, std::move(a), std::move(low)), std::move(high));
}

void absolute_value(arb_ptr result, arb_srcptr x, slong /*precision*/) { arb_abs(result, x); }

// The first rows are in the order in which Op names them. A new row goes after those.
std::vector<Function> table() {
  using enum Course;
  const Rule x{Op::variable, 0};
  const Rule y{Op::variable, 1};  // in a derivative, the function's value at x
  const Rule z{Op::variable, 2};
  const Rule one = number(1);
  const Rule two = number(2);
  const Rule small = clipped(x, -one / two, one / two);
  const Bounds all;
  const Bounds nonnegative{0, {}};
  const Bounds unit{-1, 1};
  const std::optional<Rule> none;
  // clang-format off
  return {
    // name, LaTeX, {domain, values, course, Arb, MPFR, C library,
    //               derivative, closed form, Coq}
    {"abs", R"(\left|#\right|)", {all, nonnegative, even, absolute_value, mpfr_abs, fabsl,
        call("sign", x), none, "Rabs #"}},
    {"sqrt", R"(\sqrt{#})", {nonnegative, nonnegative, rising, arb_sqrtpos, mpfr_sqrt, sqrtl,
        one / two / y, none, "sqrt #"}},
    {"exp", R"(\exp(#))", {all, nonnegative, rising, arb_exp, mpfr_exp, expl,
        y, none, "exp #"}},
    {"expm1", R"(\exp(#) - 1)", {all, {-1, {}}, rising, arb_expm1, mpfr_expm1, expm1l,
        call("exp", x), call("exp", x) - one, ""}},
    {"log", R"(\log(#))", {{0, {}, true}, all, rising, arb_log, mpfr_log, logl,
        one / x, none, "ln #"}},
    {"log1p", R"(\log(1 + #))", {{-1, {}, true}, all, rising, arb_log1p, mpfr_log1p, log1pl,
        one / (one + x), call("log", one + x), ""}},
    {"erf", R"(\operatorname{erf}(#))", {all, unit, rising, arb_hypgeom_erf, mpfr_erf, erfl,
        two * call("exp", -square(x)) / call("sqrt", {Op::pi}), none, ""}},
    {"floor", R"(\operatorname{floor}(#))", {all, all, steps, arb_floor, mpfr_rint_floor, floorl,
        number(0), none, "IZR (Int_part #)"}},

    {"sinh", R"(\sinh(#))", {all, all, rising, arb_sinh, mpfr_sinh, sinhl,
        call("cosh", x), (call("exp", x) - call("exp", -x)) / two, ""}},
    {"cosh", R"(\cosh(#))", {all, {1, {}}, even, arb_cosh, mpfr_cosh, coshl,
        call("sinh", x), (call("exp", x) + call("exp", -x)) / two, ""}},
    {"tanh", R"(\tanh(#))", {all, unit, rising, arb_tanh, mpfr_tanh, tanhl,  // 1 - y^2 would cancel for a large x
        one / square(call("cosh", x)), one - two / (call("exp", two * x) + one), "tanh #"}},
    {"asinh", R"(\operatorname{arsinh}(#))", {all, all, rising, arb_asinh, mpfr_asinh, asinhl,
        one / call("sqrt", one + square(x)), call("log", x + call("sqrt", one + square(x))), ""}},
    {"sin", R"(\sin(#))", {all, unit, waves, arb_sin, mpfr_sin, sinl,
        call("cos", x), none, "sin #"}},
    {"cos", R"(\cos(#))", {all, unit, waves, arb_cos, mpfr_cos, cosl,
        -call("sin", x), none, "cos #"}},
    {"atan", R"(\arctan(#))", {all, {-2, 2}, rising, arb_atan, mpfr_atan, atanl,
        one / (one + square(x)), none, "atan #"}},
    {"acos", R"(\arccos(#))", {unit, {0, 4}, falling, arb_acos, mpfr_acos, acosl,
        -one / call("sqrt", (one - x) * (one + x)),
        number(4) * call("atan", call("sqrt", one - x) / (call("sqrt", two) + call("sqrt", one + x))), ""}},

    // name, LaTeX, the number of arguments (x, y, z), definition
    {"log2", R"(\log_{2}(#))", 1, call("log", x) / call("log", two)},
    {"sigmoid", R"(\operatorname{sigmoid}(#))", 1, one / (one + call("exp", -x))},
    {"relu", R"(\operatorname{relu}(#))", 1, binary(Op::max, number(0), x)},
    {"clip", R"(\operatorname{clip}(#))", 3, clipped(x, y, z)},
    {"ceil", R"(\operatorname{ceil}(#))", 1, -call("floor", -x)},
    {"mod", R"(\operatorname{mod}(#))", 2, x - y * call("floor", x / y)},
    {"sign", R"(\operatorname{sign}(#))", 1, call("floor", small) + call("ceil", small)},
  };
  // clang-format on
}

}  // namespace rules

bool calls_a_jump(const Rule& rule) {
  return (!rule.function.empty() && has_jumps(function_of(function_named(rule.function).value()))) ||
         std::ranges::any_of(rule.operands, calls_a_jump);
}

template <class Number>
Truth is_within(const Bounds& bounds, const Number& x) {
  const auto is_below = [&](const Number& a, const Number& b) {
    return bounds.is_open ? less(a, b) : less_equal(a, b);
  };
  return both(bounds.lower ? is_below(*bounds.lower, x) : Truth::yes,
              bounds.upper ? is_below(x, *bounds.upper) : Truth::yes);
}

}  // namespace

std::span<const Function> function_table() {
  static const std::vector<Function> rows = rules::table();
  return rows;
}

std::optional<Op> function_named(std::string_view name) {
  const auto row = std::ranges::find(function_table(), name, &Function::name);
  if (row == function_table().end()) return std::nullopt;
  return static_cast<Op>(static_cast<long>(Op::abs) + (row - function_table().begin()));
}

const Function& function_of(Op op) {
  return function_table()[static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::abs)];
}

const Primitive& primitive_of(Op op) {
  return function_of(op == Op::sqrt_nonnegative ? Op::sqrt : op).primitive.value();
}

bool has_jumps(const Function& function) {
  return function.definition ? calls_a_jump(*function.definition)
                             : function.primitive->course == Course::steps;
}

bool is_partial(Op op) {
  if (!is_function(op)) return op == Op::divide || op == Op::power;
  return primitive_of(op).domain.lower || primitive_of(op).domain.upper;
}

Ball value_of(const Primitive& function, const Ball& x) {
  return certainly(is_within(function.domain, x)) ? unary(function.in_arb, x) : Ball::indeterminate();
}

// A whole result is known exactly, as floor(x) and cos(0) are.
Real value_of(const Primitive& function, const Real& x) {
  if (x.is_undefined() || !possibly(is_within(function.domain, x))) return Real::undefined();
  const Bits precision = x.ball().precision();
  if (function.in_arb == arb_floor && x.rational() != nullptr) return {floor(*x.rational()), precision};
  const Ball value = value_of(function, x.ball());
  const bool is_whole = arb_is_int(value.raw()) != 0 && arf_cmpabs_2exp_si(arb_midref(value.raw()), 62) < 0;
  return is_whole ? Real(Rational(arf_get_si(arb_midref(value.raw()), ARF_RND_DOWN)), precision) : value;
}

}  // namespace bnv
