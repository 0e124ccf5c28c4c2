#include "kernel/language/claim.hpp"

#include <array>

#include "kernel/arith/decimal.hpp"

namespace bnv {
namespace {

void add_times(const Program& program, const std::vector<Comparison>& comparisons, std::set<TimeId>& times) {
  for (const Comparison& comparison : comparisons) {
    std::set<TimeId> named = program.traits(comparison.lhs.node).awaited;
    named.merge(std::set(program.traits(comparison.rhs.node).awaited));
    if (comparison.time) named.insert(*comparison.time);
    for (const TimeId id : named) {
      if (times.insert(id).second) add_times(program, program.times()[id].conditions, times);
    }
  }
}

}  // namespace

std::string Variable::domain_text() const {
  return name + " in " + (lower_open ? "(" : "[") + (lower ? exact_text(*lower) : "-inf") + ", " +
         (upper ? exact_text(*upper) : "inf") + (upper_open ? ")" : "]");
}

void compile(Form& form, const std::vector<Proposition>& checks, const std::vector<Proposition>& hypotheses,
             Compiler& compiler) {
  form.checks.clear();
  for (const Proposition& check : checks) form.checks.push_back(compiler.check(check));
  form.hypotheses = compiler.hypotheses(hypotheses, form.checks);
  form.about_numbers = true;
  for (const std::vector<Comparison>* comparisons : {&form.checks, &form.hypotheses}) {
    form.quantities.merge(compiler.program().quantities(*comparisons));
    for (const Comparison& comparison : *comparisons) {
      const NodeTraits& lhs = compiler.program().traits(comparison.lhs.node);
      const NodeTraits& rhs = compiler.program().traits(comparison.rhs.node);
      form.names_t = form.names_t || lhs.names_t || rhs.names_t;
      form.about_numbers =
          form.about_numbers && comparison.ranges.empty() && !lhs.needs_model && !rhs.needs_model;
      form.glossary.add(comparison.source);
    }
  }
}

Form compiled_as_typed(Form form, Program& program) {
  const auto sources = [](const std::vector<Comparison>& comparisons) {
    std::vector<Proposition> propositions;
    for (const Comparison& comparison : comparisons) propositions.push_back(comparison.source);
    return propositions;
  };
  Compiler compiler(program);
  compile(form, sources(form.checks), sources(form.hypotheses), compiler);
  return form;
}

std::set<TimeId> times_needed(const Program& program, const Form& form) {
  std::set<TimeId> times;
  add_times(program, form.hypotheses, times);
  add_times(program, form.checks, times);
  return times;
}

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 5> names{"untested", "holds", "proved", "undecided", "refuted"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::string_view name_of(Gap gap) {
  constexpr std::array<std::string_view, 3> names{"untested", "undecided", "box"};
  return names.at(static_cast<std::size_t>(gap));
}

}  // namespace bnv
