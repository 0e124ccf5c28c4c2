//   statement = comparison | "all" "(" binder ":" comparison ")"
//   sum       = product {("+" | "-") product}
//   product   = signed {("*" | "/") signed}
//   signed    = ("-" | "+") signed | atom ["^" signed]          so -a^b is -(a^b), and a^b^c is a^(b^c)
//   atom      = number | name ["[" sums "]"] | name "(" (binder ":" sum | sums) ")" | "(" sum ")"
//             | "if" "(" comparison "," sum "," sum ")" | "with" "(" atom "=" sum {"," atom "=" sum} ":" sum
//             ")"
//   binder    = name [("<" | "!=") name] {"," name}
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "kernel/diagnostics/text.hpp"
#include "kernel/language/syntax.hpp"

namespace bnv {
namespace {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

class Parser {
 public:
  Parser(std::string_view text, Place start, std::string owner = {})
      : source_(std::make_shared<const SourceText>(SourceText{std::string(text), std::move(owner)})),
        rest_(source_->text),
        place_(std::move(start)) {
    advance(0);
  }

  Statement statement() {
    Statement result;
    result.text = on_one_line(rest_);
    const bool quantified = peek_name() == "all" && trimmed(rest_.substr(3)).starts_with('(');
    if (quantified) {
      name();
      expect("(");
      result.binder = binder();
    }
    result.lhs = sum();
    const std::optional<Relation> found = relation();
    if (!found) fail("expected an operator or one of <= < >= > ==");
    result.relation = *found;
    result.rhs = sum();
    if (const Place here = place_; relation())
      throw InputError(here, "a formula has one comparison; write a chain as a list of formulas");
    if (quantified) expect(")");
    finish();
    return result;
  }

  Expression sum() {
    const std::size_t first = position();
    Expression result = product();
    while (next_is("+-")) result = from(first, binary(std::move(result), &Parser::product));
    return result;
  }

  void finish() const {
    if (!rest_.empty()) fail("expected an operator or the end of the formula");
  }

 private:
  Expression product() {
    const std::size_t first = position();
    Expression result = signed_power();
    while (next_is("*/")) result = from(first, binary(std::move(result), &Parser::signed_power));
    return result;
  }

  Expression signed_power() {
    if (++nesting_ > max_formula_depth) too_deep();
    const std::size_t first = position();
    Expression result{Expression::Kind::negation, "-", place_};
    if (take("-")) {
      adopt(result, signed_power());
    } else if (take("+")) {
      result = signed_power();
    } else {
      result = atom();
      if (!result.excerpt.source) result = from(first, std::move(result));
      if (next_is("^")) result = binary(std::move(result), &Parser::signed_power);
    }
    --nesting_;
    if (result.excerpt.source) return result;
    return from(first, std::move(result));
  }

  std::size_t position() const { return source_->text.size() - rest_.size(); }

  Expression from(std::size_t first, Expression expression) const {
    expression.excerpt = {source_, first, position() - first};
    return expression;
  }

  Expression binary(Expression left, Expression (Parser::*right)()) {
    Expression result{Expression::Kind::binary, "", place_};
    result.text = advance(1);
    adopt(result, std::move(left));
    adopt(result, (this->*right)());
    return result;
  }

  Expression atom() {
    if (take("(")) {
      Expression inner = sum();
      expect(")");
      return inner;
    }
    Expression result{Expression::Kind::number, "", place_};
    if (next_is("0123456789.")) {
      result.text = advance(number_length());
      return result;
    }
    if (peek_name().empty()) fail("expected a number, a name or \"(\"");
    result.kind = Expression::Kind::name;
    result.text = name();
    if (take("[")) {
      do subscript(result);
      while (take(","));
      expect("]");
    } else if (result.text == "if" && take("(")) {
      conditional(result);
    } else if (result.text == "with" && take("(")) {
      substitution(result);
    } else if (take("(")) {
      arguments(result);
    }
    return result;
  }

  // One that is more than a name becomes an argument, and leaves a placeholder.
  void subscript(Expression& name) {
    Expression inner = sum();
    const bool is_bare = inner.kind == Expression::Kind::name && inner.binder.indices.empty();
    name.binder.indices.push_back(is_bare ? inner.text : fmt::format("@{}", name.binder.indices.size()));
    if (!is_bare) adopt(name, std::move(inner));
  }

  void conditional(Expression& call) {
    call.kind = Expression::Kind::conditional;
    adopt(call, sum());
    const bool differs = take("!=");
    const std::optional<Relation> found = differs ? Relation::equal : relation();
    if (!found) fail("expected an operator or one of <= < >= > == !=");
    call.relation = *found;
    adopt(call, sum());
    for (int branch = 0; branch < 2; ++branch) {
      expect(",");
      adopt(call, sum());
    }
    expect(")");
    if (differs) std::swap(call.arguments[2], call.arguments[3]);
  }

