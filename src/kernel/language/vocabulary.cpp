#include "kernel/language/vocabulary.hpp"

#include <algorithm>
#include <stdexcept>

namespace bnv {

std::size_t Extents::points() const {
  std::size_t count = 1;
  for (const auto& [range, size] : sizes) count *= range == coordinate_range ? 1 : size;
  return count;
}

std::string QuantitySpec::written_name() const {
  std::string text(name);
  for (std::size_t k = 0; k < subscripts(); ++k) text += (k == 0 ? "[" : ", ") + std::string(1, ranges[k]);
  return subscripts() > 0 ? text + "]" : text;
}

void Vocabulary::add(std::span<const IndexSet> index_sets, std::span<const QuantitySpec> quantities) {
  for (const IndexSet& set : index_sets) {
    if (std::ranges::count(index_sets_, set.range, &IndexSet::range) == 0) index_sets_.push_back(set);
  }
  for (const QuantitySpec& spec : quantities) {
    const QuantitySpec* known = find(spec.name, spec.subscripts());
    if (known != nullptr ? known->id != spec.id || known->varies != spec.varies
                         : positions_.contains(spec.id))
      throw std::logic_error("two models disagree on " + spec.written_name());
    if (positions_.try_emplace(spec.id, quantities_.size()).second) quantities_.push_back(spec);
  }
}

const QuantitySpec* Vocabulary::find(std::string_view name, std::size_t subscripts) const {
  const auto found = std::ranges::find_if(quantities_, [&](const QuantitySpec& spec) {
    return spec.name == name && spec.subscripts() == subscripts;
  });
  return found == quantities_.end() ? nullptr : &*found;
}

std::vector<QuantitySpec> Vocabulary::in_order(const std::set<QuantityId>& ids) const {
  std::vector<QuantitySpec> specs = quantities_;
  std::erase_if(specs, [&](const QuantitySpec& spec) { return !ids.contains(spec.id); });
  return specs;
}

std::optional<Range> Vocabulary::range_by_letter(const std::string& index) const {
  for (const IndexSet& set : index_sets_) {
    if (set.letters.find(index.front()) != std::string_view::npos) return set.range;
  }
  return std::nullopt;
}

const IndexSet& Vocabulary::index_set(Range range) const {
  static constexpr IndexSet of_vectors{coordinate_range, "coordinate", "coordinates"};
  const auto found = std::ranges::find(index_sets_, range, &IndexSet::range);
  return found == index_sets_.end() ? of_vectors : *found;
}

}  // namespace bnv
