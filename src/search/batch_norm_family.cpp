// Any data with a uniform margin can be rotated so that w* lies along the first axis, and cut down to their
// span. So the search takes z_k = scale * (1, x_k) with at most nP columns, and w = norm * (+-1, tilt * v).
#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/text.hpp"
#include "model/vocabulary.hpp"
#include "search/family.hpp"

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

Float sum_of(const Floats& values) { return std::accumulate(values.begin(), values.end(), Float{0}); }
Float dot_of(const Floats& a, const Floats& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), Float{0});
}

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

// One run in floating point. Margins are split into the part along w* and the rest, so that what vanishes
// at w* keeps its relative accuracy.
class Simulation {
 public:
  explicit Simulation(const Candidate& c)
      : shape_(c.shape),
        count_(shape_.samples * shape_.patches),
        scale_(std::exp(c.knobs[log_scale])),
        eta_(std::exp(c.knobs[log_eta])),
        gamma_(c.knobs[gamma_knob]) {
    Layout layout(c);
    z_ = std::move(layout.x);
    w_ = std::move(layout.w);
    for (Float& entry : z_) entry *= scale_;
    for (Float& entry : w_) entry *= std::exp(c.knobs[log_norm]);
  }

  bool write_constants(std::vector<Floats>& state) const {
    using Small = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    const std::size_t d = shape_.coordinates;
    Small x(count_, d);
    for (std::size_t k = 0; k < z_.size(); ++k) x.data()[k] = static_cast<double>(z_[k] / scale_);
    const Eigen::VectorXd spectrum =
        Eigen::SelfAdjointEigenSolver<Small>(x.transpose().lazyProduct(x), Eigen::EigenvaluesOnly)
            .eigenvalues();
    const auto set = [&](Quantity quantity, auto value) {
      state[id_of(quantity)] = {static_cast<Float>(value)};
    };
    set(Quantity::n, shape_.samples);
    set(Quantity::patches, shape_.patches);
    set(Quantity::dimension, d);
    set(Quantity::rank, d);
    set(Quantity::eta, eta_);
    set(Quantity::gamma0, gamma_);
    set(Quantity::lambda_min, spectrum.minCoeff() * scale_ * scale_ / count_);
    set(Quantity::lambda_max, spectrum.maxCoeff() * scale_ * scale_ / count_);
    set(Quantity::radius, x.rowwise().norm().maxCoeff() * scale_);
    set(Quantity::w_star_norm, 1 / scale_);
    set(Quantity::w0_norm, std::sqrt(dot_of(w_, w_)));
    state[id_of(Quantity::w_star)].assign(d, 0);
    state[id_of(Quantity::w_star)][0] = 1 / scale_;
    state[id_of(Quantity::z_patch)] = z_;
    Floats& summed = state[id_of(Quantity::z_sample)];
    summed.assign(shape_.samples * d, 0);
    for (std::size_t k = 0; k < z_.size(); ++k) summed[k / (shape_.patches * d) * d + k % d] += z_[k];
    return spectrum.minCoeff() > 1e-12 * spectrum.maxCoeff();
  }

