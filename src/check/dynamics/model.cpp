#include "check/dynamics/model.hpp"

#include <algorithm>

#include "check/dynamics/numbers.hpp"

namespace bnv {

double Model::step_work() const {
  const auto points = static_cast<double>(extents().points());
  return points * points + 30 * points + 100;
}

Support Model::support(QuantityId id) const {
  if (!kind().has(id)) return Support::foreign;
  return is_absent(id) ? Support::absent : Support::available;
}

Support Model::support(const std::set<QuantityId>& ids) const {
  Support worst = Support::available;
  for (const QuantityId id : ids) worst = std::max(worst, support(id));
  return worst;
}

std::optional<TrackSide> Model::track_in(const Formula& side, bool /*bounded_above*/) const {
  const Formula& name = side.unfolded();
  if (name.op != Op::quantity) return std::nullopt;
  return TrackSide{name.text, [](const Ball&, const Ball& other, const TrackValues&) { return other; }};
}

bool are_of_one_kind(const std::string& a, const std::string& b) {
  const auto last_word = [](const std::string& name) { return name.substr(name.rfind('_') + 1); };
  constexpr std::size_t shortest_word = 3;  // w_1 and v_1 are no two of a kind
  return last_word(a) == last_word(b) && last_word(a).size() >= shortest_word;
}

Track track_of(const QuantitySpec& spec, bool logarithmic) {
  return {std::string(spec.name), [id = spec.id](const State& state) { return scalar(state, id).ball(); },
          logarithmic};
}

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
