#include "input/readers/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <unordered_set>
#include <utility>

#include "input/readers/cells.hpp"
#include "kernel/diagnostics/input_error.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

using Cells = std::span<const std::string_view>;

// Where the last cell that is not empty ends.
std::size_t extent(const Record& record) {
  std::size_t end = record.cells.size();
  while (record.cells[end - 1].empty()) --end;
  return end;
}

bool has_one_cell(const Record& record) {
  return std::ranges::all_of(Cells(record.cells).first(extent(record) - 1), &std::string_view::empty);
}

bool has_number(const Record& record) { return std::ranges::any_of(record.cells, looks_numeric); }

// One cell of words. A sample that was typed with another delimiter starts and goes on with numbers.
bool is_title(const Record& record) {
  const std::string_view text = record.cells[extent(record) - 1];
  const std::size_t cut = text.find_first_of(",;|\t");
  return has_one_cell(record) && !looks_numeric(text.substr(0, cut)) &&
         (cut == std::string_view::npos || !looks_numeric(text.substr(cut + 1, 1)));
}

bool counts_from(Cells cells, std::size_t first) {
  return std::ranges::all_of(cells, [&](std::string_view cell) { return cell == std::to_string(first++); });
}

// As pandas heads frames that were joined side by side: 0, 1, 2, 0. Returns the length of the longest run, or
// 0 if the cells are not several such runs.
std::size_t longest_counting_run(Cells cells) {
  std::size_t longest = 0;
  std::size_t run = 0;
  for (const std::string_view cell : cells) {
    if (cell == "0") run = 0;
    if (cell != std::to_string(run)) return 0;
    longest = std::max(longest, ++run);
  }
  return longest < cells.size() ? longest : 0;
}

// Above three columns parted by blanks, "# label is last" and "# label age size" look alike, and only the
// words tell the title from the header. A line that this takes for a title is still refused if, as a header,
// it would fit.
bool reads_as_a_sentence(const std::vector<std::string>& words) {
  constexpr std::array<std::string_view, 16> joining{"the", "is",   "are", "of", "and", "in",   "with", "for",
                                                     "by",  "from", "has", "as", "per", "each", "then", "to"};
  return std::ranges::any_of(
      words, [&](const std::string& word) { return std::ranges::count(joining, lowercase(word)) > 0; });
}

// Runs of blanks count as one delimiter.
std::vector<std::string> split_names(std::string_view text, char delimiter) {
  std::vector<std::string> names;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(delimiter, start), text.size());
    std::string name(trimmed(text.substr(start, end - start)));
    std::erase(name, '"');
    if (!name.empty() || delimiter != ' ') names.push_back(std::move(name));
    start = end + 1;
  }
  while (!names.empty() && names.back().empty()) names.pop_back();
  return names;
}

class CellTableFinder {
 public:
  CellTableFinder(Delimited table, std::string source, const DataOptions& options)
      : table_{.rows = std::move(table.records)},
        delimiter_(table.delimiter),
        comments_(table.comments),
        lines_above_(std::move(table.top_comments)),
        source_(std::move(source)),
        options_(options) {}

  CellTable find() {
    drop_titles();
    name_the_row_names();
    trim_to_width();
    const bool has_header_above =
        options_.header != false && !has_sparse_header_ && !has_header_words() && take_header_from_above();
    if (!has_header_above && (options_.header ? *options_.header : starts_with_header())) {
      table_.header.assign(rows().front().cells.begin(), rows().front().cells.end());
      rows().erase(rows().begin());
      if (rows().empty()) fail(0, "there is a header but no data");
      refuse_second_header();
    }
    if (comments_ > 0) table_.remarks += fmt::format("; # comments skipped ({})", comments_);
    return std::move(table_);
  }

 private:
  std::vector<Record>& rows() { return table_.rows; }

  [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
    throw InputError({source_, line}, cause);
  }

  // Above a header of words anything may stand that has not the table's width; otherwise only titles.
  std::vector<Record>::iterator top_of_table() {
    const auto untitled = std::ranges::find_if_not(rows(), is_title);
    if (untitled == rows().end()) return untitled;
    const std::size_t width = extent(rows().back());
    const auto is_as_wide = [&](const Record& record) { return extent(record) == width; };
    const auto header = std::find_if(untitled, rows().end(), is_as_wide);
    const bool is_header = header + 1 < rows().end() && !has_number(*header) && has_number(header[1]);
    return is_header && header - untitled <= most_title_rows ? header : untitled;
  }

  // R leaves the columns of a matrix unnamed: "","","y".
  bool is_sparse_header(const Record& record, const Record& below) const {
    const std::string_view name = record.cells[extent(record) - 1];
    return options_.header != false && record.cells.size() == below.cells.size() && record.cells.size() > 1 &&
           std::ranges::count_if(below.cells, is_word) < 2 && has_number(below) &&
           (is_label_name(name) || name == "y" || name == options_.label ||
            extent(record) == record.cells.size());
  }

