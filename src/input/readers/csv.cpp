#include "input/readers/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "input/readers/cells.hpp"
#include "kernel/diagnostics/input_error.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

// In fewer rows, a feature too often counts up or takes two values by chance.
constexpr std::size_t rows_to_suspect_an_index = 4;
constexpr std::size_t rows_to_suspect_labels = 8;

bool is_unnamed(const std::string& heading) { return heading.empty() || heading.starts_with("Unnamed: "); }

class CsvReader {
 public:
  CsvReader(std::string text, std::string source, DataOptions options)
      : text_(std::move(text)),
        quotes_empty_heading_(text_.starts_with(R"("")")),
        source_(std::move(source)),
        options_(std::move(options)) {}

  // All but `row`, which needs this reader alive.
  DataSource describe(bool has_labels) {
    Delimited table = split_delimited(text_, source_);
    const char delimiter = table.delimiter;
    table_ = find_cell_table(std::move(table), source_, options_);
    choose_columns(has_labels);
    mark_ = options_.decimal ? *options_.decimal : decimal_mark(delimiter);
    DataSource input{.rows = table_.rows.size(),
                     .width = features_.size(),
                     .layout = table_.header.empty() ? "no header" : "a header",
                     .remarks = table_.remarks + (mark_ == ',' ? "; decimal commas" : "")};
    if (!label_) return input;
    Labels labels{source_, "column " + column_name(*label_), {}, guessed_};
    for (const Record& record : table_.rows)
      labels.values.push_back({std::string(record.cells[*label_]), record.line});
    input.labels = std::move(labels);
    return input;
  }

  RationalVector row(std::size_t index) const {
    RationalVector numbers;
    numbers.reserve(features_.size());
    for (const std::size_t column : features_) {
      const Cell cell{&table_.rows[index], column};
      try {
        numbers.push_back(cell_number(cell.text(), mark_));
      } catch (const std::invalid_argument& problem) {
        fail(cell, problem.what() + advice(cell));
      }
    }
    return numbers;
  }

 private:
  struct Cell {
    const Record* record = nullptr;
    std::size_t column = 0;

    explicit operator bool() const { return record != nullptr; }
    std::string_view text() const { return record->cells[column]; }
  };

  [[noreturn]] void fail(const std::string& cause) const { throw InputError({source_}, cause); }

  [[noreturn]] void fail(const Cell& cell, const std::string& which) const {
    throw InputError(
        {source_, cell.record->line},
        fmt::format("column {} holds {}, which {}", column_name(cell.column), in_quotes(cell.text()), which));
  }

  std::string advice(const Cell& cell) const {
    if (!is_word(cell.text())) return {};
    const bool words_below = is_word(table_.rows.back().cells[cell.column]);
    if (words_below) return "; name the label column with --label, and leave out others with --ignore";
    return cell.record == table_.rows.data() && table_.header.empty() ? "; for a header, give --header yes"
                                                                      : "";
  }

  std::string heading(std::size_t column) const { return table_.header.empty() ? "" : table_.header[column]; }
  std::size_t column_number(std::size_t column) const { return table_.margin + column + 1; }

  std::string column_name(std::size_t column) const {
    return heading(column).empty() ? std::to_string(column_number(column)) : in_quotes(heading(column));
  }

  std::size_t named_column(const std::string& name) const {
    const std::vector<std::string>& header = table_.header;
    const auto named = static_cast<std::size_t>(std::ranges::find(header, name) - header.begin());
    if (std::ranges::count(header, name) > 1)
      fail("two columns are called " + in_quotes(name) + "; give a number");
    const long position = Rational::try_parse(name).value_or(0).to_long().value_or(0);
    const std::size_t last = column_number(table_.width() - 1);
    const bool is_position = std::cmp_greater(position, table_.margin) && std::cmp_less_equal(position, last);
    if (named < header.size()) return named;
    if (is_position) return static_cast<std::size_t>(position) - column_number(0);
    fail(fmt::format("there is no column {}; give a name from the header or a number from {} to {}{}",
                     in_quotes(name), column_number(0), last, suggestion(name, header)));
  }

