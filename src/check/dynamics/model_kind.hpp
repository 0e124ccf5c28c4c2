// Everything that the checker knows of a family of models, and the list of such families. Only `name`,
// `quantities` and `read` are required.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "check/dynamics/model.hpp"
#include "check/dynamics/search_space.hpp"
#include "kernel/language/claim.hpp"
#include "support/io/document.hpp"

namespace bnv {

using Json = nlohmann::ordered_json;

struct CoqDialect;
struct ScenarioText;
struct System;
namespace classes {
struct Method;
}

struct ModelKind {
  std::string name;  // a scenario's `model`
  std::span<const IndexSet> index_sets;
  std::span<const QuantitySpec> quantities;

  // Its scenario keys, and their reader. `common` has the name, title and steps. Paths are relative to
  // `directory`.
  std::vector<std::string> keys;
  std::function<std::vector<Scenario>(const ConfigNode& document, Scenario common,
                                      const std::filesystem::path& directory)>
      read;
  bool certifies_all_steps = false;  // through its ModelRecord

  // For `hunt`, and the values that `sweep` gives each parameter.
  std::function<std::unique_ptr<SearchSpace>(const Form&, const SearchLimits&)> search_space;
  std::map<std::string, LongDoubles> sweeps;

  // For which data the form's checks are identities, as a clause for the report; empty if that is not shown.
  std::function<std::string(const Program&, std::span<const Form>)> prove_identity;

  const CoqDialect* coq = nullptr;  // for `export`; see coq/dialect.hpp

  std::vector<QuantitySpec> reported;  // in `constants` or, if it varies, in `final`
  std::vector<std::string> sizes;      // the keys of the setup that the report calls its size
  std::function<void(const Json& scenario, ScenarioText&)> describe;  // see report/text/scenario_text.hpp

  // Of a model that a user wrote. Its reader checks the keys of a scenario itself.
  std::filesystem::path file;
  const System* system = nullptr;           // its formulas, for proofs
  const classes::Method* method = nullptr;  // only if it is about classes of functions, and so has no runs
  std::function<Json()> definition;         // the report's `model`

  bool has(QuantityId id) const;
};

class ModelRegistry {
 public:
  // The first kind is that of a scenario without `model`. Plain numbers are always there.
  explicit ModelRegistry(std::vector<const ModelKind*> kinds);

  const std::vector<const ModelKind*>& kinds() const { return kinds_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }

  // Both may be null. A form belongs to the first kind that has all its quantities.
  const ModelKind* find(const std::string& name) const;
  const ModelKind* kind_of(const Form& form) const;

 private:
  std::vector<const ModelKind*> kinds_;
  Vocabulary vocabulary_;
};

// The TOML of a scenario file: the keys that every model has. Its ModelKind reads the rest.
constexpr std::size_t max_scenarios = 100'000;  // in one file

// One file may describe several scenarios. Its path gives the default name, and the default folder of its
// data.
std::vector<Scenario> make_scenarios(const ModelRegistry& models, const ConfigNode& document,
                                     const std::filesystem::path& path,
                                     const std::optional<std::filesystem::path>& data_folder = std::nullopt,
                                     const SizeCheck& check_size = {});

bool is_common_scenario_key(const std::string& key);

// The file of a scenario's `model`, if that names one: from the scenario's folder, or else in it. It may not
// exist.
std::optional<std::filesystem::path> model_file_of(const ConfigNode& document,
                                                   const std::filesystem::path& path);

// Files or directories. Names must be distinct.
std::vector<Scenario> load_scenarios(const ModelRegistry& models,
                                     const std::vector<std::filesystem::path>& paths, int jobs = 1,
                                     const SizeCheck& check_size = {});
void refuse_equal_names(const std::vector<Scenario>& scenarios);

// These take any table with a scenario's keys, so that flags can mean the same.
bool wants_all_steps(const ConfigNode& table);
Step read_steps(const ConfigNode& table);
std::uint64_t read_seed(const ConfigNode& table);

}  // namespace bnv
