// Any data with a uniform margin can be rotated so that w* lies along the first axis, and cut down to their
// span. So the search takes z_k = scale * (1, x_k) with at most nP columns, and w = norm * (+-1, tilt * v).
#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/text.hpp"
#include "search/family.hpp"
#include "search/simulation.hpp"

namespace bnv {
namespace {

enum Knob : std::uint8_t {
  log_scale,
  log_norm,
  log_tilt,
  log_eta,
  log_spread,
  log_thinness,
  gamma_knob,
  side,
  knob_count
};

// In a draft, these come first; then w0, then x row by row.
enum Slot : std::uint8_t { eta_slot, scale_slot, gamma_slot, norm_slot, slot_count };

constexpr Float ln10 = 2.302585092994045684L;

// x and w0 before `scale` and `norm`. The last column is thinner than the rest, to set the conditioning.
struct Layout {
  explicit Layout(const Candidate& c) {
    const std::size_t d = c.shape.coordinates;
    const Float spread = std::exp(c.knobs[log_spread]);
    auto entry = c.entries.begin();
    w.push_back(c.knobs[side] < 0 ? -1 : 1);
    for (std::size_t j = 1; j < d; ++j) w.push_back(std::exp(c.knobs[log_tilt]) * *entry++);
    for (std::size_t k = 0; k < c.shape.samples * c.shape.patches; ++k) {
      x.push_back(1);
      for (std::size_t j = 1; j < d; ++j)
        x.push_back(*entry++ * spread * (j + 1 == d ? std::exp(c.knobs[log_thinness]) : 1));
    }
  }

  Floats w;
  Floats x;
};

class DescentFamily final : public Family {
 public:
  DescentFamily(bool normalised, Presets presets, std::optional<Pin> pin)
      : normalised_(normalised), presets_(std::move(presets)), pin_(std::move(pin)) {
    for (const auto& [quantity, value] : presets_) rough_presets_[quantity] = to_float(value);
  }

  bool has_dynamics() const override { return true; }

  Candidate draw(Random& random) const override {
    const auto rarely = [&] { return random.between(0, 3) == 0; };
    const auto size = [&](const char* what, long drawn) {
      return static_cast<std::size_t>(pinned(what) ? std::lround(pin_->value) : drawn);
    };
    Candidate c;
    c.shape.samples = size("n", random.between(1, rarely() ? 8 : 3));
    c.shape.patches = size("P", random.sign() > 0 ? 1 : random.between(2, rarely() ? 16 : 4));
    if (c.shape.samples * c.shape.patches == 1 && !pinned("n")) c.shape.samples = 2;
    c.shape.coordinates = std::min(c.shape.samples * c.shape.patches,
                                   static_cast<std::size_t>(random.between(2, rarely() ? 4 : 2)));

    const std::size_t width = c.shape.coordinates - 1;
    const bool copies = c.shape.samples > width && rarely();  // every patch of a sample the same
    for (std::size_t k = 0; k < (c.shape.samples * c.shape.patches + 1) * width; ++k) {
      const bool repeat = copies && k >= width && (k / width - 1) % c.shape.patches > 0;
      c.entries.push_back(repeat ? c.entries[k - width] : uniform(random, -2, 2));
    }
    c.knobs.resize(knob_count);
    for (std::size_t knob = 0; knob < knob_count; ++knob) redraw(c, knob, random);
    for (const std::size_t knob : {log_scale, log_norm, log_eta, log_spread, log_thinness})
      c.knobs[knob] *= pin_ ? 0 : 1;
    hold_pin(c);
    return c;
  }

  void turn_knob(Candidate& c, Random& random, Float size, bool to_meet_hypotheses) const override {
    const auto knob = static_cast<std::size_t>(random.between(0, knob_count - 1));
    if (pin_ && !to_meet_hypotheses && knob != log_tilt && knob < gamma_knob) return;
    if (knob >= gamma_knob && size > 2) {
      redraw(c, knob, random);
    } else {
      const Float limit = knob == log_eta ? 900 : (knob < log_eta ? 100 : 12);
      const Float reach = knob == gamma_knob ? 60 : limit;
      c.knobs[knob] = std::clamp(c.knobs[knob] + uniform(random, -size, size), -reach, reach);
    }
    c.knobs[log_tilt] =
        std::clamp<Float>(c.knobs[log_tilt], -28, 12);  // nearer than this, rounding would steer
    hold_pin(c);
  }

  bool simulate(const Candidate& candidate, Step states, RoughRun& run) const override {
    Layout layout(candidate);
    const Float length =
        std::sqrt(std::inner_product(layout.w.begin(), layout.w.end(), layout.w.begin(), Float{0}));
    const Float factor = rough_presets_.contains(Quantity::w0_norm)
                             ? rough_presets_.at(Quantity::w0_norm) / length
                             : std::exp(candidate.knobs[log_norm]);
    for (Float& entry : layout.w) entry *= factor;
    return simulate_descent(
        {candidate.shape, std::move(layout.x), std::move(layout.w), std::exp(candidate.knobs[log_scale]),
         preset_or(Quantity::eta, std::exp(candidate.knobs[log_eta])),
         preset_or(Quantity::gamma0, candidate.knobs[gamma_knob])},
        normalised_, states, run);
  }

