// What only a file with [functions] may write: f(x), grad(f, x), prox(f, eta, x), argmin(f) and the like.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "input/parse/resolver.hpp"

namespace bnv {
namespace {

struct ClassCall {
  std::string_view word;
  std::string_view kinds;  // of the members that it takes first
  std::size_t arity;       // a last argument after the first is a vector
  std::string_view example;
};

constexpr std::array<ClassCall, 8> class_calls{{{"grad", "function", 2, "grad(f, w)"},
                                                {"prox", "function or operator", 3, "prox(f, eta, w)"},
                                                {"project", "set", 2, "project(C, w)"},
                                                {"lmo", "set", 2, "lmo(C, g)"},
                                                {"argmin", "function or set", 1, "argmin(f + h)"},
                                                {"zero_of", "operator, function or set", 1, "zero_of(A + B)"},
                                                {"fixed_point", "operator", 1, "fixed_point(T)"},
                                                {"expected", "", 1, "expected(next(f(w)))"}}};

}  // namespace

Formula Resolver::members(const Expression& sum, const std::string& word, std::string_view kinds) {
  if (sum.kind == Expression::Kind::binary && sum.text == "+" && (word == "argmin" || word == "zero_of"))
    return applied(Op::add, sum,
                   {members(sum.arguments[0], word, kinds), members(sum.arguments[1], word, kinds)});
  const auto found =
      std::ranges::find(model_->members, sum.text, &std::pair<std::string, std::string>::first);
  if (sum.kind != Expression::Kind::name || !sum.binder.indices.empty() || found == model_->members.end() ||
      kinds.find(found->second) == std::string_view::npos)
    throw InputError(sum.place, fmt::format("{} needs the name of one {} of [functions] here", word, kinds));
  Formula name = applied(Op::oracle, sum, {});
  name.symbol = static_cast<std::size_t>(found - model_->members.begin());
  return name;
}

std::optional<Formula> Resolver::class_call(const Expression& call, const Bound& bound) {
  const auto* known = std::ranges::find(class_calls, call.text, &ClassCall::word);
  if (model_ == nullptr || model_->members.empty()) {
    if (known == class_calls.end() || call.text == "grad" || is_declared(call.text)) return std::nullopt;
    throw InputError(call.place,
                     fmt::format("{} needs a model file with [functions]{}", known->example,
                                 call.text == "argmin" ? "; over an index, write argmin(i: ...)" : ""));
  }
  const auto member =
      std::ranges::find(model_->members, call.text, &std::pair<std::string, std::string>::first);
  const bool is_member = member != model_->members.end();
  if (!is_member && known == class_calls.end()) return std::nullopt;
  if (is_member && member->second == "set")
    throw InputError(call.place,
                     fmt::format("{0} is a set and has no values; write project({0}, w)", call.text));
  if (call.arguments.size() != (is_member ? 1 : known->arity))
    throw InputError(
        call.place, "this is written as in " + (is_member ? call.text + "(w)" : std::string(known->example)));
  std::vector<Formula> arguments;
  for (const Expression& argument : call.arguments) {
    const bool is_point = &argument == &call.arguments.back() && (is_member || !arguments.empty());
    if (is_point) {
      arguments.push_back(resolve(argument, bound));
      if (!arguments.back().is_vector() || arguments.back().free.size() > 1)
        throw InputError(
            argument.place,
            call.text + R"( takes a whole vector here, such as a state that starts at a parameter "w0[k]")");
    } else {
      arguments.push_back(arguments.empty() && !known->kinds.empty()
                              ? members(argument, call.text, known->kinds)
                              : scalar(argument, bound));
    }
  }
  Formula result = applied(Op::oracle, call, std::move(arguments));
  const Formula& first = result.arguments.front();
  if (is_member) result.symbol = static_cast<std::size_t>(member - model_->members.begin());
  if (!is_member && call.text != "expected" && first.op == Op::oracle) result.symbol = first.symbol;
  result.free.clear();
  if (is_member ? member->second == "operator" : call.text != "expected")
    result.free = {{coordinate_index, coordinate_range}};
  return result;
}

}  // namespace bnv