  void substitution(Expression& call) {
    call.kind = Expression::Kind::substitution;
    do {
      adopt(call, signed_power());
      expect("=");
      adopt(call, sum());
    } while (take(","));
    expect(":");
    adopt(call, sum());
    expect(")");
  }

  void arguments(Expression& call) {
    const std::size_t stop = rest_.find_first_of(":()[]");
    const bool reduction = stop != std::string_view::npos && rest_[stop] == ':';
    call.kind = reduction ? Expression::Kind::reduction : Expression::Kind::call;
    if (reduction) call.binder = binder();
    do adopt(call, sum());
    while (!reduction && take(","));
    expect(")");
  }

  Binder binder() {
    Binder result{{name()}};
    if (take("<")) {
      result.filter = Filter::ascending;
    } else if (take("!=")) {
      result.filter = Filter::distinct;
    }
    if (result.filter != Filter::none) result.indices.push_back(name());
    while (take(",")) result.indices.push_back(name());
    expect(":");
    return result;
  }

  std::optional<Relation> relation() {
    for (const Relation candidate : {Relation::less_equal, Relation::greater_equal, Relation::equal,
                                     Relation::less, Relation::greater}) {
      if (take(symbol(candidate))) return candidate;
    }
    return std::nullopt;
  }

  std::size_t number_length() const {
    std::size_t end = std::min(rest_.find_first_not_of("0123456789."), rest_.size());
    if (end == rest_.size() || (rest_[end] != 'e' && rest_[end] != 'E')) return end;
    std::size_t digits = end + 1;
    if (digits < rest_.size() && (rest_[digits] == '+' || rest_[digits] == '-')) ++digits;
    while (digits < rest_.size() && is_digit(rest_[digits])) end = ++digits;
    return end;
  }

  std::string_view peek_name() const {
    std::size_t end = 0;
    while (end < rest_.size() && (is_letter(rest_[end]) || (end > 0 && is_digit(rest_[end])))) ++end;
    return rest_.substr(0, end);
  }

  std::string name() {
    if (peek_name().empty()) fail("expected a name");
    return advance(peek_name().size());
  }

  bool next_is(std::string_view any_of) const {
    return !rest_.empty() && any_of.find(rest_.front()) != std::string_view::npos;
  }

  bool take(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    advance(token.size());
    return true;
  }

  void expect(std::string_view token) {
    if (!take(token)) fail("expected " + in_quotes(token));
  }

  // Returns the next `length` bytes, and skips them and the white space that follows.
  std::string advance(std::size_t length) {
    std::string token(rest_.substr(0, length));
    const std::size_t skipped = std::min(rest_.find_first_not_of(" \t\r\n", length), rest_.size());
    place_ = place_.after(rest_.substr(0, skipped));
    rest_.remove_prefix(skipped);
    return token;
  }

  void adopt(Expression& parent, Expression child) const {
    parent.depth = std::max(parent.depth, child.depth + 1);
    if (parent.depth > max_formula_depth) too_deep();
    parent.arguments.push_back(std::move(child));
  }

  [[noreturn]] void too_deep() const {
    throw InputError(place_, fmt::format("the formula is more than {} operations deep", max_formula_depth));
  }

  [[noreturn]] void fail(const std::string& expectation) const {
    throw InputError(place_, expectation +
                                 (rest_.empty() ? ", but the formula ends"
                                                : ", but found " + in_quotes(shortened(rest_, 16))) +
                                 advice());
  }

  std::string advice() const {
    if (peek_name() == "and" || next_is("&"))
      return "; write several comparisons as a list of formulas, or nest if(...)";
    if (next_is("%")) return "; a model file has mod(a, b)";
    return next_is("*") ? "; a power is written a^b" : "";
  }

  std::shared_ptr<const SourceText> source_;
  std::string_view rest_;
  Place place_;
  std::size_t nesting_ = 0;
};

}  // namespace

std::string_view symbol(Relation relation) {
  constexpr std::array<std::string_view, 5> symbols{"<", "<=", "==", ">=", ">"};
  return symbols.at(static_cast<std::size_t>(relation));
}

Expression parse_expression(std::string_view text, const Place& start, std::string owner) {
  Parser parser(text, start, std::move(owner));
  Expression result = parser.sum();
  parser.finish();
  return result;
}

Statement parse_statement(std::string_view text, const Place& start) {
  return Parser(text, start).statement();
}

}  // namespace bnv
