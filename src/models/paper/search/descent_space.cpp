// Any data with a uniform margin can be rotated so that w* lies along the first axis, and cut down to their
// span. So the search takes z_k = scale * (1, x_k) with at most nP columns, and w = norm * (+-1, tilt * v).
#include "models/paper/search/descent_space.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernel/diagnostics/text.hpp"

namespace bnv {
namespace {

enum Parameter : std::uint8_t {
  log_scale,
  log_norm,
  log_tilt,
  log_eta,
  log_spread,
  log_thinness,
  gamma_start,
  side,
  parameter_count
};

// In an exact candidate, these come first; then w0, then x row by row.
enum Slot : std::uint8_t { eta_slot, scale_slot, gamma_slot, norm_slot, slot_count };

constexpr LongDouble ln10 = 2.302585092994045684L;

// x and w0 before `scale` and `norm`. The last column is thinner than the rest, to set the conditioning.
struct Layout {
  explicit Layout(const Candidate& c) {
    const Shape shape = shape_of(c.shape);
    const std::size_t d = shape.dimension;
    const LongDouble spread = std::exp(c.parameters[log_spread]);
    auto entry = c.entries.begin();
    w.push_back(c.parameters[side] < 0 ? -1 : 1);
    for (std::size_t j = 1; j < d; ++j) w.push_back(std::exp(c.parameters[log_tilt]) * *entry++);
    for (std::size_t k = 0; k < shape.samples * shape.patches; ++k) {
      x.push_back(1);
      for (std::size_t j = 1; j < d; ++j)
        x.push_back(*entry++ * spread * (j + 1 == d ? std::exp(c.parameters[log_thinness]) : 1));
    }
  }

  LongDoubles w;
  LongDoubles x;
};

class DescentSpace final : public SearchSpace {
 public:
  DescentSpace(bool normalised, SearchLimits limits) : normalised_(normalised), limits_(std::move(limits)) {
    // A sweep's value comes before a hypothesis that asks for another, which then does not apply.
    if (is_fixed("w")) limits_.presets.erase(quantity::w0_norm);
    if (is_fixed("eta")) limits_.presets.erase(quantity::eta);
    if (is_fixed("gamma")) limits_.presets.erase(quantity::gamma0);
  }

  bool has_dynamics() const override { return true; }

  Candidate draw(Random& random) const override {
    const auto rarely = [&] { return random.between(0, 3) == 0; };
    const auto size = [&](const char* what, long drawn) {
      return static_cast<std::size_t>(is_fixed(what) ? std::lround(limits_.fixed->value) : drawn);
    };
    Shape shape;
    shape.samples = size("n", random.between(1, rarely() ? 8 : 3));
    shape.patches = size("P", random.sign() > 0 ? 1 : random.between(2, rarely() ? 16 : 4));
    if (shape.samples * shape.patches == 1 && !is_fixed("n")) shape.samples = 2;
    shape.dimension = std::min(shape.samples * shape.patches,
                               static_cast<std::size_t>(random.between(2, rarely() ? 4 : 2)));

    Candidate c{extents_of(shape)};
    const std::size_t width = shape.dimension - 1;
    const bool copies = shape.samples > width && rarely();  // every patch of a sample the same
    for (std::size_t k = 0; k < (shape.samples * shape.patches + 1) * width; ++k) {
      const bool repeat = copies && k >= width && (k / width - 1) % shape.patches > 0;
      c.entries.push_back(repeat ? c.entries[k - width] : uniform(random, -2, 2));
    }
    c.parameters.resize(parameter_count);
    for (std::size_t parameter = 0; parameter < parameter_count; ++parameter) redraw(c, parameter, random);
    for (const std::size_t parameter : {log_scale, log_norm, log_eta, log_spread, log_thinness})
      c.parameters[parameter] *= limits_.fixed ? 0 : 1;
    hold_fixed(c);
    return c;
  }

