#include "coq/sources.hpp"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <sstream>

#include "support/io/document.hpp"
#include "support/io/files.hpp"

namespace bnv {
namespace {

constexpr const char* whole_library = "library";

std::string sha1_digest(const std::string& text) {
  return to_string(boost::uuids::name_generator_sha1(boost::uuids::uuid{})(text.data(), text.size()));
}

}  // namespace

CoqSources::CoqSources(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::error_code missing;
  for (const char* part : {"model", "library", "proofs"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder_ / part, missing)) {
      if (entry.path().extension() == ".v")
        paths_[entry.path().stem().string()] = std::string(part) + "/" + entry.path().filename().string();
    }
  }
  std::string model;
  for (const auto& [module, path] : paths_) {
    texts_[module] = read_text(folder_ / path);
    digests_[module] = sha1_digest(texts_[module]);
    if (path.starts_with("model/")) model += path + '\n' + text_of(module);
  }
  model_digest_ = sha1_digest(model);
  if (!std::filesystem::exists(folder_ / "checked.toml", missing)) return;
  const ConfigNode record = read_document(folder_ / "checked.toml");
  record.allow_only({"proved", "refuted"});
  std::map<std::string, std::string> proofs;
  for (const ConfigNode& table : record.entries()) {
    for (const ConfigNode& entry : table.entries()) {
      std::string statement;
      std::string module;
      std::string proof;
      std::istringstream(entry.text()) >> statement >> module >> proof;
      if (!proofs.contains(module)) proofs[module] = proof_digest(module);
      if (!proof.empty() && proof == proofs[module]) checked_.emplace(table.key(), statement);
    }
  }
}

std::set<std::string> CoqSources::required_by(const std::string& text) const {
  std::set<std::string> modules;
  for (std::vector<std::string> unread{text}; !unread.empty();) {
    std::istringstream lines(unread.back());
    unread.pop_back();
    for (std::string line; std::getline(lines, line);) {
      std::istringstream words(line.starts_with("From BNVerify Require") ? line.substr(0, line.find('.'))
                                                                         : "");
      for (std::string word; words >> word;) {
        if (paths_.contains(word) && modules.insert(word).second) unread.push_back(text_of(word));
      }
    }
  }
  return modules;
}

std::string CoqSources::statement_digest(const std::string& verdict, const std::string& statement) const {
  return sha1_digest(model_digest_ + verdict + '\n' + statement);
}

std::string CoqSources::proof_digest(const std::string& module) const {
  if (module != whole_library && !paths_.contains(module)) return {};
  std::set<std::string> modules;
  if (module != whole_library) (modules = required_by(text_of(module))).insert(module);
  std::string digests;
  for (const auto& [name, path] : paths_) {
    if (module == whole_library ? path.starts_with("library/") : modules.contains(name))
      digests += name + digests_.at(name);
  }
  return sha1_digest(digests);
}

std::string CoqSources::entry_for(const std::string& verdict, const std::string& statement,
                                  const std::string& module) const {
  const std::string source = module.empty() ? whole_library : module;
  return statement_digest(verdict, statement) + ' ' + source + ' ' + proof_digest(source);
}

bool CoqSources::is_checked(const std::string& verdict, const std::string& statement) const {
  return checked_.contains({verdict, statement_digest(verdict, statement)});
}

}  // namespace bnv
