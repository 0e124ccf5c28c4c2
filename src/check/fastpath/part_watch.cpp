#include "check/fastpath/part_watch.hpp"

#include <numbers>
#include <span>
#include <utility>

namespace bnv {
namespace {

double log_height(const DoubleBall& x) {
  if (!x.is_positive()) return no_height;
  return (std::log(x.value()) + static_cast<double>(x.envelope().exponent) * std::numbers::ln2) *
         std::numbers::log10e;
}

bool is_within(const DoubleBall& x, double relative_error) {
  return x.is_finite() && x.envelope().error <= relative_error * std::abs(x.value());
}

// A figure needs five digits for its curve, and eleven where it is too near the one that ranks first.
bool can_be_ranked(const DoubleBall& x, const std::optional<DoubleBall>& first) {
  return is_within(x, 1e-11) || (is_within(x, 1e-5) && first && abs(x - *first).is_positive());
}

DoubleBall rank_of(const DoubleBall& share, const PartRoom& room) {
  return room.measures_change ? share + DoubleBall::exactly(1) : share;
}

// As Room::share_of.
std::optional<DoubleBall> share_of(const FilterElement& element, const Origin<DoubleBall>& origin) {
  DoubleBall used = distance_from(DoubleBall(), element.smaller, element.larger);
  if (element.moved.is_finite()) used = min(used, element.moved);
  if (element.slack.is_zero())
    return used.is_positive() ? std::optional(DoubleBall::exactly(1)) : std::nullopt;
  if (origin.value.is_finite()) {
    const DoubleBall moved = distance_from(origin.value, element.smaller, element.larger);
    used = origin.is_the_only_one ? moved : min(used, moved);
  }
  return used / (used + element.slack);
}

}  // namespace

// As Room::fullest_of. The step at which a claim starts is never the fast path's.
bool PartWatch::measure_share(const FilterResult& result, const PartRoom& room) {
  const Origin<DoubleBall> none{DoubleBall::unknown()};
  for (const auto& origin : std::span(room.origins).subspan(origins_.size()))
    origins_.push_back(origin ? Origin<DoubleBall>{DoubleBall(origin->value.ball()), origin->is_the_only_one}
                              : none);
  const std::span elements =
      result.elements.empty() ? std::span(&result.worst, 1) : std::span(result.elements);
  for (std::size_t k = 0; k < elements.size(); ++k) {
    const std::optional<DoubleBall> share =
        share_of(elements[k], origins_.size() == elements.size() ? origins_[k] : none);
    if (share) share_ = share_ ? max(*share_, *share) : *share;
  }
  return !share_ || can_be_ranked(rank_of(*share_, room), worst_rank_ ? worst_rank_->ratio : std::nullopt);
}

bool PartWatch::measure(const FilterResult& result, const PartRoom& room, bool applies) {
  severity_ = result.severity;
  slack_ = result.least;
  share_.reset();
  if (!applies) return true;
  if (!result.in_arb && !can_be_ranked(slack_, least_slack_))
    return false;  // Arb has all the digits there are
  if (relation_ == Relation::equal || severity_.outcome == Outcome::violated || room.checks_a_sign)
    return true;
  const bool has_origin = room.measures_change && !room.origins.empty();
  return measure_share(result, room) || (result.in_arb && !has_origin);
}

void PartWatch::draw(Step t, bool applies, RoomCurves& curves) const {
  const bool has_ratio = severity_.ratio && relation_ != Relation::equal;
  curves.add(static_cast<double>(t), applies, slack_.is_zero() ? Outcome::tight : severity_.outcome,
             severity_.outcome,
             {log_height(abs(slack_)), has_ratio ? log_height(*severity_.ratio) : no_height,
              share_ ? log_height(*share_) : no_height});
}

void PartWatch::rank(const PartRoom& room, const KeptState& moment) {
  last_outcome_ = severity_.outcome;
  if (!least_slack_ || visibly_greater(*least_slack_, slack_)) {
    least_slack_ = slack_;
    least_ = {moment, severity_.outcome};
  }
  FilterSeverity rank = severity_;
  if (rank.outcome != Outcome::violated && !room.checks_a_sign)
    rank.ratio = share_ && share_->is_finite() ? std::optional(rank_of(*share_, room)) : std::nullopt;
  if (worst_rank_ && !is_worse(rank, *worst_rank_)) return;
  worst_rank_ = rank;
  worst_ = {moment, severity_.outcome};
}

std::vector<PartWatch::Kept> PartWatch::take_kept() {
  std::vector<Kept> kept{std::exchange(least_, {}), std::exchange(worst_, {})};
  std::erase_if(kept, [](const Kept& step) { return !step.moment.state; });
  return kept;
}

}  // namespace bnv