  void vary_parameter(Candidate& c, Random& random, LongDouble size, bool to_meet_hypotheses) const override {
    const auto parameter = static_cast<std::size_t>(random.between(0, parameter_count - 1));
    if (limits_.fixed && !to_meet_hypotheses && parameter != log_tilt && parameter < gamma_start) return;
    if (parameter >= gamma_start && size > 2) {
      redraw(c, parameter, random);
    } else {
      const LongDouble limit = parameter == log_eta ? 900 : (parameter < log_eta ? 100 : 12);
      const LongDouble reach = parameter == gamma_start ? 60 : limit;
      c.parameters[parameter] =
          std::clamp(c.parameters[parameter] + uniform(random, -size, size), -reach, reach);
    }
    c.parameters[log_tilt] =
        std::clamp<LongDouble>(c.parameters[log_tilt], -28, 12);  // nearer than this, rounding would steer
    hold_fixed(c);
  }

  std::unique_ptr<Simulation> simulate(const Candidate& c) const override {
    Layout layout(c);
    const LongDouble length =
        std::sqrt(std::inner_product(layout.w.begin(), layout.w.end(), layout.w.begin(), LongDouble{0}));
    const LongDouble norm = limits_.preset_or(quantity::w0_norm, length * std::exp(c.parameters[log_norm]));
    for (LongDouble& entry : layout.w) entry *= norm / length;
    return simulate_descent(
        {shape_of(c.shape), std::move(layout.x), std::move(layout.w), std::exp(c.parameters[log_scale]),
         limits_.preset_or(quantity::eta, std::exp(c.parameters[log_eta])),
         limits_.preset_or(quantity::gamma0, c.parameters[gamma_start])},
        normalised_);
  }

  ExactCandidate exact(const Candidate& c) const override {
    Layout layout(c);
    LongDoubles values{std::exp(c.parameters[log_eta]), std::exp(c.parameters[log_scale]),
                       c.parameters[gamma_start], std::exp(c.parameters[log_norm])};
    values.insert(values.end(), layout.w.begin(), layout.w.end());
    values.insert(values.end(), layout.x.begin(), layout.x.end());
    ExactCandidate result = exact_candidate(c.shape, values);
    result.numbers[eta_slot] = limits_.preset_or(quantity::eta, result.numbers[eta_slot]);
    result.numbers[gamma_slot] = limits_.preset_or(quantity::gamma0, result.numbers[gamma_slot]);
    return result;
  }

  std::vector<ExactCandidate> smaller(const ExactCandidate& exact) const override {
    std::vector<ExactCandidate> all;
    for (std::size_t set = 0; set < exact.shape.sizes.size(); ++set) {
      const auto [range, size] = exact.shape.sizes[set];
      for (std::size_t gone = 0; size > 1 && gone < size; ++gone) {
        ExactCandidate& less = all.emplace_back(ExactCandidate{exact.shape, {}, exact.steps});
        --less.shape.sizes[set].second;
        for (std::size_t k = 0; k < exact.numbers.size(); ++k) {
          if (k < slot_count || !belongs_to(shape_of(exact.shape), k - slot_count, range, gone))
            less.numbers.push_back(exact.numbers[k]);
        }
      }
    }
    return all;
  }

