#include "models/file/file_space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "arith/decimal.hpp"
#include "diagnostics/text.hpp"
#include "dynamics/model_kind.hpp"
#include "models/file/approximate.hpp"
#include "output/escape.hpp"
#include "prove/box.hpp"

namespace bnv {
namespace {

constexpr Step longest_trial = 64;

// Maps [0, 1] onto a range: evenly, or by logarithms if the range is wide and of one sign.
class RangeScale {
 public:
  RangeScale(const Variable& range, bool whole)
      : whole_(whole),
        low_(range.lower ? to_long_double(*range.lower) : -HUGE_VALL),
        high_(range.upper ? to_long_double(*range.upper) : HUGE_VALL),
        least_(range.lower_open ? margin : 0),
        most_(range.upper_open ? 1 - margin : 1) {}

  LongDouble at(LongDouble share) const {
    const LongDouble u = std::clamp(share, least_, most_);
    if (whole_) return std::min(high_, std::floor(low_ + (high_ - low_ + 1) * u));
    const LongDouble spread = 20 * u - 10;
    if (std::isinf(low_))
      return std::isinf(high_) ? std::sinh(spread * 0.8L) : high_ - (u == 1 ? 0 : std::exp(-spread));
    if (std::isinf(high_)) return low_ + (u == 0 ? 0 : std::exp(spread));
    if (u == 1) return high_;
    const bool is_wide =
        low_ * high_ > 0 && (high_ >= 100 * std::abs(low_) || -low_ >= 100 * std::abs(high_));
    return is_wide ? low_ * std::pow(high_ / low_, u) : low_ + (high_ - low_) * u;
  }

 private:
  static constexpr LongDouble margin = 1e-6L;
  bool whole_;
  LongDouble low_;
  LongDouble high_;
  LongDouble least_;
  LongDouble most_;
};

bool is_in_range(const HuntRange& hunted, const Rational& x) {
  return contains(hunted.range, x) && (!hunted.whole || x.is_integer());
}

// A candidate's `parameters` are shares of [0, 1], one for each entry that is drawn.
class FileSpace final : public SearchSpace {
 public:
  FileSpace(const ModelFile& file, const SearchLimits& limits)
      : file_(file), fixed_(file.defaults), shape_(file.extents(file.defaults)), changed_(file.fixed) {
    std::error_code ignored;
    model_ = std::filesystem::proximate(file.path, limits.folder, ignored).generic_string();
    if (limits.fixed)
      swept_ = {file.find_parameter(limits.fixed->what).value(),
                Rational::parse(fmt::format("{:.6e}", limits.fixed->value))};
    for (const HuntRange& hunted : file.hunted) {
      const QuantitySpec& spec = file.system.parameters[hunted.parameter];
      if (spec.ranges.empty() && swept_ && swept_->first == hunted.parameter) continue;
      if (spec.ranges.empty() && limits.presets.contains(spec) &&
          is_in_range(hunted, limits.presets.at(spec))) {
        fixed_[hunted.parameter].entries = {limits.presets.at(spec)};
        changed_.insert(hunted.parameter);
        continue;
      }
      drawn_.push_back(&hunted);
      changed_.insert(hunted.parameter);
    }
    if (swept_) changed_.insert(swept_->first);
    for (const HuntedSize& size : file.hunted_sizes) {
      if (const auto parameter = file.find_parameter(std::string(file_index_set(size.range).size)))
        changed_.insert(*parameter);
    }
  }

  Candidate draw(Random& random) const override {
    Candidate candidate{shape_};
    for (auto& [range, size] : candidate.shape.sizes) {
      // The lesser of two draws, as small cases are quick and make good witnesses.
      if (const HuntedSize* drawn = hunted_size(range))
        size = static_cast<std::size_t>(
            std::min({random.between(drawn->least, drawn->most), random.between(drawn->least, drawn->most)}));
    }
    for (std::size_t k = layout(candidate.shape).slots.size(); k > 0; --k) {
      // What fails, often fails only near an end of its range, or near the middle of one about 0.
      const LongDouble near = std::pow(10.0L, uniform(random, -4, 0)) / 2;
      const long where = random.between(0, 19);
      candidate.parameters.push_back(
          where < 2
              ? near
              : (where < 4 ? 1 - near : (where == 4 ? 0.5L + random.sign() * near : uniform(random, 0, 1))));
    }
    return candidate;
  }

