#include "data/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "data/delimited.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace bnv {
namespace {

bool is_one_of(const std::string& text, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, lowercase(text)) > 0;
}

bool is_missing(const std::string& cell) {
  return is_one_of(cell, {"", "nan", "-nan", "na", "n/a", "#n/a", "null", "?", "inf", "-inf"});
}

// The minus sign of word processors, and the decimal comma, in the form that Rational reads.
std::string normalised(std::string cell) {
  constexpr std::string_view minus = "\u2212";
  if (cell.starts_with(minus)) cell.replace(0, minus.size(), "-");
  std::ranges::replace(cell, ',', '.');
  return cell;
}

bool is_number(const std::string& cell) { return Rational::try_parse(normalised(cell)).has_value(); }

// Whether "1,234" or "1.234" could be a whole number with a thousands separator.
bool may_be_grouped(const std::string& cell, char mark) {
  const std::size_t first = std::min(cell.find_first_not_of("+-"), cell.size());
  const std::size_t position = cell.find(mark);
  return position > first && position <= first + 3 && cell[first] != '0' && cell.size() == position + 4 &&
         cell.find_first_not_of("0123456789", position + 1) == std::string::npos;
}

class Reader {
 public:
  Reader(const std::string& text, const std::filesystem::path& path)
      : source_(path.string()), name_(path.filename().string()), table_(split_delimited(text, source_)) {}

  Samples read(const std::string& label) {
    drop_titles();
    check_widths();
    take_header(label);
    choose_columns(label);
    check_decimal_mark();
    Samples samples;
    for (const Record& record : rows()) {
      RationalVector& row = samples.rows.emplace_back();
      for (const std::size_t column : features_) row.push_back(number(record, column));
    }
    const std::vector<std::string> classes = two_classes();
    for (const Record& record : rows())
      samples.labels.push_back(same_label(record.cells[label_], classes[1]) ? 1 : -1);
    samples.origin =
        fmt::format("{}: {} rows of {} features, {}; label in column {}, {} as +1 and {} as -1{}", name_,
                    rows().size(), features_.size(), header_.empty() ? "no header" : "a header",
                    column_name(label_), in_quotes(classes[1]), in_quotes(classes[0]), remarks_);
    return samples;
  }

 private:
  std::vector<Record>& rows() { return table_.records; }
  const std::vector<Record>& rows() const { return table_.records; }
  std::size_t width() const { return rows().front().cells.size(); }

  [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
    throw InputError({source_, line}, cause);
  }

  std::string column_name(std::size_t column) const {
    return header_.empty() || header_[column].empty() ? std::to_string(column + 1)
                                                      : in_quotes(header_[column]);
  }

  // A title is a row above the table with one cell, and that not a number.
  void drop_titles() {
    const auto table = std::ranges::find_if(rows(), [](const Record& record) {
      return is_number(record.cells[0]) ||
             std::ranges::any_of(record.cells.begin() + 1, record.cells.end(),
                                 [](const std::string& cell) { return !cell.empty(); });
    });
    if (table == rows().end()) fail(0, "there is no row with a feature and a label");
    if (table != rows().begin()) remarks_ += fmt::format("; the text above line {} skipped", table->line);
    rows().erase(rows().begin(), table);
  }

  void check_widths() {
    while (std::ranges::all_of(rows(), [](const Record& record) { return record.cells.back().empty(); })) {
      for (Record& record : rows()) record.cells.pop_back();  // a delimiter at the end of every line
    }
    for (const Record& record : rows()) {
      if (record.cells.size() == width()) continue;
      fail(record.line, fmt::format("this row has {} columns, but line {} has {}", record.cells.size(),
                                    rows().front().line, width()));
    }
    if (width() < 2) fail(rows().front().line, "a row needs at least one feature and a label");
  }

  // The first row is a header if it has words where the second has numbers, or is the 0, 1, 2, ... that
  // pandas writes. A first row with one bad cell among numbers is data, and an error.
  void take_header(const std::string& label) {
    const std::vector<std::string>& first = rows().front().cells;
    const std::vector<std::string>& second = rows()[rows().size() > 1 ? 1 : 0].cells;
    std::size_t words = 0;
    std::size_t numbers = 0;
    bool counting = width() > 2;
    const std::size_t offset = first[0].empty() ? 1 : 0;
    for (std::size_t k = offset; k < width(); ++k) {
      if (k + 1 < width()) counting = counting && first[k] == std::to_string(k - offset);
      if (is_number(first[k])) ++numbers;
      if (!is_number(first[k]) && !is_missing(first[k]) && is_number(second[k])) ++words;
    }
    const bool lone_label =
        std::ranges::count(rows(), first.back(), [](const Record& r) { return r.cells.back(); }) == 1;
    const bool names_label = std::ranges::any_of(
        first, [&](const std::string& cell) { return !is_number(cell) && !label.empty() && cell == label; });
    // What could also be a sample of a third class is a header; what could be one of two classes is data.
    const bool third_class = lone_label && classes_in(width() - 1).size() > 2;
    const bool ends_as_header =
        is_one_of(first.back(), {"label", "class", "target"}) ||
        (counting && (!is_number(first.back()) || first.back() == std::to_string(width() - 1 - offset)));
    const bool only_words = numbers == 0 && !std::ranges::any_of(first, is_missing);
    if (!only_words && words <= numbers && !names_label && !(third_class && ends_as_header)) return;
    header_ = first;
    rows().erase(rows().begin());
    if (rows().empty()) fail(0, "there is a header but no data");
  }