  void choose_columns(bool has_labels) {
    std::vector<bool> ignored(table_.width());
    for (const std::string& name : options_.ignore) {
      if (name != "none") ignored[named_column(name)] = true;
    }
    if (!options_.label.empty()) label_ = named_column(options_.label);
    if (label_ && ignored[*label_]) fail("--ignore leaves out the column that --label names");
    std::vector<std::string> skipped;
    for (std::size_t column = 0; column < table_.width(); ++column) {
      if (column == label_) continue;
      if (ignored[column] || is_blank(column)) {
        skipped.push_back(column_name(column));
      } else if (holds_row_names(column)) {
        table_.remarks += fmt::format("; column {} skipped as row names", column_name(column));
      } else {
        features_.push_back(column);
      }
    }
    if (!skipped.empty()) table_.remarks += "; without column " + shortened(joined(skipped, ", "), 200);
    if (!label_ && !features_.empty()) find_label(has_labels);
    if (features_.empty()) fail("a row needs at least one feature and a label");
  }

  bool is_blank(std::size_t column) const {
    return heading(column).empty() &&
           std::ranges::all_of(table_.rows, [&](const Record& row) { return row.cells[column].empty(); });
  }

  bool keeps_every_column() const { return std::ranges::count(options_.ignore, "none") > 0; }

  // Several empty headings are a matrix from R, which quotes them, or the levels of a pandas index, which
  // hold names and come before named features.
  bool starts_unnamed_matrix(std::size_t column, bool holds_names) const {
    if (!heading(column).empty() || !heading(column + 1).empty() || table_.counts_rows(column)) return false;
    return quotes_empty_heading_ || !holds_names || heading(table_.width() - 2).empty();
  }

  // An index that is taken for a feature changes every verdict, and so does the reverse.
  bool holds_row_names(std::size_t column) const {
    if (keeps_every_column()) return false;
    const bool leading = features_.empty() && column + 1 < table_.width();
    const bool named_so = is_identifier_name(heading(column));
    const auto every_cell = [&](bool (*is_right)(std::string_view)) {
      return std::ranges::all_of(table_.rows, [&](const Record& row) { return is_right(row.cells[column]); });
    };
    const auto is_name = [](std::string_view cell) {
      return !looks_numeric(cell) || cell.find_first_of(".,") == std::string_view::npos;
    };
    const bool unnamed = leading && !table_.header.empty() && is_unnamed(heading(column)) &&
                         !starts_unnamed_matrix(column, every_cell(is_name));
    const bool is_long = table_.rows.size() >= rows_to_suspect_an_index;
    if (named_so || unnamed) {
      if (every_cell(is_name) && (unnamed || table_.has_distinct_cells(column))) return true;
    } else if (leading && table_.rows.size() > 2 && !is_label_name(heading(column)) && every_cell(is_word)) {
      return table_.has_distinct_cells(column);
    } else if (lowercase(heading(column)).ends_with("id") || (leading && heading(column) == "X")) {
      // "customerid", but also "lipid"; and R's name for the row names of a table that it has read.
      if (!is_long || !every_cell(is_name) || !table_.has_distinct_cells(column)) return false;
    } else if (!leading || !is_long || !table_.counts_rows(column)) {
      return false;
    }
    const std::string others = options_.ignore.empty() ? "" : printable(joined(options_.ignore, ",")) + ",";
    fail(
        fmt::format("column {0} may be an index or a feature; give --ignore {1}{0} to leave it out, or "
                    "--ignore {1}none to keep it",
                    column_name(column), others));
  }

  [[noreturn]] void two_candidates(std::size_t a, std::size_t b) const {
    fail(fmt::format("the labels may be in column {} or in column {}; name one with --label", column_name(a),
                     column_name(b)));
  }

  std::optional<std::size_t> column_headed_as_labels() const {
    std::optional<std::size_t> found;
    for (const std::size_t column : features_) {
      if (!is_label_name(heading(column))) continue;
      if (found) two_candidates(*found, column);
      found = column;
    }
    for (const std::size_t column : features_) {
      // "y" beside "x" is as likely a coordinate.
      if (!found && lowercase(heading(column)) == "y" && could_be_labels(column)) found = column;
    }
    return found;
  }

  bool could_be_labels(std::size_t column) const {
    if (options_.classes.empty()) return table_.first_values(column).size() == 2;
    return std::ranges::all_of(options_.classes, [&](const std::string& name) {
      return std::ranges::any_of(table_.rows,
                                 [&](const Record& row) { return same_label(row.cells[column], name); });
    });
  }

