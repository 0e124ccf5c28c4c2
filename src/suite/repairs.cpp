#include "suite/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace bnv {
namespace {

// Gives equal numbers to formulas that say the same in two forms. A time counts by its position in its form.
class FormulaNumbers {
 public:
  std::size_t of(const Proposition& proposition, const Form& form) {
    const bool swapped = says_greater(proposition.relation);
    return number(fmt::format("{}{}{} {} {}", proposition.relation == Relation::equal ? "=" : "<",
                              is_strict(proposition.relation), text_of(proposition.binder),
                              of(swapped ? proposition.rhs : proposition.lhs, form),
                              of(swapped ? proposition.lhs : proposition.rhs, form)));
  }

  std::set<std::size_t> of(const DefinedTime& time, const Form& form) {
    std::set<std::size_t> conditions;
    for (const Proposition& condition : time.conditions) conditions.insert(of(condition, form));
    return conditions;
  }

 private:
  static std::string text_of(const Binder& binder) {
    std::string text = std::to_string(static_cast<int>(binder.filter));
    for (const std::string& index : binder.indices) text += "," + index;
    return text;
  }

  std::size_t of(const Formula& formula, const Form& form) {
    if (formula.op == Op::defined) {
      const std::pair key(&form, formula.definition.get());
      if (!bodies_.contains(key)) bodies_[key] = of(formula.definition->body, form);
      const Binder head{formula.definition->parameters};
      return head.indices == formula.binder.indices
                 ? bodies_[key]
                 : number(fmt::format("{} {} {}", bodies_[key], text_of(head), text_of(formula.binder)));
    }
    std::string text = fmt::format("{} {}", static_cast<int>(formula.op), text_of(formula.binder));
    if (formula.op == Op::conditional) text += symbol(formula.relation);
    if (formula.op == Op::number) text += " " + fraction_text(Rational::parse(formula.text));
    if (formula.op == Op::quantity || formula.op == Op::variable || is_model_term(formula.op))
      text += " " + formula.text;
    if (formula.op == Op::time)
      text += fmt::format(" {}",
                          std::ranges::find(form.glossary.times, formula.time) - form.glossary.times.begin());
    for (const Formula& argument : formula.arguments) text += fmt::format(" {}", of(argument, form));
    return number(text);
  }

  std::size_t number(const std::string& text) {
    return numbers_.try_emplace(text, numbers_.size()).first->second;
  }

  std::map<std::string, std::size_t> numbers_;
  std::map<std::pair<const Form*, const DefinedName*>, std::size_t> bodies_;
};

void add_missing(const Form& form, const std::vector<const Form*>& originals, AddedHypotheses& added) {
  FormulaNumbers numbers;
  std::map<std::size_t, std::set<const Form*>> holders;
  for (const Form* original : originals) {
    for (const Comparison& hypothesis : original->hypotheses)
      holders[numbers.of(hypothesis.source, *original)].insert(original);
  }
  for (const Comparison& hypothesis : form.hypotheses) {
    if (holders[numbers.of(hypothesis.source, form)].size() < originals.size())
      added.propositions.push_back(&hypothesis.source);
  }
  for (std::size_t k = 0; k < form.glossary.times.size(); ++k) {
    const auto differs = [&](const Form* original) {
      const auto& times = original->glossary.times;
      return k >= times.size() ||
             numbers.of(*times[k], *original) != numbers.of(*form.glossary.times[k], form);
    };
    if (std::ranges::any_of(originals, differs)) added.times.push_back(form.glossary.times[k].get());
  }
}

}  // namespace

AddedHypotheses added_hypotheses(const Catalogue& catalogue, const Claim& repair) {
  AddedHypotheses added;
  const std::vector<const Claim*> repaired = catalogue.originals_of(repair);
  for (const Form& form : repair.forms) {
    std::vector<const Form*> originals;
    for (const Claim* other : repaired)
      originals.push_back(&other->forms[form.instance < other->forms.size() ? form.instance : 0]);
    add_missing(form, originals, added);
  }
  return added;
}

}  // namespace bnv
