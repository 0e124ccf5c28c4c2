#include "input/readers/sample_fields.hpp"

#include <fmt/format.h>

#include <map>
#include <span>
#include <sstream>
#include <utility>

#include "input/readers/data_file.hpp"
#include "kernel/arith/decimal.hpp"
#include "kernel/diagnostics/text.hpp"
#include "support/io/files.hpp"

namespace bnv {
namespace {

constexpr std::size_t longest_listing = 240;
constexpr std::size_t file_key_count = 9;

// Enough of a list of numbers, or of such lists, to fill `longest_listing` characters.
std::string list_text(const ConfigNode& field) {
  if (field.kind() != ConfigNode::Kind::list) return exact_text(field.number());
  std::string text;
  for (const ConfigNode& item : field.list()) {
    if (text.size() <= longest_listing) text += (text.empty() ? "" : ", ") + list_text(item);
  }
  return "[" + text + "]";
}

Samples listed_samples(const ConfigNode& x, const ConfigNode& y) {
  Samples samples;
  for (const ConfigNode& row : x.list()) {
    if (row.kind() != ConfigNode::Kind::list)
      row.fail("each row of x must be a list, as in x = [[1, 0], [0, 1]]");
    samples.rows.push_back(row.numbers());
    if (samples.rows.back().empty()) row.fail("this row is empty");
    if (samples.rows.back().size() == samples.rows.front().size()) continue;
    row.fail(fmt::format("this row has {} numbers, but the first has {}", samples.rows.back().size(),
                         samples.rows.front().size()));
  }
  if (samples.rows.empty()) x.fail("x has no rows");
  for (const ConfigNode& label : y.list()) {
    if (abs(label.number()) != 1) label.fail("a label must be 1 or -1");
    samples.labels.push_back(label.number().sign());
  }
  if (samples.labels.size() != samples.size())
    y.fail(fmt::format("y has {} labels, but x has {} rows", samples.labels.size(), samples.size()));
  samples.origin = fmt::format("x = {}, y = {}", shortened(list_text(x), longest_listing),
                               shortened(list_text(y), longest_listing));
  return samples;
}

// Each row as often as its entry of `copies` says.
void repeat_rows(Samples& samples, const ConfigNode& copies, std::size_t patches, const DataNeeds& needs) {
  if (copies.list().size() != samples.size())
    copies.fail(
        fmt::format("copies has {} numbers, but x has {} rows", copies.list().size(), samples.size()));
  std::size_t total = 0;
  for (const ConfigNode& count : copies.list()) total += size_of(count);
  check_data_size(total, samples.rows.front().size(), patches, copies.place());
  if (needs.check_size) needs.check_size(total, patches, samples.rows.front().size());
  Samples repeated{.origin = samples.origin + ", copies = " + shortened(list_text(copies), longest_listing)};
  for (std::size_t i = 0; i < samples.size(); ++i) {
    repeated.rows.insert(repeated.rows.end(), size_of(copies.list()[i]), samples.rows[i]);
    repeated.labels.insert(repeated.labels.end(), size_of(copies.list()[i]), samples.labels[i]);
  }
  samples = std::move(repeated);
}

// A column or a label, which may be a number without quotes.
std::string name_in(const ConfigNode& field) {
  if (field.kind() == ConfigNode::Kind::number) return exact_text(field.number());
  if (field.text().empty()) field.fail(in_quotes(field.key()) + " is empty");
  return field.text();
}

// A list, or one text with commas.
std::vector<std::string> names_in(const ConfigNode& field) {
  std::vector<std::string> names;
  if (field.kind() == ConfigNode::Kind::list) {
    for (const ConfigNode& item : field.list()) names.push_back(name_in(item));
    return names;
  }
  std::istringstream text(name_in(field));
  for (std::string name; std::getline(text, name, ',');) names.emplace_back(trimmed(name));
  return names;
}

bool is_first_of(const ConfigNode& field, const std::string& first, const std::string& second) {
  if (field.text() != first && field.text() != second)
    field.fail(fmt::format("expected {} or {}, not {}", first, second, in_quotes(field.text())));
  return field.text() == first;
}

std::pair<std::size_t, std::size_t> index_range(const ConfigNode& field) {
  const std::string& text = field.text();
  const bool starts_well = text.starts_with("0-") || text.starts_with("1-");
  const long last = starts_well ? Rational::try_parse(text.substr(2)).value_or(0).to_long().value_or(0) : 0;
  if (last < 1 || last > max_data_size)
    field.fail(
        fmt::format("expected 0-N or 1-N, with N from 1 to {}, not {}", max_data_size, in_quotes(text)));
  return {text[0] == '0' ? 0 : 1, last};
}

DataOptions data_options(const ConfigNode& table) {
  DataOptions options;
  if (const ConfigNode* label = table.find("label")) options.label = name_in(*label);
  if (const ConfigNode* ignore = table.find("ignore")) options.ignore = names_in(*ignore);
  if (const ConfigNode* classes = table.find("classes")) {
    options.classes = names_in(*classes);
    if (options.classes.size() != 2) classes->fail("name two classes, as in 3,8");
  }
  const auto yes_or_no = [](const ConfigNode& field) {
    return field.kind() == ConfigNode::Kind::text ? is_first_of(field, "yes", "no") : field.flag();
  };
  if (const ConfigNode* header = table.find("header")) options.header = yes_or_no(*header);
  if (const ConfigNode* header = table.find("labels_header")) options.labels_header = yes_or_no(*header);
  if (const ConfigNode* mark = table.find("decimal"))
    options.decimal = is_first_of(*mark, "point", "comma") ? '.' : ',';
  if (const ConfigNode* encoding = table.find("encoding")) options.encoding = encoding->text();
  if (const ConfigNode* indices = table.find("indices")) options.indices = index_range(*indices);
  if (const ConfigNode* count = table.find("per_class")) options.per_class = size_of(*count);
  if (const ConfigNode* patches = table.find("patches")) options.patches = size_of(*patches);
  return options;
}

void split_into_patches(Samples& samples, std::size_t patches, const Place& place) {
  const std::size_t width = samples.rows.front().size();
  if (width % patches != 0)
    throw InputError(place,
                     fmt::format("a row of {} numbers does not divide into {} patches", width, patches));
  samples.patches = patches;
}

}  // namespace

void keep_per_class(Samples& samples, std::size_t count) {
  Samples kept{.patches = samples.patches,
               .origin = samples.origin + fmt::format("; the first {} of each class", count)};
  std::map<int, std::size_t> seen;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (seen[samples.labels[i]]++ >= count) continue;
    kept.rows.push_back(std::move(samples.rows[i]));
    kept.labels.push_back(samples.labels[i]);
  }
  samples = std::move(kept);
}

