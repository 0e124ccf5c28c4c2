#include "dynamics/model.hpp"

#include <algorithm>

#include "dynamics/model_kind.hpp"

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

Track track_of(const QuantitySpec& spec, bool logarithmic) {
  return {std::string(spec.name), [id = spec.id](const State& state) { return scalar(state, id).ball(); },
          logarithmic};
}

}  // namespace bnv
