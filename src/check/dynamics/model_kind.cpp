#include "check/dynamics/model_kind.hpp"

#include <algorithm>

#include "check/dynamics/numbers.hpp"

namespace bnv {

bool ModelKind::has(QuantityId id) const { return std::ranges::count(quantities, id, &QuantitySpec::id) > 0; }

ModelRegistry::ModelRegistry(std::vector<const ModelKind*> kinds) : kinds_(std::move(kinds)) {
  kinds_.push_back(&numbers_kind());
  for (const ModelKind* kind : kinds_) vocabulary_.add(kind->index_sets, kind->quantities);
}

const ModelKind* ModelRegistry::find(const std::string& name) const {
  const auto found = std::ranges::find(kinds_, name, &ModelKind::name);
  return found == kinds_.end() ? nullptr : *found;
}

const ModelKind* ModelRegistry::kind_of(const Form& form) const {
  if (form.about_numbers) return &numbers_kind();
  const auto found = std::ranges::find_if(kinds_, [&](const ModelKind* kind) {
    return std::ranges::all_of(form.quantities, [&](QuantityId id) { return kind->has(id); });
  });
  return found == kinds_.end() ? nullptr : *found;
}

}  // namespace bnv
