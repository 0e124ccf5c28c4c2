#include "report/json/class_notation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

using classes::Fraction;
using classes::Linear;

// The first of these letters that begins no name of the file.
std::string unused_letter(const classes::Method& method, std::string_view letters) {
  std::string used;
  for (const QuantitySpec& spec : method.system->parameters) used += spec.name.front();
  for (const StateVariable& state : method.system->state) used += state.spec.name.front();
  for (const classes::Member& member : method.members) used += member.name.front();
  const std::size_t free = letters.find_first_not_of(used);
  return free != std::string_view::npos ? std::string(1, letters[free]) : letters.front() + std::string("'");
}

// Terms that may begin with a minus. Those without come first.
Piece added(std::vector<Piece> terms) {
  std::ranges::stable_sort(terms, {}, [](const Piece& term) { return term.text.starts_with('-'); });
  Piece total = terms.empty() ? Piece{"0"} : terms.front();
  for (std::size_t k = 1; k < terms.size(); ++k)
    total = {total.text +
                 (terms[k].text.starts_with('-') ? " - " + terms[k].text.substr(1) : " + " + terms[k].text),
             Binding::sum};
  return total;
}

}  // namespace

ClassNotation::ClassNotation(const classes::Method& method, const classes::Lifted& run,
                             const Notation* notation)
    : method_(method),
      run_(run),
      notation_(notation),
      point_letter_(unused_letter(method, "xpuab")),
      slope_letter_(unused_letter(method, "gsqvc")) {}

std::string ClassNotation::subscripted(const std::string& letter, const std::string& index) const {
  return word(letter + "_" + index, letter + "_{" + index + "}");
}

Piece ClassNotation::product(const std::vector<Piece>& factors) const {
  if (notation_ != nullptr || factors.size() <= 1) return product_of(factors);
  std::vector<std::string> texts;
  for (const Piece& factor : factors) texts.push_back(factor.at_least(Binding::product).text);
  return {joined(texts, "*"), Binding::product};
}

Piece ClassNotation::power(const Piece& base, const std::string& exponent) const {
  if (exponent == "1") return base;
  return notation_ != nullptr ? raised(base, exponent)
                              : Piece{base.at_least(Binding::atom).text + "^" + exponent, Binding::power};
}

std::string ClassNotation::dot(const std::string& a, const std::string& b) const {
  return word("dot(" + a + ", " + b + ")", fenced("\\langle ", a + ", " + b, "\\rangle "));
}

Piece ClassNotation::squared_norm(const Piece& vector) const {
  return {word("norm(" + vector.text + ")^2", fenced("\\|", vector.text, "\\|") + "^{2}"), Binding::power};
}

Piece ClassNotation::symbol(std::size_t position) const {
  const classes::Symbol& symbol = run_.facts.symbols[position];
  if (symbol.power_of) return power(number(*symbol.power_of), "t");
  if (!symbol.square && !symbol.is_root) return {name(symbol.name)};
  const std::string inside = symbol.square ? number(*symbol.square).text : name(symbol.name);
  return {word("sqrt(" + inside + ")", "\\sqrt{" + inside + "}")};
}

Piece ClassNotation::polynomial(const Fraction& p) const {
  std::vector<Piece> terms;
  for (const auto& [exponents, coefficient] : p.terms()) {
    std::vector<Piece> factors;
    if (abs(coefficient) != 1) factors.push_back({fraction_text(abs(coefficient))});
    for (std::size_t k = 0; k < classes::most_symbols; ++k) {
      if (exponents.at(k) != 0) factors.push_back(power(symbol(k), std::to_string(exponents.at(k))));
    }
    const Piece size = product(factors);
    terms.insert(terms.begin(), coefficient.sign() > 0 ? size : Piece{"-" + size.text, Binding::sum});
  }
  return added(terms);
}

