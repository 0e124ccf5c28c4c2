#include "check/dynamics/model_kind.hpp"

#include <algorithm>
#include <limits>

#include "kernel/diagnostics/text.hpp"
#include "support/io/files.hpp"
#include "support/threads/parallel.hpp"

namespace bnv {
namespace {

namespace fs = std::filesystem;

constexpr long scenario_format = 1;
constexpr Step default_steps = 1000;
constexpr std::array common_keys{"format", "name", "title", "model", "steps", "contrived"};

// A scenario that has been moved away from its model still names it.
const ModelKind* kind_named(const ModelRegistry& models, const ConfigNode& document, const fs::path& path) {
  const ModelKind* first = models.kinds().front();
  const std::optional<fs::path> file = model_file_of(document, path);
  if (!file) return models.find(document.text_or("model", first->name));
  std::error_code missing;
  const bool exists = fs::exists(*file, missing);
  if (exists ? fs::equivalent(*file, first->file, missing) : file->filename() == first->file.filename())
    return first;
  if (!exists) document.get("model").fail("there is no model file " + in_quotes(file->string()));
  document.get("model").fail(first->file.empty() ? "this is about a model file; name that with --model"
                                                 : "this is another model than that of the run, " +
                                                       in_quotes(first->file.string()));
}

}  // namespace

bool is_common_scenario_key(const std::string& key) { return std::ranges::count(common_keys, key) > 0; }

std::optional<fs::path> model_file_of(const ConfigNode& document, const fs::path& path) {
  const fs::path name = document.text_or("model", "");
  if (lowercase(name.extension().string()) != ".toml") return std::nullopt;
  std::error_code missing;
  const fs::path beside = path.parent_path() / name.filename();
  const fs::path named = path.parent_path() / name;
  return fs::exists(named, missing) || !fs::exists(beside, missing) ? named : beside;
}

std::uint64_t read_seed(const ConfigNode& table) {
  return static_cast<std::uint64_t>(table.integer_or("seed", 0, std::numeric_limits<long>::max(), 1));
}

bool wants_all_steps(const ConfigNode& table) {
  const ConfigNode* steps = table.find("steps");
  return steps != nullptr && steps->kind() == ConfigNode::Kind::text && steps->text() == "all";
}

Step read_steps(const ConfigNode& table) {
  return wants_all_steps(table) ? steps_before_leaps : table.integer_or("steps", 1, max_steps, default_steps);
}

std::vector<Scenario> make_scenarios(const ModelRegistry& models, const ConfigNode& document,
                                     const fs::path& path, const std::optional<fs::path>& data_folder,
                                     const SizeCheck& check_size) {
  check_format(document, scenario_format);
  const ConfigNode* name = document.find("name");
  if (name != nullptr && name->text().empty()) name->fail("the name is empty");
  Scenario scenario{.name = document.text_or("name", path.stem().string()),
                    .title = document.text_or("title", ""),
                    .steps = read_steps(document),
                    .place = name != nullptr ? name->place() : Place{path.string()},
                    .all_steps = wants_all_steps(document),
                    .contrived = document.find("contrived") != nullptr && document.get("contrived").flag(),
                    .check_size = check_size};

  const ModelKind* kind = kind_named(models, document, path);
  std::vector<std::string> names;
  for (const ModelKind* known : models.kinds()) {
    if (kind == nullptr || known->certifies_all_steps) names.push_back(known->name);
  }
  if (kind == nullptr)
    document.get("model").fail("unknown model " + in_quotes(document.get("model").text()) + "; there are " +
                               joined(names, ", ") + ", and any model file, whose name ends in .toml");
  if (scenario.all_steps && names.empty()) document.get("steps").fail("this model needs a number of steps");
  if (scenario.all_steps && !kind->certifies_all_steps)
    document.get("steps").fail(R"("all" needs model = ")" + joined(names, R"(" or ")") +
                               R"("; give a number of steps)");
  std::vector<std::string> keys = kind->keys;
  keys.insert(keys.end(), common_keys.begin(), common_keys.end());
  if (kind->file.empty()) document.allow_only(keys);
  return kind->read(document, std::move(scenario), data_folder.value_or(path.parent_path()));
}

std::vector<Scenario> load_scenarios(const ModelRegistry& models, const std::vector<fs::path>& paths,
                                     int jobs, const SizeCheck& check_size) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) std::ranges::copy(toml_files(path), std::back_inserter(files));
  const auto load = [&](std::size_t k) {
    return make_scenarios(models, read_document(files[k]), files[k], std::nullopt, check_size);
  };
  std::vector<Scenario> scenarios;
  for (std::vector<Scenario>& loaded : map_in_parallel(files.size(), jobs, load))
    std::ranges::move(loaded, std::back_inserter(scenarios));
  refuse_equal_names(scenarios);
  return scenarios;
}

void refuse_equal_names(const std::vector<Scenario>& scenarios) {
  std::map<std::string, Place> places;
  for (const Scenario& scenario : scenarios) {
    if (const auto [twin, is_new] = places.try_emplace(scenario.name, scenario.place); !is_new)
      throw InputError(scenario.place,
                       "the name " + in_quotes(scenario.name) + " is taken by " + twin->second.str());
  }
}

}  // namespace bnv