  Draft draft(const Candidate& c) const override {
    Layout layout(c);
    Floats values{std::exp(c.knobs[log_eta]), std::exp(c.knobs[log_scale]), c.knobs[gamma_knob],
                  std::exp(c.knobs[log_norm])};
    values.insert(values.end(), layout.w.begin(), layout.w.end());
    values.insert(values.end(), layout.x.begin(), layout.x.end());
    Draft result{c.shape};
    std::ranges::transform(values, std::back_inserter(result.numbers), to_rational);
    if (presets_.contains(Quantity::eta)) result.numbers[eta_slot] = presets_.at(Quantity::eta);
    if (presets_.contains(Quantity::gamma0)) result.numbers[gamma_slot] = presets_.at(Quantity::gamma0);
    return result;
  }

  std::vector<Draft> smaller(const Draft& draft) const override {
    std::vector<Draft> drafts;
    const Extents& shape = draft.shape;
    for (const Range range : {Range::sample, Range::patch, Range::coordinate}) {
      for (std::size_t gone = 0; shape.of(range) > 1 && gone < shape.of(range); ++gone) {
        Draft& less = drafts.emplace_back(Draft{shape, {}, draft.steps});
        --(range == Range::sample ? less.shape.samples
                                  : (range == Range::patch ? less.shape.patches : less.shape.coordinates));
        for (std::size_t k = 0; k < draft.numbers.size(); ++k) {
          if (k < slot_count || !belongs_to(shape, k - slot_count, range, gone))
            less.numbers.push_back(draft.numbers[k]);
        }
      }
    }
    return drafts;
  }

  std::string scenario_text(const Draft& draft) const override {
    const std::size_t d = draft.shape.coordinates;
    const std::span<const Rational> rest = std::span(draft.numbers).subspan(slot_count);
    std::vector<std::string> rows;
    for (std::size_t i = 0; i < draft.shape.samples; ++i)
      rows.push_back(toml_list(rest.subspan(d + i * d * draft.shape.patches, d * draft.shape.patches)));
    RationalVector w0;
    for (const Rational& entry : rest.first(d)) w0.push_back(entry * draft.numbers[norm_slot]);
    const auto unless_one = [](const char* key, const Rational& value) {
      return value == 1 ? "" : key + (" = " + toml_number(value)) + "\n";
    };
    const std::string norm = presets_.contains(Quantity::w0_norm)
                                 ? "w0_norm = " + toml_number(presets_.at(Quantity::w0_norm)) + "\n"
                                 : "";
    return (normalised_ ? "x = [" : "model = \"plain\"\nx = [") + joined(rows, ", ") +
           "]\ny = " + toml_list(RationalVector(rows.size(), 1)) + "\n" +
           unless_one("patches", static_cast<long>(draft.shape.patches)) +
           unless_one("scale", draft.numbers[scale_slot]) + "w0 = " + toml_list(w0) + "\n" + norm +
           unless_one("gamma0", normalised_ ? draft.numbers[gamma_slot] : 1) +
           "eta = " + toml_number(draft.numbers[eta_slot]) + "\nsteps = " + std::to_string(draft.steps) +
           "\n";
  }

 private:
  Float preset_or(Quantity quantity, Float drawn) const {
    return rough_presets_.contains(quantity) ? rough_presets_.at(quantity) : drawn;
  }

  bool pinned(const char* what) const { return pin_ && pin_->what == what; }

  // Position k of w0 followed by x.
  static bool belongs_to(const Extents& shape, std::size_t k, Range range, std::size_t index) {
    if (range == Range::coordinate) return k % shape.coordinates == index;
    if (k < shape.coordinates) return false;
    const std::size_t patch = k / shape.coordinates - 1;
    return (range == Range::patch ? patch % shape.patches : patch / shape.patches) == index;
  }

  static void redraw(Candidate& c, std::size_t knob, Random& random) {
    const bool wild = random.between(0, 2) == 0;
    Float& value = c.knobs[knob];
    switch (knob) {
      case log_tilt: value = uniform(random, wild ? -8 : -1.5, wild ? 2 : 1) * ln10; break;
      case log_eta: value = uniform(random, wild ? -30 : -3, wild ? 3 : 0) * ln10; break;
      case log_spread:
      case log_thinness: value = wild ? uniform(random, -2, 2) * ln10 : 0; break;
      case gamma_knob:
        value = wild ? uniform(random, -1, 3) * std::exp(uniform(random, -2, 2.5))
                     : (random.sign() > 0 ? 1 : uniform(random, 0, 3));
        break;
      case side: value = wild ? -1 : 1; break;
      default: value = uniform(random, -1, 1) * (wild ? 15 : 1.5) * ln10;
    }
  }

  void hold_pin(Candidate& c) const {
    if (pinned("x")) c.knobs[log_scale] = std::log(pin_->value);
    if (pinned("w")) c.knobs[log_norm] = std::log(pin_->value);
    if (pinned("eta")) c.knobs[log_eta] = std::log(pin_->value);
    if (pinned("gamma")) c.knobs[gamma_knob] = pin_->value;
    if (pinned("conditioning")) c.knobs[log_thinness] = -std::log(pin_->value) / 2;
  }

  bool normalised_;
  Presets presets_;
  std::map<Quantity, Float> rough_presets_;
  std::optional<Pin> pin_;
};

}  // namespace

std::unique_ptr<Family> descent_family(bool normalised, Presets presets, const std::optional<Pin>& pin) {
  return std::make_unique<DescentFamily>(normalised, std::move(presets), pin);
}

}  // namespace bnv