// In factors with whole coefficients, each written with the sign that it is known to have.
Piece ClassNotation::number(const Fraction& x) const {
  Rational scale = x.scale();
  std::array<std::vector<Piece>, 2> sides;
  const auto known_sign = [&](const Fraction& factor) {
    return run_.facts.know(-factor, classes::Is::nonnegative)
               ? -1
               : (run_.facts.know(factor, classes::Is::nonnegative) ? 1 : 0);
  };
  const Fraction::Factors factors = run_.facts.factors_of(x);
  int sign = scale.sign();
  for (const auto& [factor, exponent] : factors) sign *= exponent % 2 != 0 && known_sign(factor) < 0 ? -1 : 1;
  for (const auto& [factor, exponent] : factors) {
    // A factor of unknown sign takes up a minus.
    const bool takes_a_minus = known_sign(factor) == 0 && exponent % 2 != 0 && factor.terms().size() > 1 &&
                               std::exchange(sign, 1) < 0;
    Rational whole = known_sign(factor) < 0 || takes_a_minus ? -1 : 1;
    for (const auto& term : factor.terms())
      whole = whole * Rational::from_integer((term.second * whole).denominator());
    scale = scale / pow(whole, exponent);
    sides.at(exponent < 0 ? 1 : 0)
        .push_back(power(polynomial(factor * whole), std::to_string(std::abs(exponent))));
  }
  for (const std::size_t side : {0UL, 1UL}) {
    const Rational size = abs(Rational::from_integer(side == 0 ? scale.numerator() : scale.denominator()));
    if (size != 1) sides.at(side).insert(sides.at(side).begin(), {fraction_text(size)});
  }
  Piece size = product(sides[0]);
  if (!sides[1].empty() && notation_ != nullptr)
    size = {"\\frac{" + size.text + "}{" + product(sides[1]).text + "}", Binding::power};
  if (!sides[1].empty() && notation_ == nullptr)
    size = {size.at_least(Binding::product).text + "/" + product(sides[1]).at_least(Binding::power).text,
            Binding::product};
  return scale.sign() < 0 ? Piece{"-" + size.at_least(Binding::product).text, Binding::sum} : size;
}

Piece ClassNotation::times(const Fraction& weight, const Piece& factor) const {
  const bool is_negative = number(weight).text.starts_with('-') && !number(-weight).text.starts_with('-');
  const Fraction size = is_negative ? -weight : weight;
  const Piece whole =
      size == 1 ? factor : (factor.text == "1" ? number(size) : product({number(size), factor}));
  return is_negative ? Piece{"-" + whole.at_least(Binding::product).text, Binding::sum} : whole;
}

Piece ClassNotation::sum(const Linear& form) const {
  std::vector<Piece> terms;
  for (const auto& [key, coefficient] : form.terms) {
    Piece factor{key == classes::key_of_one ? "1" : unknown(key.first)};
    if (key.second != classes::none)
      factor = key.first == key.second ? squared_norm(factor) : Piece{dot(factor.text, unknown(key.second))};
    terms.push_back(times(coefficient, factor));
  }
  return added(terms);
}

std::string ClassNotation::point(std::size_t sample) const {
  const auto first = std::ranges::find(run_.samples, run_.samples[sample].point, &classes::Sample::point);
  return subscripted(point_letter_, std::to_string(first - run_.samples.begin()));
}

std::string ClassNotation::value(std::size_t sample) const {
  return name(method_.members[run_.samples[sample].member].name) + "(" + point(sample) + ")";
}

std::string ClassNotation::evaluated(const classes::Evaluation& evaluation) const {
  const auto [is_any, step] = evaluation.moment;
  const std::string time = !is_any ? std::to_string(step) : (step == 0 ? "t" : fmt::format("t{:+}", step));
  // What came before any step t is kept as a sum, also for a mean.
  Formula formula = *evaluation.formula;
  const bool is_a_sum = formula.op == Op::mean_so_far;
  if (is_a_sum) formula.op = Op::sum_so_far;
  if (notation_ != nullptr) return formula_latex(formula, *notation_, time);
  const std::string typed =
      is_a_sum ? "sum_so_far(" + classes::as_typed(formula.arguments[0]) + ")" : classes::as_typed(formula);
  return time == "t" ? typed : "at(" + time + ", " + typed + ")";
}

