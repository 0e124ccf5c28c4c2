#include "coq/operations.hpp"

#include <fmt/format.h>

#include "coq/dialect.hpp"

namespace bnv {

CoqTerm coq_power(const CoqTerm& base, long exponent) {
  const std::string text = fmt::format("{} ^ {}", base.at_most(CoqLevel::application), std::abs(exponent));
  return exponent >= 0 ? CoqTerm{text, CoqLevel::power} : CoqTerm{"1 / " + text, CoqLevel::product};
}

void refuse_beyond_intervals(Op op, const Ball& x) {
  if (primitive_of(op).course == Course::waves && certainly(less(6, abs(x))))
    throw BeyondCoq("it takes the sine or cosine of an angle above 6");
}

CoqTerm CoqOperations::apply(Op op, const CoqTerm& x) const {
  constexpr std::size_t longest_term = 1'000'000;  // a closed form may name its argument twice, at each level
  if (op == Op::negate) return {"- " + x.at_most(CoqLevel::power), CoqLevel::sign};
  if (x.text.size() > longest_term) throw BeyondCoq("its functions are nested too deeply to be written out");
  const Primitive& function = primitive_of(op);
  const auto& [lower, upper, is_open] = function.domain;
  const char* below = is_open ? "<" : "<=";
  if (conditions != nullptr && lower)
    conditions->push_back(*lower < 0
                              ? fmt::format("0 {} {} + {}", below, -*lower, x.at_most(CoqLevel::product))
                              : fmt::format("{} {} {}", *lower, below, x.text));
  if (conditions != nullptr && upper) conditions->push_back(fmt::format("{} {} {}", x.text, below, *upper));
  if (!function.coq.empty())
    return {std::string(function.coq).replace(function.coq.find('#'), 1, x.as_argument()),
            CoqLevel::application};
  if (function.closed_form) return evaluate(*function.closed_form, std::vector{x}, CoqOperations());
  throw BeyondCoq(fmt::format("it uses {}, which has no definition in Coq", function_of(op).name));
}

CoqTerm CoqOperations::apply(Op op, const CoqTerm& a, const CoqTerm& b) const {
  const auto infix = [&](const char* sign, CoqLevel level, CoqLevel right) {
    return CoqTerm{a.at_most(level) + sign + b.at_most(right), level};
  };
  if (conditions != nullptr && op == Op::divide) conditions->push_back(b.text + " <> 0");
  switch (op) {
    case Op::add: return infix(" + ", CoqLevel::sum, CoqLevel::product);
    case Op::subtract: return infix(" - ", CoqLevel::sum, CoqLevel::product);
    case Op::multiply: return infix(" * ", CoqLevel::product, CoqLevel::power);
    case Op::divide: return infix(" / ", CoqLevel::product, CoqLevel::power);
    case Op::min:
    case Op::max: return coq_application(op == Op::min ? "Rmin" : "Rmax", {a.as_argument(), b.as_argument()});
    default: break;
  }
  if (b.text == "2") return coq_power(a, 2);
  if (conditions != nullptr)
    conditions->push_back(coq_application("real_power_defined", {a.as_argument(), b.as_argument()}).text);
  return coq_application("real_power", {a.as_argument(), b.as_argument()});
}

}  // namespace bnv