  void vary_parameter(Candidate& candidate, Random& random, LongDouble size,
                      bool to_meet_hypotheses) const override {
    SearchSpace::vary_parameter(candidate, random, size / 12, to_meet_hypotheses);
    for (LongDouble& share : candidate.parameters) share = std::clamp<LongDouble>(share, 0, 1);
  }

  bool has_dynamics() const override { return true; }
  std::optional<RunsFromStart> runs_from_start() const override {
    ExactCandidate own{shape_, {}, file_.hunt_steps.value_or(file_.steps)};
    for (const HuntRange* hunted : drawn_) {
      const std::span spec(&file_.system.parameters[hunted->parameter], 1);
      std::ranges::move(all_entries(spec, {file_.defaults[hunted->parameter]}, shape_),
                        std::back_inserter(own.numbers));
    }
    std::vector<std::string> sizes;
    for (const auto& [range, size] : shape_.sizes) {
      const HuntedSize* drawn = hunted_size(range);
      sizes.push_back(fmt::format(
          "{} = {}", file_index_set(range).size,
          drawn != nullptr ? fmt::format("{}..{}", drawn->least, drawn->most) : std::to_string(size)));
    }
    return RunsFromStart{std::min(own.steps, longest_trial), own,
                         drawn_.empty() && file_.hunted_sizes.empty(), joined(sizes, ", ")};
  }

  std::unique_ptr<Simulation> simulate(const Candidate& candidate) const override {
    return simulated_orbit(layout(candidate.shape).system, point(candidate));
  }
  std::unique_ptr<Simulation> perturb(const Candidate& candidate) const override {
    return simulated_orbit(layout(candidate.shape).system, point(candidate), true);
  }

  ExactCandidate exact(const Candidate& candidate) const override {
    const std::vector<Slot>& slots = layout(candidate.shape).slots;
    LongDoubles values;
    for (std::size_t k = 0; k < slots.size(); ++k)
      values.push_back(slots[k].scale.at(candidate.parameters[k]));
    ExactCandidate exact = exact_candidate(candidate.shape, values);
    for (std::size_t k = 0; k < slots.size(); ++k) {
      const Variable& range = *slots[k].range;
      Rational& number = exact.numbers[k];
      if (range.lower) number = std::max(number, *range.lower);
      if (range.upper) number = std::min(number, *range.upper);
    }
    return exact;
  }

  bool admits(const ExactCandidate& exact) const override {
    const auto has_its_size = [&](const HuntedSize& size) {
      const auto count = static_cast<long>(exact.shape.of(size.range));
      return size.least <= count && count <= size.most;
    };
    auto number = exact.numbers.begin();
    return std::ranges::all_of(file_.hunted_sizes, has_its_size) &&
           std::ranges::all_of(drawn_, [&](const HuntRange* hunted) {
             const auto first =
                 std::exchange(number, number + static_cast<long>(count_of(*hunted, exact.shape)));
             return std::all_of(first, number, [&](const Rational& x) { return is_in_range(*hunted, x); });
           });
  }

  // Only where every array over that index set is drawn.
  std::vector<ExactCandidate> smaller(const ExactCandidate& exact) const override {
    std::vector<ExactCandidate> others;
    for (std::size_t set = 0; set < exact.shape.sizes.size(); ++set) {
      const auto [range, size] = exact.shape.sizes[set];
      for (std::size_t dropped = size; size > 1 && is_drawn_whole(range) && dropped-- > 0;) {
        ExactCandidate& other =
            others.emplace_back(ExactCandidate{exact.shape, without(exact, range, dropped), exact.steps});
        --other.shape.sizes[set].second;
      }
    }
    return others;
  }

