#include "models/file/classes/class_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "kernel/diagnostics/text.hpp"
#include "kernel/language/functions.hpp"

namespace bnv {
namespace {

using classes::Member;

struct Property {
  std::string_view name;
  std::optional<Member::Kind> kind;  // empty if functions and operators both have it
  std::string_view constant;         // its usual letter, if it takes one
};

constexpr std::array<Property, 11> known_properties{{{"convex", Member::Kind::function, ""},
                                                     {"strongly_convex", Member::Kind::function, "mu"},
                                                     {"smooth", Member::Kind::function, "L"},
                                                     {"pl", Member::Kind::function, "mu"},
                                                     {"lipschitz", std::nullopt, "M"},
                                                     {"operator", Member::Kind::map, ""},
                                                     {"monotone", Member::Kind::map, ""},
                                                     {"strongly_monotone", Member::Kind::map, "mu"},
                                                     {"cocoercive", Member::Kind::map, "beta"},
                                                     {"convex_set", Member::Kind::set, ""},
                                                     {"diameter", Member::Kind::set, "D"}}};

// The list is read as the arguments of a call.
std::vector<Expression> properties_in(const ConfigNode& entry) {
  Place start = entry.place();
  start.column -= std::min<std::size_t>(start.column, 2);
  start.byte_map = nullptr;
  const Expression list = parse_expression("a(" + entry.text() + ")", start);
  if (list.kind != Expression::Kind::call)
    entry.fail(R"x(a class is a list of properties, such as "convex, smooth(L)")x");
  return list.arguments;
}

}  // namespace

Member read_member(const ConfigNode& entry, Resolver* resolver) {
  constexpr std::array<std::string_view, 18> taken{
      "grad", "prox", "project", "lmo",  "argmin", "argmax", "zero_of", "fixed_point", "expected",
      "next", "at",   "dot",     "norm", "min",    "max",    "sum",     "if",          "with"};
  Member member{entry.key(), on_one_line(entry.text())};
  if (parse_head(entry).text != member.name || function_named(member.name) ||
      std::ranges::count(taken, member.name) > 0 || member.name.ends_with("_so_far"))
    entry.fail(in_quotes(member.name) +
               " cannot name a function here; take a plain name that is not built in, such as f");
  std::optional<Member::Kind> kind;
  for (const Expression& typed : properties_in(entry)) {
    const auto* property = std::ranges::find(known_properties, typed.text, &Property::name);
    const auto fail = [&](const std::string& cause) { throw InputError(typed.place, cause); };
    std::vector<std::string> names;
    for (const Property& known : known_properties) names.emplace_back(known.name);
    if (property == known_properties.end())
      fail("unknown property " + in_quotes(typed.text) + "; a class has " + joined(names, ", "));
    if (typed.kind != (property->constant.empty() ? Expression::Kind::name : Expression::Kind::call) ||
        typed.arguments.size() != (property->constant.empty() ? 0 : 1) || !typed.binder.indices.empty())
      fail(fmt::format(
          "this property is written {}",
          property->constant.empty() ? typed.text : fmt::format("{}({})", typed.text, property->constant)));
    if (kind && property->kind && kind != property->kind)
      fail("a class is one of functions, of operators or of sets, and this property is of another kind");
    if (member.has(typed.text)) fail(in_quotes(typed.text) + " is listed twice");
    kind = kind ? kind : property->kind;
    std::optional<Formula>& constant = member.properties[typed.text];
    if (resolver != nullptr && !typed.arguments.empty()) constant = resolver->scalar(typed.arguments[0]);
    if (constant && !constant->constant) fail("the constant of a class cannot change with t");
  }
  member.kind = kind.value_or(Member::Kind::function);
  if (member.kind == Member::Kind::function && !member.is_monotone() && !member.has("smooth"))
    entry.fail(
        R"x(a function must be convex or smooth; a map from vectors to vectors is "operator, lipschitz(L)")x");
  if (member.has("strongly_convex") && member.has("lipschitz"))
    entry.fail(
        R"x(no function is both strongly convex and Lipschitz everywhere; bound the gradients in a claim's "given")x");
  if (member.kind == Member::Kind::set && member.has("lipschitz")) entry.fail("a set cannot be Lipschitz");
  if (resolver != nullptr && member.has("pl"))
    member.minimiser = resolver->scalar(parse_expression("norm(argmin(" + member.name + "))", entry.place()))
                           .arguments.front();
  return member;
}

std::string kind_word(const Member& member) {
  return std::array{"function", "operator", "set"}.at(static_cast<std::size_t>(member.kind));
}

bool is_vector_valued(const Expression& start, const ModelNames& names,
                      const std::vector<QuantitySpec>& declared) {
  std::set<const Definition*> seen;
  const std::function<bool(const Expression&)> is_vector = [&](const Expression& part) {
    if (part.kind == Expression::Kind::name) {
      if (const Definition* definition = names.scope.definition(part.text, 0))
        return seen.insert(definition).second && is_vector(definition->body);
      const auto spec = std::ranges::find(declared, part.text, &QuantitySpec::name);
      return part.binder.indices.empty() && spec != declared.end() && spec->ranges == "#";
    }
    if (part.text == "argmin" || part.text == "zero_of" || part.text == "fixed_point") return true;
    return part.text != "dot" && part.text != "norm" &&
           std::ranges::count(names.members, std::pair<std::string, std::string>(part.text, "function")) ==
               0 &&
           std::ranges::any_of(part.arguments, is_vector);
  };
  return is_vector(start);
}

}  // namespace bnv