std::string ClassNotation::unknown(std::size_t id) const {
  const Linear alone = Linear::of({id, classes::none});
  const std::string& typed = run_.facts.unknowns[id].name;
  for (std::size_t k = 0; k < run_.samples.size() && typed.empty(); ++k) {
    if (run_.samples[k].value == alone) return value(k);
    if (run_.samples[k].point == alone) return point(k);
    if (run_.samples[k].slope == alone) return slope(k);
  }
  const auto first = std::ranges::find(run_.evaluations, alone, &classes::Evaluation::value);
  const bool is_parameter = std::ranges::count(method_.system->parameters, typed, &QuantitySpec::name) > 0;
  return is_parameter || first == run_.evaluations.end() ? name(typed) : evaluated(*first);
}

std::string ClassNotation::name_of(std::size_t fact) const {
  const classes::Origin& origin = run_.facts.facts[fact].origin;
  const auto is_like = [&](const classes::Fact& other) {
    return other.origin.rule == origin.rule && !other.form.is_plain();
  };
  const std::string rule = word(origin.rule, "\\mathrm{" + origin.rule + "}");
  if (!origin.is_of_a_class())
    return subscripted(
        rule, std::to_string(std::count_if(run_.facts.facts.begin(),
                                           run_.facts.facts.begin() + static_cast<long>(fact), is_like) +
                             1));
  return rule + fmt::format("({}{})", origin.first,
                            origin.second == classes::none ? "" : fmt::format(", {}", origin.second));
}

std::string ClassNotation::meaning_of(std::size_t fact) const {
  const Linear& form = run_.facts.facts[fact].form;
  const classes::Is is = run_.facts.facts[fact].is;
  const classes::Origin& origin = run_.facts.facts[fact].origin;
  const std::string relation =
      is == classes::Is::zero ? " = 0" : (is == classes::Is::positive ? " > 0" : word(" >= 0", " \\ge 0"));
  const std::size_t i = origin.first;
  const std::size_t j = origin.second;
  if (origin.stated != nullptr && origin.moment.step == 0 && notation_ != nullptr) {
    const bool is_left = says_greater(origin.stated->relation);
    const auto side = [&](bool left) {
      return formula_latex(left ? origin.stated->lhs : origin.stated->rhs, *notation_,
                           origin.moment.is_any ? "t" : "0");
    };
    if (!origin.is_squared) return side(is_left) + " - " + fenced("(", side(!is_left), ")") + relation;
  }
  if (origin.stated != nullptr && notation_ == nullptr && !origin.is_squared)
    return fmt::format("the slack of {}{}", origin.stated->text,
                       origin.moment.is_any && origin.moment.step > 0 ? " at t + 1" : "");
  if (!origin.is_of_a_class() || j == classes::none || origin.rule == "least")
    return sum(form).text + relation;
  const auto& [low, high] = origin.constants;
  const Piece step{point(i) + " - " + point(j), Binding::sum};
  const Piece change{slope(i) + " - " + slope(j), Binding::sum};
  std::vector<Piece> terms;
  const auto add = [&](const Fraction& weight, const Piece& factor) {
    if (!weight.is_zero()) terms.push_back(times(weight, factor));
  };
  const Piece rise{value(i) + " - " + value(j), Binding::sum};
  const Fraction half = Rational(1, 2);
  if (origin.rule == "monotone" || origin.rule == "cocoercive") {
    add(1, {dot(change.text, step.text)});
    add(-low, squared_norm(origin.rule == "monotone" ? step : change));
  } else if (origin.rule == "lipschitz" || origin.rule == "diameter") {
    add(low * low, origin.rule == "lipschitz" ? squared_norm(step) : Piece{"1"});
    add(-1, squared_norm(origin.rule == "lipschitz" ? change : step));
  } else if (origin.rule == "pl" || origin.rule == "minimum") {
    add(origin.rule == "pl" ? -low : 1, rise);
    add(origin.rule == "pl" ? half : -half / low, squared_norm({slope(i)}));
  } else {
    add(origin.rule == "normal" ? 0 : 1, rise);
    add(-1, {dot(slope(j), step.text)});
    add(-half * low, squared_norm(step));
    if (origin.rule == "smooth")
      add(-half / (high - low), squared_norm(low.is_zero() ? change : added({change, times(-low, step)})));
  }
  return added(terms).text + relation;
}

}  // namespace bnv
