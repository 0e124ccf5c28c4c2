// The Coq files of a suite, and the record of what Coq has checked.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "coq/statement.hpp"

namespace bnv {

class CoqSources {
 public:
  explicit CoqSources(std::filesystem::path folder);  // which need not exist

  bool empty() const { return paths_.empty(); }
  const std::filesystem::path& folder() const { return folder_; }
  const std::map<std::string, std::string>& paths() const { return paths_; }  // below the folder, by module
  const std::string& text_of(const std::string& module) const { return texts_.at(module); }

  // The modules here that the text requires, directly or not.
  std::set<std::string> required_by(const std::string& text) const;

  // The line of checked.toml for a statement that has this verdict, "proved" or "refuted", by a theorem of
  // that module. It has one digest of the verdict, the statement and the model, and one of the module with
  // all that it requires, so any edit to one of these takes the mark away. A generated proof has no module,
  // and rests on the whole library.
  std::string entry_for(const std::string& verdict, const std::string& statement,
                        const std::string& module) const;

  // Whether checked.toml has such a line.
  bool is_checked(const std::string& verdict, const std::string& statement) const;

 private:
  std::string statement_digest(const std::string& verdict, const std::string& statement) const;
  std::string proof_digest(const std::string& module) const;  // empty if there is no such module

  std::filesystem::path folder_;
  std::map<std::string, std::string> paths_;
  std::map<std::string, std::string> texts_;    // by module
  std::map<std::string, std::string> digests_;  // likewise
  std::string model_digest_;
  std::set<std::pair<std::string, std::string>> checked_;  // verdicts and statement digests
};

}  // namespace bnv
