#include "input/readers/data_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "input/readers/formats.hpp"
#include "support/io/files.hpp"

namespace bnv {
namespace {

std::string text_of(InputFile file, const DataOptions& options) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> containers{
      {{"PK\x03\x04", "a zip archive, such as .npz or .xlsx; save the data as .npy or CSV"},
       {"\xD0\xCF\x11\xE0", "an .xls workbook; save the sheet as CSV"},
       {"\x1F\x8B", "compressed; unpack it with gunzip"},
       {"BZh91AY", "compressed; unpack it with bunzip2"},
       {"\xFD\x37zXZ", "compressed; unpack it with unxz"}}};
  for (const auto& [signature, what] : containers) {
    if (file.bytes.starts_with(signature))
      throw InputError({file.path.string()}, "this file is " + std::string(what));
  }
  const std::string bytes = std::move(file.bytes);
  return decode_text(
      bytes, file.path.string(), options.encoding.value_or("UTF-8"),
      "name the file's encoding with --encoding, or a scenario's key encoding, as in --encoding "
      "windows-1252 or --encoding utf-16");
}

// A flag that is silently dropped would leave the user believing in another reading.
void refuse_flag(bool given, const std::string& source, std::string_view flag, std::string_view format) {
  if (given) throw InputError({source}, fmt::format("{} does not apply, since this is {}", flag, format));
}

void refuse_table_flags(const DataOptions& options, const std::string& source, std::string_view format) {
  refuse_flag(!options.label.empty(), source, "--label", format);
  refuse_flag(!options.ignore.empty(), source, "--ignore", format);
  refuse_flag(options.header.has_value(), source, "--header", format);
  refuse_flag(options.decimal.has_value(), source, "--decimal", format);
}

std::optional<std::size_t> patches_in_span(const DataOptions& options, std::size_t patches) {
  return options.needs.span ? std::optional(patches) : std::nullopt;
}

// Splitting a large table takes seconds, so its top and a count of its lines get the first say on limits.
void check_large_table(const std::string& text, const std::string& source, const DataOptions& options,
                       bool has_labels) {
  constexpr std::size_t top_size = 1 << 20;
  std::size_t end = text.find('\n', top_size);
  if (text.size() < 8 * top_size || end == std::string::npos || !options.classes.empty() || options.per_class)
    return;
  DataSource top;
  try {
    top = csv_source(text.substr(0, end), source, options, has_labels);
  } catch (const InputError&) {
    return;  // the whole table may settle what its top leaves open
  }
  std::size_t rows = top.rows;
  for (; end != std::string::npos; end = text.find('\n', end + 1)) {
    const std::size_t digit = text.find_first_of("0123456789#\n", end + 1);
    if (digit != std::string::npos && text[digit] != '#' && text[digit] != '\n') ++rows;
  }
  check_data_size(rows, top.width, patches_in_span(options, options.patches.value_or(1)), {source});
  if (options.needs.check_size) options.needs.check_size(rows, options.patches.value_or(1), top.width);
}

DataSource source_of(InputFile file, const DataOptions& options, bool separate_labels) {
  const std::string source = file.path.string();
  if (is_npy(file.bytes)) {
    if (!separate_labels)
      throw InputError({source}, "a NumPy array holds no labels; give them with --labels FILE");
    refuse_table_flags(options, source, "a NumPy array");
    refuse_flag(options.indices.has_value(), source, "--indices", "a NumPy array");
    return npy_source(std::move(file.bytes), source);
  }
  std::string text = text_of(std::move(file), options);
  if (is_libsvm(text)) {
    refuse_table_flags(options, source, "a libsvm file");
    refuse_flag(separate_labels, source, "--labels", "a libsvm file");
    return libsvm_source(std::move(text), source, options);
  }
  refuse_flag(options.indices.has_value(), source, "--indices", "a table");
  if (separate_labels && !options.label.empty())
    throw InputError({source}, "give --label or --labels, not both");
  check_large_table(text, source, options, !separate_labels);
  return csv_source(std::move(text), source, options, !separate_labels);
}

Labels labels_of(InputFile file, const DataSource& input, const std::string& data_name,
                 const DataOptions& options) {
  const std::optional<bool> header = options.labels_header;
  const std::filesystem::path path = file.path;
  const bool is_array = is_npy(file.bytes);
  refuse_flag(is_array && header, path.string(), "--labels-header", "a NumPy array");
  Labels labels = is_array
                      ? npy_labels(std::move(file.bytes), path.string())
                      : text_labels(text_of(std::move(file), options), path.string(), input.rows, header);
  labels.where = path.filename().string();
  if (labels.values.size() == input.rows) return labels;
  const char* advice =
      labels.values.size() == input.width ? "; if its samples are columns, transpose it" : "";
  if (!is_array && labels.values.size() == input.rows + 1)
    advice = "; if the first is a header, as the 0 that pandas writes, give --labels-header yes";
  throw InputError({labels.source},
                   fmt::format("there are {} labels, but {} has {} rows{}", labels.values.size(),
                               in_quotes(data_name), input.rows, advice));
}

std::size_t patches_of(const DataSource& input, const DataOptions& options, const Place& place) {
  const std::size_t patches = options.patches.value_or(input.patches.value_or(1));
  if (input.patches && patches != *input.patches && patches != 1)
    throw InputError(place, fmt::format("the array has {} patches, not {}; leave out --patches, or give 1 to "
                                        "join them",
                                        *input.patches, patches));
  return patches;
}

}  // namespace

