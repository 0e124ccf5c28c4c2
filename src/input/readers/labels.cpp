// From labels as they were written to +1 and -1.
#include "input/readers/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "input/readers/cells.hpp"
#include "kernel/diagnostics/input_error.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

// As pandas and R write a column with its row names. The first line is then a header.
bool is_indexed(std::string_view text) { return text.starts_with(',') || text.starts_with("\"\","); }

std::vector<Label> split_labels(std::string_view text, const std::string& source) {
  const bool one_line = trimmed(text).find('\n') == std::string_view::npos;
  const bool indexed = !one_line && is_indexed(text);
  std::string_view stops = "\n";
  if (one_line) stops = text.find_first_of(",;\t") == std::string_view::npos ? " \n" : ",;\t\n";
  std::vector<Label> values;
  for (std::size_t line = 1; !text.empty(); line += one_line ? 0 : 1) {
    std::string_view cell = text.substr(0, text.find_first_of(stops));
    text.remove_prefix(std::min(cell.size() + 1, text.size()));
    if (indexed) cell.remove_prefix(cell.find(',') + 1);
    cell = trimmed(cell);
    if (cell.empty() || (indexed && line == 1)) continue;
    if (const std::size_t end = cell.find("\" ", 1); cell.starts_with('"') && end != std::string_view::npos)
      cell = trimmed(cell.substr(end + 1));  // after a row name of R's write.table
    if (cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"'))
      cell = cell.substr(1, cell.size() - 2);
    if (values.size() > max_samples)
      throw InputError({source}, fmt::format("this file is above the limit of {} samples", max_samples));
    values.push_back({std::string(cell), line});
  }
  return values;
}

// A header that passed for a label would shift every label by one sample.
bool starts_with_header(const std::vector<Label>& values, std::size_t samples) {
  if (values.size() < 2) return false;
  const std::string& first = values.front().text;
  if (!is_word(first) || std::ranges::count(values, first, &Label::text) > 1) return false;
  return values.size() == samples + 1 || is_label_name(first) || looks_numeric(values[1].text);
}

// Each spelling is looked at once, since there may be a million rows.
std::vector<const Label*> spellings(const Labels& labels) {
  std::map<std::string_view, const Label*> seen;
  std::vector<const Label*> found;
  for (const Label& label : labels.values) {
    if (!seen.emplace(label.text, &label).second) continue;
    if (is_missing(label.text) && label.text != "-")
      throw InputError({labels.source, label.line},
                       fmt::format("the label in {} is missing ({})", labels.where, in_quotes(label.text)));
    found.push_back(&label);
  }
  return found;
}

std::string other_column_advice(const Labels& labels) {
  return labels.guessed ? "; if the labels are in another column, name it with --label" : "";
}

// The paper allows all labels to be equal, but only +1 and -1 then say which they are.
std::vector<std::string> with_absent_class(const Labels& labels) {
  const Label& only = labels.values.front();
  if (!labels.guessed && (same_label(only.text, "1") || same_label(only.text, "-1"))) return {"-1", "1"};
  throw InputError({labels.source, only.line},
                   fmt::format("every label in {} is {}{}", labels.where, in_quotes(only.text),
                               labels.guessed ? "; name the label column with --label" : ""));
}

std::vector<std::string> the_two_classes(const Labels& labels, const std::vector<const Label*>& found) {
  std::vector<std::string> classes;
  for (const Label* label : found) {
    if (std::ranges::any_of(classes, [&](const std::string& seen) { return same_label(seen, label->text); }))
      continue;
    if (classes.size() == 2) {
      const Label& first = labels.values.front();
      const bool may_be_header = labels.guessed && is_word(first.text) &&
                                 std::ranges::count(labels.values, first.text, &Label::text) == 1;
      throw InputError(
          {labels.source, label->line},
          fmt::format("{} holds a third label, {}, after {} and {}; pick two with --classes A,B{}",
                      labels.where, in_quotes(label->text), in_quotes(classes[0]), in_quotes(classes[1]),
                      may_be_header ? "; if the first is a heading, give --header yes"
                                    : other_column_advice(labels)));
    }
    classes.push_back(label->text);
  }
  return classes.size() == 2 ? classes : with_absent_class(labels);
}

void check_chosen(const Labels& labels, const std::vector<const Label*>& found, const std::string& name) {
  constexpr std::size_t most_listed = 12;
  bool present = false;
  std::vector<std::string> listed;
  for (const Label* label : found) {
    if (same_label(label->text, name)) {
      present = true;
    } else if (lowercase(label->text) == lowercase(name) && name.size() > 1) {  // letters may be classes
      throw InputError({labels.source, label->line},
                       fmt::format("the label {} differs only in case from {} of --classes; spell them alike",
                                   in_quotes(label->text), in_quotes(name)));
    }
    if (listed.size() <= most_listed)
      listed.push_back(listed.size() < most_listed ? in_quotes(label->text) : "...");
  }
  if (present) return;
  throw InputError({labels.source},
                   fmt::format("--classes names {}, but the labels in {} are {}{}", in_quotes(name),
                               labels.where, joined(listed, ", "), other_column_advice(labels)));
}

bool is_greater(const std::string& a, const std::string& b) {
  const std::optional<Rational> first = any_number(a);
  const std::optional<Rational> second = any_number(b);
  if (first && second) return *first > *second;
  // As text, "-" would come after "+", in "+ve" and "b'+1'" too.
  const auto [in_a, in_b] = std::ranges::mismatch(a, b);
  if (in_a != a.end() && in_b != b.end() && std::minmax(*in_a, *in_b) == std::minmax('+', '-'))
    return *in_a == '+';
  return a > b;
}

}  // namespace

Labels text_labels(std::string_view text, const std::string& source, std::size_t samples,
                   std::optional<bool> header) {
  Labels labels{.source = source, .values = split_labels(text, source)};
  if (!labels.values.empty() &&
      (header && !is_indexed(text) ? *header : starts_with_header(labels.values, samples)))
    labels.values.erase(labels.values.begin());
  return labels;
}

Classes choose_classes(const Labels& labels, const std::vector<std::string>& chosen) {
  const std::vector<const Label*> found = spellings(labels);
  if (!chosen.empty() && same_label(chosen[0], chosen[1]))
    throw InputError({labels.source}, "--classes names the same label twice");
  for (const std::string& name : chosen) check_chosen(labels, found, name);
  std::vector<std::string> names = chosen.empty() ? the_two_classes(labels, found) : chosen;
  if (is_greater(names[0], names[1])) std::swap(names[0], names[1]);

  std::map<std::string_view, int> signs;
  for (const Label* label : found)
    signs[label->text] = int{same_label(label->text, names[1])} - int{same_label(label->text, names[0])};
  Classes classes{.description =
                      fmt::format("{} as +1 and {} as -1", in_quotes(names[1]), in_quotes(names[0]))};
  for (const Label& label : labels.values) classes.signs.push_back(signs[label.text]);
  if (const long others = std::ranges::count(classes.signs, 0); others > 0)
    classes.description += fmt::format("; rows of other classes left out ({})", others);
  return classes;
}

}  // namespace bnv
