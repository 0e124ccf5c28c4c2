#include "suite/search/chain.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace bnv {

Chain::Chain(const HuntTarget& target, const HuntOptions& options, long index)
    : target_(target),
      space_(*target.space()),
      sweeping_(options.fixed.has_value()),
      random_(options.seed, static_cast<std::uint64_t>(index)),
      scorer_(target.vocabulary(), target.form()),
      best_{space_.draw(random_), {std::numeric_limits<LongDouble>::max()}} {}

HuntResult Chain::run(long trials, Step steps) {
  const bool is_long = steps > target_.short_steps();
  int certifications_left = sweeping_ ? 0 : (is_long ? 2 : 4);
  HuntResult result{.steps = steps};
  const auto followed = [&](Trial trial) {
    return is_long ? scored(std::move(trial.candidate), steps) : trial;
  };
  const bool resumes = std::exchange(best_.score, {std::numeric_limits<LongDouble>::max()}).distance <
                       std::numeric_limits<LongDouble>::max();
  for (long spent = 0; spent < trials;) {
    const bool exploring = 4 * spent < trials;
    ++result.trials;
    Trial trial = followed(resumes && result.trials == 1
                               ? best_
                               : settled(exploring && (!best_.score.inside() || random_.sign() > 0)
                                             ? space_.draw(random_)
                                             : varied(best_.candidate, exploring)));
    if (!trial.score.inside() && best_.score.inside())
      trial = followed(settled(varied(best_.candidate, false)));
    if (trial.score.inside()) ++result.inside;
    spent += space_.weight(trial.candidate.shape);
    if (trial.score.is_undefined && (target_.from_start() || !is_long) && result.undefined.empty())
      result.undefined.push_back(target_.exact(trial.candidate, 0));
    if (!trial.score.beats(best_.score)) continue;
    if (trial.score.suggests_violation() && !sweeping_) {
      if (certifications_left-- > 0)
        result.add(target_.examine(target_.exact(trial.candidate, trial.score.t)));
      if (is_violation(result.best)) return result;
      continue;  // rounding noise: climbing it would lead nowhere
    }
    best_ = std::move(trial);
  }
  // The largest ratio is only for the record, and is not worth certifying thousands of steps or large sizes.
  constexpr Step latest_certified = 300;
  if (best_.score.inside() && (best_.score.t < latest_certified || !has_certified_) &&
      (best_.score.suggests_violation() || is_light(best_.candidate)))
    result.add(target_.examine(target_.exact(best_.candidate, best_.score.t)));
  has_certified_ = has_certified_ || result.best;
  return result;
}

HuntResult Chain::verify_runs(long runs) {
  HuntResult result;
  Candidate best;
  for (long k = 0; k < runs && (sweeping_ || !result.refuted()); ++k) {
    const bool climbing = result.best && 2 * k >= runs;
    Candidate candidate = climbing ? varied(best, true) : space_.draw(random_);
    while (!is_light(candidate)) candidate = space_.draw(random_);
    // Every other draw stays as it is, since floating point may misjudge the hypotheses.
    if (climbing || k % 2 == 1) candidate = settled(std::move(candidate)).candidate;
    HuntResult run = target_.verify_run(space_.exact(candidate));
    if (run.best && (!result.best || is_worse(run.best->observation, result.best->observation)))
      best = std::move(candidate);
    result.add(std::move(run));
  }
  return result;
}

Chain::Trial Chain::scored(Candidate candidate, Step steps) {
  const Score score = target_.score(candidate, steps, scorer_);
  return {std::move(candidate), score};
}

Candidate Chain::varied(Candidate candidate, bool boldly) {
  const LongDouble size = std::exp(boldly ? uniform(random_, 0, 3) : uniform(random_, -7, 2.5));
  const long kind = random_.between(0, 3);
  for (long k = 0; k < (kind == 0 ? 3 : 1) && (kind < 2 || candidate.entries.empty()); ++k)
    space_.vary_parameter(candidate, random_, size, false);
  const long chosen = random_.between(0, std::ssize(candidate.entries));
  for (long k = 0; k < std::ssize(candidate.entries) && kind >= 2; ++k) {
    LongDouble& entry = candidate.entries[static_cast<std::size_t>(k)];
    if (kind == 3 || k == chosen)
      entry = std::clamp<LongDouble>(entry + uniform(random_, -1, 1) * std::min<LongDouble>(size, 2), -4, 4);
  }
  return candidate;
}

// Varies one parameter at a time, keeping each change that comes nearer to the hypotheses.
Chain::Trial Chain::settled(Candidate candidate) {
  constexpr int patience = 24;
  Trial trial = scored(std::move(candidate), target_.short_steps());
  for (int idle = 0, turns = 0; !trial.score.inside() && idle < patience && turns < 10 * patience;
       ++idle, ++turns) {
    Candidate turned = trial.candidate;
    space_.vary_parameter(turned, random_, std::clamp<LongDouble>(2 * trial.score.distance, 3, 40), true);
    Trial other = scored(std::move(turned), target_.short_steps());
    if (other.score.distance >= trial.score.distance) continue;
    trial = std::move(other);
    idle = 0;
  }
  return trial;
}

}  // namespace bnv
