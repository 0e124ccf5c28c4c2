#include "circuit/circuit_orbit.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "circuit/centred_step.hpp"
#include "diagnostics/text.hpp"

namespace bnv {
namespace {

constexpr long diverged_exponent = 332'193;  // of 2, for 1e100000

class CircuitState final : public State {
 public:
  CircuitState(std::shared_ptr<CertifiedValues> values, bool resolved, std::string failure)
      : values_(std::move(values)), resolved_(resolved), failure_(std::move(failure)) {}

  Table quantity(QuantityId id) const override { return values_->quantity(id); }
  bool is_resolved() const override { return resolved_; }
  std::string failure() const override { return failure_; }

 private:
  std::shared_ptr<CertifiedValues> values_;
  bool resolved_;
  std::string failure_;
};

class CircuitOrbit final : public Trajectory {
 public:
  CircuitOrbit(const System& system, std::shared_ptr<CertifiedValues::Run> run, Bits precision, bool centred)
      : system_(system), run_(std::move(run)), precision_(precision) {
    if (centred) centred_.emplace(run_);
  }

  std::unique_ptr<State> next() override {
    if (failure_.empty()) {
      advance();
      inspect();
    } else {  // no later state is known
      const Real unknown = resolved_ ? Real::undefined() : Real(Ball::indeterminate());
      present_ = std::make_shared<CertifiedValues>(run_, ++t_, Table(present_->state().size(), unknown));
    }
    return std::make_unique<CircuitState>(present_, resolved_, failure_);
  }

  // Only the mean-value form loses no more than the orbit itself does.
  Bits expansion() const override {
    return centred_ && !centred_->met_a_kink() ? precision_ - resolution : 0;
  }

 private:
  void advance() {
    const bool is_start = !present_;
    if (is_start) present_ = std::make_shared<CertifiedValues>(run_, 0, Table());
    const Gates& gates = is_start ? run_->system->start : run_->system->update;
    Table state = (*present_)[gates];
    std::vector<bool> nonnegative;
    for (const GateId id : gates) nonnegative.push_back(present_->is_nonnegative(id));
    if (centred_ && !(is_start ? centred_->begin(state) : centred_->narrow(*present_, t_, state)))
      centred_.reset();
    present_ = std::make_shared<CertifiedValues>(run_, ++t_, std::move(state), std::move(nonnegative));
  }

  std::string entry_name(std::size_t entry) const {
    const std::vector<std::size_t>& owners = run_->system->owners;
    const QuantitySpec& spec = system_.state[owners[entry]].spec;
    const auto first = static_cast<std::size_t>(std::ranges::find(owners, owners[entry]) - owners.begin());
    const std::string positions =
        joined(positions_of(entry - first, spec.ranges, run_->system->extents), ", ");
    return positions.empty() ? std::string(spec.name) : fmt::format("{}[{}]", spec.name, positions);
  }

  // Errors are measured against the largest entry so far, as one that cancels to nothing has no digits to
  // keep. A claim that needs more raises the precision by itself.
  void inspect() {
    const std::vector<std::size_t>& owners = run_->system->owners;
    Magnitude error;
    for (std::size_t i = 0; i < owners.size(); ++i) {
      const Real& entry = present_->state()[i];
      const auto fail = [&](const char* how) { failure_ = entry_name(i) + " " + how; };
      Magnitude least;
      arb_get_mag_lower(least.raw(), entry.ball().raw());
      if (entry.is_undefined() ||
          (entry.ball().is_finite() && !least.is_at_most_power_of_two(diverged_exponent))) {
        resolved_ = true;  // no precision would mend it
        return fail(entry.is_undefined() ? "is undefined: its formula divides by zero, or leaves the range "
                                           "of a subscript or the domain of a function"
                                         : "has diverged: it is above 1e100000");
      }
      if (!entry.ball().is_finite() ||
          mag_cmp_2exp_si(arb_radref(entry.ball().raw()), diverged_exponent) > 0) {
        if (failure_.empty()) fail("has no useful enclosure at the highest precision allowed");
        continue;
      }
      largest_ = max(largest_, least);
      if (entry.exact() == nullptr) error = max(error, Magnitude(arb_radref(entry.ball().raw())));
    }
    resolved_ = failure_.empty() && mag_cmp(ldexp(error, resolution).raw(), largest_.raw()) <= 0;
  }

  const System& system_;
  std::shared_ptr<CertifiedValues::Run> run_;
  Bits precision_;
  std::optional<CentredStep> centred_;
  std::shared_ptr<CertifiedValues> present_;
  Step t_ = -1;
  Magnitude largest_;
  bool resolved_ = true;
  std::string failure_;
};

}  // namespace

std::unique_ptr<Trajectory> circuit_orbit(const System& system,
                                          std::shared_ptr<const UnrolledSystem> unrolled,
                                          const RationalVector& parameters, Bits precision,
                                          Enclosure enclosure) {
  const bool centred = enclosure == Enclosure::mean_value ||
                       (enclosure == Enclosure::by_cost && CentredStep::pays(*unrolled, precision));
  return std::make_unique<CircuitOrbit>(system, certified_run(std::move(unrolled), parameters, precision),
                                        precision, centred);
}

}  // namespace bnv