void center(Samples& samples) {
  const std::size_t d = samples.dimension();
  RationalVector mean(d);
  for (const RationalVector& row : samples.rows) {
    for (std::size_t k = 0; k < row.size(); ++k) mean[k % d] = mean[k % d] + row[k];
  }
  for (Rational& entry : mean) entry = entry / static_cast<long>(samples.size() * samples.patches);
  for (RationalVector& row : samples.rows) {
    for (std::size_t k = 0; k < row.size(); ++k) row[k] = row[k] - mean[k % d];
  }
  samples.origin += "; centred";
}

void rescale(Samples& samples, const Rational& factor) {
  for (RationalVector& row : samples.rows) {
    for (Rational& entry : row) entry = entry * factor;
  }
  samples.origin += "; times " + exact_text(factor);
}

std::size_t size_of(const ConfigNode& field) {
  return static_cast<std::size_t>(field.integer(1, max_data_size));
}

std::size_t read_patches(const ConfigNode& table) {
  const ConfigNode* patches = table.find("patches");
  return patches != nullptr ? size_of(*patches) : 1;
}

void refuse(const ConfigNode& table, std::string_view key, const std::string& reason) {
  if (const ConfigNode* field = table.find(key)) field->fail(in_quotes(field->key()) + " " + reason);
}

const ConfigNode& data_source(const ConfigNode& table) {
  const ConfigNode* source = nullptr;
  for (const std::string_view key : {"x", "data", "generator"}) {
    if (source != nullptr) refuse(table, key, "cannot stand beside " + in_quotes(source->key()));
    if (source == nullptr) source = table.find(key);
  }
  if (source == nullptr) table.fail("there are no data; give x and y, data, or a [generator]");
  return *source;
}

Samples read_data_file(const ConfigNode& table, const std::filesystem::path& directory,
                       const DataNeeds& needs) {
  const auto file = [&](const ConfigNode& name) {
    return InputFile{directory / name.text(), read_bytes(directory / name.text())};
  };
  DataOptions options = data_options(table);
  options.needs = needs;
  InputFile data = file(table.get("data"));
  const ConfigNode* labels = table.find("labels");
  return parse_data(std::move(data), labels != nullptr ? std::optional(file(*labels)) : std::nullopt,
                    options);
}

Samples read_samples(const ConfigNode& table, const std::filesystem::path& directory,
                     const Generator& generate, const DataNeeds& needs) {
  const ConfigNode& source = data_source(table);
  for (const char* key : {"y", "copies"}) {
    if (&source != table.find("x")) refuse(table, key, "goes with x only");
  }
  for (const char* key : std::span(data_keys).last(file_key_count)) {
    if (&source != table.find("data")) refuse(table, key, "goes with data only");
  }
  // A file is cut to `per_class` as it is read; rows that are made here are cut afterwards.
  const DataNeeds of_all_rows = table.find("per_class") != nullptr ? DataNeeds() : needs;
  Samples samples;
  if (&source == table.find("x")) {
    samples = listed_samples(source, table.get("y"));
    check_data_size(samples.size(), samples.rows.front().size(), read_patches(table), source.place());
    if (const ConfigNode* copies = table.find("copies"))
      repeat_rows(samples, *copies, read_patches(table), of_all_rows);
  } else if (&source == table.find("data")) {
    samples = read_data_file(table, directory, needs);
  } else {
    samples = generate(source, read_patches(table), of_all_rows);
  }
  if (const ConfigNode* patches = table.find("patches"))
    split_into_patches(samples, size_of(*patches), patches->place());
  if (const ConfigNode* count = table.find("per_class")) keep_per_class(samples, size_of(*count));
  if (const ConfigNode* centred = table.find("center"); centred != nullptr && centred->flag())
    center(samples);
  if (const ConfigNode* scale = table.find("scale")) rescale(samples, scale->positive_number());
  return samples;
}

}  // namespace bnv
