#include "input/readers/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "input/readers/cells.hpp"
#include "kernel/diagnostics/input_error.hpp"
#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

// Room for titles, a header, labels and row names. The exact limits are checked once those are known.
constexpr std::size_t margin = 1000;

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool delimits(char c, char delimiter) { return c == delimiter || (delimiter == ' ' && c == '\t'); }

std::string_view without_padding(std::string_view cell) {
  constexpr std::string_view hard_space = "\u00a0";
  const auto is_plain = [](char c) { return c > ' ' && c < '\x7F'; };
  if (cell.empty() || (is_plain(cell.front()) && is_plain(cell.back()))) return cell;
  cell = trimmed(cell);
  while (cell.starts_with(hard_space)) cell = trimmed(cell.substr(hard_space.size()));
  while (cell.ends_with(hard_space)) cell = trimmed(cell.substr(0, cell.size() - hard_space.size()));
  return cell;
}

// The numbers that this delimiter sets apart in a line.
std::size_t numbers_between(std::string_view line, char delimiter) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (const char c : trimmed(line)) {
    if (c == '"') {
      quoted = !quoted;
    } else if (!quoted && delimits(c, delimiter)) {
      cells.emplace_back();
    } else {
      cells.back() += c;
    }
  }
  if (cells.size() == 1) return 0;
  return static_cast<std::size_t>(std::ranges::count_if(cells, [](const std::string& cell) {
    const std::string_view text = trimmed(cell);
    return looks_numeric(text) && !text.ends_with(',') &&
           (plain_number(text, '.') || plain_number(text, ','));
  }));
}

// The delimiter that sets apart the most numbers at the top of the file. A comma may be a decimal comma,
// so it loses a tie; blanks may pad cells or group thousands, so they are the last resort.
char guess_delimiter(std::string_view text) {
  constexpr std::size_t sampled_lines = 200;
  constexpr std::size_t sampled_width = 1000;
  struct Score {
    char delimiter;
    std::size_t numbers = 0;
    std::size_t lines = 0;
  };
  std::vector<Score> scores{{'\t'}, {';'}, {'|'}, {','}, {' '}};
  for (std::size_t seen = 0; seen < sampled_lines && !text.empty();) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.empty() || line.starts_with('#')) continue;
    ++seen;
    for (Score& score : scores) {
      const std::size_t numbers = numbers_between(line.substr(0, sampled_width), score.delimiter);
      score.numbers += numbers;
      score.lines += numbers > 0 ? 1 : 0;
    }
  }
  const Score& best = *std::ranges::max_element(scores.begin(), scores.end() - 1, {}, &Score::numbers);
  const Score& blanks = scores.back();
  if (blanks.lines > 2 * best.lines || (best.delimiter == ',' && blanks.numbers >= 2 * best.numbers))
    return ' ';
  return best.numbers > 0 ? best.delimiter : ',';
}

class Splitter {
 public:
  Splitter(std::string& text, char delimiter, std::string source)
      : text_(text), delimiter_(delimiter), source_(std::move(source)) {}

  bool done() const { return at_ == text_.size(); }

  // "#" alone heads a column, and "#N/A" is a cell that must not vanish with its row.
  bool at_comment() const {
    if (text_[at_] != '#') return false;
    const std::string_view first = view(at_, end_of_cell());
    return first == "#" ? delimiter_ == ' ' || text_[at_ + 1] != delimiter_ : !is_missing(first);
  }

  // Returns the line as one cell.
  Record skip_line() {
    const std::size_t start = std::exchange(at_, std::min(text_.find('\n', at_), text_.size()));
    Record skipped{line_, {view(start, at_)}};
    if (take('\n')) ++line_;
    return skipped;
  }

  Record record() {
    Record result{line_};
    result.cells.reserve(usual_width_);
    while (true) {
      while (is_blank(text_[at_]) && (text_[at_] != delimiter_ || delimiter_ == ' ')) ++at_;
      const bool at_end = done() || text_[at_] == '\n';
      if (!at_end || delimiter_ != ' ') result.cells.push_back(cell());
      if (result.cells.size() > max_row_length + margin)
        fail(fmt::format("this row is above the limit of {} numbers", max_row_length));
      if (done() || text_[at_] == '\n') break;
      ++at_;
    }
    skip_line();
    usual_width_ = result.cells.size();
    return result;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw InputError({source_, line_}, cause); }
  std::string_view view(std::size_t from, std::size_t to) const { return {text_.data() + from, to - from}; }

  bool take(char c) {
    if (done() || text_[at_] != c) return false;
    ++at_;
    return true;
  }

  std::size_t end_of_cell() const {
    std::size_t end = at_;
    while (end < text_.size() && text_[end] != '\n' && !delimits(text_[end], delimiter_)) ++end;
    return end;
  }

  std::string_view cell() {
    if (take('"')) return rest_of_quoted();
    const std::size_t start = std::exchange(at_, end_of_cell());
    return without_padding(view(start, at_));
  }

  std::string_view rest_of_quoted() {
    const std::size_t start = at_;
    std::size_t end = at_;
    while (!take('"') || text_[at_] == '"') {
      if (done()) fail("a quote opens here and never closes");
      text_[end++] = text_[at_++];
    }
    const std::size_t line_breaks = static_cast<std::size_t>(std::ranges::count(view(start, end), '\n'));
    const std::size_t stop = end_of_cell();
    // Two stray quotes would otherwise swallow the rows between them.
    if (line_breaks > 0 && !trimmed(view(at_, stop)).empty())
      fail("a quote opens here and closes in the middle of a cell on a later line");
    while (at_ < stop) text_[end++] = text_[at_++];
    line_ += line_breaks;
    return without_padding(view(start, end));
  }

  std::string& text_;
  char delimiter_;
  std::string source_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  std::size_t usual_width_ = 0;
};

}  // namespace

Delimited split_delimited(std::string& text, const std::string& source) {
  const bool declared = text.starts_with("sep=") && text.size() > 5 && text[5] == '\n';  // as Excel writes
  Delimited result{declared ? text[4] : guess_delimiter(text)};
  Splitter splitter(text, result.delimiter, source);
  if (declared) splitter.skip_line();
  bool has_samples = false;
  while (!splitter.done()) {
    if (splitter.at_comment()) {
      Record comment = splitter.skip_line();
      std::string_view& words = comment.cells.front();
      words = trimmed(words.substr(std::min(words.find_first_not_of('#'), words.size())));
      if (!has_samples && result.comments < margin) result.top_comments.push_back(std::move(comment));
      ++result.comments;
      continue;
    }
    Record record = splitter.record();
    if (std::ranges::all_of(record.cells, &std::string_view::empty)) continue;
    if (result.records.size() == max_samples + margin)
      throw InputError({source}, fmt::format("this file is above the limit of {} samples", max_samples));
    has_samples = has_samples || std::ranges::any_of(record.cells, looks_numeric);
    result.records.push_back(std::move(record));
  }
  return result;
}

}  // namespace bnv
