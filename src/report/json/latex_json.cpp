// The formulas of report.json, in the paper's notation.
#include "report/json/parts.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"
#include "suite/catalogue.hpp"

namespace bnv {
namespace {

constexpr std::size_t longest_witness = 600;  // in characters of its file
constexpr std::size_t unbroken_entries = 8;
constexpr long value_digits = 5;

// Empty unless the field is a number or a list of them, to any depth.
std::string numbers_latex(const ConfigNode& field) {
  if (field.kind() == ConfigNode::Kind::number) return number_latex(exact_text(field.number()));
  if (field.kind() != ConfigNode::Kind::list) return {};
  std::vector<std::string> items;
  for (const ConfigNode& item : field.list()) items.push_back(numbers_latex(item));
  if (std::ranges::count(items, "") > 0) return {};
  const bool is_nested = !items.empty() && field.list().front().kind() == ConfigNode::Kind::list;
  return is_nested ? joined(items, ",\\ ")
                   : "(" + joined(items, items.size() > unbroken_entries ? ",\\ " : ", ") + ")";
}

// Empty if the file has more to say than numbers.
std::vector<std::string> setting_latex(const Counterexample& found, const Notation& notation) {
  std::vector<std::string> lines;
  if (found.witness.empty() || found.text.size() > longest_witness) return lines;
  const ConfigNode document = parse_document(found.text, found.witness);
  for (const ConfigNode& field : document.entries()) {
    if (std::ranges::count(std::array{"format", "name", "title", "steps", "contrived"}, field.key()) > 0)
      continue;
    const std::string numbers = numbers_latex(field);
    if (numbers.empty()) return {};
    lines.push_back(name_latex(field.key(), notation) + " = " + numbers);
  }
  return lines;
}

}  // namespace

Notation notation_of(const Suite& suite) {
  return {suite.models().vocabulary(),
          suite.paper().notation,
          suite.paper().names,
          suite.directory().string(),
          false,
          !suite.model_file().empty()};
}

Json latex_json(const Suite& suite, const Form& form) {
  const FormLatex latex = form_latex(form, notation_of(suite));
  return {{"check", latex.checks}, {"given", latex.hypotheses}, {"definitions", latex.definitions}};
}

Json witness_latex_json(const Suite& suite, const Counterexample& found) {
  const Notation notation = notation_of(suite);
  const std::vector<std::string> setting = setting_latex(found, notation);
  std::vector<std::string> values;
  std::vector<NamedValue> in_order = found.values;
  std::stable_partition(in_order.begin(), in_order.end(),
                        [](const NamedValue& value) { return value.name.constant; });
  for (const NamedValue& value : in_order) {
    if (value.name.definition && notation.writes_out(*value.name.definition)) continue;
    const std::string name =
        formula_latex(value.name, notation, fraction_text(found.violation.step())) + " = ";
    if (std::ranges::any_of(setting, [&](const std::string& line) { return line.starts_with(name); }))
      continue;
    std::vector<std::string> entries;
    for (const Real& entry : value.entries)
      entries.push_back(number_latex(approximate_text(entry.ball(), value_digits)));
    const std::string line =
        name + (entries.size() == 1 ? entries.front() : "(" + joined(entries, ", ") + ")");
    if (std::ranges::count(values, line) == 0) values.push_back(line);
  }
  return {{"setting", setting}, {"values", values}};
}

void add_added_hypotheses(const Suite& suite, const Claim& claim, Json& entry) {
  const AddedHypotheses added = added_hypotheses(suite.catalogue(), claim);
  std::vector<std::string> texts;
  std::vector<std::string> lines;
  const auto add = [&](const std::string& text, const std::string& line) {
    if (std::ranges::count(lines, line) > 0) return;
    texts.push_back(text);
    lines.push_back(line);
  };
  for (const Proposition* hypothesis : added.propositions)
    add(hypothesis->text, proposition_latex(*hypothesis, notation_of(suite)));
  for (const DefinedTime* time : added.times)
    add(time->name + " = " + time->description(), time_latex(*time, notation_of(suite)));
  entry["adds"] = texts;
  entry["latex"]["adds"] = lines;
}

}  // namespace bnv
