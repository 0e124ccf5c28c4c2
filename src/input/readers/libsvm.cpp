// The sparse text format of LIBSVM and SVMlight: a line is "label index:value index:value ... # comment".
#include "input/readers/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <utility>

#include "kernel/diagnostics/input_error.hpp"

namespace bnv {
namespace {

// Without its comment.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line.substr(0, line.find('#'));
}

// Empty at the end of the line.
std::string_view take_word(std::string_view& line) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  const auto* start = std::ranges::find_if_not(line, is_blank);
  const auto* end = std::find_if(start, line.end(), is_blank);
  line = {end, line.end()};
  return {start, end};
}

struct Feature {
  std::size_t index = 0;
  std::string_view value;
};

std::optional<Feature> feature_in(std::string_view word) {
  Feature feature;
  const char* end = word.data() + word.size();
  const auto [colon, error] = std::from_chars(word.data(), end, feature.index);
  if (error != std::errc() || colon == end || *colon != ':') return std::nullopt;
  feature.value = {colon + 1, end};
  return feature;
}

class LibsvmReader {
 public:
  LibsvmReader(std::string text, std::string source) : text_(std::move(text)), source_(std::move(source)) {}

  // All but `row`, which needs this reader alive.
  DataSource describe(const DataOptions& options) {
    Labels labels{source_, "the first field"};
    std::string_view rest = text_;
    for (std::size_t number = 1; !rest.empty(); ++number) {
      std::string_view line = take_line(rest);
      const std::string_view label = take_word(line);
      if (label.empty()) continue;
      if (label.find(':') != std::string_view::npos) fail(number, "this line has no label");
      if (label.find(',') != std::string_view::npos)
        fail(number, in_quotes(label) + " is several labels, and a sample may have only one");
      if (lines_.size() == max_samples)
        fail(0, fmt::format("this file is above the limit of {} samples", max_samples));
      labels.values.push_back({std::string(label), number});
      lines_.push_back({number, line});
      for_each_feature(lines_.back(), [&](const Feature& feature) { admit(feature, number, options); });
    }
    if (options.indices) {
      std::tie(first_, last_) = *options.indices;
    } else if (options.patches > std::size_t{1}) {
      fail(0, fmt::format("a libsvm file omits zeros, so where its patches start is unknown; give its first "
                          "and last index, as in --indices {}-{}",
                          first_, last_));
    }
    return {.rows = lines_.size(),
            .width = last_ + 1 - first_,
            .labels = std::move(labels),
            .layout = fmt::format("libsvm format with indices {} to {}", first_, last_)};
  }

  RationalVector row(std::size_t position) const {
    const Line& line = lines_[position];
    RationalVector numbers(last_ + 1 - first_);
    std::vector<bool> seen(numbers.size());
    for_each_feature(line, [&](const Feature& feature) {
      const std::size_t column = feature.index - first_;
      if (seen[column]) fail(line.number, fmt::format("index {} occurs twice", feature.index));
      seen[column] = true;
      try {
        numbers[column] = Rational::parse(feature.value);
      } catch (const std::invalid_argument& problem) {
        fail(line.number, fmt::format("index {} holds {}, which {}", feature.index, in_quotes(feature.value),
                                      problem.what()));
      }
    });
    return numbers;
  }

 private:
  struct Line {
    std::size_t number = 0;
    std::string_view features;
  };

  [[noreturn]] void fail(std::size_t line, const std::string& cause) const {
    throw InputError({source_, line}, cause);
  }

  template <class Visit>
  void for_each_feature(Line line, Visit visit) const {
    for (auto word = take_word(line.features); !word.empty(); word = take_word(line.features)) {
      if (word.starts_with("qid:")) continue;  // groups samples for ranking
      const std::optional<Feature> feature = feature_in(word);
      if (!feature) fail(line.number, "expected index:value, but found " + in_quotes(word));
      visit(*feature);
    }
  }

  void admit(const Feature& feature, std::size_t line, const DataOptions& options) {
    if (feature.index > max_row_length)
      fail(line,
           fmt::format("index {} is above the limit of {} numbers a row", feature.index, max_row_length));
    if (options.indices &&
        (feature.index < options.indices->first || feature.index > options.indices->second))
      fail(line, fmt::format("index {} lies outside --indices", feature.index));
    first_ = std::min(first_, feature.index);
    last_ = std::max(last_, feature.index);
  }

  std::string text_;  // which the lines point into
  std::string source_;
  std::vector<Line> lines_;
  std::size_t first_ = 1;
  std::size_t last_ = 0;
};

}  // namespace

bool is_libsvm(std::string_view text) {
  constexpr std::size_t sampled_lines = 100;
  std::size_t lines = 0;
  std::size_t sparse = 0;
  while (!text.empty() && lines < sampled_lines) {
    std::string_view line = take_line(text);
    const bool has_delimiter = take_word(line).find_first_of(",;|") != std::string_view::npos;
    std::string_view word = take_word(line);
    if (word.starts_with("qid:")) word = take_word(line);
    if (word.empty() && !has_delimiter) continue;
    ++lines;
    const std::optional<Feature> feature = feature_in(word);
    // A time of day in a table is followed by its other cells.
    if (feature && feature->value.find_first_of(":;|") == std::string_view::npos &&
        std::ranges::count(feature->value, ',') <= 1)
      ++sparse;
  }
  return 2 * sparse >= lines && sparse > 0;
}

DataSource libsvm_source(std::string text, const std::string& source, const DataOptions& options) {
  const auto reader = std::make_shared<LibsvmReader>(std::move(text), source);
  DataSource input = reader->describe(options);
  input.row = [reader](std::size_t position) { return reader->row(position); };
  return input;
}

}  // namespace bnv
