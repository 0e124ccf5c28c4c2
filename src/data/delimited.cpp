#include "data/delimited.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace bnv {
namespace {

// The delimiter is the first of these that occurs, outside quotes, on most lines. A comma comes after
// the semicolon and the tab because it may be a decimal comma beside them.
char guess_delimiter(std::string_view text) {
  constexpr std::string_view candidates = "\t;|, ";
  std::map<char, std::size_t> lines_with;
  std::size_t lines = 0;
  std::string seen;
  bool in_quotes = false;
  for (std::size_t k = 0; k <= text.size(); ++k) {
    const char c = k < text.size() ? text[k] : '\n';
    if (c == '"') in_quotes = !in_quotes;
    if (in_quotes) continue;
    if (candidates.find(c) != std::string_view::npos && seen.find(c) == std::string::npos) seen += c;
    if (c != '\n' || seen.empty()) continue;
    for (const char delimiter : std::exchange(seen, {})) ++lines_with[delimiter];
    ++lines;
  }
  for (const char candidate : candidates) {
    if (2 * lines_with[candidate] > lines) return candidate;
  }
  return ',';
}

class Splitter {
 public:
  Splitter(std::string_view text, char delimiter, std::string source)
      : rest_(text), stops_{delimiter, '\n'}, source_(std::move(source)) {}

  bool done() const { return rest_.empty(); }

  Record record() {
    Record result{line_};
    if (rest_.starts_with('#') && !(rest_.substr(1).starts_with(stops_[0]) && stops_[0] != ' ')) {
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
    }
    do result.cells.push_back(cell());
    while (take(stops_[0]));
    if (take('\n')) ++line_;
    if (stops_[0] == ' ') std::erase(result.cells, "");
    return result;
  }

 private:
  bool take(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string cell() {
    while (take(' ')) {
    }
    std::string text = take('"') ? rest_of_quoted() : "";
    const std::size_t end = std::min(rest_.find_first_of(stops_), rest_.size());
    text += rest_.substr(0, end);
    rest_.remove_prefix(end);
    return std::string(trimmed(text));
  }

  std::string rest_of_quoted() {
    std::string text;
    while (true) {
      const std::size_t end = rest_.find('"');
      if (end == std::string_view::npos)
        throw InputError({source_, line_}, "a quote opens here and never closes");
      text += rest_.substr(0, end);
      rest_.remove_prefix(end + 1);
      if (!take('"')) break;
      text += '"';
    }
    line_ += static_cast<std::size_t>(std::ranges::count(text, '\n'));
    return text;
  }

  std::string_view rest_;
  std::string stops_;
  std::string source_;
  std::size_t line_ = 1;
};

}  // namespace

Delimited split_delimited(std::string_view text, const std::string& source) {
  const bool declared = text.starts_with("sep=") && text.size() > 5 && text[5] == '\n';  // as Excel writes
  Delimited result{declared ? text[4] : guess_delimiter(text)};
  Splitter splitter(text, result.delimiter, source);
  if (declared) splitter.record();
  while (!splitter.done()) {
    Record record = splitter.record();
    if (std::ranges::all_of(record.cells, &std::string::empty)) continue;
    result.records.push_back(std::move(record));
  }
  return result;
}

}  // namespace bnv