  void write_and_step(std::vector<Floats>& state) {
    const auto table = [&](Quantity quantity, std::size_t size) -> Floats& {
      state[id_of(quantity)].assign(size, 0);
      return state[id_of(quantity)];
    };
    const auto set = [&](Quantity quantity, Float value) { table(quantity, 1)[0] = value; };
    const std::size_t d = shape_.coordinates;
    const Float along = w_[0] * scale_;
    Floats rest(count_);
    Floats& u = table(Quantity::u_patch, count_);
    Floats& u_sample = table(Quantity::u_sample, shape_.samples);
    for (std::size_t k = 0; k < count_; ++k) {
      for (std::size_t j = 1; j < d; ++j) rest[k] += z_[k * d + j] * w_[j];
      u_sample[k / shape_.patches] += u[k] = along + rest[k];
    }
    const Float s = std::sqrt(dot_of(u, u) / count_);
    Floats& slope = table(Quantity::slope, shape_.samples);
    Floats& loss = table(Quantity::sample_loss, shape_.samples);
    for (std::size_t i = 0; i < shape_.samples; ++i) {
      const Float odds = std::exp(-gamma_ * u_sample[i] / s);
      slope[i] = odds / (1 + odds);
      loss[i] = std::log1p(odds);
    }
    const Float q = dot_of(slope, u_sample) / (s * count_);
    const Float centre = sum_of(rest) / count_;
    Float variance = 0;
    Floats& step = table(Quantity::w_step, d);
    for (std::size_t k = 0; k < count_; ++k) {
      variance += (rest[k] - centre) * (rest[k] - centre) / count_;
      const Float weight = eta_ * gamma_ / (s * shape_.samples) * (slope[k / shape_.patches] - q * u[k] / s);
      for (std::size_t j = 0; j < d; ++j) step[j] += weight * z_[k * d + j];
    }
    Float across = 0;
    Float inward = 0;
    Float drop = 0;
    for (std::size_t j = 1; j < d; ++j) {
      across += w_[j] * w_[j];
      inward -= w_[j] * step[j];
      drop -= step[j] * (2 * w_[j] + step[j]);
    }
    if (across < w_[0] * w_[0]) step[0] = inward / w_[0];  // the step is orthogonal to w

    set(Quantity::gamma, gamma_);
    set(Quantity::w_norm, std::sqrt(dot_of(w_, w_)));
    set(Quantity::s, s);
    set(Quantity::discrepancy, 2 * variance / (s * s));
    set(Quantity::loss, sum_of(loss) / shape_.samples);
    set(Quantity::align, w_[0] / scale_);
    set(Quantity::residual, std::sqrt(across));
    set(Quantity::sigma_residual, std::sqrt(variance));
    set(Quantity::gain, step[0] / scale_);
    set(Quantity::growth, dot_of(step, step));
    set(Quantity::gamma_step, eta_ * shape_.patches * q);
    set(Quantity::residual_drop, drop);
    state[id_of(Quantity::w)] = w_;
    for (std::size_t j = 0; j < d; ++j) w_[j] += step[j];
    gamma_ += eta_ * shape_.patches * q;
  }

 private:
  Extents shape_;
  std::size_t count_;
  Float scale_;
  Float eta_;
  Float gamma_;
  Floats z_;
  Floats w_;
};

class BatchNormFamily final : public Family {
 public:
  explicit BatchNormFamily(std::optional<Pin> pin) : pin_(std::move(pin)) {}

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
    run.extents = candidate.shape;
    run.states.resize(static_cast<std::size_t>(states), std::vector<Floats>(vocabulary().size()));
    Simulation simulation(candidate);
    if (!simulation.write_constants(run.states[0])) return false;
    for (std::vector<Floats>& state : run.states) {
      if (&state != run.states.data()) state = run.states[0];
      simulation.write_and_step(state);
    }
    return true;
  }

  Draft draft(const Candidate& c) const override {
    Layout layout(c);
    Floats values{std::exp(c.knobs[log_eta]), std::exp(c.knobs[log_scale]), c.knobs[gamma_knob],
                  std::exp(c.knobs[log_norm])};
    values.insert(values.end(), layout.w.begin(), layout.w.end());
    values.insert(values.end(), layout.x.begin(), layout.x.end());
    Draft result{c.shape};
    std::ranges::transform(values, std::back_inserter(result.numbers), to_rational);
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
    return "x = [" + joined(rows, ", ") + "]\ny = " + toml_list(RationalVector(rows.size(), 1)) + "\n" +
           unless_one("patches", static_cast<long>(draft.shape.patches)) +
           unless_one("scale", draft.numbers[scale_slot]) + "w0 = " + toml_list(w0) + "\n" +
           unless_one("gamma0", draft.numbers[gamma_slot]) + "eta = " + toml_number(draft.numbers[eta_slot]) +
           "\nsteps = " + std::to_string(draft.steps) + "\n";
  }

 private:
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

  std::optional<Pin> pin_;
};

}  // namespace

std::unique_ptr<Family> batch_norm_family(const std::optional<Pin>& pin) {
  return std::make_unique<BatchNormFamily>(pin);
}

}  // namespace bnv