void check_data_size(std::size_t samples, std::size_t width, std::optional<std::size_t> patches,
                     const Place& place) {
  const auto check = [&](std::size_t size, std::size_t limit, std::string_view what,
                         std::string_view advice) {
    if (size > limit)
      throw InputError(place, fmt::format("{} is {}, above the limit of {}{}", what, size, limit, advice));
  };
  constexpr std::string_view fewer = "; keep fewer rows, as with --per-class";
  check(samples, max_samples, "the number of samples", "");
  check(width, max_row_length, "the length of a row", "");
  check(samples * width, max_entries, "n * P * d", fewer);
  if (patches)
    check(std::min(samples * *patches, width / *patches), max_span, "the smaller of n * P and d", fewer);
}

Samples parse_data(InputFile data, std::optional<InputFile> labels, const DataOptions& options) {
  const Place place{data.path.string()};
  const std::string name = data.path.filename().string();
  if (options.labels_header && !labels) throw InputError(place, "--labels-header needs --labels");
  refuse_flag(options.encoding && is_npy(data.bytes) && labels && is_npy(labels->bytes), place.source,
              "--encoding", "a NumPy array");
  DataSource input = source_of(std::move(data), options, labels.has_value());
  check_data_size(input.rows, 1, std::nullopt, place);
  if (labels) input.labels = labels_of(*std::move(labels), input, name, options);
  const Classes classes = choose_classes(input.labels.value(), options.classes);

  std::vector<std::size_t> kept;
  std::map<int, std::size_t> seen;
  for (std::size_t i = 0; i < input.rows; ++i) {
    if (classes.signs[i] != 0 && seen[classes.signs[i]]++ < options.per_class.value_or(input.rows))
      kept.push_back(i);
  }
  const std::size_t patches = patches_of(input, options, place);
  check_data_size(kept.size(), input.width, patches_in_span(options, patches), place);
  if (options.needs.check_size) options.needs.check_size(kept.size(), patches, input.width);

  Samples samples{.origin = fmt::format("{}: {} rows of {} features, {}; label in {}, {}{}", name, input.rows,
                                        input.width, input.layout, input.labels.value().where,
                                        classes.description, input.remarks)};
  for (const std::size_t i : kept) {
    samples.rows.push_back(input.row(i));
    samples.labels.push_back(classes.signs[i]);
  }
  samples.patches = input.patches.value_or(1);
  return samples;
}

}  // namespace bnv