  std::string scenario_text(const ExactCandidate& exact) const override {
    const ParameterValues values = values_of(exact);
    std::string text = "model = " + toml_text(model_) + "\n";
    std::string apart;  // those whose names are keys of every scenario
    for (const std::size_t k : changed_) {
      const std::string name(file_.system.parameters[k].name);
      (is_common_scenario_key(name) || name == "parameters" ? apart : text) +=
          name + " = " + parameter_text(values[k]) + "\n";
    }
    return text + fmt::format("steps = {}\n", exact.steps) +
           (apart.empty() ? "" : "\n[parameters]\n" + apart);
  }

 private:
  struct Slot {
    std::size_t entry;  // among those of all the parameters
    const Variable* range;
    RangeScale scale;
    LongDouble factor;
  };

  struct Layout {
    std::shared_ptr<const UnrolledSystem> system;
    std::vector<Slot> slots;
    LongDoubles point;  // but for the slots
  };

  std::string_view ranges_of(const HuntRange& hunted) const {
    return file_.system.parameters[hunted.parameter].ranges;
  }
  std::size_t count_of(const HuntRange& hunted, const Extents& shape) const {
    return entry_count(ranges_of(hunted), shape);
  }

  const HuntedSize* hunted_size(Range range) const {
    const auto found = std::ranges::find(file_.hunted_sizes, range, &HuntedSize::range);
    return found == file_.hunted_sizes.end() ? nullptr : &*found;
  }

  // A model that is sound at its own sizes may name an entry that a smaller draw lacks.
  std::shared_ptr<const UnrolledSystem> unrolled(const Extents& shape) const {
    try {
      return file_.unrolled(shape);
    } catch (const InputError& error) {
      std::vector<std::string> drawn;
      for (const HuntedSize& size : file_.hunted_sizes)
        drawn.push_back(fmt::format("{} = {}", file_index_set(size.range).size, shape.of(size.range)));
      if (drawn.empty()) throw;
      throw InputError({error.what()}, "[hunt] allows " + joined(drawn, ", "));
    }
  }

  const Layout& layout(const Extents& shape) const {
    const std::lock_guard lock(mutex_);
    if (const auto known = layouts_.find(shape.sizes); known != layouts_.end()) return known->second;
    Layout made{unrolled(shape)};
    std::vector<std::size_t> firsts{0};
    for (const QuantitySpec& spec : file_.system.parameters)
      firsts.push_back(firsts.back() + entry_count(spec.ranges, shape));
    for (const HuntRange* hunted : drawn_) {
      const LongDouble factor =
          swept_ && swept_->first == hunted->parameter ? to_long_double(swept_->second) : 1;
      for (std::size_t k = 0; k < count_of(*hunted, shape); ++k)
        made.slots.push_back({firsts[hunted->parameter] + k, &hunted->range,
                              RangeScale(hunted->range, hunted->whole), factor});
    }
    for (const Rational& entry :
         all_entries(file_.system.parameters, values_of({shape, RationalVector(made.slots.size())}), shape))
      made.point.push_back(to_long_double(entry));
    return layouts_[shape.sizes] = std::move(made);
  }

  LongDoubles point(const Candidate& candidate) const {
    const auto& [system, slots, fixed] = layout(candidate.shape);
    LongDoubles point = fixed;
    for (std::size_t k = 0; k < slots.size(); ++k)
      point[slots[k].entry] = slots[k].factor * slots[k].scale.at(candidate.parameters[k]);
    return point;
  }

  ParameterValues values_of(const ExactCandidate& exact) const {
    ParameterValues values = fixed_;
    auto number = exact.numbers.begin();
    for (const HuntRange* hunted : drawn_) {
      ParameterValue& value = values[hunted->parameter];
      const auto first = std::exchange(number, number + static_cast<long>(count_of(*hunted, exact.shape)));
      value = {{}, {first, number}};
      for (const char range : ranges_of(*hunted)) value.shape.push_back(exact.shape.of(Range{range}));
    }
    for (const auto& [range, size] : exact.shape.sizes) {
      if (const auto parameter = file_.find_parameter(std::string(file_index_set(range).size)))
        values[*parameter].entries = {static_cast<long>(size)};
    }
    if (!swept_) return values;
    const bool is_array = !file_.system.parameters[swept_->first].ranges.empty();
    for (Rational& entry : values[swept_->first].entries) entry = swept_->second * (is_array ? entry : 1);
    return values;
  }

