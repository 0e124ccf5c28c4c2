// Whether a run behaved as training should, for a verdict on a diverging run is true but tells little; and
// with steps = "all", the enclosure of its whole orbit.
#pragma once

#include "check/dynamics/model_kind.hpp"
#include "check/run/run.hpp"

namespace bnv {

struct OrbitEnclosure;

struct TrainingRecord final : ModelRecord {
  void observe(Step t, const State& state) override;
  void certify_all_steps(const Plan& plan, const Timeline& stepped,
                         ScenarioResult& result) override;  // in all_time/all_steps.cpp
  void write(const ScenarioResult& result, Json& entry) const override;

  Truth loss_fell() const { return less(last_loss, first_loss.value()); }

  std::optional<Real> first_loss;
  Real last_loss;
  long loss_rises = 0;                          // steps at which it certainly rose
  Truth gamma_positive = Truth::yes;            // at every step
  std::optional<Step> first_negative_gamma;     // certainly so
  std::shared_ptr<const OrbitEnclosure> orbit;  // if the data have w*
};

// A run of batch normalization in the words and charts of the report.
void describe_training(const Json& scenario, ScenarioText& text);

}  // namespace bnv