  // pandas writes a row for each level of its column names, and the first then repeats itself.
  void refuse_second_header() const {
    const Record& second = table_.rows.front();
    const bool repeats = std::ranges::adjacent_find(table_.header) != table_.header.end() &&
                         !table_.header[table_.header.size() / 2].empty();
    if (repeats && !has_number(second))
      fail(second.line, "this looks like a second row of headings; join them into one row");
    if (repeats && !options_.header && longest_counting_run(second.cells) > 1)
      fail(second.line,
           "this may be a second row of headings; join them into one row, or give --header yes if it is a "
           "sample");
  }

  void drop_titles() {
    auto top = top_of_table();
    if (top == rows().end()) fail(0, "there is no row with a feature and a label");
    if (top != rows().begin() && is_sparse_header(top[-1], *top)) {
      --top;
      has_sparse_header_ = true;
    }
    if (top != rows().begin()) table_.remarks += fmt::format("; the text above line {} skipped", top->line);
    for (const Record& title : std::span(rows().begin(), top)) {
      if (!has_one_cell(title)) continue;
      lines_above_.push_back({title.line, {title.cells[extent(title) - 1]}});
      title_lines_.insert(title.line);
    }
    rows().erase(rows().begin(), top);
  }

  [[noreturn]] void refuse_header_or_title(const Record& line) const {
    fail(line.line, "this line may be a header or a title; say which with --header yes or no");
  }

  // Whether, as a header, the names would mark a column that does look like labels or like an index.
  bool fits_label_or_index(const std::vector<std::string>& names) const {
    for (std::size_t k = 0; k < names.size(); ++k) {
      const bool labels = k + 1 < names.size() && (is_label_name(names[k]) || names[k] == "y") &&
                          table_.first_values(k).size() == 2;
      if (labels || (is_identifier_name(names[k]) && table_.has_distinct_cells(k))) return true;
    }
    return false;
  }

  // NumPy writes a header as a comment, with whatever delimiter its user typed. A line of words, parted by
  // blanks as the table is not, is more likely a title; that matters only if it would move the labels.
  bool take_header_from_above() {
    const Cells sample = rows().front().cells;
    std::ranges::sort(lines_above_, std::greater(), &Record::line);
    for (auto above = lines_above_.begin(); above != lines_above_.end(); ++above) {
      const std::string_view text = above->cells.front();
      const std::size_t mark = text.find_first_of(",;\t|");
      const std::vector<std::string> names =
          split_names(text, mark == std::string_view::npos ? ' ' : text[mark]);
      if (names.size() != sample.size()) {
        if (mark == std::string_view::npos || names.size() < 3 || std::ranges::none_of(names, is_label_name))
          continue;
        fail(above->line, fmt::format("this line looks like a header, but has {} names for {} columns; mend "
                                      "it, or give --header no",
                                      names.size(), sample.size()));
      }
      const auto heads_a_number = [&](const std::string& name) {
        return is_word(name) && looks_numeric(sample[static_cast<std::size_t>(&name - names.data())]);
      };
      if (std::ranges::none_of(names, heads_a_number) && !is_label_name(names.back())) continue;
      if (mark == std::string_view::npos && !options_.header && reads_as_a_sentence(names)) {
        if (fits_label_or_index(names)) refuse_header_or_title(*above);
        continue;
      }
      if (mark == std::string_view::npos && delimiter_ != ' ' && !options_.header) {
        const auto matters = [&](const std::string& name) {
          return is_identifier_name(name) || (&name != &names.back() && (is_label_name(name) || name == "y"));
        };
        if (std::ranges::none_of(names, matters)) continue;
        refuse_header_or_title(*above);
      }
      table_.header = names;
      table_.remarks += fmt::format("; line {} taken as the header", above->line);
      if (!title_lines_.contains(above->line)) --comments_;
      return true;
    }
    return false;
  }

  // R writes no heading above its row names.
  void name_the_row_names() {
    Record& first = rows().front();
    const auto is_one_longer = [&](const Record& record) { return extent(record) == first.cells.size() + 1; };
    if (options_.header == false || rows().size() < 3 || has_number(first) ||
        !std::all_of(rows().begin() + 1, rows().end(), is_one_longer))
      return;
    CellTable names;
    for (const Record& record : std::span(rows()).subspan(1))
      names.rows.push_back({record.line, {record.cells[0]}});
    if (names.has_distinct_cells(0)) first.cells.insert(first.cells.begin(), std::string_view());
  }

