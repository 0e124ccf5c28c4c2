// Tables, libsvm files, .npy arrays and files of labels. An input is a data file. If "\n=labels=\n" occurs
// in it, a file of labels follows; a last line of "=" and a letter picks flags.
#include <algorithm>
#include <string_view>

#include "input/readers/data_file.hpp"
#include "require.hpp"

namespace {

bnv::DataOptions take_options(std::string_view& input) {
  if (input.size() < 3 || input.substr(input.size() - 3, 2) != "\n=") return {};
  const char choice = input.back();
  input.remove_suffix(3);
  switch (choice) {
    case 'c': return {.classes = {"3", "8"}, .per_class = 2};
    case 'l': return {.label = "1", .ignore = {"2"}};
    case 'h': return {.ignore = {"none"}, .header = true, .decimal = ','};
    case 'n': return {.header = false, .decimal = '.'};
    case 'i': return {.indices = {{1, 4}}, .patches = 2};
    default: return {};
  }
}

void check_samples(const bnv::Samples& samples) {
  require(samples.size() > 0 && samples.labels.size() == samples.size());
  const std::size_t width = samples.rows.front().size();
  require(width > 0 && width % samples.patches == 0);
  require(std::ranges::all_of(samples.rows, [&](const auto& row) { return row.size() == width; }));
  require(std::ranges::all_of(samples.labels, [](int label) { return label == 1 || label == -1; }));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  constexpr std::string_view separator = "\n=labels=\n";
  std::string_view input(bytes, size);
  const bnv::DataOptions options = take_options(input);
  const std::size_t cut = input.find(separator);
  std::optional<bnv::InputFile> labels;
  if (cut != std::string_view::npos) labels = {"y", std::string(input.substr(cut + separator.size()))};
  try {
    check_samples(bnv::parse_data({"x", std::string(input.substr(0, cut))}, labels, options));
  } catch (const bnv::InputError& error) {
    require_one_line(error.what());
  }
  return 0;
}