  bool is_drawn_whole(Range range) const {
    return hunted_size(range) != nullptr || (file_.fixed_list_over(range) == nullptr &&
                                             !file_.find_parameter(std::string(file_index_set(range).size)));
  }

  RationalVector without(const ExactCandidate& exact, Range range, std::size_t dropped) const {
    RationalVector numbers;
    auto number = exact.numbers.begin();
    for (const HuntRange* hunted : drawn_) {
      std::vector<Range> ranges;
      for (const char letter : ranges_of(*hunted)) ranges.push_back(Range{letter});
      for_each_index(ranges, Filter::none, exact.shape, {}, 0, [&](const Indices& indices) {
        bool kept = true;
        for (std::size_t axis = 0; axis < ranges.size(); ++axis)
          kept = kept && (ranges[axis] != range || indices[axis] != dropped);
        if (kept) numbers.push_back(*number);
        ++number;
      });
    }
    return numbers;
  }

  const ModelFile& file_;
  ParameterValues fixed_;
  Extents shape_;                  // of the defaults
  std::set<std::size_t> changed_;  // the parameters that a witness names

  std::string model_;  // the file, from the folder of the witness
  std::optional<std::pair<std::size_t, Rational>> swept_;
  std::vector<const HuntRange*> drawn_;
  mutable std::mutex mutex_;
  mutable std::map<decltype(Extents::sizes), Layout> layouts_;
};

LongDouble to_digits(LongDouble value, int digits) {
  return std::strtold(fmt::format("{:.{}e}", value, digits - 1).c_str(), nullptr);
}

// Seven positive values inside its range; without one, from an eighth of its default to eight times that.
LongDoubles swept_values(const Variable& range, const Rational& own, bool whole = false) {
  const LongDouble low = range.lower ? std::max(to_long_double(*range.lower), 0.0L) : 0;
  const LongDouble high = range.upper ? to_long_double(*range.upper) : 0;
  const LongDouble middle = std::max(own.sign() > 0 ? to_long_double(own) : 1, 9 * low);
  int digits = 3;  // more for a narrow range, up to the six that a sweep prints
  while (range.upper && digits < 6 && (high - low) * std::pow(10.0L, digits - 2) < high) ++digits;
  LongDoubles values;
  for (int k = 0; k < 7; ++k) {
    LongDouble value = std::ldexp(middle, k - 3);
    if (range.upper)
      value = low > 0 ? low * std::pow(high / low, k / 6.0L) : high * (k + 1) / (range.upper_open ? 8 : 7);
    value = whole ? std::round(value) : to_digits(value, digits);
    if (value > 0 && contains(range, Rational::try_parse(fmt::format("{:.6e}", value)).value_or(0)) &&
        (values.empty() || values.back() < value))
      values.push_back(value);
  }
  return values;
}

}  // namespace

std::unique_ptr<SearchSpace> file_space(const ModelFile& file, const SearchLimits& limits) {
  return std::make_unique<FileSpace>(file, limits);
}

std::map<std::string, LongDoubles> file_sweeps(const ModelFile& file) {
  std::map<std::string, LongDoubles> sweeps;
  for (std::size_t k = 0; k < file.defaults.size(); ++k) {
    const QuantitySpec& spec = file.system.parameters[k];
    if (std::ranges::count(file.index_sets, spec.name, &IndexSet::size) > 0) continue;
    const auto hunted = std::ranges::find(file.hunted, k, &HuntRange::parameter);
    sweeps[std::string(spec.name)] =
        spec.ranges.empty()
            ? swept_values(hunted != file.hunted.end() ? hunted->range : Variable(),
                           file.defaults[k].entries.front(), hunted != file.hunted.end() && hunted->whole)
            : swept_values({}, 1);
  }
  return sweeps;
}

}  // namespace bnv
