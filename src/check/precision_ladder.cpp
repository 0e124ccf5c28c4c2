#include "check/precision_ladder.hpp"

#include <algorithm>

namespace bnv {

PrecisionLadder::PrecisionLadder(const Program& program, const Timeline& timeline, const Model& model,
                                 const Settings& settings, std::set<NodeId> totals)
    : program_(program),
      timeline_(timeline),
      model_(model),
      cap_(settings.max_precision),
      plain_(settings.plain),
      totals_(std::move(totals)) {
  add_rung(settings.precision);
}

void PrecisionLadder::add_rung(Bits precision) {
  highest_ = std::min(precision, cap_);
  rungs_.emplace_back(program_, timeline_, model_.extents(),
                      plain_ ? model_.trajectory(highest_) : model_.fast_trajectory(highest_), highest_);
  rungs_.back().keep_totals(totals_);
}

Evaluator* PrecisionLadder::rung(std::size_t level) {
  if (level == rungs_.size()) {
    if (highest_ == cap_) return nullptr;
    add_rung(2 * highest_);
  }
  rungs_[level].advance_to(now_);
  return &rungs_[level];
}

void PrecisionLadder::advance_to(Step t, const std::function<void(Evaluator&)>& last_look) {
  now_ = t;
  while (!lowest().state().is_resolved() && lowest().precision() < cap_) {
    if (const Bits expansion = lowest().expansion(); 2 * expansion >= lowest().precision())
      instability_ = {t, expansion};
    last_look(lowest());
    rung(1);
    std::ranges::move(lowest().kinks(), std::back_inserter(kinks_of_dropped_));
    rungs_.pop_front();
  }
}

std::vector<KinkMet> PrecisionLadder::kinks() const {
  std::vector<KinkMet> all = kinks_of_dropped_;
  for (const Evaluator& evaluator : rungs_) {
    std::erase_if(all, [](const KinkMet& kink) { return kink.kind == KinkMet::Kind::undecided; });
    std::ranges::move(evaluator.kinks(), std::back_inserter(all));
  }
  return all;
}

void PrecisionLadder::climb(const std::function<bool(Evaluator&)>& settled) {
  for (std::size_t level = 0; Evaluator* evaluator = rung(level); ++level) {
    if (settled(*evaluator)) return;
  }
}

}  // namespace bnv