  std::string scenario_text(const ExactCandidate& exact) const override {
    const Shape shape = shape_of(exact.shape);
    const std::size_t d = shape.dimension;
    const std::span<const Rational> rest = std::span(exact.numbers).subspan(slot_count);
    std::vector<std::string> rows;
    for (std::size_t i = 0; i < shape.samples; ++i)
      rows.push_back(toml_list(rest.subspan(d + i * d * shape.patches, d * shape.patches)));
    RationalVector w0;
    for (const Rational& entry : rest.first(d)) w0.push_back(entry * exact.numbers[norm_slot]);
    const auto unless_one = [](const char* key, const Rational& value) {
      return value == 1 ? "" : key + (" = " + toml_number(value)) + "\n";
    };
    const std::string norm = limits_.presets.contains(quantity::w0_norm)
                                 ? "w0_norm = " + toml_number(limits_.presets.at(quantity::w0_norm)) + "\n"
                                 : "";
    return (normalised_ ? "x = [" : "model = \"plain\"\nx = [") + joined(rows, ", ") +
           "]\ny = " + toml_list(RationalVector(rows.size(), 1)) + "\n" +
           unless_one("patches", static_cast<long>(shape.patches)) +
           unless_one("scale", exact.numbers[scale_slot]) + "w0 = " + toml_list(w0) + "\n" + norm +
           unless_one("gamma0", normalised_ ? exact.numbers[gamma_slot] : 1) +
           "eta = " + toml_number(exact.numbers[eta_slot]) + "\nsteps = " + std::to_string(exact.steps) +
           "\n";
  }

 private:
  bool is_fixed(const char* what) const { return limits_.fixed && limits_.fixed->what == what; }

  // Position k of w0 followed by x.
  static bool belongs_to(const Shape& shape, std::size_t k, Range range, std::size_t index) {
    if (range == coordinate_range) return k % shape.dimension == index;
    if (k < shape.dimension) return false;
    const std::size_t patch = k / shape.dimension - 1;
    return (range == patch_set.range ? patch % shape.patches : patch / shape.patches) == index;
  }

  static void redraw(Candidate& c, std::size_t parameter, Random& random) {
    const bool wild = random.between(0, 2) == 0;
    LongDouble& value = c.parameters[parameter];
    switch (parameter) {
      case log_tilt: value = uniform(random, wild ? -8 : -1.5, wild ? 2 : 1) * ln10; break;
      case log_eta: value = uniform(random, wild ? -30 : -3, wild ? 3 : 0) * ln10; break;
      case log_spread:
      case log_thinness: value = wild ? uniform(random, -2, 2) * ln10 : 0; break;
      case gamma_start:
        value = wild ? uniform(random, -1, 3) * std::exp(uniform(random, -2, 2.5))
                     : (random.sign() > 0 ? 1 : uniform(random, 0, 3));
        break;
      case side: value = wild ? -1 : 1; break;
      default: value = uniform(random, -1, 1) * (wild ? 15 : 1.5) * ln10;
    }
  }

  void hold_fixed(Candidate& c) const {
    if (is_fixed("x")) c.parameters[log_scale] = std::log(limits_.fixed->value);
    if (is_fixed("w")) c.parameters[log_norm] = std::log(limits_.fixed->value);
    if (is_fixed("eta")) c.parameters[log_eta] = std::log(limits_.fixed->value);
    if (is_fixed("gamma")) c.parameters[gamma_start] = limits_.fixed->value;
    if (is_fixed("conditioning")) c.parameters[log_thinness] = -std::log(limits_.fixed->value) / 2;
  }

  bool normalised_;
  SearchLimits limits_;
};

}  // namespace

std::unique_ptr<SearchSpace> descent_space(bool normalised, const SearchLimits& limits) {
  return std::make_unique<DescentSpace>(normalised, limits);
}

std::map<std::string, LongDoubles> descent_sweeps() {
  const LongDoubles scales{1e-6L, 1e-4L, 1e-2L, 1, 1e2L, 1e4L, 1e6L};
  return {{"x", scales},
          {"w", scales},
          {"conditioning", {1, 10, 1e2L, 1e3L, 1e4L, 1e5L, 1e6L}},
          {"n", {2, 3, 4, 6, 8, 12, 16}},
          {"P", {1, 2, 3, 4, 6, 8, 12}},
          {"gamma", {0.25L, 0.5L, 1, 2, 4, 8, 16}},
          {"eta", {1e-12L, 1e-10L, 1e-8L, 1e-6L, 1e-4L, 1e-2L, 1}}};
}

}  // namespace bnv