  void trim_to_width() {
    const Record& model = rows().size() > 1 && extent(rows()[1]) > extent(rows()[0]) ? rows()[1] : rows()[0];
    const std::size_t width = extent(model);
    table_.margin = width;
    for (const Record& record : rows()) {
      if (record.cells.size() < width || extent(record) > width)
        fail(record.line,
             fmt::format("this row has {} columns, but line {} has {}", extent(record), model.line, width));
      const auto start = std::ranges::find_if_not(record.cells, &std::string_view::empty);
      table_.margin = std::min(table_.margin, static_cast<std::size_t>(start - record.cells.begin()));
    }
    for (Record& record : rows()) {
      record.cells.resize(width);
      record.cells.erase(record.cells.begin(), record.cells.begin() + static_cast<long>(table_.margin));
    }
  }

  // Whether the first row's cell would be a third class of its own.
  bool stands_apart(std::size_t column) const {
    const std::string_view cell = table_.rows.front().cells[column];
    return table_.first_values(column, 1).size() >= 2 &&
           std::none_of(table_.rows.begin() + 1, table_.rows.end(),
                        [&](const Record& record) { return same_label(record.cells[column], cell); });
  }

  // A first row with a bad cell among numbers is a sample, and an error.
  bool has_header_words() const {
    const Cells first = table_.rows.front().cells;
    const Cells second = table_.rows[table_.rows.size() > 1 ? 1 : 0].cells;
    long words = 0;
    for (std::size_t k = 0; k < first.size(); ++k) {
      const bool names_label = is_label_name(first[k]) || first[k] == options_.label;
      if (names_label && is_word(first[k]) && (first[k] == options_.label || stands_apart(k))) return true;
      if (is_word(first[k]) && looks_numeric(second[k])) ++words;
    }
    const long numbers = std::ranges::count_if(first, looks_numeric);
    if (numbers == 0) return words > 0 || std::ranges::all_of(first, is_word);
    return words > numbers && stands_apart(first.size() - 1);
  }

  // pandas heads unnamed columns 0, 1, 2, ..., which could also be a sample.
  bool starts_with_header() const {
    if (has_sparse_header_ || has_header_words()) return true;
    const Cells first = table_.rows.front().cells;
    const bool indexed = first[0].empty();
    const Cells names = first.subspan(looks_numeric(first[0]) ? 0 : 1);
    if (names.size() < 2 || (first.size() == 2 && table_.rows.size() < 4)) return false;
    const bool third_class = options_.label.empty() && stands_apart(first.size() - 1);
    if (is_word(names.back()))
      return first.size() > 2 && third_class && counts_from(names.first(names.size() - 1), 0);
    const bool above_decimals = table_.rows.back().cells[indexed ? 1 : 0].find('.') != std::string_view::npos;
    const bool is_joined = longest_counting_run(names) > (above_decimals && names[1] == "1" ? 1 : 2);
    if (!is_joined && !counts_from(names, 0) && !(names.size() > 3 && counts_from(names, 1))) return false;
    if (indexed || third_class) return true;
    fail(table_.rows.front().line,
         "this row counts the columns, so it may be a header or a sample; say which with --header yes or no");
  }

  static constexpr long most_title_rows = 100;

  CellTable table_;
  bool has_sparse_header_ = false;
  char delimiter_;
  std::size_t comments_;
  std::vector<Record> lines_above_;  // comments and titles, each as one cell
  std::unordered_set<std::size_t> title_lines_;
  std::string source_;
  const DataOptions& options_;
};

}  // namespace

std::vector<std::string_view> CellTable::first_values(std::size_t column, std::size_t from_row) const {
  std::vector<std::string_view> found;
  for (std::size_t i = from_row; i < rows.size() && found.size() < 3; ++i) {
    const std::string_view cell = rows[i].cells[column];
    if (std::ranges::count(found, cell) > 0) continue;
    if (std::ranges::none_of(found, [&](std::string_view seen) { return same_label(seen, cell); }))
      found.push_back(cell);
  }
  return found;
}

bool CellTable::has_distinct_cells(std::size_t column) const {
  std::unordered_set<std::string_view> seen;
  return std::ranges::all_of(rows,
                             [&](const Record& record) { return seen.insert(record.cells[column]).second; });
}

bool CellTable::counts_rows(std::size_t column) const {
  const std::optional<Rational> first = any_number(rows.front().cells[column]);
  if (!first || !first->is_integer() || first->sign() < 0) return false;
  long position = 0;
  return std::ranges::all_of(
      rows, [&](const Record& record) { return any_number(record.cells[column]) == *first + position++; });
}

CellTable find_cell_table(Delimited table, const std::string& source, const DataOptions& options) {
  return CellTableFinder(std::move(table), source, options).find();
}

}  // namespace bnv