  // pandas appends these after the labels.
  bool are_dummies(std::size_t a, std::size_t b) const {
    const auto holds_booleans = [&](std::size_t column) {
      return is_boolean(table_.rows.back().cells[column]);
    };
    const std::size_t stem = heading(b).rfind('_');
    const bool share_a_stem =
        stem != std::string::npos && heading(a).starts_with(heading(b).substr(0, stem + 1));
    return (holds_booleans(a) && holds_booleans(b)) ||
           (share_a_stem && table_.first_values(a).size() == 2 && table_.first_values(b).size() == 2);
  }

  void find_label(bool has_labels) {
    const std::optional<std::size_t> headed = column_headed_as_labels();
    if (!has_labels) {
      if (!headed || keeps_every_column()) return;
      fail("column " + column_name(*headed) + " seems to hold labels too; leave out --labels, or give " +
           "--ignore with this column or with none");
    }
    // Labels stand first about as often as last, and "y" may be a coordinate. Words are no feature.
    const std::size_t last = features_.back();
    const std::size_t rival = headed.value_or(features_.front());
    const bool settled = headed && (is_label_name(heading(*headed)) || *headed == last);
    if (!settled && features_.size() > 1 && are_dummies(features_[features_.size() - 2], last))
      fail("column " + column_name(last) +
           " seems to be a dummy variable; name the label column with --label");
    const bool last_is_words = is_word(table_.rows.back().cells[last]);
    if (!settled && !last_is_words && rival != last && table_.rows.size() >= rows_to_suspect_labels &&
        could_be_labels(rival) && could_be_labels(last))
      two_candidates(rival, last);
    label_ = headed && (settled || !last_is_words) ? *headed : last;
    guessed_ = label_ != headed;
    std::erase(features_, *label_);
  }

  // The first cell that each mark alone can read, and the first that both read differently.
  struct MarkEvidence {
    Cell only;
    Cell either;  // with this mark in it, which may group thousands: "1,234"
    bool grouped = false;
  };

  static void weigh(const Cell& cell, MarkEvidence& point, MarkEvidence& comma) {
    const bool has_comma = cell.text().find(',') != std::string_view::npos;
    if (!has_comma && point.only) return;
    const bool has_point = cell.text().find('.') != std::string_view::npos;
    if ((!has_comma && !has_point) || !looks_numeric(cell.text())) return;
    const bool as_point = plain_number(cell.text(), '.').has_value();
    const bool as_comma = plain_number(cell.text(), ',').has_value();
    if (as_point && as_comma) {
      MarkEvidence& evidence = has_comma ? comma : point;
      if (!evidence.either) evidence.either = cell;
    } else if (as_point || as_comma) {
      MarkEvidence& evidence = as_point ? point : comma;
      if (!evidence.only) evidence.only = cell;
      evidence.grouped = evidence.grouped || (as_point ? has_comma : has_point);
    }
  }

  char decimal_mark(char delimiter) const {
    // Spares a large plain file the scan. Where commas delimit, only a quoted cell can hold one.
    if (delimiter != ';' && text_.find(delimiter == ',' ? '"' : ',') == std::string::npos) return '.';
    MarkEvidence point;
    MarkEvidence comma;
    for (const Record& record : table_.rows) {
      for (const std::size_t column : features_) weigh({&record, column}, point, comma);
    }
    if (point.only && comma.only)
      fail(comma.only, fmt::format("has a decimal comma, but line {} has a decimal point in {}; use one mark",
                                   point.only.record->line, in_quotes(point.only.text())));
    // Semicolons suggest a language in which points group thousands.
    Cell open = comma.only || point.grouped ? Cell() : comma.either;
    if (!open && !point.only && !comma.grouped && (comma.only || delimiter == ';')) open = point.either;
    if (open)
      fail(open, "may have decimals or thousands; give the decimal mark with --decimal point or comma");
    return comma.only ? ',' : '.';
  }

  std::string text_;  // which the cells point into
  bool quotes_empty_heading_;
  std::string source_;
  DataOptions options_;
  CellTable table_;
  std::optional<std::size_t> label_;
  bool guessed_ = false;
  std::vector<std::size_t> features_;
  char mark_ = '.';
};

}  // namespace

DataSource csv_source(std::string text, const std::string& source, const DataOptions& options,
                      bool has_labels) {
  const auto reader = std::make_shared<CsvReader>(std::move(text), source, options);
  DataSource input = reader->describe(has_labels);
  input.row = [reader](std::size_t index) { return reader->row(index); };
  return input;
}

}  // namespace bnv
