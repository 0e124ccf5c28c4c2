#include "claims/catalogue.hpp"

#include <algorithm>
#include <utility>

#include "claims/claim_file.hpp"
#include "io/files.hpp"
#include "io/text.hpp"

namespace bnv {

void Catalogue::add(const Field& document) {
  if (const Field* table = document.find("unchecked")) {
    for (const Field& entry : table->entries()) unchecked_[entry.key()] = entry.text();
  }
  for (Claim& claim : compile_claims(document, program_)) {
    const auto earlier = std::ranges::find(claims_, claim.id, &Claim::id);
    if (earlier == claims_.end()) {
      claims_.push_back(std::move(claim));
    } else {
      *earlier = std::move(claim);
    }
  }
}

void Catalogue::load(const std::filesystem::path& file_or_directory) {
  for (const std::filesystem::path& file : toml_files(file_or_directory)) add(read_document(file));
}

void Catalogue::check_references() const {
  for (const Claim& claim : claims_) {
    for (const std::string& used : claim.uses) {
      if (find(used) != nullptr) continue;
      throw InputError(claim.place, "this claim uses " + in_quotes(used) + ", which is no claim" +
                                        suggestion(used, ids()));
    }
  }
}

const Claim* Catalogue::find(const std::string& id) const {
  const auto found = std::ranges::find(claims_, id, &Claim::id);
  return found == claims_.end() ? nullptr : &*found;
}

std::vector<const Claim*> Catalogue::select(const std::vector<std::string>& globs,
                                            const std::string& flag) const {
  const auto matches = [](const std::string& glob, const Claim& claim) {
    return glob == claim.id || matches_glob(glob, claim.id);
  };
  for (const std::string& glob : globs) {
    if (std::ranges::any_of(claims_, [&](const Claim& claim) { return matches(glob, claim); })) continue;
    throw InputError({flag}, "no claim matches " + in_quotes(glob) + suggestion(glob, ids()));
  }
  std::vector<const Claim*> selected;
  for (const Claim& claim : claims_) {
    if (globs.empty() ||
        std::ranges::any_of(globs, [&](const std::string& glob) { return matches(glob, claim); })) {
      selected.push_back(&claim);
    }
  }
  return selected;
}

std::vector<std::string> Catalogue::ids() const {
  std::vector<std::string> result;
  for (const Claim& claim : claims_) result.push_back(claim.id);
  return result;
}

}  // namespace bnv