  void choose_columns(const std::string& label) {
    label_ = label.empty() ? usual_label_column() : named_column(label);
    for (std::size_t column = 0; column < width(); ++column) {
      if (column == 0 && label_ != 0 && is_row_name_column()) {
        remarks_ += "; column 1 skipped as row names";
      } else if (column != label_) {
        features_.push_back(column);
      }
    }
    if (features_.empty()) fail(rows().front().line, "a row needs at least one feature and a label");
  }

  bool is_row_name_column() const {
    return !header_.empty() && is_one_of(header_[0], {"", "#", "id", "index", "row", "unnamed: 0"});
  }

  std::size_t usual_label_column() const {
    for (const std::string_view name : {"label", "class", "target", "y"}) {
      for (std::size_t column = 0; column < header_.size(); ++column) {
        // "y" beside "x" is as likely a coordinate.
        if (lowercase(header_[column]) == name && (name != "y" || classes_in(column).size() == 2))
          return column;
      }
    }
    return width() - 1;
  }

  std::size_t named_column(const std::string& label) const {
    const auto named = std::ranges::find(header_, label);
    if (std::ranges::count(header_, label) > 1)
      fail(0, "two columns are called " + in_quotes(label) + "; give a number");
    if (named != header_.end()) return static_cast<std::size_t>(named - header_.begin());
    const long position = Rational::try_parse(label).value_or(0).to_long().value_or(0);
    if (position >= 1 && std::cmp_less_equal(position, width()))
      return static_cast<std::size_t>(position - 1);
    fail(0, fmt::format("there is no column {}; give a name from the header or a number from 1 to {}{}",
                        in_quotes(label), width(), suggestion(label, header_)));
  }

  // A comma in a number is a decimal comma only if no number has a point and some comma cannot be a
  // thousands separator.
  void check_decimal_mark() {
    const Record* with_comma = nullptr;
    std::size_t comma_column = 0;
    bool has_point = false;
    bool certainly_decimal = false;
    for (const Record& record : rows()) {
      for (const std::size_t column : features_) {
        const std::string& cell = record.cells[column];
        has_point = has_point || cell.find('.') != std::string::npos;
        if (cell.find(',') == std::string::npos || !is_number(cell)) continue;
        certainly_decimal = certainly_decimal || !may_be_grouped(cell, ',');
        if (with_comma == nullptr) std::tie(with_comma, comma_column) = std::pair(&record, column);
      }
    }
    if (with_comma == nullptr) return;
    if (has_point || !certainly_decimal) {
      fail(with_comma->line,
           fmt::format("column {} holds {}, whose comma may mark decimals or thousands; save numbers "
                       "with a decimal point and no grouping",
                       column_name(comma_column), in_quotes(with_comma->cells[comma_column])));
    }
    remarks_ += "; decimal commas";
  }

  Rational number(const Record& record, std::size_t column) const {
    const std::string& cell = record.cells[column];
    try {
      return Rational::parse(normalised(cell));
    } catch (const std::invalid_argument& problem) {
      fail(record.line,
           fmt::format("column {} holds {}, which {}", column_name(column), in_quotes(cell), problem.what()));
    }
  }

  static bool same_label(const std::string& a, const std::string& b) {
    return a == b ||
           (is_number(a) && Rational::try_parse(normalised(a)) == Rational::try_parse(normalised(b)));
  }

  // The first three distinct values at most, each with the row where it first appears.
  std::vector<const Record*> classes_in(std::size_t column) const {
    std::vector<const Record*> found;
    for (const Record& record : rows()) {
      const auto same = [&](const Record* seen) {
        return same_label(seen->cells[column], record.cells[column]);
      };
      if (found.size() < 3 && std::ranges::none_of(found, same)) found.push_back(&record);
    }
    return found;
  }

  // The label that becomes -1, then the one that becomes +1.
  std::vector<std::string> two_classes() const {
    std::vector<std::string> classes;
    for (const Record* record : classes_in(label_)) {
      const std::string& cell = record->cells[label_];
      if (is_missing(cell)) {
        fail(record->line,
             fmt::format("the label in column {} is missing ({})", column_name(label_), in_quotes(cell)));
      }
      if (classes.size() == 2) {
        fail(record->line,
             fmt::format("column {} holds a third label, {}, after {} and {}; if the labels are in "
                         "another column, name it with --label",
                         column_name(label_), in_quotes(cell), in_quotes(classes[0]), in_quotes(classes[1])));
      }
      classes.push_back(cell);
    }
    if (classes.size() == 1) return with_absent_class(classes[0]);
    const bool numeric = is_number(classes[0]) && is_number(classes[1]);
    if (numeric ? Rational::parse(normalised(classes[0])) > Rational::parse(normalised(classes[1]))
                : classes[0] > classes[1]) {
      std::swap(classes[0], classes[1]);
    }
    return classes;
  }

  // The paper allows all labels to be equal, but only +1 and -1 then say which they are.
  std::vector<std::string> with_absent_class(const std::string& only) const {
    if (same_label(only, "1") || same_label(only, "-1")) return {"-1", "1"};
    fail(rows().front().line,
         fmt::format("every label in column {} is {}; if the labels are in another column, name it "
                     "with --label",
                     column_name(label_), in_quotes(only)));
  }

  std::string source_;
  std::string name_;
  Delimited table_;
  std::vector<std::string> header_;
  std::size_t label_ = 0;
  std::vector<std::size_t> features_;
  std::string remarks_;
};

}  // namespace

Samples parse_csv(const std::string& text, const std::filesystem::path& path, const std::string& label) {
  return Reader(text, path).read(label);
}

Samples read_csv(const std::filesystem::path& path, const std::string& label) {
  return parse_csv(read_text(path), path, label);
}

}  // namespace bnv
