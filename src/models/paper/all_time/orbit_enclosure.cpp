#include "models/paper/all_time/orbit_enclosure.hpp"

#include <algorithm>
#include <utility>

#include "kernel/arith/decimal.hpp"

namespace bnv {
namespace {

constexpr int most_attempts = 3;
constexpr long last_power_of_ten = 100;
constexpr long most_settled_leaps = 4000;  // once w is at w* to the working precision
constexpr long last_located_power = 300;
constexpr long most_splits = 2000;  // for one time; a condition that stays a tie would split for ever

// A leap is no longer than the fastest direction allows, and the slowest one sets the time to arrive.
long most_leaps(const Geometry& geometry) {
  const Ball conditioning = geometry.coarse_lambda_max() / geometry.lambda_min(64).ball();
  return floor(midpoint_value(min(5000 + 50 * conditioning, 200'000))).to_long().value();
}

class Attempt {
 public:
  Attempt(const Problem& problem, const ExactStart& start, const RegionConstants& constants,
          const RangeContext& context, const Effort& effort, const OnStatus& on_status)
      : on_status_(on_status),
        problem_(problem),
        start_(start),
        constants_(constants),
        context_{context.program, context.constants, context.extents,
                 std::vector<HittingTimeRange>(context.program.times().size())},
        orbit_{.effort = effort, .hitting_times = context_.hitting_times} {}

  // Returns whether a greater effort might do better.
  bool run(const std::set<TimeId>& wanted, const Timeline& stepped) {
    for (const TimeId id : wanted) {
      if (!stepped[id].exact() && names_a_time(id)) {
        orbit_.hitting_times[id].obstacle = "it is defined through another time";
      } else {
        splits_left_[id] = most_splits;
      }
    }
    begin(stepped);
    if (start_.is_stationary()) {
      if (!orbit_.region) orbit_.obstacle = "w cannot move, and " + no_region_;
      return false;
    }
    return leap_on(stepped) || std::ranges::any_of(wanted, [&](TimeId id) {
             const HittingTimeRange& hit = orbit_.hitting_times[id];
             return hit.reached && !hit.region && hit.state->first != hit.state->last &&
                    certainly(less(0, (*hit.state)[quantity::align].upper()));
           });
  }

  OrbitEnclosure finish() {
    for (const TimeId id : orbit_.region ? pending() : std::vector<TimeId>()) locate_in_region(id);
    for (const auto& [id, unused] : splits_left_)
      orbit_.hitting_times[id].obstacle = !orbit_.obstacle.empty() ? orbit_.obstacle
                                          : start_.is_stationary()
                                              ? "w cannot move, so no leaps are taken"
                                              : "it does not come before w settles at w*";
    const Rational covered = orbit_.stretches.back().last;
    const Rational end = std::max(pow(Rational(10), last_power_of_ten), covered * pow(Rational(10), 20));
    for (; orbit_.region && next_power_ <= end; next_power_ = next_power_ * 10)
      orbit_.samples.push_back(orbit_.region->at(next_power_));
    std::ranges::stable_sort(orbit_.samples, {}, &StateBounds::first);
    std::vector<StateBounds>& samples = orbit_.samples;
    const auto same_step = [](const StateBounds& a, const StateBounds& b) { return a.first == b.first; };
    samples.erase(std::unique(samples.begin(), samples.end(), same_step), samples.end());
    return std::move(orbit_);
  }

 private:
  bool names_a_time(TimeId id) const {
    const Program& program = context_.program;
    return std::ranges::any_of(program.times()[id].conditions, [&](const Comparison& condition) {
      return condition.time || !program.traits(condition.lhs.node).awaited.empty() ||
             !program.traits(condition.rhs.node).awaited.empty();
    });
  }

  void begin(const Timeline& stepped) {
    const Bits precision = orbit_.effort.precision;
    const StateBounds origin = state_bounds(*problem_.geometry, start_.position(precision),
                                            Ball(problem_.start.gamma, precision), 0, 0);
    orbit_.stretches.push_back(origin);
    orbit_.samples.push_back(origin);
    try_region(origin);
    for (const TimeId id : pending()) {
      if (stepped[id].exact() == 0) {
        arrive(id, origin);
      } else if (start_.is_stationary() && never_comes(id, origin)) {
        orbit_.hitting_times[id].never = true;
        splits_left_.erase(id);
      }
    }
  }

  // For a w that cannot move: some condition on w alone is false.
  bool never_comes(TimeId id, StateBounds state) const {
    for (const QuantityId moving : {quantity::gamma, quantity::loss, quantity::slope, quantity::sample_loss})
      state.values.erase(moving);
    Region forever{.elapsed = ExpPolynomial(Interval(Ball::indeterminate()))};
    forever.gamma_rise = forever.margin_gap = forever.shrinkage = forever.elapsed;
    for (const auto& [quantity, value] : state.values) forever.curves[quantity] = value;
    return is_never_met(id, forever);
  }

  // Returns whether the enclosure was lost, and is worth recovering.
  bool leap_on(const Timeline& stepped) {
    SegmentPlanner planner(problem_, start_, orbit_.effort);
    const long limit = most_leaps(*problem_.geometry);
    long settled_leaps = 0;
    while (!orbit_.region || !splits_left_.empty()) {
      on_status_(leap_status(orbit_.leaps + 1, planner.here().t));
      const std::string place = " at t = " + fraction_text(planner.here().t);
      if (orbit_.leaps == limit) {
        orbit_.obstacle = "the leaps reached their limit of " + std::to_string(limit) + place;
        if (!orbit_.region) orbit_.obstacle += ", where " + no_region_;
        return false;
      }
      const std::optional<TaylorSegment> segment = planner.next();
      if (!segment) {
        orbit_.obstacle = "no leap could be certified" + place;
        return true;
      }
      const StateBounds end = record(*segment, stepped);
      if (certainly(less(ldexp(planner.here().radius, 10), end[quantity::residual].lower()))) continue;
      if (orbit_.region && splits_left_.empty()) break;
      if (orbit_.region && std::ranges::none_of(pending(), [&](TimeId id) { return needs_residual(id); })) {
        if (++settled_leaps == most_settled_leaps || planner.has_lost_accuracy() ||
            std::ranges::all_of(pending(), [&](TimeId id) { return is_never_met(id, *orbit_.region); }))
          break;
        continue;
      }
      orbit_.obstacle = "the error bound outgrew the residual" + place;
      if (!orbit_.region) orbit_.obstacle += ", where " + no_region_;
      // With gamma negative the orbit settles at -w*, where no precision finds a region.
      return possibly(less_equal(0, end[quantity::align].upper())) ||
             possibly(less_equal(0, end[quantity::gamma].upper()));
    }
    return false;
  }

  StateBounds record(const TaylorSegment& segment, const Timeline& stepped) {
    ++orbit_.leaps;
    const StateBounds& whole = orbit_.stretches.emplace_back(segment.over(segment.first(), segment.last()));
    for (const TimeId id : pending()) locate(id, segment, whole, stepped[id].exact());
    for (; next_power_ <= segment.last(); next_power_ = next_power_ * 10)
      orbit_.samples.push_back(segment.over(next_power_, next_power_));
    StateBounds end = segment.over(segment.last(), segment.last());
    if (orbit_.leaps >= next_sampled_leap_) {
      orbit_.samples.push_back(end);
      next_sampled_leap_ += 1 + next_sampled_leap_ / 4;
    }
    try_region(end);
    return end;
  }

  // `Steps` is a TaylorSegment or a Region.
  template <class Steps>
  void locate(TimeId id, const Steps& steps, const StateBounds& whole, std::optional<Step> stepped) {
    if (stepped) {
      if (*stepped <= whole.last) arrive(id, steps.over(*stepped, *stepped));
      return;
    }
    try {
      bisect(id, steps, whole);
    } catch (const OutOfReach& reason) {
      orbit_.hitting_times[id].obstacle = reason.what();
      splits_left_.erase(id);
    }
  }

  bool needs_residual(TimeId id) const {
    const std::set<QuantityId> named = context_.program.quantities(context_.program.times()[id].conditions);
    return named.contains(quantity::residual) || named.contains(quantity::discrepancy);
  }

  bool is_never_met(TimeId id, const Region& region) const {
    try {
      return RangeEvaluator(context_, region, std::nullopt).truth(context_.program.times()[id].conditions) ==
             Truth::no;
    } catch (const OutOfReach&) {
      return false;
    }
  }

  // The leaps have searched up to the region's entry or beyond. Its bounds are wider, and give only a range.
  void locate_in_region(TimeId id) {
    const Region& region = orbit_.region.value();
    const Rational covered = orbit_.stretches.back().last;
    const Rational horizon = pow(Rational(10), last_located_power);
    if (!orbit_.hitting_times[id].state && is_never_met(id, region)) {
      orbit_.hitting_times[id].never = true;
      splits_left_.erase(id);
    } else if (covered < horizon) {
      splits_left_[id] = most_splits;
      locate(id, region, region.over(covered, horizon), std::nullopt);
    }
  }

  // Goes from left to right. A range is dropped only if the conditions fail on all of it, so the ranges
  // kept, up to the first step at which they certainly hold, contain the first step at which they do.
  template <class Steps>
  void bisect(TimeId id, const Steps& steps, const StateBounds& range) {
    const Truth truth = RangeEvaluator(context_, range).truth(context_.program.times()[id].conditions);
    if (truth == Truth::no) return;
    if (certainly(truth)) return arrive(id, steps.over(range.first, range.first));
    if (splits_left_[id] == 0 || steps.is_blurred(range.first, range.last)) return keep(id, range);
    --splits_left_[id];
    const Rational middle = Steps::middle(range.first, range.last);
    bisect(id, steps, steps.over(range.first, middle));
    if (!orbit_.hitting_times[id].reached) bisect(id, steps, steps.over(middle + 1, range.last));
  }

  void keep(TimeId id, const StateBounds& range) {
    std::optional<StateBounds>& state = orbit_.hitting_times[id].state;
    state = state ? hull(*state, range) : range;
  }

  void arrive(TimeId id, const StateBounds& step) {
    keep(id, step);
    orbit_.samples.push_back(step);
    splits_left_.erase(id);
    HittingTimeRange& hit = orbit_.hitting_times[id];
    hit.reached = true;
    try {
      hit.region = enter_region(constants_, *hit.state);
    } catch (const OutOfReach& reason) {
      hit.obstacle = reason.what();
    }
  }

  // The latest entry gives the narrowest bounds.
  void try_region(const StateBounds& step) {
    try {
      orbit_.region = enter_region(constants_, step);
    } catch (const OutOfReach& reason) {
      no_region_ = reason.what();
    }
  }

  std::vector<TimeId> pending() const {
    std::vector<TimeId> ids;
    for (const auto& [id, unused] : splits_left_) ids.push_back(id);
    return ids;
  }

  const OnStatus& on_status_;
  const Problem& problem_;
  const ExactStart& start_;
  const RegionConstants& constants_;
  RangeContext context_;  // knows no time, so a time that is defined by another is not located
  OrbitEnclosure orbit_;
  std::map<TimeId, long> splits_left_;  // of the times still sought
  Rational next_power_ = 1;
  long next_sampled_leap_ = 1;
  std::string no_region_;
};

}  // namespace

std::string leap_status(long leaps, const Rational& t) {
  return "leap " + std::to_string(leaps) + ", at t = " + approximate_text(Ball(t, 64), 3);
}

OrbitEnclosure enclose_orbit(const Problem& problem, const RangeContext& context,
                             const std::set<TimeId>& wanted, const Timeline& stepped, Bits most_precision,
                             const OnStatus& on_status) {
  const ExactStart start(*problem.geometry, problem.start);
  const RegionConstants constants(problem, context.constants.precision());
  for (int number = 0;; ++number) {
    Effort effort = effort_for(problem, start, number);
    const bool is_last = number + 1 == most_attempts || effort.precision >= most_precision;
    effort.precision = std::min(effort.precision, most_precision);
    Attempt attempt(problem, start, constants, context, effort, on_status);
    if (attempt.run(wanted, stepped) && !is_last) continue;
    OrbitEnclosure orbit = attempt.finish();
    orbit.attempts = number + 1;
    return orbit;
  }
}

}  // namespace bnv
